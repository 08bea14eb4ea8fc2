"""Narrate replay files, checking every input against the rules."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from data.replays import final_run, play_back, read_replay
from rules.game import AnyGame
from rules.inputs import Adjust, End, Input, Remark, Reseed, Rewind, TakeBack
from rules.run import Run
from rules.values import Refused
from rules.words import listed


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON a file")
    parser.add_argument("--review", action="store_true", help="judge the play, in a solved game")
    parser.add_argument("--html", type=Path, metavar="OUT", help="write the story as a web page")


def main(arguments: argparse.Namespace) -> int:
    if arguments.html:
        return _write_story(arguments.files, arguments.html)
    status = 0
    for path in arguments.files:
        try:
            review = _review(path) if arguments.review else {}
            (_summarise if arguments.json else _narrate)(path, review)
        except Refused as problem:
            print(problem, file=sys.stderr)
            status = 1
    return status


def _write_story(paths: list[Path], target: Path) -> int:
    from bot.story.page import page  # It loads discord.py, which a plain replay need not.

    if len(paths) > 1:
        raise Refused("--html takes one replay file at a time.")
    if target.resolve() == paths[0].resolve():
        raise Refused(f"{target} is the replay file itself. Name another file for the page.")
    html = page(read_replay(paths[0]), str(paths[0]))
    try:
        target.write_text(html, "utf-8")
    except OSError as error:
        raise Refused(f"{target}: can't be written ({error.strerror}).") from None
    print(target)
    return 0


def _review(path: Path) -> dict[str, Any]:
    played = list(play_back(read_replay(path), str(path)))
    run = played[-1][0]
    try:
        return run.game.review([applied.step for _, applied in played], run.decided)
    except Refused as refusal:
        raise Refused(f"{path}: {refusal}") from None


def _summarise(path: Path, review: dict[str, Any]) -> None:
    run = final_run(read_replay(path), str(path))
    winners = list(run.decided.winners) if run.decided else []
    view = run.game.view(run.state)
    print(
        json.dumps({"finished": run.decided is not None, "winners": winners, "view": view} | review)
    )


def _narrate(path: Path, review: dict[str, Any]) -> None:
    for run, applied in play_back(read_replay(path), str(path)):
        if applied.input is None:
            print(f"== {run.game.title}: {listed([player.name for player in run.game.players])}")
        rolled = filter(None, [applied.roll_line(run.game)])
        if lines := [*_aside(applied.input, run), *rolled, *applied.narrate(run.game)]:
            print(*lines, sep="\n", end="\n\n")
    if run.decided is None:
        print(f"== Unfinished at: {run.game.turn_label(run.state)}")
    else:
        winners = listed([run.game.players[seat].name for seat in run.decided.winners])
        # A creature can win a tournament in which no seat backed it.
        winners = winners or listed(run.game.win_labels(run.state, run.decided))
        print(f"== Won by {winners}" if winners else "== Over, with no winner")
    for line in review.get("summary", ()):
        print(line)


def _aside(given: Input | None, run: Run[AnyGame]) -> list[str]:
    """Acts from outside the rules, which no game's narrator knows of."""
    match given:
        case Adjust():
            return [f"(Referee: {given.adjust} is set to {given.to}.)"]
        case Rewind():
            return [f"(Referee: back to {run.game.turn_label(run.state)}.)"]
        case TakeBack():
            return [f"({run.game.players[given.take_back].name} takes that post back.)"]
        case End(end="verdict") if given.winners:
            return ["(Referee: a moderator ends the match, and names the winner.)"]
        case End():
            return [f"(Referee: {given.end}.)"]
        case Reseed():
            return ["(Referee: the bot was restored from a backup, and the dice have a new seed.)"]
        case Remark():
            return [f"(Referee: {given.referee}.)"]
    return []
