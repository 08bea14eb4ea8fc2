"""/cup create."""

from functools import partial
from typing import Any

from discord import app_commands

from bot import game_options, zones
from bot.adapter import AnyAdapter, Variant
from bot.answers import reply
from bot.client import Interaction
from bot.cups import card, entries
from bot.cups.pages import FORMATS
from bot.durations import DAY, now, read_duration
from bot.referee.pauses import SLOW_CLOCK
from bot.routing import command
from bot.times import LONGEST_WAIT, TIME_OPTION, read_time
from bot.workers import off_loop
from cogs.base import GAME_CHOICES, Cog, guild_id_of, suggest
from cogs.cups.organising import find_members
from cogs.matches.starting import CLOCK_OPTION, agree_terms
from data.store.cups import Plan, Seeding
from rules.cups.draw import FEWEST, MOST
from rules.values import Refused, is_blank, one_line
from rules.words import fold, listed

NAME_LIMIT = 60
USUAL_WAIT = 7 * DAY

_FORMAT_CHOICES = [
    app_commands.Choice(name=label[0].upper() + label[1:], value=value)
    for value, label in FORMATS.items()
]


async def _variant_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    adapter = interaction.client.referee.adapters.get(interaction.namespace.game)
    found = adapter.cup_variants(interaction.guild_id or 0) if adapter else []
    return suggest(typed, {variant.name: variant.name for variant in found})


async def _options(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    adapter = interaction.client.referee.adapters.get(interaction.namespace.game)
    found = game_options.suggestions(adapter, typed) if adapter else []
    return [app_commands.Choice(name=text, value=text) for text in found if len(text) <= 100]


class CreatingCups(Cog):
    @command("create", "Post a cup for members to join. It runs itself from then on")
    @app_commands.describe(
        game="Any game with two sides",
        name="The cup's name, which is also its winner's title",
        format="Knockout with one life or two, everyone meets everyone, or like meets like",
        clock=f"{CLOCK_OPTION}. Under an hour, entrants have to check in",
        starts=f"{TIME_OPTION}. By default in a week",
        repeat="Hold it again this often, such as 1w. For moderators",
        variant="How the game is played, such as spars or real battles in Ki",
        seeding="By rating unless you choose by lot. /cup seed puts entrants ahead by hand",
        places="How many can join. Unless you set starts, it starts once they have",
        holidays="Whether /match away stops its clocks. By default it doesn't",
        options=game_options.OPTIONS_OPTION,
        invite="Only these members can join, such as @Alice @Bob",
    )
    @app_commands.choices(game=GAME_CHOICES, format=_FORMAT_CHOICES)
    @app_commands.autocomplete(variant=_variant_names, options=_options)
    async def create(
        self,
        interaction: Interaction,
        game: str,
        name: app_commands.Range[str, 1, NAME_LIMIT],
        format: str,
        clock: str | None = None,
        starts: str | None = None,
        repeat: str | None = None,
        variant: str | None = None,
        seeding: Seeding = "rating",
        places: app_commands.Range[int, FEWEST, MOST] = MOST,
        holidays: bool = False,
        options: str | None = None,
        invite: str | None = None,
    ) -> None:
        bot, guild_id, adapter = self.bot, guild_id_of(interaction), self.bot.referee.adapters[game]
        if not adapter.contested:
            raise Refused(f"{adapter.game.title} has no sides, so it can't be played as a cup.")
        if adapter.game.judged:
            raise Refused(f"Each match of {adapter.game.title} needs a host. Use /host for each.")
        if is_blank(name := one_line(name)):
            raise Refused("Give the cup a name that can be seen.")
        official = await bot.moderation.is_moderator(interaction.user, guild_id)
        if repeat and not official:
            raise Refused("Only a moderator can make a cup that repeats.")
        typed = game_options.read_options(adapter, options or "")
        chosen = _choose(adapter, guild_id, variant, typed)
        whole = game_options.with_options(adapter, guild_id, chosen.options, typed)
        rated = chosen.rated and not adapter.favours_a_seat(whole)
        terms = await agree_terms(interaction, game, whole, clock, rated=rated)
        if not clock and (terms.clock or 0) < SLOW_CLOCK:
            # A cup's match may open while its players sleep.
            terms = terms.model_copy(update={"clock": DAY})
        guests = await find_members(interaction, invite) if invite else []
        period = read_duration(repeat, DAY, LONGEST_WAIT) if repeat else None
        user_id, usual = interaction.user.id, now() + min(period or USUAL_WAIT, USUAL_WAIT)
        starts_at = await read_time(user_id, starts) if starts else usual
        zone = await off_loop(user_id, partial(zones.key_in, starts)) if starts and period else None
        plan = Plan(
            name=name,
            format=format,
            terms=terms,
            variant=chosen.about,
            options=game_options.in_words(whole, typed),
            seeding=seeding,
            by_invitation=bool(guests),
            timed=bool(starts),
            places=places,
            holidays=holidays,
            official=official,
            repeat=period,
            zone=zone,
        )
        async with bot.db.transaction() as tx:
            cup = await entries.create(bot, tx, user_id, plan, starts_at)
            if guests:
                await entries.invite(bot, tx, cup, guests, None if official else user_id)
        await reply(interaction, card.card(cup, ()), public=True)


def _choose(
    adapter: AnyAdapter, guild_id: int, typed: str | None, options: dict[str, Any]
) -> Variant:
    """The variant named, or else the first that agrees with the typed options."""
    found = variants = adapter.cup_variants(guild_id)
    if typed:
        found = [v for v in variants if fold(typed) == fold(v.name)]
        found = found or [v for v in variants if fold(v.name).startswith(fold(typed))]
    # A variant's description on the card must stay true, so options can't contradict it.
    decided = {name for variant in variants for name in variant.options.model_fields_set}
    fitting = [
        variant
        for variant in found
        if all(getattr(variant.options, n) == options[n] for n in decided & options.keys())
    ]
    if not fitting or (typed and len(found) > 1):
        names = listed([f"“{variant.name}”" for variant in variants], "or")
        clash = "Those options don't fit. " * bool(found and not fitting)
        raise Refused(f"{clash}This game's cups are played as {names}.")
    return fitting[0]
