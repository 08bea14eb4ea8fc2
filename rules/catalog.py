"""The games: every package under `rules` with a `game` module, which names its engine `GAME`."""

from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

import rules
from rules.game import AnyGame

GAMES: dict[str, type[AnyGame]] = {
    found.name: import_module(f"rules.{found.name}.game").GAME
    for found in iter_modules(rules.__path__)
    if found.ispkg and find_spec(f"rules.{found.name}.game")
}
