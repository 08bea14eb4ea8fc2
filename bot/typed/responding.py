"""What the referee does about a typed message, in any game: play it, read it back or ask."""

from bot.posts import Post
from bot.referee.referee import Referee
from bot.typed.questions import Question, Source, ask, carry_out
from bot.typed.read_backs import Reading, show
from data.db.database import Database
from data.match import AnyMatch
from data.store import drafts
from rules.intent import GivingUp, Order, ReadBack, Unclear


async def respond(
    db: Database,
    referee: Referee,
    match: AnyMatch,
    user_id: int,
    source: Source,
    intent: Order | GivingUp | ReadBack | Unclear,
    *,
    replacing: int = 0,
    later: tuple[Source, ...] = (),
) -> Post | None:
    """Returns what to show its author, or None if it has been played.

    `replacing` is the id of the draft that this answers, which is used up in the same transaction.
    """
    if isinstance(intent, Order | GivingUp):
        async with referee.edit(match.id) as edit:
            if replacing:
                edit.jobs.append(lambda tx: drafts.discard(tx, replacing, user_id))
            carry_out(edit, user_id, match.turn, source, intent)
        return None
    async with db.transaction() as tx:
        if replacing:
            await drafts.discard(tx, replacing, user_id)
        if isinstance(intent, Unclear):
            question = Question(match_id=match.id, turn=match.turn, source=source, later=later)
            return await ask(tx, user_id, question, intent)
        reading = Reading(match_id=match.id, turn=match.turn, source=source, later=later)
        return await show(tx, referee.adapters[match.terms.game], match, user_id, reading, intent)
