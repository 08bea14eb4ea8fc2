"""Replay files: reading, writing and playing them back."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, field_validator, model_validator

from data.contents import load_content
from data.documents import JSON_LIMIT, load_json, read_file, validate
from rules.catalog import GAMES
from rules.dice import Dice, ScriptedDice, SeededDice
from rules.game import AnyGame
from rules.inputs import INPUT, Input, Join
from rules.run import Beat, Run
from rules.values import Frozen, Refused
from rules.words import clip, fold, listed

FORMAT = 1


class Replay(Frozen):
    """Everything that reproduces a match. docs/replays.md describes each key."""

    format: int = FORMAT
    game: str
    options: dict[str, Any] = Field(default_factory=dict)
    players: list[dict[str, Any]]
    seed: str | None = None
    dice: list[int] | None = None
    inputs: Annotated[list[Input], Field(max_length=100_000)] = Field(default_factory=list)
    content: dict[str, Any] | None = None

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

    def to_json(self) -> str:
        return self.model_dump_json(exclude_none=True, indent=1)


def read_replay(path: Path) -> Replay:
    return validate(load_json(read_file(path, JSON_LIMIT), str(path)), Replay, str(path))


def play_back(replay: Replay, source: str = "replay") -> Iterator[tuple[Run[AnyGame], Beat]]:
    """Yield the opening and then each input. The run is one object, which moves on."""
    game_type = GAMES[replay.game]
    content = (
        load_content(game_type)
        if replay.content is None
        else validate(replay.content, game_type.content_type, f"{source}, content")
    )
    options = validate(replay.options, game_type.options_type, f"{source}, options")
    players = [
        validate(player, game_type.player_type, f"{source}, player {number}")
        for number, player in enumerate(replay.players, 1)
    ]
    at_start = min((i.seat for i in replay.inputs if isinstance(i, Join)), default=len(players))
    dice: Dice = ScriptedDice(replay.dice or []) if replay.seed is None else SeededDice(replay.seed)
    try:
        run, beat = Run.start(game_type(content, options, players[:at_start]), dice)
    except Refused as refusal:
        raise Refused(f"{source}: {refusal}") from None
    yield run, beat
    for number, given in enumerate(replay.inputs, 1):
        joins = isinstance(given, Join) and given.seat < len(players)
        try:
            beat = run.apply(given, players[given.seat] if joins else None)  # type: ignore[union-attr]
        except Refused as refusal:
            shown = clip(INPUT.dump_json(given, exclude={"notes"}).decode(), 200)
            raise Refused(f"{source}, input {number} {shown}: {refusal}") from None
        yield run, beat


def final_run(replay: Replay, source: str = "replay") -> Run[AnyGame]:
    beats = play_back(replay, source)
    run, _ = next(beats)
    for _ in beats:
        pass
    return run
