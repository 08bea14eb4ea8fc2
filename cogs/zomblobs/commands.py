"""Starting a skirmish, and taking a turn in one."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.answers import picked, reply, update
from bot.client import Battleboard, Interaction
from bot.markdown import escape
from bot.posts import Button, Post, route_id
from bot.referee.edit import check_open, seat_of
from bot.routing import command, route
from cogs.base import Cog, content_here, guild_id_of, suggest
from cogs.matches.finding import MATCH_OPTION, find_match, open_matches
from cogs.matches.rules import show_rules
from cogs.matches.starting import CLOCK_OPTION, agree_terms, challenge
from cogs.profiles import find_profile, suggest_profiles
from cogs.zomblobs import saved_armies
from cogs.zomblobs.adapter import ZomblobsAdapter
from cogs.zomblobs.messages import Skirmish
from cogs.zomblobs.panel import Panel, Plan
from cogs.zomblobs.saved_armies import ARMIES
from rules.values import Refused
from rules.words import fold, listed
from rules.zomblobs.armies import fits
from rules.zomblobs.content import BUDGET_LIMIT, Army, Options, Size
from rules.zomblobs.parse import ROLL_DEFENCE
from rules.zomblobs.removed import can_field

_SETUP = {
    "army": "A breed, or one of your saved armies. Leave it out for a random breed",
    "size": "Quick has small armies, and full has large. /zomblobs rules gives the limits",
    "map": "Where to fight",
    "budget": "The most Value that each army may have",
    "handicap": "Value taken off your budget or, if negative, off your opponent's",
    "campaign": "Armies bring their absorbed Actions, and keep new ones for the next fight",
    "defenders_roll": "Wait for each defender to roll their own dice. It doubles the waiting",
    "clock": CLOCK_OPTION,
}


async def _armies(interaction: Interaction, typed: str) -> list[Choice[str]]:
    teams = {b.name: f"{b.name} team" for b in content_here(interaction, "zomblobs").breeds}
    return await suggest_profiles(interaction, ARMIES, typed, extra=teams)


async def _breeds(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return suggest(typed, {b.name: b.name for b in content_here(interaction, "zomblobs").breeds})


async def _maps(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return suggest(typed, {m.name: m.name for m in content_here(interaction, "zomblobs").maps})


class Skirmishes(Cog):
    def __init__(self, bot: Battleboard, adapter: ZomblobsAdapter) -> None:
        super().__init__(bot)
        self.adapter = adapter

    @command("challenge", "Challenge someone, or anyone, to a Zomblobs skirmish")
    @app_commands.describe(opponent="Leave it out, and anyone may accept", **_SETUP)
    @app_commands.autocomplete(army=_armies, map=_maps)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        army: str | None = None,
        size: Size | None = None,
        map: str | None = None,
        budget: Range[int, 1, BUDGET_LIMIT] | None = None,
        handicap: Range[int, -BUDGET_LIMIT, BUDGET_LIMIT] = 0,
        campaign: bool = False,
        defenders_roll: bool = False,
        clock: str | None = None,
    ) -> None:
        ref, needed = await self._army(interaction, army, budget)
        options = self._options(
            interaction, size or needed, map, budget, handicap, campaign, defenders_roll
        )
        terms = await agree_terms(interaction, "zomblobs", options, clock, rated=not handicap)
        await challenge(interaction, terms, opponent, ref=ref)

    @command("practice", "Play Zomblobs against the computer")
    @app_commands.describe(against="The computer's breed", level="Easy moves at random", **_SETUP)
    @app_commands.autocomplete(army=_armies, against=_breeds, map=_maps)
    async def practice(
        self,
        interaction: Interaction,
        army: str | None = None,
        against: str | None = None,
        level: Literal["easy", "hard"] = "hard",
        size: Size | None = None,
        map: str | None = None,
        budget: Range[int, 1, BUDGET_LIMIT] | None = None,
        handicap: Range[int, -BUDGET_LIMIT, BUDGET_LIMIT] = 0,
        campaign: bool = False,
        defenders_roll: bool = False,
        clock: str | None = None,
    ) -> None:
        ref, needed = await self._army(interaction, army, budget)
        options = self._options(
            interaction, size or needed, map, budget, handicap, campaign, defenders_roll
        )
        rival = content_here(interaction, "zomblobs").breed_named(against).name if against else None
        strategy = "random" if level == "easy" else "tactical"
        await self.adapter.play_computer(interaction, options, ref, rival, strategy, clock)

    async def _army(
        self, interaction: Interaction, typed: str | None, budget: int | None
    ) -> tuple[str, Size]:
        """The ref of what a member means to bring, and the smallest size that it fits."""
        content = content_here(interaction, "zomblobs")
        if typed is None:
            return self.adapter.any_breed(interaction.guild_id), "quick"
        read, guild_id = self.bot.db.read, guild_id_of(interaction)
        # A breed's exact name is what its autocomplete choice sends.
        breeds = [breed.name for breed in content.breeds]
        saved = await saved_armies.named(read, guild_id, interaction.user.id, typed)
        if typed in breeds:
            return typed, "quick"
        if saved is None:
            try:
                return content.breed_named(fold(typed).removesuffix(" team")).name, "quick"
            except Refused:
                pass
            try:
                saved = await find_profile(interaction, ARMIES, typed)
            except Refused as refusal:
                raise Refused(f"{refusal} The breeds are {listed(breeds)}.") from None
        quick = can_field(content, Options(budget=budget), saved.body, 0)
        return saved.ref, "quick" if quick else "full"

    def _options(
        self,
        interaction: Interaction,
        size: Size,
        ground: str | None,
        budget: int | None,
        handicap: int,
        campaign: bool,
        defenders_roll: bool,
    ) -> Options:
        content = content_here(interaction, "zomblobs")
        options = Options(
            size=size,
            map=content.map_named(ground).name,
            budget=budget,
            handicap=handicap,
            campaign=campaign,
            defenders_roll=defenders_roll,
        )
        if not any(fits(content, options, Army(breed=b.name), 1) for b in content.breeds):
            raise Refused("That budget and handicap leave your opponent too little for any unit.")
        return options

    @command("act", "Take your turn in one line, or leave the line out to open the panel")
    @app_commands.describe(
        order="Such as: move C4 face NE use Gore at D4. Or just: c4 gore", match=MATCH_OPTION
    )
    @app_commands.autocomplete(match=open_matches("zomblobs"))
    async def act(
        self, interaction: Interaction, order: str | None = None, match: int | None = None
    ) -> None:
        found = await find_match(interaction, match, "zomblobs")
        if order is None:
            await reply(interaction, _panel(found, interaction.user.id, None, Plan()))
            return
        try:
            answer = await self._play(interaction, found.id, found.turn, order)
        except Refused as refusal:
            if not refusal.suggestions:
                raise
            answer = _did_you_mean(found, interaction.user.id, refusal)
        await reply(interaction, answer)

    @command("rules", "Zomblobs on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.adapter)

    @route("zomblobs.turn")
    async def open_panel(self, interaction: Interaction, match_id: int, turn: int) -> None:
        match = await self.bot.referee.load(match_id)
        await reply(interaction, _panel(match, interaction.user.id, turn, Plan()))

    @route("zomblobs.plan")
    async def choose(
        self,
        interaction: Interaction,
        match_id: int,
        turn: int,
        part: str,
        page: str,
        to: str,
        facing: str,
        target: str,
        action: str,
    ) -> None:
        plan = Plan(page, to, facing, target, action)
        if values := picked(interaction):
            plan = replace(plan, **{part: values[0]})
        match = await self.bot.referee.load(match_id)
        await update(interaction, _panel(match, interaction.user.id, turn, plan))

    @route("zomblobs.confirm")
    async def confirm(self, interaction: Interaction, match_id: int, turn: int, order: str) -> None:
        await update(interaction, await self._play(interaction, match_id, turn, order))

    @route("zomblobs.defend")
    async def defend(self, interaction: Interaction, match_id: int, turn: int) -> None:
        await reply(interaction, await self._play(interaction, match_id, turn, ROLL_DEFENCE))

    async def _play(self, interaction: Interaction, match_id: int, turn: int, order: str) -> Post:
        async with self.bot.referee.edit(match_id) as edit:
            applied = edit.move(interaction.user.id, order, turn)
        done = escape(getattr(applied.input, "do", order))
        return Post(content=f"✅ Played in match #{match_id}: {done}.")


def _panel(match: Skirmish, user_id: int, turn: int | None, plan: Plan) -> Post:
    seat = seat_of(match, user_id)
    check_open(match, turn)
    match.game.check_turn(match.state, seat)
    if match.state.attack:
        roll = Button(label="Roll defence", id=route_id("zomblobs.defend", match.id, match.turn))
        return Post(content="You are under attack.", rows=((roll,),))
    return Panel(match, plan).post()


def _did_you_mean(match: Skirmish, user_id: int, refusal: Refused) -> Post:
    """The refusal, with a button for the order that was probably meant, if that one reads."""
    try:
        meant = match.game.parse(match.state, seat_of(match, user_id), refusal.suggestions[0]).do
    except Refused:
        return Post(content=escape(str(refusal)))
    button = Button(label=meant, id=route_id("zomblobs.confirm", match.id, match.turn, meant))
    return Post(content=f"{escape(str(refusal))}\nDid you mean this?", rows=((button,),))
