"""/brawl: starting fights, and looking things up."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.referee.edit import seat_of
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import Cog, content_here, suggest
from cogs.brawl import cards, roster
from cogs.brawl.adapter import BrawlAdapter
from cogs.brawl.messages import BrawlMatch
from cogs.brawl.roster import FIGHTER_OPTION
from cogs.matches.rules import show_rules
from cogs.matches.starting import CLOCK_OPTION, agree_terms, challenge
from rules.brawl.content import Options
from rules.brawl.game import Brawl
from rules.values import Refused

_FEWEST_IN_LOBBY, _MOST = 3, Brawl.seats[1]


async def _ready_made(interaction: Interaction, typed: str) -> roster.Choices:
    return suggest(typed, roster.ready_labels(interaction.client, interaction.guild_id))


class BrawlFights(Cog):
    def __init__(self, bot: Battleboard, adapter: BrawlAdapter) -> None:
        super().__init__(bot)
        self.adapter = adapter

    @command("challenge", "Challenge someone, or anyone, to a duel")
    @app_commands.describe(
        opponent="Leave it out, and anyone may accept", fighter=FIGHTER_OPTION, clock=CLOCK_OPTION
    )
    @app_commands.autocomplete(fighter=roster.own_fighters)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        fighter: str | None = None,
        clock: str | None = None,
    ) -> None:
        terms = await agree_terms(interaction, "brawl", Options(), clock)
        ref = await roster.ref_to_play(interaction, fighter)
        await challenge(interaction, terms, opponent, ref=ref)
        await roster.tell_if_lent(interaction, fighter, ref)

    @command("lobby", f"Open a free-for-all for {_FEWEST_IN_LOBBY} to {_MOST} players")
    @app_commands.describe(
        players="The fight starts by itself once this many have joined",
        fighter=FIGHTER_OPTION,
        clock=CLOCK_OPTION,
    )
    @app_commands.autocomplete(fighter=roster.own_fighters)
    async def lobby(
        self,
        interaction: Interaction,
        players: app_commands.Range[int, _FEWEST_IN_LOBBY, _MOST] = _MOST,
        fighter: str | None = None,
        clock: str | None = None,
    ) -> None:
        terms = await agree_terms(interaction, "brawl", Options(), clock)
        ref = await roster.ref_to_play(interaction, fighter)
        await challenge(interaction, terms, ref=ref, seats=(_FEWEST_IN_LOBBY, players))
        await roster.tell_if_lent(interaction, fighter, ref)

    @command("practice", "Fight the computer. You don't need a profile")
    @app_commands.describe(
        fighter=FIGHTER_OPTION,
        against="The ready-made fighter that the computer plays",
        level="Easy picks its moves at random, and hard never makes a mistake",
        clock=CLOCK_OPTION,
    )
    @app_commands.autocomplete(fighter=roster.own_fighters, against=_ready_made)
    async def practice(
        self,
        interaction: Interaction,
        fighter: str | None = None,
        against: str | None = None,
        level: Literal["easy", "hard"] = "easy",
        clock: str | None = None,
    ) -> None:
        await self.adapter.practice(interaction, fighter, against, level, clock)

    @command("rules", "Brawl's rules on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.adapter)

    @command("odds", "The exact chance that each of your moves lands, and its expected damage")
    @app_commands.describe(
        against="Anyone's profile on this server, or a ready-made fighter",
        fighter=FIGHTER_OPTION,
        percent="The damage that the target already has",
    )
    @app_commands.autocomplete(against=roster.all_fighters, fighter=roster.own_fighters)
    async def odds(
        self,
        interaction: Interaction,
        against: str,
        fighter: str | None = None,
        percent: app_commands.Range[int, 0] = 0,
    ) -> None:
        numbers = content_here(interaction, "brawl").numbers
        if percent >= numbers.knockout_at:
            raise Refused(f"A fighter is already out at {numbers.knockout_at}%. Try less.")
        _, own = await roster.find_fighter(interaction, fighter)
        _, target = await roster.find_fighter(interaction, against, anyones=True)
        targets = [(target.name, target, percent)]
        odds = partial(cards.odds_post, numbers, own, 0, targets)
        await reply(interaction, await off_loop(interaction.user.id, odds))

    @route("brawl.odds")
    async def odds_in_fight(self, interaction: Interaction, match_id: int) -> None:
        match: BrawlMatch = await self.bot.referee.load(match_id)
        seat, game, meters = seat_of(match, interaction.user.id), match.game, match.state.meters
        if match.over or meters[seat].out:
            raise Refused("This fight is over for you. /brawl odds compares any two fighters.")
        targets = [
            (game.names[other], game.players[other], meters[other].percent)
            for other in match.state.opponents(seat)
        ]
        odds = partial(
            cards.odds_post, game.content.numbers, game.players[seat], meters[seat].percent, targets
        )
        post = await off_loop(interaction.user.id, odds)
        await reply(interaction, post)
