"""A match's past: the input log, which is only ever added to, and the turns it can rewind to."""

import json
from collections.abc import Collection, Sequence
from typing import Any

from data.db.database import Reader, Transaction
from data.match import AnyMatch
from data.replays import Correction, Replay
from data.store import ledger
from rules.inputs import DISCLOSED, INPUT, SECRET, Input, Join, notes_of
from rules.run import dump_state, load_state


def append(
    tx: Transaction, match: AnyMatch, added: Sequence[tuple[Input, int | None]], now: float
) -> None:
    """Log the match's newest inputs, each with the member who gave it."""
    rows = [
        (
            match.id,
            number,
            given.model_dump_json(exclude={"notes"}),
            json.dumps(notes) if (notes := notes_of(given)) else None,
            actor_id,
            now,
        )
        for number, (given, actor_id) in enumerate(added, match.input_count - len(added) + 1)
    ]
    tx.run_many(
        """INSERT INTO inputs (match_id, number, body, notes, actor_id, at)
        VALUES (?, ?, ?, ?, ?, ?)""",
        rows,
    )
    if match.over or any(isinstance(given, Join) for given, _ in added):
        tx.run("DELETE FROM snapshots WHERE match_id = ?", (match.id,))
    if not match.over:
        tx.run_many(
            "INSERT OR IGNORE INTO snapshots (match_id, turn, label, state) VALUES (?, ?, ?, ?)",
            [
                (match.id, turn, match.game.turn_label(state), dump_state(match.game, state))
                for turn, state in match.run.snapshots.items()
            ],
        )


async def load_notes(reader: Reader, match: AnyMatch, state: Any) -> None:
    """Give a match's game the notes that a state cites."""
    if cited := list(match.game.cited(state)):
        row = await reader.by_key(
            """SELECT json_group_object(number, json(notes)) FROM inputs WHERE match_id = ?
            AND json_valid(notes) AND number IN (SELECT value FROM json_each(?))""",
            (match.id, json.dumps(cited)),
        )
        found = json.loads(row[0]) if row else {}
        match.run.game = match.game.with_notes({int(n): notes for n, notes in found.items()})


def disclose(tx: Transaction, match_id: int, numbers: Collection[int]) -> None:
    """Let these inputs' secret notes into the match's replay."""
    tx.run(
        """UPDATE inputs
        SET notes = json_set(json_remove(notes, :old), :new, json_extract(notes, :old))
        WHERE match_id = :match AND number IN (SELECT value FROM json_each(:numbers))
            AND json_extract(notes, :old) IS NOT NULL""",
        {
            "match": match_id,
            "numbers": json.dumps(list(numbers)),
            "old": f"$.{SECRET}",
            "new": f"$.{DISCLOSED}",
        },
    )


async def as_replay(reader: Reader, match: AnyMatch) -> Replay:
    """The record, with its seed and secret moves: never show it before the match is over.

    Notes that are still secret are left out.
    """
    rows = await reader.all(
        """SELECT body, json_remove(notes, ?) AS notes FROM inputs
        WHERE match_id = ? AND number <= ? ORDER BY number""",
        (f"$.{SECRET}", match.id, match.input_count),
    )
    inputs = [
        INPUT.validate_python(
            json.loads(row["body"]) | ({"notes": json.loads(row["notes"])} if row["notes"] else {})
        )
        for row in rows
    ]
    opening = Replay(
        game=match.terms.game,
        rules_version=match.game.rules_version,
        options=match.game.options.model_dump(mode="json"),
        players=[player.model_dump(mode="json") for player in match.game.players],
        seed=match.seed,
        inputs=[],
        content=match.game.content.model_dump(mode="json"),
        correction=await _correction(reader, match),
    )
    # A copy skips validation, which the inputs passed when they were read.
    return opening.model_copy(update={"inputs": inputs})


def save_new_seed(tx: Transaction, match: AnyMatch) -> None:
    tx.run("UPDATE matches SET new_seed = ? WHERE id = ?", (match.current_seed, match.id))


async def new_seeds(reader: Reader, match_id: int) -> dict[str, tuple[float, float]]:
    """The seeds that restores have given a match, each with its time and the next input's."""
    rows = await reader.all(
        """SELECT json_extract(body, '$.reseed'), at, lead(at, 1, at) OVER (ORDER BY number)
        FROM inputs WHERE match_id = ? ORDER BY number""",
        (match_id,),
    )
    return {seed: (at, next_at) for seed, at, next_at in rows if seed}


async def rolls(reader: Reader, match_id: int) -> tuple[int, float | None]:
    """How often members used /roll in a match, and when they first did."""
    [(count, first_at)] = await reader.all(
        """SELECT count(*), min(at) FROM inputs
        WHERE match_id = ? AND json_extract(body, '$.roll') NOTNULL""",
        (match_id,),
    )
    return count, first_at


async def _correction(reader: Reader, match: AnyMatch) -> Correction | None:
    if not (entry := await ledger.correction(reader, match.id)):
        return None
    won = {line.side for line in entry.lines if line.result == "win"}
    sides = enumerate(match.game.sides(match.state))
    winners = tuple(seat for number, side in sides if number in won for seat in side)
    return Correction(winners=winners, void=not any(line.result for line in entry.lines))


async def turns(reader: Reader, match_id: int) -> dict[int, str]:
    """The turns that a match can be rewound to, latest first, with their labels."""
    sql = "SELECT turn, label FROM snapshots WHERE match_id = ? ORDER BY turn DESC"
    return {row["turn"]: row["label"] for row in await reader.all(sql, (match_id,))}


async def snapshot(reader: Reader, match: AnyMatch, turn: int) -> Any | None:
    sql = "SELECT state FROM snapshots WHERE match_id = ? AND turn = ?"
    saved = await reader.value(sql, (match.id, turn))
    return None if saved is None else load_state(match.game, saved)


async def last_input_at(reader: Reader, match_id: int, user_id: int) -> float:
    sql = "SELECT max(at) FROM inputs WHERE match_id = ? AND actor_id = ?"
    return float(await reader.value(sql, (match_id, user_id)) or 0)
