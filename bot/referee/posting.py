"""What an edit has to tell the board and the players, noted in the edit's own transaction.

Only a `Report` is stored. The outbox words it after the commit, so that no move waits for that.
"""

from collections.abc import Sequence
from typing import Any

from bot.adapter import AnyAdapter, Update
from bot.delivery.items import ClockThen, Report
from bot.delivery.outbox import Outbox
from bot.posts import Post
from bot.referee import take_back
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
    board = Lane("board", match.id)
    about = About((match.id,), tuple({actor for _, actor in edit.logged if actor}))
    for lane, post in edit.side_posts:
        outbox.queue(tx, lane, post, about)
    may_take_back = await take_back.offer(tx, edit)
    ping = update.new_turn or edit.repost
    # A secret choice has no events, and nearly every game says at once that it has no post either.
    if ping or edit.notices or update.events or adapter.posts(update):
        report = Report(
            match_id=match.id,
            first_input=match.input_count - len(update.applied_inputs) + 1,
            last_input=match.input_count,
            at=edit.now,
            clock=ClockThen.model_validate(match, from_attributes=True),
            notices=tuple(edit.notices),
            repost=edit.repost,
            shows_turn=ping,
            may_take_back=may_take_back,
        )
        outbox.queue_report(tx, board, report, update, about)
        for seat in adapter.dm_seats(update) if ping and edit.origin.sends_dms else ():
            if user_id := match.seats[seat].played_by:
                own = report.model_copy(update={"seat": seat, "shows_turn": dms_show_turn})
                outbox.queue_report(tx, Lane("dm", user_id), own, update, about)
    for post in aftermath:
        outbox.queue(tx, board, post, about)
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
