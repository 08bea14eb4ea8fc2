"""Play every game through the real bot, SIGKILL it again and again, and check what is left.

    python -m tests.crashes.soak --kills 200

docs/reliability.md has the method. Each life is a fork, so none pays for the imports.
"""

import argparse
import asyncio
import os
import pickle
import shutil
import signal
import sys
import time
import traceback
from collections import Counter
from importlib import import_module
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkdtemp

from tqdm import tqdm

from bot.client import EXTENSIONS
from data import audit
from data.db.database import Database
from data.store import matches
from tests.crashes.forked_workers import ForkedWorkers
from tests.crashes.journal import Journal, World
from tests.crashes.kinds import is_raid
from tests.crashes.life import Life, die_at_statement
from tests.crashes.promises import broken_promises

LONGEST_LIFE = 3.0
MOST_STATEMENTS = 1500
STEPS = 100
"""More than any life lasts."""


class Broken(Exception):
    pass


class Soak:
    def __init__(self, folder, seed):
        self.folder, self.rng, self.world = folder, Random(seed), World()
        self.config = folder / "config.yaml"
        self.config.write_text("commands_per_minute: 100000")
        self.matches, self.queued, self.kills_with_posts_queued = [], 0, 0

    def kill_once(self, at_statements):
        """Half the kills come at a time on the wall clock, and half at an SQL statement."""
        if self.rng.random() < 0.5 and not at_statements:
            status = self._run(STEPS, seconds=self.rng.uniform(0, LONGEST_LIFE))
        else:
            status = self._run(STEPS, statement=self.rng.randint(1, MOST_STATEMENTS))
        if status != -signal.SIGKILL:
            raise Broken(f"The bot was not killed, but ended with status {status}.")
        self.kills_with_posts_queued += bool(self.queued)

    def finish(self):
        """One more start, left in peace, must send everything that is still queued."""
        if self._run(steps=0) or self.queued:
            raise Broken(f"The last start failed, or left {self.queued} posts unsent.")
        (self.folder / "world.pickle").write_bytes(pickle.dumps(self.world))

    def _run(self, steps, seconds=None, statement=None):
        path, seed = self.folder / "journal", self.rng.random()
        path.write_bytes(b"")
        workers = ForkedWorkers()
        if not (child := os.fork()):
            self._live(Journal(path), Random(seed), steps, statement)
        workers.let_go()
        if seconds is not None:
            time.sleep(seconds)
            os.kill(child, signal.SIGKILL)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        if not workers.have_ended():
            raise Broken("A worker outlived the bot.")
        self.world.read(path)
        if faults := asyncio.run(self._inspect()):
            raise Broken("\n".join(faults))
        return status

    def _live(self, journal, rng, steps, statement):
        try:
            if statement:
                die_at_statement(statement, journal)
            life = Life(self.config, self.world, journal, rng)
            life.type_while_down(self.matches)
            asyncio.run(life.live(steps))
        except BaseException:
            journal.note("error", traceback.format_exc())
            os._exit(1)
        os._exit(0)

    async def _inspect(self):
        """Look at a copy, so that recovering the real file is left to the bot."""
        with TemporaryDirectory() as scratch:
            for file in self.folder.glob("battleboard.db*"):
                shutil.copy(file, scratch)
            db = Database(Path(scratch) / "battleboard.db")
            await db.open()
            try:
                faults = await broken_promises(db.read, self.world)
                ids = await audit.match_ids(db.read)
                self.matches = [await matches.load(db.read, match_id) for match_id in ids]
                self.queued = await audit.queued_posts(db.read)
            finally:
                await db.close()
        return faults

    def figures(self):
        world, moves = self.world, [attempt for attempt in self.world.attempts if attempt.match_id]
        finished = Counter(match.terms.game for match in self.matches if match.over)
        return {
            "kills aimed at a statement inside a transaction": world.killed_in_transaction,
            "kills that left posts queued": self.kills_with_posts_queued,
            "inputs confirmed, all kept once": sum(move.confirmed for move in moves),
            "of them typed": sum(move.typed for move in moves),
            "inputs cut off before any answer": sum(not move.confirmed for move in moves),
            "matches, all replayed": len(self.matches),
            "of them finished": ", ".join(f"{n} {game}" for game, n in sorted(finished.items())),
            "of them in cups": sum(match.origin == "cup" for match in self.matches),
            "of them hosted": sum(match.origin == "hosted" for match in self.matches),
            "of them raids": sum(map(is_raid, self.matches)),
            "posts, all sent": len(set(world.nonces)),
            "repeats with the same nonce": len(world.nonces) - len(set(world.nonces)),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", default="1")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="an empty folder to work in")
    parser.add_argument(
        "--at-statements", action="store_true", help="never kill by the wall clock, which varies"
    )
    arguments = parser.parse_args()
    for extension in EXTENSIONS:
        import_module(extension)
    tqdm.monitor_interval = 0  # No thread may be running at a fork.
    soak = Soak(arguments.keep or Path(mkdtemp(prefix="soak-")), arguments.seed)
    try:
        for _ in tqdm(range(arguments.kills), unit=" kills", leave=False, disable=None):
            soak.kill_once(arguments.at_statements)
        soak.finish()
    except Broken as broken:
        sys.exit(f"{broken}\nThe database and the last journal are in {soak.folder}.")
    print(f"{arguments.kills} kills, seed {arguments.seed}: every promise held.")
    for name, figure in soak.figures().items():
        print(f"  {name}: {figure}")
    if not arguments.keep:
        shutil.rmtree(soak.folder)


if __name__ == "__main__":
    main()
