"""The host's config file. config.example.yaml explains every key."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, field_validator

from data.files.documents import read_file, read_yaml
from rules.catalog import GAMES
from rules.values import Frozen
from rules.words import listed


class Config(Frozen):
    token: SecretStr | None = None
    database: Path = Path("battleboard.db")
    threads: bool = True
    games: Annotated[tuple[str, ...], Field(min_length=1)] = tuple(GAMES)
    message_content: bool = False
    content: dict[str, Path] = Field(default_factory=dict)
    open_matches_per_member: Annotated[int, Field(ge=1)] = 25
    commands_per_minute: Annotated[int, Field(ge=1)] = 300
    backup_hours: Annotated[float, Field(ge=0, le=24 * 365)] = 24
    backups_kept: Annotated[int, Field(ge=1)] = 7
    backup_folder: Path | None = None

    @property
    def left_out(self) -> list[str]:
        return [game for game in GAMES if game not in self.games]

    @property
    def backups(self) -> Path:
        return self.backup_folder or self.database.parent / "backups"

    @property
    def restore_notes(self) -> list[Path]:
        """The files of `data.restore_notes`."""
        name = f"{self.database.name}.restore-notes"
        return [folder / name for folder in (self.database.parent, self.backups)]

    @field_validator("content", mode="before")
    @classmethod
    def _known_games(cls, content: object) -> object:
        _check_games(content if isinstance(content, dict) else ())
        return {} if content is None else content

    @field_validator("games", mode="before")
    @classmethod
    def _listed_games(cls, games: object) -> object:
        """Left empty, it is every game. Brackets around the list may be left out."""
        if isinstance(games, str):
            games = games.replace(",", " ").split()
        if isinstance(games, list):
            games = [str(game).strip().lower() for game in games]
            _check_games(games)
        return tuple(GAMES) if games is None else games


def _check_games(games: Iterable[object]) -> None:
    for game in games:
        if game not in GAMES:
            raise ValueError(f'"{game}" is not a game; use {listed(list(GAMES), "or")}')


def load_config(path: Path) -> Config:
    """Without the file, every key has its default. Paths start from the file's folder."""
    config = read_yaml(read_file(path), Config, str(path)) if path.exists() else Config()
    folder = path.parent
    content = {game: folder / file.expanduser() for game, file in config.content.items()}
    database = folder / config.database.expanduser()
    backups = config.backup_folder and folder / config.backup_folder.expanduser()
    paths = {"database": database, "content": content, "backup_folder": backups}
    return config.model_copy(update=paths)
