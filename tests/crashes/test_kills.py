"""A few seeded kills, and proof that the soak would notice each kind of loss."""

import pickle
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from data.db.database import Database
from tests.crashes.promises import broken_promises
from tests.fixtures import FOLDER

A_MOVE = "(SELECT min(id) FROM inputs WHERE actor_id)"


@pytest.fixture(scope="module")
def soaked(tmp_path_factory):
    """In a process of its own, since the soak forks."""
    folder = tmp_path_factory.mktemp("soak")
    flags = ["--kills", "5", "--seed", "tests", "--keep", folder, "--at-statements"]
    command = [sys.executable, "-m", "tests.crashes.soak", *flags]
    return folder, subprocess.run(command, cwd=FOLDER.parents[1], capture_output=True, text=True)


@pytest.mark.parametrize(
    ("damage", "noticed"),
    [
        ("", None),
        (f"DELETE FROM inputs WHERE id = {A_MOVE}", "Confirmed and lost"),
        (
            "INSERT INTO inputs SELECT NULL, match_id, 9999, body, notes, actor_id, at "
            f"FROM inputs WHERE id = {A_MOVE}",
            "Applied twice",
        ),
        ("DELETE FROM cup_pairings", "opened twice"),
        (
            "UPDATE cup_pairings SET match_id = NULL, result = NULL; UPDATE cups SET due_at = NULL",
            "lost a match",
        ),
        ("UPDATE matches SET dice_used = dice_used + 1", "replays to a different state"),
        ("UPDATE sqlite_sequence SET seq = seq + 1 WHERE name = 'outbox'", "posts were queued"),
        ("UPDATE profiles SET body = json_set(body, '$.exp', 4) WHERE game = 'ki'", "and owed"),
        (
            "REPLACE INTO ratings SELECT user_id, 1, '', '', 0, 0, 0, 2, 0, 0 FROM seats "
            "WHERE user_id",
            "rated 2 times",
        ),
    ],
)
async def test_kills_lose_nothing_and_a_loss_would_be_noticed(soaked, tmp_path, damage, noticed):
    folder, run = soaked
    assert run.returncode == 0, run.stderr
    db = Database(Path(shutil.copy(folder / "battleboard.db", tmp_path)))
    with closing(sqlite3.connect(db.path)) as connection:
        connection.executescript(damage)
    await db.open()
    try:
        faults = await broken_promises(
            db.read, pickle.loads((folder / "world.pickle").read_bytes())
        )
    finally:
        await db.close()
    assert any(noticed in fault for fault in faults) if noticed else not faults
