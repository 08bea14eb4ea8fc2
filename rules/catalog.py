"""The games: every public package under `rules` is one, and its `game` module names it `GAME`."""

from importlib import import_module
from pkgutil import iter_modules

import rules
from rules.game import AnyGame

GAMES: dict[str, type[AnyGame]] = {
    found.name: import_module(f"rules.{found.name}.game").GAME
    for found in iter_modules(rules.__path__)
    if found.ispkg and not found.name.startswith("_")
}
