"""/cup create."""

import re
from datetime import UTC, datetime

from discord import app_commands

from bot.adapter import Variant
from bot.answers import reply
from bot.client import Interaction
from bot.cups import card, entries
from bot.cups.pages import FORMATS
from bot.durations import DAY, MINUTE, now, read_duration
from bot.routing import command
from cogs.base import GAME_CHOICES, Cog, guild_id_of, suggest
from cogs.matches.starting import CLOCK_OPTION, agree_terms
from data.store.cups import Plan, Seeding
from rules.cups.draw import FEWEST, MOST
from rules.values import Refused, is_blank, one_line
from rules.words import clip, fold, listed

NAME_LIMIT = 60
USUAL_WAIT, LONGEST_WAIT = 7 * DAY, 365 * DAY

_FORMAT_CHOICES = [
    app_commands.Choice(name=label[0].upper() + label[1:], value=value)
    for value, label in FORMATS.items()
]
_DISCORD_TIME = re.compile(r"<t:(\d{1,12})(:\w)?>")


async def _variant_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    adapter = interaction.client.referee.adapters.get(interaction.namespace.game)
    found = adapter.cup_variants(interaction.guild_id or 0) if adapter else []
    return suggest(typed, {variant.name: variant.name for variant in found})


class CreatingCups(Cog):
    @command("create", "Post a cup for members to join. It runs itself from then on")
    @app_commands.describe(
        game="Any game with two sides",
        name="The cup's name, which is also its winner's title",
        format="Knockout with one life or two, everyone meets everyone, or like meets like",
        clock=CLOCK_OPTION,
        starts="Such as 2h, 3d or 2030-01-31 18:00 (UTC, or add +02:00). By default in a week",
        repeat="Hold it again this often, such as 1w. For moderators",
        variant="How the game is played, such as spars or real battles in Ki",
        seeding="By rating unless you choose by lot",
        places="It starts at once when this many have joined",
        holidays="Whether /match away stops its clocks. By default it doesn't",
    )
    @app_commands.choices(game=GAME_CHOICES, format=_FORMAT_CHOICES)
    @app_commands.autocomplete(variant=_variant_names)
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
    ) -> None:
        bot, guild_id, adapter = self.bot, guild_id_of(interaction), self.bot.referee.adapters[game]
        if not adapter.contested:
            raise Refused(f"{adapter.game.title} has no sides, so it can't be played as a cup.")
        if is_blank(name := one_line(name)):
            raise Refused("Give the cup a name that can be seen.")
        official = await bot.moderation.is_moderator(interaction.user, guild_id)
        if repeat and not official:
            raise Refused("Only a moderator can make a cup that repeats.")
        chosen = _choose(adapter.cup_variants(guild_id), variant)
        terms = await agree_terms(interaction, game, chosen.options, clock, rated=chosen.rated)
        period = read_duration(repeat, DAY, LONGEST_WAIT) if repeat else None
        plan = Plan(
            name=name,
            format=format,
            terms=terms.model_copy(update={"clock": terms.clock or DAY}),
            variant=chosen.about,
            seeding=seeding,
            places=places,
            holidays=holidays,
            official=official,
            repeat=period,
        )
        starts_at = read_time(starts) if starts else now() + min(period or USUAL_WAIT, USUAL_WAIT)
        async with bot.db.transaction() as tx:
            cup = await entries.create(bot, tx, interaction.user.id, plan, starts_at)
        await reply(interaction, card.card(cup, ()), public=True)


def _choose(variants: list[Variant], typed: str | None) -> Variant:
    if not typed:
        return variants[0]
    found = [v for v in variants if fold(typed) == fold(v.name)]
    found = found or [v for v in variants if fold(v.name).startswith(fold(typed))]
    if len(found) != 1:
        names = listed([f"“{variant.name}”" for variant in variants], "or")
        raise Refused(f"This game's cups are played as {names}.")
    return found[0]


def read_time(typed: str) -> float:
    """A wait such as `in 3d`, a date such as `2030-01-31 18:00`, or one of Discord's timestamps."""
    text = typed.strip()
    if stamp := _DISCORD_TIME.fullmatch(text):
        when = float(stamp[1])
    elif re.search(r"\d[-/:]\d", text):
        try:
            date = datetime.fromisoformat(re.sub(r"\s*(?:UTC|GMT)|\s+(?=[+-]\d)", "", text.upper()))
        except ValueError:
            raise Refused(
                f'I can\'t read "{clip(text, 40)}" as a date. Write it as 2030-01-31 18:00, '
                "which is in UTC unless you add an offset such as +02:00."
            ) from None
        when = date.replace(tzinfo=date.tzinfo or UTC).timestamp()
    else:
        return now() + read_duration(text.lower().removeprefix("in "), MINUTE, LONGEST_WAIT)
    if not now() < when <= now() + LONGEST_WAIT:
        raise Refused("A cup must start in the future, and within a year. Dates are in UTC.")
    return when
