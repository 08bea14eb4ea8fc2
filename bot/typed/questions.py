"""The question that an unclear message gets. It waits in a draft, so it outlives a restart."""

from functools import partial
from typing import Any

from bot.durations import now
from bot.markdown import escape, mention
from bot.posts import Button, Post, route_id, rows_of
from bot.referee.edit import MatchEdit, check_open
from data.db.database import Transaction
from data.store import drafts, handled_messages
from data.store.handled_messages import Handled
from rules.intent import GivingUp, Order, Typed, Unclear
from rules.typed.decide import AS_TYPED
from rules.values import Frozen

MOST_ANSWERS = 20


class Source(Frozen):
    """The message that an order came in. A form or a command has no message, and 0 for its id."""

    message_id: int = 0
    digest: int = 0
    typed: Typed
    on_board: bool = True
    proxy_name: str | None = None
    """Set if a webhook posted it, so that its author has yet to own up to it."""


class Question(Frozen):
    match_id: int
    turn: int
    source: Source
    answers: tuple[str | None, ...] = ()
    """By button. None is the answer that a proxied post is the member's own."""
    later: tuple[Source, ...] = ()
    """Proxied posts that were missed after this one, to be asked about in their turn."""


async def ask(tx: Transaction, user_id: int, question: Question, unclear: Unclear) -> Post:
    labels = list(unclear.answers)[:MOST_ANSWERS]
    answers = tuple(unclear.answers[label] or None for label in labels)
    draft_id = await drafts.save(
        tx, user_id, question.model_copy(update={"answers": answers}), now()
    )
    buttons = [
        Button(
            label=label,
            id=route_id("typed.answer", draft_id, number),
            style="danger" if unclear.final else "primary",
        )
        for number, label in enumerate(labels)
    ]
    buttons.append(Button(label="Cancel", id=route_id("typed.cancel", draft_id)))
    return Post(
        content=f"{mention(user_id)} {escape(unclear.question)}",
        ping=(user_id,),
        rows=rows_of(buttons),
    )


def carry_out(
    edit: MatchEdit[Any], user_id: int, turn: int, source: Source, intent: Order | GivingUp
) -> None:
    """Play it, and note in the same transaction that its message has been played."""
    if isinstance(intent, Order):
        notes = {
            key: note for key, note in intent.notes.items() if source.on_board or key != AS_TYPED
        }
        edit.move(user_id, intent.do, turn, notes)
    else:
        if edit.match.over:
            check_open(edit.match)
        edit.give_up(user_id)
    if source.message_id:
        edit.message_id, played = source.message_id, Handled(source.digest, edit.match.id, turn)
        edit.jobs.append(partial(handled_messages.note, message_id=edit.message_id, handled=played))
