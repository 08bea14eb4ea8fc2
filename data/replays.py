"""Replay files: reading, writing and playing them back."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from data.contents import read_stored, released_content
from data.files.documents import JSON_LIMIT, load_json, read_file, validate
from rules.catalog import GAMES
from rules.dice import Dice, ScriptedDice, SeededDice
from rules.game import AnyGame
from rules.inputs import INPUT, Input, Join
from rules.run import AppliedInput, Run
from rules.values import Frozen, Refused
from rules.words import clip, fold, listed

FORMAT = 1


class Correction(Frozen):
    """The result that a moderator has put in the place of the one that the inputs lead to."""

    winners: tuple[Annotated[int, Field(ge=0)], ...] = ()
    """Seats. With none, it is a draw."""
    void: bool = False


class Replay(Frozen):
    """Everything that reproduces a match. docs/replays.md describes each key."""

    format: int = FORMAT
    game: str
    rules_version: Annotated[int, Field(ge=1)] = 1
    options: dict[str, Any] = Field(default_factory=dict)
    players: list[dict[str, Any]]
    seed: str | None = None
    dice: list[int] | None = None
    inputs: Annotated[list[Input], Field(max_length=100_000)] = Field(default_factory=list)
    content: dict[str, Any] | None = None
    correction: Correction | None = None

    @field_validator("format")
    @classmethod
    def _readable(cls, number: int) -> int:
        if number != FORMAT:
            raise ValueError(f"this version reads format {FORMAT}; a later one needs an upgrade")
        return number

    @field_validator("game")
    @classmethod
    def _known(cls, game: str) -> str:
        if fold(game) not in GAMES:
            raise ValueError(f"should be {listed(list(GAMES), 'or')}")
        return fold(game)

    @model_validator(mode="after")
    def _one_source_of_dice(self) -> Self:
        if self.seed is not None and self.dice is not None:
            raise ValueError('give "seed" or "dice", not both')
        return self

    @model_validator(mode="after")
    def _winners_have_seats(self) -> Self:
        if self.correction and any(seat >= len(self.players) for seat in self.correction.winners):
            raise ValueError("the correction names a seat that has no player")
        return self

    def to_json(self) -> str:
        return self.model_dump_json(exclude_none=True, indent=1)


def read_replay(path: Path) -> Replay:
    return validate(load_json(read_file(path, JSON_LIMIT), str(path)), Replay, str(path))


def play_back(
    replay: Replay, source: str = "replay"
) -> Iterator[tuple[Run[AnyGame], AppliedInput]]:
    """Yield the opening and then each input. The run is one object, which moves on."""
    game_type = GAMES[replay.game]
    version = replay.rules_version
    options = read_stored(game_type, "options", replay.options, version, f"{source}, options")
    content = (
        released_content(game_type, version)
        if replay.content is None
        else read_stored(game_type, "content", replay.content, version, f"{source}, content")
    )
    players = [
        read_stored(game_type, "player", player, version, f"{source}, player {number}")
        for number, player in enumerate(replay.players, 1)
    ]
    at_start = min((i.seat for i in replay.inputs if isinstance(i, Join)), default=len(players))
    dice: Dice = ScriptedDice(replay.dice or []) if replay.seed is None else SeededDice(replay.seed)
    try:
        run, applied = Run.start(
            game_type.under(version, content, options, players[:at_start]), dice
        )
    except Refused as refusal:
        raise Refused(f"{source}: {refusal}") from None
    yield run, applied
    for number, given in enumerate(replay.inputs, 1):
        joining = players[given.seat : given.seat + 1] if isinstance(given, Join) else []
        try:
            applied = run.apply(given, *joining)
        except Refused as refusal:
            shown = clip(INPUT.dump_json(given, exclude={"notes"}).decode(), 200)
            raise Refused(f"{source}, input {number} {shown}: {refusal}") from None
        yield run, applied


def final_run(replay: Replay, source: str = "replay") -> Run[AnyGame]:
    applied_inputs = play_back(replay, source)
    run, _ = next(applied_inputs)
    for _ in applied_inputs:
        pass
    return run


def last_steps(replay: Replay, first: int) -> tuple[Run[AnyGame], list[AppliedInput]]:
    """The final run, and what each input did from number `first` on. The opening is number 0."""
    steps = []
    for number, (run, applied) in enumerate(play_back(replay)):  # noqa: B007
        if number >= first:
            steps.append(applied)
    run.snapshots.clear()
    return run, steps
