"""The state machine: Hypothesis chooses the acts, and `Club` checks each of their steps."""

import asyncio
import io
import logging
import tempfile
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, redirect_stdout
from functools import partial
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random

from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from bot.cli import main
from tests.meetings import moderating, playing, shortcuts
from tests.meetings.club import Club

ACTS_IN_AN_EXAMPLE = 70
MEMORY = "/dev/shm" if Path("/dev/shm").is_dir() else None

SEEDS = st.integers(0, 2**32)
"""An act's details come from a seed that Hypothesis draws, since they depend on what is stored."""


def _rule(weights):
    """Hypothesis takes its rules equally often, so each is a family of acts with their weights."""

    @rule(number=SEEDS)
    def act(self, number):
        rng = self.chance(number)
        self.do(rng.choices(list(weights), list(weights.values()))[0], rng)

    return act


class Meetings(RuleBasedStateMachine):
    def __init__(self, tally):
        super().__init__()
        self.tally, self.sound, self.rng = tally, True, Random(0)
        self.held, self.running = ExitStack(), AsyncExitStack()
        folder = self.held.enter_context(tempfile.TemporaryDirectory(dir=MEMORY))
        self.held.enter_context(shortcuts.taken())
        self.errors = BufferingHandler(10**6)
        self.errors.setLevel(logging.ERROR)
        logging.root.addHandler(self.errors)
        self.held.callback(logging.root.removeHandler, self.errors)
        self.loop = asyncio.Runner()
        self.club = self.loop.run(self.running.enter_async_context(Club.running(Path(folder))))

    def chance(self, number):
        """Hypothesis repeats its favourite numbers, so each is mixed with those before it."""
        self.rng = Random(f"{number} {self.rng.random()}")
        return self.rng

    def do(self, act, rng):
        async def checked():
            with self.club.env.time_context():
                await act(self.club, rng)
            assert not self.errors.buffer, self.errors.format(self.errors.buffer[0])

        try:
            self.loop.run(checked())
        except Exception as error:
            self.sound = False
            error.add_note("\n".join(f"{n}. {step}" for n, step in enumerate(self.club.steps, 1)))
            raise
        self.tally["acts"] += 1
        self.tally[f"act: {getattr(act, 'func', act).__name__}"] += 1

    @initialize(number=SEEDS)
    def move_in(self, number):
        self.do(partial(moderating.import_roster, everyone=True), self.chance(number))

    fight = _rule({partial(playing.challenge, game="ki"): 1})
    compete = _rule(
        {
            partial(playing.challenge, game="ki"): 3,
            partial(playing.challenge, game="blob"): 2,
            playing.host: 1,
            playing.raid: 1,
            moderating.hold_cup: 2,
        }
    )
    play_on = _rule({playing.play: 6, moderating.end_match: 1})
    spend = _rule({playing.spend_time: 3, playing.offer_trade: 1})
    keep_sheets = _rule({moderating.grant: 4, moderating.import_roster: 3, moderating.approve: 2})
    take_back = _rule(
        {
            moderating.correct: 4,
            moderating.undo: 2,
            moderating.undo_import: 1,
            moderating.there_and_back: 3,
        }
    )
    come_back = _rule({playing.confirm_late: 6, playing.accept_trade: 1, moderating.pass_time: 3})
    upset = _rule(
        {
            moderating.pass_time: 2,
            moderating.close_season: 3,
            moderating.ban: 3,
            playing.erase: 3,
            playing.retire: 2,
            moderating.remove_character: 1,
            moderating.back_up_or_restore: 1,
            moderating.restart: 1,
        }
    )

    def teardown(self):
        with self.held:
            with self.loop:
                self.club.connection.close()
                self.club.expects_errors = not self.sound
                self.loop.run(self.running.aclose())
            if self.sound:
                with redirect_stdout(io.StringIO()):
                    assert main(["check", "--config", str(self.club.config_path)]) == 0
                self.tally.update(self.club.applied, steps=len(self.club.steps), examples=1)


def run(number, examples):
    """Returns counts of what passed. A failure lists its steps, and is not shrunk."""
    tally = Counter()
    chosen = settings(
        max_examples=examples,
        stateful_step_count=ACTS_IN_AN_EXAMPLE,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(seed(number)(lambda: Meetings(tally)), settings=chosen)
    return tally
