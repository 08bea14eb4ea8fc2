"""The one way through: lock a match, apply inputs, commit everything at once."""

import asyncio
import math
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from bot.config import Config
from bot.delivery.courier import NewThread
from bot.delivery.outbox import Outbox
from bot.durations import now, spell
from bot.pictures import EASEL
from bot.referee import framing
from bot.referee.clocks import Clocks, is_due
from bot.referee.desk import AnyDesk, Update
from bot.referee.sitting import Sitting
from bot.tasks import Locks
from data import deadlines, history, matches, servers
from data.database import Database, Reader, Transaction
from data.mail import Lane
from data.match import AnyMatch, Entrant, Match, Terms
from rules.dice import SeededDice, computer_stream
from rules.run import Run
from rules.values import Refused
from rules.words import clip

Recorder = Callable[[Transaction, Update[Any]], Awaitable[object]]

# Python runs one thread at a time, so a second would only take turns from the event loop.
_THINKER = ThreadPoolExecutor(1, "thinker")


class Referee:
    def __init__(
        self,
        config: Config,
        content: Mapping[str, Any],
        db: Database,
        outbox: Outbox,
        clocks: Clocks,
    ) -> None:
        self._config = config
        self._content = content
        self._db = db
        self._outbox = outbox
        self._clocks = clocks
        self._locks = Locks()
        self._expiring = asyncio.Lock()
        self.desks: dict[str, AnyDesk] = {}
        self.recorders: list[Recorder] = []
        """Called inside the transaction of every update of every game."""

    async def load(self, match_id: int) -> AnyMatch:
        """A match to look at. To change one, use `sitting`."""
        match = await matches.load(self._db.read, match_id)
        if match is None:
            raise Refused(f"There is no match #{match_id}.")
        return match

    async def check_ban(self, reader: Reader, guild_id: int, user_id: int) -> None:
        until = await servers.banned_until(reader, guild_id, user_id)
        if until > now():
            length = "" if until == math.inf else f" for another {spell(until - now())}"
            raise Refused(f"You are banned from this server's games{length}.")

    async def admit(self, reader: Reader, guild_id: int, user_id: int) -> None:
        """Refuse a member who may not play another match."""
        await self.check_ban(reader, guild_id, user_id)
        limit = self._config.open_matches_per_member
        could_be_full = await matches.count_open_seats(reader, user_id) >= limit
        if could_be_full and len(await matches.open_for(reader, user_id)) >= limit:
            raise Refused(
                f"You are in {limit} open matches, which is the limit. /match list shows them."
            )

    async def open(self, tx: Transaction, terms: Terms, entrants: Sequence[Entrant]) -> AnyMatch:
        """Start a match between entrants who have been admitted."""
        desk, content = self.desks[terms.game], self._content[terms.game]
        players = [await desk.player(tx, terms, e, seat) for seat, e in enumerate(entrants)]
        game = desk.game(content, desk.game.options_type.model_validate(terms.options), players)
        # Defaults are written out, so that a later version's defaults can't change this match.
        terms = terms.model_copy(update={"options": game.options.model_dump(mode="json")})
        seed = secrets.token_hex(16)
        run, beat = Run.start(game, SeededDice(seed))
        match_id = await matches.insert(tx, terms, content, seed, now())
        match = Match(match_id, terms, list(entrants), run, seed, terms.channel_id, now())
        match.active_at = match.created_at
        sitting = Sitting(match, desk.idle_limit)
        sitting.beats.append(beat)
        sitting.changed_seats += range(len(entrants))
        sitting.start_clock()
        await self._let_computers_move(sitting)

        board = Lane("board", match_id)
        await self._outbox.queue(tx, board, framing.opening(desk, match))
        threads = (await servers.settings(tx, terms.guild_id)).threads
        if self._config.threads if threads is None else threads:
            name = clip(f"{game.title} #{match_id}: {desk.heading(match)}", 100)
            await self._outbox.queue(tx, board, NewThread(thread_name=name))
        await self._write(tx, sitting)
        return match

    @asynccontextmanager
    async def sitting(self, match_id: int) -> AsyncIterator[Sitting[Any]]:
        """Change a match. The change is on disk when the block ends; an exception drops it."""
        async with self._locks[match_id]:
            with EASEL.held():
                clocks_ran = self._clocks.running
                match = await self.load(match_id)
                deadline = match.deadline
                sitting = Sitting(match, self.desks[match.terms.game].idle_limit)
                yield sitting
                if sitting.beats or sitting.jobs or sitting.notices or sitting.mail:
                    await self._let_computers_move(sitting)
                    async with self._db.transaction() as tx:
                        if not clocks_ran and match.deadline == deadline:
                            # The clocks may have been given their time back since it was read.
                            match.deadline = await deadlines.of_match(tx, match_id)
                        await self._write(tx, sitting)

    async def expire(self, match_id: int) -> None:
        # One at a time, so that a click never waits behind a crowd of clocks.
        async with self._expiring, self.sitting(match_id) as sitting:
            # A click may have got the lock first, and opened a new turn.
            if self._clocks.running and is_due(sitting.match.deadline):
                sitting.expire()

    async def _let_computers_move(self, sitting: Sitting[Any]) -> None:
        match = sitting.match
        while owing := [
            (n, level) for n in match.run.waiting if (level := match.seats[n].computer)
        ]:
            rng = computer_stream(match.seed, match.input_count)
            think = partial(match.run.computer_move, *owing[0], rng)
            move = await asyncio.get_running_loop().run_in_executor(_THINKER, think)
            sitting.apply(move)

    async def _write(self, tx: Transaction, sitting: Sitting[Any]) -> None:
        match = sitting.match
        desk, update = self.desks[match.terms.game], Update(match, tuple(sitting.beats))
        if update.ended:
            match.ended_at = sitting.now
            match.deadline = match.paused_by = match.time_left = None
        await matches.save_seats(tx, match, sitting.changed_seats)
        await matches.save(tx, match)
        await history.append(tx, match, sitting.logged, sitting.now)
        for job in sitting.jobs:
            await job(tx)
        aftermath = await desk.record(tx, update)
        for recorder in self.recorders:
            await recorder(tx, update)

        for lane, post in sitting.mail:
            await self._outbox.queue(tx, lane, post)
        posts = desk.posts(update) or ([desk.board(update)] if sitting.repost else [])
        ping = update.new_turn or sitting.repost
        for post in (
            *framing.announced(desk, match, posts, sitting.notices, ping=ping),
            *aftermath,
        ):
            await self._outbox.queue(tx, Lane("board", match.id), post)
        for seat, post in desk.letters(update).items() if ping else ():
            if user_id := match.seats[seat].user_id:
                await self._outbox.queue(tx, Lane("dm", user_id), post)
        tx.on_commit.append(lambda: self._clocks.expect(match.deadline))
