"""Whole matches: the event loop's longest stall, and the requests that a turn costs."""

import asyncio
import time
from random import Random

from rules.catalog import GAMES
from rules.foes.content import MOST_BACKERS, MOST_CREATURES, Options
from rules.game import Player
from tests.bench.club import Club
from tests.bench.stock import lineup, write_match

TICK = 0.002
LIVE_CLOCK = 600
BY_DM = "Blob Fighter, played in DMs"
LOOKS = {"status", "list", "export", "replay", "rules", "odds", "table", "matchups", "eliminated"}
"""Slash commands that only show something."""


class Watchdog:
    """A timer that keeps asking for the loop, and notes the longest that it had to wait."""

    longest = 0.0

    def __enter__(self):
        self._arm()
        return self

    def __exit__(self, *_):
        self._timer.cancel()
        self._note()

    def _arm(self):
        self._due = time.perf_counter() + TICK
        self._timer = asyncio.get_running_loop().call_later(TICK, self._ring)

    def _ring(self):
        self._note()
        self._arm()

    def _note(self):
        self.longest = max(self.longest, time.perf_counter() - self._due)


def _tables(content):
    """(label, game, the computer's strategy), from the usual table to the largest."""
    for name, game_type in GAMES.items():
        options, players = lineup(game_type, content[name], 1, Random(1))
        yield game_type.title, game_type(content[name], options, players), None
        if name == "blob":
            yield BY_DM, game_type(content[name], options, players), None
        if name != "foes":
            label = f"{game_type.title}, best computer"
            yield label, game_type(content[name], options, players), game_type.strategies[0]
    crowd = [Player(name=f"Member {seat}") for seat in range(1 + MOST_BACKERS)]
    largest = GAMES["foes"](content["foes"], Options(creatures=MOST_CREATURES), crowd)
    yield f"Fighting Foes, {MOST_CREATURES:,} creatures and {MOST_BACKERS:,} backers", largest, None


async def look_around(club, match_id):
    """The longest stall while a player runs each of those commands that needs no option."""
    match, longest = await club.bot.referee.load(match_id), 0.0
    for group in ("match", match.terms.game):
        for command in club.bot.tree.get_command(group).commands:
            if command.name in LOOKS and not any(p.required for p in command.parameters):
                where = match.seats[0].user_id, match.board_id
                asked = club.wire.command(*where, command.qualified_name, {})
                with Watchdog() as watchdog:
                    await club.wire.time(asked)
                longest = max(longest, watchdog.longest)
    return longest


async def play_through(club, match_id, most_turns, *, by_dm=False):
    """Returns the longest stall, and the counted requests of each turn."""
    longest, costs, spent = 0.0, [], 0
    match = await club.bot.referee.load(match_id)
    while match.run.waiting and len(costs) < most_turns:
        click, before = await club.next_move(match_id, by_dm=by_dm), len(club.wire.requests)
        async with club.expecting_moves([match_id]):
            with Watchdog() as watchdog:
                await club.wire.time(click)
                await club.delivered()
        longest = max(longest, watchdog.longest)
        spent += len(club.wire.requests) - before
        turn, match = match.turn, await club.bot.referee.load(match_id)
        if turns := match.turn - turn:  # More than one if the computer has had its turn too.
            costs, spent = [*costs, *[spent / turns] * turns], 0
    return longest, costs


async def whole_matches(path, size, most_turns):
    figures = {}
    async with Club.running(path, size) as club:
        await club.skip_catching_up()
        for label, game, computer in _tables(club.bot.content):
            match = await write_match(club.bot.db, game, "0" * 32, 1, computer, LIVE_CLOCK)
            await club.seat(match.id)
            before = await look_around(club, match.id)
            during, costs = await play_through(club, match.id, most_turns, by_dm=label == BY_DM)
            figures[label] = game.id, max(before, during, await look_around(club, match.id)), costs
    return figures
