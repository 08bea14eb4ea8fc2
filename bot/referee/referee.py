"""Every change to a match comes through here: lock it, apply inputs, commit it all at once."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from functools import partial
from typing import Any

from bot import chance
from bot.adapter import AnyAdapter, Update
from bot.config import Config
from bot.delivery.items import NewThread, Opening, Report, Worded
from bot.delivery.outbox import Outbox
from bot.durations import HOUR, now, spell
from bot.ledger import ladder
from bot.posts import Post
from bot.referee import match_posts, wording
from bot.referee.clocks import Clocks, is_due
from bot.referee.edit import MatchEdit
from bot.referee.followups import FollowUps
from bot.referee.origins import OriginRules, Staging
from bot.referee.posting import queue_posts
from bot.tasks import Locks
from bot.workers import THE_BOT, off_loop
from data.contents import Contents
from data.db.database import Database, NestedTransaction, Reader, StoreFailed, Transaction
from data.match import AnyMatch, Entrant, Match, Origin, Terms
from data.store import deadlines, erasures, history, matches, servers, unshown
from data.store.outbox import Lane
from rules.dice import SeededDice, computer_stream
from rules.inputs import End, Forfeit, Move, TakeBack
from rules.run import Run
from rules.values import Refused
from rules.words import clip

log = logging.getLogger(__name__)

Recorder = Callable[[Transaction, Update[Any]], Awaitable[object]]

LONGEST_THREAD_WAIT = HOUR
"""Enough for 600 threads in one channel. After it, a match starts in the channel after all."""

_PLAYING = (Move, TakeBack, Forfeit, End)


def _computer_to_move(match: AnyMatch) -> tuple[int, str] | None:
    """Its seat and its strategy."""
    return next(((n, level) for n in match.run.waiting if (level := match.seats[n].computer)), None)


class Referee:
    def __init__(
        self,
        config: Config,
        content: Contents,
        db: Database,
        outbox: Outbox,
        clocks: Clocks,
        still_moderates: Callable[[int, int], Awaitable[bool]],
    ) -> None:
        """`still_moderates` is given the ids of a server and of a member."""
        self._still_moderates = still_moderates
        self._config = config
        self._content = content
        self._db = db
        self._outbox = outbox
        self._clocks = clocks
        self._locks = Locks()
        self.adapters: dict[str, AnyAdapter] = {}
        self.recorders: list[Recorder] = []
        """Called inside the transaction of every update of every game. One that fails on a
        match's last update is undone alone. Work that follows a result belongs in `followups`."""
        self.followups = FollowUps(db, clocks)
        self.origins: dict[Origin, OriginRules] = {}
        outbox.word = self._word
        self._editors: dict[int, asyncio.Task[Any] | None] = {}

    def origin_of(self, match: AnyMatch) -> OriginRules:
        return self.origins.get(match.origin) or OriginRules()

    async def load(self, match_id: int) -> AnyMatch:
        """A match to look at. To change one, use `edit`."""
        match = await matches.load(self._db.read, match_id)
        if match is None:
            raise Refused(f"There is no match #{match_id}.")
        return match

    def moved_post(self, match: AnyMatch) -> Post:
        """The position, for a match that has just moved from its channel into its thread."""
        adapter, notice = self.adapters[match.terms.game], "🧵 The match goes on in this thread."
        board = adapter.board(Update(match, ()))
        return match_posts.with_notices(adapter, match, [board], [notice], ping=True)[0]

    async def _word(self, report: Report, update: Update[Any] | None) -> list[Worded]:
        if update is None:
            match = await self.load(report.match_id)
            report, update = await wording.recall(self._db, match, report)
        adapter = self.adapters[update.match.terms.game]
        return await wording.word(self._db.read, adapter, report, update)

    async def check_ban(self, reader: Reader, guild_id: int, user_id: int) -> None:
        """Refuse a member who may not take a seat or a place in a cup."""
        if await erasures.is_under_way(reader, user_id):
            raise Refused(
                "Your data is still being deleted. If that takes long, run /privacy delete again."
            )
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

    async def uses_threads(self, reader: Reader, guild_id: int) -> bool:
        chosen = (await servers.settings(reader, guild_id)).threads
        return self._config.threads if chosen is None else chosen

    async def open(
        self,
        tx: Transaction,
        terms: Terms,
        entrants: Sequence[Entrant],
        origin: Origin,
        staging: Staging | None = None,
    ) -> AnyMatch:
        """Start a match between entrants who have been admitted."""
        adapter = self.adapters[terms.game]
        if staging is None:
            content = self._content.for_server(terms.game, terms.guild_id)
            players = [await adapter.player(tx, terms, e, seat) for seat, e in enumerate(entrants)]
            options = adapter.game.options_type.model_validate(terms.options)
            staging = Staging(adapter.game(content, options, players), chance.new_seed())
        game, seed = staging.game, staging.seed
        # Defaults are written out, so that a later version's defaults can't change this match.
        terms = terms.model_copy(update={"options": game.options.model_dump(mode="json")})
        run, applied = Run.start(game, SeededDice(seed))
        match_id = await matches.insert(tx, terms, game.content, seed, now(), origin)
        match = Match(match_id, terms, list(entrants), run, seed, terms.channel_id, now())
        match.active_at, match.origin = match.created_at, origin
        edit = MatchEdit(match, adapter.idle_limit, self.origin_of(match))
        edit.applied_inputs.append(applied)
        edit.changed_seats += range(len(entrants))
        edit.start_clock()
        await self._let_computers_move(edit)

        board = Lane("board", match_id)
        self._outbox.queue(tx, board, Opening(opening=match_posts.opening(adapter, match)))
        threads = await self.uses_threads(tx, terms.guild_id)
        waits = threads and edit.origin.waits_for_thread
        if threads:
            name = clip(f"{game.title} #{match_id}: {adapter.heading(match)}", 100)
            until = now() + LONGEST_THREAD_WAIT if waits else 0
            self._outbox.queue(tx, board, NewThread(thread_name=name, wait_until=until))
        await self._write(tx, edit, dms_show_turn=not waits)
        return match

    def edit(self, match_id: int) -> AbstractAsyncContextManager[MatchEdit[Any]]:
        """Change a match. The change is on disk when the block ends; an exception drops it."""
        return self._edit(match_id, nullcontext())

    @asynccontextmanager
    async def _edit(
        self, match_id: int, in_line: AbstractAsyncContextManager[None]
    ) -> AsyncIterator[MatchEdit[Any]]:
        async with self._locked(match_id), AsyncExitStack() as place:
            await place.enter_async_context(in_line)
            restarts = self._clocks.restarts
            match = await self.load(match_id)
            stored, before = matches.progress(match), match.state
            edit = MatchEdit(
                match, self.adapters[match.terms.game].idle_limit, self.origin_of(match)
            )
            yield edit
            self.origin_of(match).check(match, before, edit.applied_inputs)
            await self._check_voices(edit)
            if not (edit.applied_inputs or edit.jobs or edit.notices or edit.side_posts):
                return
            if _computer_to_move(match):
                await place.aclose()  # Nobody else waits while a computer thinks.
                await self._let_computers_move(edit)
            async with self._db.transaction() as tx:
                untouched = match.deadline and match.deadline == stored["deadline"]
                if untouched and restarts != self._clocks.restarts:
                    # The clocks have been given their time back since it was read.
                    match.deadline = await deadlines.of_match(tx, match_id)
                await self._write(tx, edit, stored)

    async def _check_voices(self, edit: MatchEdit[Any]) -> None:
        """A seat that is nobody's own is the server's, so only a moderator may play it."""
        voices = {seat.controller_id for seat in edit.match.seats}
        actors = {actor for given, actor in edit.logged if isinstance(given, _PLAYING)}
        for user_id in filter(None, voices & actors):
            if not await self._still_moderates(edit.match.terms.guild_id, user_id):
                raise Refused(
                    "You no longer moderate that server, so you can't play its NPCs. Press Call "
                    "a referee, and a moderator can give them another voice."
                )

    @asynccontextmanager
    async def _locked(self, match_id: int) -> AsyncIterator[None]:
        self._db.check_not_in_transaction()
        if match_id in self._editors and self._editors[match_id] is asyncio.current_task():
            raise NestedTransaction(f"Match #{match_id} is already being edited here.")
        async with self._locks[match_id]:
            self._editors[match_id] = asyncio.current_task()
            try:
                yield
            finally:
                del self._editors[match_id]

    async def expire(self, match_id: int) -> None:
        async with self._edit(match_id, self._db.last_in_line()) as edit:
            # A click may have got the lock first, and opened a new turn.
            if not (self._clocks.running and is_due(edit.match.deadline)):
                return
            if (opened := edit.match.unshown_from) is None:
                edit.expire()
            else:
                edit.jobs.append(partial(self._mark_overdue, match_id=match_id, opened=opened))

    async def _mark_overdue(self, tx: Transaction, match_id: int, opened: int) -> None:
        await unshown.mark_overdue(tx, match_id, opened, now())
        tx.on_commit.append(partial(self._clocks.expect, now()))

    async def _let_computers_move(self, edit: MatchEdit[Any]) -> None:
        match = edit.match
        member = next((seat.user_id for seat in match.seats if seat.user_id), THE_BOT)
        while owing := _computer_to_move(match):
            rng = computer_stream(match.current_seed, match.input_count)
            think = partial(Run(match.game, match.state, match.run.dice).computer_move, *owing, rng)
            scripted = self.origin_of(match).scripted_move(match, owing[0])
            edit.apply(scripted or await off_loop(member, think, quick=True))

    async def _record_result(
        self, tx: Transaction, adapter: AnyAdapter, update: Update[Any]
    ) -> None:
        match = update.match
        if adapter.contested:
            await ladder.record(tx, update)
        self.followups.queue(tx, match.id, match.origin)
        for recorder in self.recorders:
            try:
                async with tx.savepoint():
                    await recorder(tx, update)
            except StoreFailed:
                raise
            except Refused as refusal:
                log.warning("A recorder refused the end of match %d: %s", match.id, refusal)
            except Exception:
                log.exception("A recorder failed at the end of match %d", match.id)

    async def _write(
        self,
        tx: Transaction,
        edit: MatchEdit[Any],
        stored: Mapping[str, Any] | None = None,
        *,
        dms_show_turn: bool = True,
    ) -> None:
        match = edit.match
        adapter, update = self.adapters[match.terms.game], Update(match, tuple(edit.applied_inputs))
        if update.ended:
            match.ended_at = edit.now
            match.deadline = match.paused_by = match.time_left = match.unshown_from = None
        matches.save_seats(tx, match, edit.changed_seats)
        matches.save(tx, match, stored)
        history.append(tx, match, edit.logged, edit.now)
        for job in edit.jobs:
            await tx.do(job)
        aftermath = match_posts.with_closing(adapter, match, await adapter.record(tx, update))
        if update.ended:
            await self._record_result(tx, adapter, update)
        else:
            for recorder in self.recorders:
                await recorder(tx, update)

        await queue_posts(tx, self._outbox, adapter, edit, aftermath, dms_show_turn=dms_show_turn)
        tx.on_commit.append(lambda: self._clocks.expect(match.deadline))
