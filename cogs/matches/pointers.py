"""Answers that point to a new match's board, and follow it into its thread."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from cachetools import TTLCache

from bot.answers import reply, update
from bot.client import Battleboard, Interaction
from bot.delivery.failures import FAULTS
from bot.durations import MINUTE, now
from bot.posts import Post
from bot.referee.match_posts import menu_button
from cogs.base import Cog
from data.store import outbox

log = logging.getLogger(__name__)

Wording = Callable[[str], str]
"""Makes the answer from a link to the board."""


class _Pointer(NamedTuple):
    interaction: Interaction
    wording: Wording
    followup_id: int | None
    """After a slow press the answer is a follow-up, and the original is the pressed message."""


class Pointers(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        # Discord lets an answer be edited for 15 minutes.
        self._waiting: TTLCache[int, _Pointer] = TTLCache(1000, 14 * MINUTE, now)

    async def point(
        self, interaction: Interaction, match_id: int, wording: Wording, *, in_place: bool
    ) -> None:
        read = self.bot.db.read
        first = await outbox.board(read, match_id)
        said = wording(f"<#{first.board_id}>")
        post = Post(content=said, rows=((menu_button(match_id),),))
        await (update if in_place else reply)(interaction, post)
        if first.board_id == first.channel_id:
            followup_id = interaction.extras.get("followup_id")
            self._waiting[match_id] = _Pointer(interaction, wording, followup_id)
            # The thread may have opened while the answer was on its way.
            if (board_id := (await outbox.board(read, match_id)).board_id) != first.board_id:
                await self.on_board_moved(match_id, board_id)

    @Cog.listener()
    async def on_board_moved(self, match_id: int, thread_id: int) -> None:
        if waiting := self._waiting.pop(match_id, None):
            interaction, wording, followup_id = waiting
            content = wording(f"<#{thread_id}>")
            try:
                if followup_id:
                    await interaction.followup.edit_message(followup_id, content=content)
                else:
                    await interaction.edit_original_response(content=content)
            except FAULTS as error:
                log.info("An answer still points to the match's channel: %r", error)


async def point_to_board(
    interaction: Interaction,
    match_id: int,
    wording: Wording | None = None,
    *,
    in_place: bool = False,
) -> None:
    """Say privately where a new match is, or `in_place` of the private message that was pressed."""
    pointers = interaction.client.get_cog(Pointers.__name__)
    assert isinstance(pointers, Pointers)
    usual = f"Match #{match_id} is starting in {{}}.".format
    await pointers.point(interaction, match_id, wording or usual, in_place=in_place)
