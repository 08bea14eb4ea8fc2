"""Agreeing to a preview, or cancelling it."""

from bot import confirm
from bot.answers import update
from bot.client import Battleboard, Interaction
from bot.routing import route
from bot.tasks import Locks
from cogs.base import Cog
from data.store import drafts


class Confirming(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._presses = Locks()
        """A second press waits for the first, and is then told that the act is finished."""

    @route("confirm.yes")
    async def agree(self, interaction: Interaction, draft_id: int) -> None:
        async with self._presses[draft_id]:
            await confirm.agree(interaction, draft_id)

    @route("confirm.no")
    async def decline(self, interaction: Interaction, draft_id: int) -> None:
        async with self._presses[draft_id], self.bot.db.transaction() as tx:
            await drafts.discard(tx, draft_id, interaction.user.id)
        await self.cancel(interaction)

    @route("cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await update(interaction, "Cancelled. Nothing has changed.")
