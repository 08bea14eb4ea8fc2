"""What anyone may do: back a creature, and read the lists in private."""

from discord import app_commands

from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.markdown import DISCORD
from bot.routing import command, route
from cogs.base import Cog
from cogs.foes import messages
from cogs.foes.finding import (
    CREATURE_OPTION,
    TOURNAMENT_OPTION,
    all_creatures,
    find_tournament,
    standing_creatures,
    tournaments,
)
from cogs.matches.starting import entrant
from rules.foes.game import check_backing
from rules.foes.parse import Order, find
from rules.foes.wording import Wording
from rules.game import Player

_PAGE_OPTION = "Where to open it"
Page = app_commands.Range[int, 1]


class Spectators(Cog):
    @command("back", "Back one creature, before the first roll")
    @app_commands.describe(creature=CREATURE_OPTION, match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(creature=standing_creatures)
    @app_commands.autocomplete(match=tournaments)
    async def back(self, interaction: Interaction, creature: str, match: int | None = None) -> None:
        await self._back(interaction, (await find_tournament(interaction, match)).id, creature)

    @route("foes.back")
    async def pick(self, interaction: Interaction, match_id: int) -> None:
        await self._back(interaction, match_id, picked(interaction)[0])

    async def _back(self, interaction: Interaction, match_id: int, creature: str) -> None:
        referee, user_id = self.bot.referee, interaction.user.id
        async with referee.edit(match_id) as edit:
            match = edit.match
            check_backing(match.state)
            number = find(match.state, creature).number
            order = str(Order("back", number))
            if match.seat_of(user_id) is None:
                await referee.check_ban(self.bot.db.read, match.terms.guild_id, user_id)
                backer = entrant(interaction.user)
                edit.join(backer, Player(name=backer.name), order)
            else:
                edit.move(user_id, order)
        words = Wording(match.game.content, match.state, DISCORD)
        await reply(
            interaction,
            f"📣 You are backing {words.strong(number)} ({words.stats(number)}), and will be "
            "named when it falls or wins. You can change your mind until the first roll.",
        )

    @command("table", "Page through the creatures, their stats and their opponents")
    @app_commands.describe(page=_PAGE_OPTION, match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(match=tournaments)
    async def table(
        self, interaction: Interaction, page: Page = 1, match: int | None = None
    ) -> None:
        await self._show(interaction, match, "table", page)

    @command("matchups", "Page through the pairs, their powers and what each stands to lose")
    @app_commands.describe(page=_PAGE_OPTION, match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(match=tournaments)
    async def matchups(
        self, interaction: Interaction, page: Page = 1, match: int | None = None
    ) -> None:
        await self._show(interaction, match, "matchups", page)

    @command("eliminated", "Page through the fallen, the latest round first")
    @app_commands.describe(page=_PAGE_OPTION, match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(match=tournaments)
    async def eliminated(
        self, interaction: Interaction, page: Page = 1, match: int | None = None
    ) -> None:
        await self._show(interaction, match, "eliminated", page)

    @command("creature", "Show one creature's stats, its matchup and its path so far")
    @app_commands.describe(creature=CREATURE_OPTION, match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(creature=all_creatures)
    @app_commands.autocomplete(match=tournaments)
    async def creature(
        self, interaction: Interaction, creature: str, match: int | None = None
    ) -> None:
        found = await find_tournament(interaction, match)
        await reply(interaction, messages.page(found, f"#{find(found.state, creature).number}", 1))

    @route("foes.open")
    async def open_list(self, interaction: Interaction, match_id: int, name: str) -> None:
        match = await self.bot.referee.load(match_id)
        if name == "back":
            check_backing(match.state)
        await reply(interaction, messages.page(match, "table" if name == "back" else name, 1))

    @route("foes.page")
    async def turn_page(
        self, interaction: Interaction, match_id: int, button: str, name: str, page: int
    ) -> None:
        await update(interaction, messages.page(await self.bot.referee.load(match_id), name, page))

    async def _show(
        self, interaction: Interaction, match_id: int | None, name: str, page: int
    ) -> None:
        found = await find_tournament(interaction, match_id)
        await reply(interaction, messages.page(found, name, page))
