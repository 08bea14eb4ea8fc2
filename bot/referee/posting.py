"""Queueing what an edit has to tell the board and the players, in the edit's own transaction."""

from collections.abc import Sequence
from typing import Any

from bot.adapter import AnyAdapter, Update
from bot.delivery.outbox import Outbox
from bot.posts import Post
from bot.referee import match_posts, take_back
from bot.referee.edit import MatchEdit
from data.db.database import Transaction
from data.store import unshown
from data.store.outbox import About, Lane
from rules.inputs import Move


async def queue_posts(
    tx: Transaction,
    outbox: Outbox,
    adapter: AnyAdapter,
    edit: MatchEdit[Any],
    aftermath: Sequence[Post],
    *,
    dms_show_turn: bool,
) -> None:
    """`aftermath` follows the board's posts. `dms_show_turn` lets a DM start the turn's clock."""
    match, update = edit.match, Update(edit.match, tuple(edit.applied_inputs))
    about = About((match.id,), tuple({actor for _, actor in edit.logged if actor}))
    for lane, post in edit.side_posts:
        await outbox.queue(tx, lane, post, about)
    posts = adapter.posts(update) or ([adapter.board(update)] if edit.repost else [])
    posts = await take_back.offer(tx, edit, await adapter.illustrate(tx, update, posts))
    ping = update.new_turn or edit.repost
    posts = match_posts.with_notices(adapter, match, posts, edit.notices, ping=ping)
    last = [match_posts.showing_turn(match, post) if ping else post for post in posts[-1:]]
    for item in (*posts[:-1], *last, *aftermath):
        await outbox.queue(tx, Lane("board", match.id), item, about)
    by_dm = ping and edit.origin.sends_dms
    for seat, post in adapter.direct_messages(update).items() if by_dm else ():
        if user_id := match.seats[seat].user_id:
            item = match_posts.showing_turn(match, post) if dms_show_turn else post
            await outbox.queue(tx, Lane("dm", user_id), item, about)
    if edit.logged and not ping:
        await _mark_shown_to_movers(tx, edit)


async def _mark_shown_to_movers(tx: Transaction, edit: MatchEdit[Any]) -> None:
    """Whoever has moved in a turn has found it, and whoever owes no move need not see it."""
    match = edit.match
    if match.unshown_from is not None:
        seats = set(range(len(match.seats))) - set(match.run.waiting)
        seats |= {given.seat for given, _ in edit.logged if isinstance(given, Move)}
        moved = await unshown.mark_shown(tx, match.id, match.unshown_from, edit.now, seats)
        match.deadline = moved or match.deadline
