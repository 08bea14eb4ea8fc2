"""Have computer players play many matches, and count the wins."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path

from tqdm import trange

from bot.cli.search import search, spaces_of
from data.contents import load_content
from data.files.documents import load_yaml, read_file
from data.store import house_rules
from rules.catalog import GAMES
from rules.house_rules.differences import NONE, applied
from rules.search.space import HasCaveats
from rules.simulation import Simulation
from rules.values import Refused
from rules.words import fold, listed


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", choices=list(GAMES), type=str.lower)
    parser.add_argument("--games", type=int, default=100, metavar="N", help="default: 100")
    parser.add_argument("--seed", default="0", metavar="S", help="the same seed, the same matches")
    parser.add_argument("--players", metavar="A,B", help="each seat's strategy, as in hard,random")
    parser.add_argument("--content", type=Path, metavar="FILE", help="your own house numbers")
    parser.add_argument("--rules", type=Path, metavar="FILE", help="a file from /mod rules export")
    parser.add_argument(
        "--search",
        nargs="?",
        const="",
        metavar="KIND",
        help="find the builds and tricks that win most, in one kind of match or in all",
    )
    parser.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="WHAT",
        help="with --search, measure just this build or trick, or the seats; may be repeated",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")


def main(arguments: argparse.Namespace) -> int:
    game = GAMES[arguments.game]
    if arguments.games < 1:
        raise Refused("--games must be at least 1.")
    content = load_content(game, arguments.content)
    if arguments.rules:
        source = str(arguments.rules)
        change = load_yaml(read_file(arguments.rules), source)
        proposal = house_rules.propose(game, content, NONE, change, source)
        content = applied(content, proposal.after)
    if arguments.search is not None:
        if arguments.players:
            raise Refused("--search picks the strategies itself, so leave out --players.")
        kind, games, seed = arguments.search, arguments.games, arguments.seed
        search(game, content, kind, games, seed, arguments.only, arguments.json)
        return 0
    if arguments.only:
        raise Refused("--only narrows a search, so add --search.")
    tricks = [trick for space in spaces_of(game, content) for trick in space.tricks]
    known = {fold(strategy): strategy for strategy in (*game.strategies, *tricks)}
    asked = [fold(name) for name in arguments.players.split(",")] if arguments.players else []
    if not set(asked) <= set(known):
        raise Refused(f"--players: {game.title} has {listed(list(known.values()))}.")
    for name in dict.fromkeys(asked):
        if isinstance(game, HasCaveats) and (caveat := game.caveat(content, known[name])):
            print(caveat, file=sys.stderr)
    simulation = Simulation(game, content, arguments.seed, [known[name] for name in asked])
    for _ in trange(arguments.games, unit=" games", leave=False, disable=None):
        simulation.play_one()

    wins = dict(sorted(simulation.wins.items()))
    if arguments.json:
        figures = {name: dict(sorted(seen.items())) for name, seen in simulation.figures.items()}
        counts = {"games": simulation.games, "wins": wins, "draws": simulation.draws}
        print(json.dumps(counts | {"figures": figures}))
        return 0
    print(f"{game.title}: {simulation.games} games, seed {arguments.seed}")
    for label, count in [*wins.items(), ("draws", simulation.draws)]:
        shown = f"seat {label}" if label.isdecimal() else label
        print(f"  {shown:<28}{count:>7}{count / simulation.games:>8.1%}")
    for name, seen in simulation.figures.items():
        print(f"{name}:", *_spread(seen), sep="\n  ")
    return 0


def _spread(seen: Counter[int | str]) -> list[str]:
    values = sorted(seen.elements())
    if len(seen) > 20 and isinstance(values[0], int):
        return [f"least {values[0]}, median {values[len(values) // 2]}, most {values[-1]}"]
    return [f"{value!s:<28}{n:>7}{n / len(values):>8.1%}" for value, n in sorted(seen.items())]
