"""A lesson's script against an engine: what it asks for now, and whether it can be played."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.referee.origins import Staging
from data.lessons.scripts import Lesson, Step
from rules.dice import SeededDice
from rules.game import AnyGame
from rules.inputs import Move
from rules.run import Run
from rules.values import Frozen, Refused

LEARNER, OPPONENT = 0, 1
SEEDS_TRIED = 60


@dataclass(frozen=True)
class Script:
    """A scripted move that has become illegal, as after a moderator's act, is passed over."""

    lesson: Lesson
    game: AnyGame

    def step(self, state: Any) -> Step:
        turn = self.lesson.turn_at(self.game.turn_label(state))
        if turn and turn.step and self._canonical(state, LEARNER, turn.step.do):
            return turn.step
        return self.lesson.last_step

    def accepts(self, state: Any, do: str) -> bool:
        step = self.step(state)
        right = (self._canonical(state, LEARNER, text) for text in (step.do, *step.also))
        fixed = partial(re.sub, self.lesson.free, "")
        return step == self.lesson.last_step or fixed(do) in map(fixed, filter(None, right))

    def reply(self, state: Any) -> str | None:
        turn = self.lesson.turn_at(self.game.turn_label(state))
        return self._canonical(state, OPPONENT, turn.opponent if turn else self.lesson.last_reply)

    def advised(self, state: Any) -> str | None:
        """The learner's move, if the script has one that suits this position."""
        step = self.step(state)
        if step != self.lesson.last_step:
            return step.do
        run = Run(self.game, state, SeededDice(""))
        try:
            for seat, do in ((OPPONENT, self.reply(state)), (LEARNER, step.do)):
                if do and seat in run.waiting:
                    run.apply(Move(seat=seat, do=do))
        except Refused:
            return None
        return step.do if run.decided and run.decided.winners == (LEARNER,) else None

    def worded(self, text: str) -> str:
        return text.format_map(_by_name(self.game.content.model_dump(mode="json")))

    def _canonical(self, state: Any, seat: int, text: str | None) -> str | None:
        if text is None:
            return None
        try:
            given = Run(self.game, state, SeededDice("")).apply(Move(seat=seat, do=text)).input
        except Refused:
            return None
        assert isinstance(given, Move)
        return given.do


def stage(lesson: Lesson, engine: type[AnyGame], content: Frozen, name: str) -> Staging | None:
    """A match in which the script comes true, or None if this content does not allow one."""
    game = engine(
        engine.content_type.model_validate(content.model_dump(mode="json") | lesson.content),
        engine.options_type.model_validate(lesson.options),
        [
            engine.player_type.model_validate(player)
            for player in (lesson.learner | {"name": name}, lesson.opponent)
        ],
    )
    for number in range(SEEDS_TRIED):
        dice = SeededDice(f"lesson-{number}")
        if _comes_true(lesson, game, dice):
            return Staging(game, dice.seed)
        if not dice.used:
            break
    return None


def _comes_true(lesson: Lesson, game: AnyGame, dice: SeededDice) -> bool:
    try:
        run, _ = Run.start(game, dice)
        for turn in lesson.turns:
            if game.turn_label(run.state) != turn.at:
                return False
            moves = {OPPONENT: turn.opponent, LEARNER: turn.step and turn.step.do}
            shown = {
                type(event).__name__
                for seat, do in moves.items()
                if do
                for event in run.apply(Move(seat=seat, do=do)).step.events
            }
            if not shown.issuperset(turn.shows):
                return False
    except Refused:
        return False
    return run.decided is None


def _by_name(value: Any) -> Any:
    """Content in which a list of named things, such as moves, is looked up by name."""
    if isinstance(value, Mapping):
        return {key: _by_name(inner) for key, inner in value.items()}
    if isinstance(value, list) and all(isinstance(v, Mapping) and "name" in v for v in value):
        return {inner["name"]: _by_name(inner) for inner in value}
    return value
