"""A match's own rules. House rules that change after it has begun don't apply to it."""

from bot.adapter import AnyAdapter
from bot.answers import reply
from bot.client import Interaction
from bot.posts import Post
from bot.routing import route
from cogs.base import Cog
from cogs.matches.finding import on_this_board
from data.match import AnyMatch
from data.store import matches


async def show_rules(interaction: Interaction, adapter: AnyAdapter) -> None:
    """Answer a game's `rules` command: on a board with its match's, and elsewhere the server's."""
    game, read = adapter.game.id, interaction.client.db.read
    if interaction.guild_id:
        found = await on_this_board(interaction, game)
    else:
        found = await matches.open_for(read, interaction.user.id, game)
    post = _rules_of(adapter, found[0]) if len(found) == 1 else adapter.rules(interaction.guild_id)
    await reply(interaction, post)


def _rules_of(adapter: AnyAdapter, match: AnyMatch) -> Post:
    return adapter.rules_of(match).but(content=f"The rules of match #{match.id}:")


class MatchRules(Cog):
    @route("match.rules")
    async def press_rules(self, interaction: Interaction, match_id: int) -> None:
        match = await self.bot.referee.load(match_id)
        await reply(interaction, _rules_of(self.bot.referee.adapters[match.terms.game], match))
