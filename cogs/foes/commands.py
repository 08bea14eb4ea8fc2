"""Starting a tournament, stepping through it and starting again."""

from discord import app_commands

from bot import confirm
from bot.answers import update
from bot.client import Battleboard, Interaction
from bot.delivery.interactions import defer_answer
from bot.referee import match_posts
from bot.routing import command, route
from cogs.base import Cog
from cogs.foes.adapter import FoesAdapter
from cogs.foes.finding import (
    TOURNAMENT_OPTION,
    find_tournament,
    tournaments,
)
from cogs.foes.reset import Reset
from cogs.matches.rules import show_rules
from rules.foes.content import FEWEST_CREATURES, MOST_CREATURES, USUAL_CREATURES
from rules.foes.game import HOST
from rules.values import Refused


class Tournaments(Cog):
    def __init__(self, bot: Battleboard, adapter: FoesAdapter) -> None:
        super().__init__(bot)
        self.adapter = adapter

    @command("start", "Host a knockout of creatures for the whole channel to watch")
    @app_commands.describe(
        creatures=f"How many enter. Leave it out for {USUAL_CREATURES}",
        pace="Time between stages, such as 30s or 1h. Leave it out to press the buttons yourself",
    )
    async def start(
        self,
        interaction: Interaction,
        creatures: app_commands.Range[int, FEWEST_CREATURES, MOST_CREATURES] = USUAL_CREATURES,
        pace: str | None = None,
    ) -> None:
        await self.adapter.practice(interaction, creatures, pace)

    @command("rules", "Fighting Foes on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.adapter)

    @route("foes.stage")
    async def press(self, interaction: Interaction, match_id: int, turn: int, stage: str) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            match = edit.match
            if match.seat_of(interaction.user.id) != HOST:
                raise Refused(f"Only the host, {match.seats[HOST].name}, can press that.")
            edit.move(interaction.user.id, stage, turn)
        if interaction.message and interaction.message.flags.ephemeral:
            await update(interaction, match_posts.position(self.adapter, match))
        else:  # The board's next post is the answer.
            await defer_answer(interaction)

    @command("reset", "End a tournament and start a new one like it")
    @app_commands.describe(match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(match=tournaments)
    async def reset(self, interaction: Interaction, match: int | None = None) -> None:
        await self.ask_to_reset(interaction, (await find_tournament(interaction, match)).id)

    @route("foes.reset")
    async def ask_to_reset(self, interaction: Interaction, match_id: int) -> None:
        await confirm.ask(interaction, Reset(match_id=match_id))

    @route("foes.restart")
    async def restart(self, interaction: Interaction, match_id: int, was_over: int) -> None:
        await confirm.ask(interaction, Reset(match_id=match_id), in_place=True)
