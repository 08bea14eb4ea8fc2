"""Playing a match again from its log. This is slow work, for a worker."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, TypeVar

from bot.adapter import Update
from bot.workers import off_loop
from data.db import snapshots
from data.db.database import Database, Reader
from data.match import AnyMatch
from data.replays import Replay, final_run, play_back
from data.store import history
from rules.inputs import Move, Roll
from rules.run import AppliedInput, dump_state
from rules.values import Refused

T = TypeVar("T")


async def with_record(
    db: Database, user_id: int, match: AnyMatch, work: Callable[[Replay], T], *, quick: bool = False
) -> T:
    """Run `work` on a match's record. The worker reads the log too, which may be very long."""
    job = partial(snapshots.read, db.path, _on_record, match, work)
    return await off_loop(user_id, job, quick=quick)


async def _on_record(reader: Reader, match: AnyMatch, work: Callable[[Replay], T]) -> T:
    return work(await history.as_replay(reader, match))


@dataclass(frozen=True)
class Frame:
    """One step of a match: the inputs up to the next that changed what the public saw."""

    update: Update[Any]
    number: int
    labels: list[str]
    """Of every frame of the match, in order."""


def frame(match: AnyMatch, number: int, record: Replay) -> Frame:
    """Frames count from 0. A number past the end gives the last."""
    labels: list[str] = []
    applied_inputs: list[AppliedInput] = []
    for run, applied in play_back(record, f"Match #{match.id} can't be replayed by this version"):
        news = applied.step.new_turn or applied.step.events or isinstance(applied.input, Roll)
        seen = news or applied.input is None or run.outcome
        if seen or not isinstance(applied.input, Move):  # A secret choice has nothing to show.
            applied_inputs.append(applied)
        if not seen:
            continue
        if len(labels) <= max(number, 0):
            seats = match.seats[: len(run.game.players)]
            then = replace(match, run=replace(run), seats=seats)
            shown = Update(then, tuple(applied_inputs), replayed=True)
        labels.append("The end" if run.outcome else run.game.turn_label(run.state))
        applied_inputs = []
    if run.outcome != match.run.outcome:
        raise Refused(
            f"Match #{match.id}'s record does not lead to its result, so I won't show it."
        )
    return Frame(shown, min(max(number, 0), len(labels) - 1), labels)


def reproduces(match: AnyMatch, record: Replay) -> bool:
    """Whether the seed and the inputs lead to the stored ending, draw for draw."""
    try:
        again = final_run(record)
    except Refused:
        return False
    return (dump_state(again.game, again.state), again.outcome, again.dice.used) == (
        dump_state(match.game, match.state),
        match.run.outcome,
        match.run.dice.used,
    )
