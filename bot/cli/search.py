"""`battleboard simulate --search`: running the search, and printing what it finds."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from tqdm import tqdm

from rules.game import AnyGame
from rules.search.finding import SEATS, Findings, Score, Search, margin
from rules.search.space import Searchable, SearchSpace
from rules.values import Refused
from rules.words import fold, listed, nearest


def spaces_of(game: type[AnyGame], content: Any) -> list[SearchSpace]:
    return list(game.search_spaces(content)) if isinstance(game, Searchable) else []


def search(
    game: type[AnyGame],
    content: Any,
    kind: str,
    games: int,
    seed: str,
    only: Sequence[str],
    as_json: bool,
) -> None:
    """`kind` names one kind of match. If it is empty, every kind is searched."""
    spaces = spaces_of(game, content)
    if not spaces:
        raise Refused(f"--search: {game.title} has no builds or strategies to search.")
    chosen = [space for space in spaces if not kind or fold(kind) == fold(space.name)]
    if not chosen:
        raise Refused(f"--search: {game.title} has {listed([space.name for space in spaces])}.")
    asked = [dict.fromkeys(_meant(space, typed) for typed in only) for space in chosen]
    reports = {}
    for space, subjects in zip(chosen, asked, strict=True):
        with tqdm(desc=space.name, unit=" games", leave=False, disable=None) as progress:
            searching = Search(game, content, space, seed, progress.update)
            found = searching.measure(subjects, games) if subjects else searching.run(games)
        reports[space.name] = _values(space, found)
        if not as_json:
            print(f"{game.title}, {space.name}: seed {seed}")
            print(*_lines(space, found, games), sep="\n", flush=True)
    if as_json:
        print(json.dumps({"games": games, "search": reports}))


def _meant(space: SearchSpace, typed: str) -> str:
    """A build's parts may be given in any order."""
    known = [SEATS, *space.tricks, *space.builds]
    wanted = sorted(map(fold, typed.split(",")))
    for name in known:
        if sorted(map(fold, name.split(","))) == wanted:
            return name
    close = listed([f'"{name}"' for name in nearest(typed, known) or known[-1:]], "or")
    raise Refused(f'--only: the {space.name} search has no "{typed}". Try {close}.')


def _values(space: SearchSpace, found: Findings) -> dict[str, Any]:
    def counts(score: Score) -> dict[str, float]:
        return asdict(score) | {"share": round(score.share, 4)}

    def best(builds: dict[str, tuple[str, Score]]) -> dict[str, Any]:
        return {key: {"build": label, **counts(score)} for key, (label, score) in builds.items()}

    return {
        "field": len(space.builds),
        "top_level": space.top_level,
        "builds": {label: counts(score) for label, score in found.builds.items()},
        "part_builds": best(found.part_builds),
        "first_seat": found.first_seat and counts(found.first_seat),
        "tricks": {trick: counts(score) for trick, score in found.tricks.items()},
        "trick_builds": best(found.trick_builds),
        "heats": {label: counts(score) for label, score in found.heats.items()},
    }


def _lines(space: SearchSpace, found: Findings, games: int) -> list[str]:
    def best(builds: dict[str, tuple[str, Score]]) -> dict[str, Score]:
        return {f"{key}: {label}": score for key, (label, score) in builds.items()}

    top, seat = space.top_level, found.first_seat
    leading = "The best builds" if found.heats else "Builds"
    tables = {
        f"{leading} against all {len(space.builds)}, played by {top}": found.builds,
        "The best build with each": best(found.part_builds),
        f"Equal builds, played by {top}": {"seat 0": seat} if seat else {},
        f"Tricks against {top}, with equal builds": found.tricks,
        f"Tricks with their best builds, against {top} with every build": best(found.trick_builds),
    }
    width = max(len(label) for rows in tables.values() for label in rows)
    lines = []
    for heading, rows in tables.items():
        lines += [f"{heading}:"] if rows else []
        lines += [f"  {label:<{width}}{score.share:>8.1%}" for label, score in rows.items()]
    return [
        *lines,
        f"Each share is of {games} games, with a draw as half a win. "
        f"Chance moves it by up to {margin(games) * 100:.0f} points.",
    ]
