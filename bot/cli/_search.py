"""`battleboard simulate --search`: running the search, and printing what it finds."""

import json
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from rules._search import Findings, Score, Search
from rules._search_space import Searchable, SearchSpace
from rules.game import AnyGame
from rules.values import Refused
from rules.words import fold, listed


def spaces_of(game: type[AnyGame], content: Any) -> list[SearchSpace]:
    return list(game.search_spaces(content)) if isinstance(game, Searchable) else []


def search(
    game: type[AnyGame], content: Any, only: str, games: int, seed: str, as_json: bool
) -> None:
    """`only` names one kind of match. If it is empty, every kind is searched."""
    spaces = spaces_of(game, content)
    if not spaces:
        raise Refused(f"--search: {game.title} has no builds or strategies to search.")
    chosen = [space for space in spaces if not only or fold(only) == fold(space.name)]
    if not chosen:
        raise Refused(f"--search: {game.title} has {listed([space.name for space in spaces])}.")
    reports = {}
    for space in chosen:
        with tqdm(desc=space.name, unit=" games", leave=False, disable=None) as progress:
            found = Search(game, content, space, seed, progress.update).run(games)
        reports[space.name] = _values(space, found)
        if not as_json:
            print(f"{game.title}, {space.name}: seed {seed}", *_lines(space, found), sep="\n")
    if as_json:
        print(json.dumps({"games": games, "search": reports}))


def _values(space: SearchSpace, found: Findings) -> dict[str, Any]:
    def counts(score: Score) -> dict[str, float]:
        return asdict(score) | {"share": round(score.share, 4)}

    return {
        "field": len(space.builds),
        "top_level": space.top_level,
        "builds": {label: counts(score) for label, score in found.builds.items()},
        "first_seat": counts(found.first_seat),
        "tricks": {trick: counts(score) for trick, score in found.tricks.items()},
        "trick_builds": {
            trick: {"build": label, **counts(score)}
            for trick, (label, score) in found.trick_builds.items()
        },
        "heats": {label: counts(score) for label, score in found.heats.items()},
    }


def _lines(space: SearchSpace, found: Findings) -> list[str]:
    top = space.top_level
    tables = {
        f"The best of {len(space.builds)} builds against them all, played by {top}": found.builds,
        f"Equal builds, played by {top}": {"seat 0": found.first_seat},
        f"Tricks against {top}, with equal builds": found.tricks,
        f"Tricks with their best builds, against {top} with every build": {
            f"{trick}: {label}": score for trick, (label, score) in found.trick_builds.items()
        },
    }
    width = max(len(label) for rows in tables.values() for label in rows)
    lines = []
    for heading, rows in tables.items():
        lines += [f"{heading}:"] if rows else []
        lines += [f"  {label:<{width}}{score.share:>8.1%}" for label, score in rows.items()]
    each = found.first_seat
    return [
        *lines,
        f"Each share is of {each.games} games, with a draw as half a win. "
        f"Chance moves it by up to {each.margin * 100:.0f} points.",
    ]
