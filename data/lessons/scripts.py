"""Guided matches, as `data/lessons/<game>.yaml` scripts them."""

from functools import cache
from pathlib import Path
from typing import Any

from pydantic import Field

from data.files.documents import read_file, read_yaml
from rules.values import Frozen

FOLDER = Path(__file__).parent


class Step(Frozen):
    """One idea. In its texts, `{hp}` or `{moves[Kick][damage]}` is a number of the content."""

    title: str
    say: str
    ask: str
    """What to do. It is repeated after a wrong move."""
    do: str | None = None
    """The learner's move, as they would type it. The last step takes any move, and its `do`
    is only what "Do it for me" plays if that wins at once."""
    also: tuple[str, ...] = ()
    """Other moves that make the same point."""


class Turn(Frozen):
    """What is scripted for one turn: the learner's step, the opponent's move, or both."""

    at: str
    """The engine's `turn_label`. So the position alone says how far a lesson has got."""
    step: Step | None = None
    opponent: str | None = None
    shows: tuple[str, ...] = ()
    """Events that must follow, by class name, or the lesson would not be telling the truth."""


class Invitation(Frozen):
    """The challenge that a lesson ends by offering."""

    options: dict[str, Any] = Field(default_factory=dict)
    rated: bool = True


class Lesson(Frozen):
    content: dict[str, Any] = Field(default_factory=dict)
    """Keys of the game's content that the lesson replaces."""
    options: dict[str, Any] = Field(default_factory=dict)
    learner: dict[str, Any] = Field(default_factory=dict)
    opponent: dict[str, Any]
    """The two players, as in a replay file. The learner keeps their own name."""
    opponent_strategy: str
    learner_strategy: str
    """Who chooses where the script does not: for the opponent, and for a learner who asks."""
    free: str = ""
    """A pattern for the part of a canonical move that the learner may choose in any step."""
    turns: tuple[Turn, ...]
    last_step: Step
    last_reply: str | None = None
    """The opponent's move, whenever it is legal, once the scripted turns are over."""
    summary: str
    challenge: Invitation = Invitation()

    @property
    def steps(self) -> list[Step]:
        return [*(turn.step for turn in self.turns if turn.step), self.last_step]

    def turn_at(self, label: str) -> Turn | None:
        return next((turn for turn in self.turns if turn.at == label), None)


@cache
def lesson_for(game: str) -> Lesson | None:
    path = FOLDER / f"{game}.yaml"
    return read_yaml(read_file(path), Lesson, str(path)) if path.exists() else None
