"""Checking that what is stored agrees with itself."""

from importlib import import_module
from pathlib import Path
from types import ModuleType

from data.db.database import Reader, Transaction
from data.db.unreadable import Unreadable
from data.replays import final_run
from data.store import history, matches
from rules.run import dump_state
from rules.words import clip


async def match_ids(reader: Reader) -> list[int]:
    return await reader.column("SELECT id FROM matches ORDER BY id")


async def queued_posts(reader: Reader) -> int:
    return int(await reader.value("SELECT count(*) FROM outbox"))


async def orphans(reader: Reader) -> list[str]:
    rows = await reader.all('SELECT DISTINCT "table", parent FROM pragma_foreign_key_check')
    return [f"Some rows of {row['table']} refer to {row['parent']} that are gone." for row in rows]


def _game_audits() -> list[ModuleType]:
    """A game with tables of its own has `faults` and `repair` in its `data/<id>/audit.py`."""
    paths = sorted(Path(__file__).parent.glob("*/audit.py"))
    return [import_module(f"data.{path.parent.name}.audit") for path in paths]


async def faults_in_games(reader: Reader) -> list[str]:
    return [fault for audit in _game_audits() for fault in await audit.faults(reader)]


async def repair_games(tx: Transaction, now: float) -> int:
    return sum([await audit.repair(tx, now) for audit in _game_audits()])


async def fault_in_match(reader: Reader, match_id: int) -> str | None:
    """Why a match's log does not lead to its saved state. It gives away no pending choice."""
    try:
        match = await matches.load(reader, match_id)
        if match is None:
            return "does not exist"
        replay = await history.as_replay(reader, match)
    except Unreadable as error:
        return f"can't be loaded ({error.cause})"
    except Exception as error:  # Whatever is wrong with one match, the rest are still checked.
        return f"can't be loaded ({type(error).__name__})"
    logged = await reader.value("SELECT count(*) FROM inputs WHERE match_id = ?", (match_id,))
    if logged != match.input_count:
        return f"has {logged} inputs in its log, and should have {match.input_count}"
    try:
        again = final_run(replay)
    except Exception as error:
        return f"does not replay: {clip(str(error), 300)}" if match.over else "does not replay"
    saved, replayed = (
        (dump_state(run.game, run.state), run.turn, run.dice.used, run.outcome)
        for run in (match.run, again)
    )
    return None if saved == replayed else "replays to a different state than the saved one"
