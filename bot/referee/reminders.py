"""Slow matches: a reminder before a long clock runs out, and an end to those nobody plays."""

from contextlib import suppress
from functools import partial
from typing import Any

from bot.adapter import Update
from bot.delivery.outbox import Outbox
from bot.durations import DAY, now, spell
from bot.markdown import escape, mention, timestamp
from bot.posts import Button, Post, route_id
from bot.referee.clocks import Clocks, is_due
from bot.referee.edit import seat_of
from bot.referee.referee import Referee
from data.db.database import Database, Transaction
from data.db.unreadable import Unreadable
from data.match import AnyMatch
from data.store import consents, deadlines, matches, outbox, reminders
from data.store.outbox import Lane
from rules.inputs import End
from rules.values import Refused
from rules.words import listed

QUIET, GRACE = 27 * DAY, 3 * DAY
"""Players are warned after the first, and the match closes after the second."""


class ReminderService:
    def __init__(self, db: Database, referee: Referee, outbox: Outbox, clocks: Clocks) -> None:
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._clocks = clocks

    def start(self) -> None:
        # Reminders need no `clocks.expect`: the timer wakes several times before a deadline, and
        # reads the next reminder's time whenever it does.
        self._clocks.watch(deadlines.REMINDERS, self._remind)
        self._clocks.watch(deadlines.REVIEWS, self._review)
        self._referee.recorders.append(self._record)

    async def keep_open(self, match_id: int, user_id: int) -> None:
        async with self._referee.edit(match_id) as edit:
            seat_of(edit.match, user_id)
            if edit.match.over:
                raise Refused(f"Match #{match_id} is over.")
            edit.match.active_at = edit.now
            edit.jobs.append(partial(self._plan, match_id=match_id, when=edit.now + QUIET))

    async def leave_server(self, guild_id: int) -> None:
        """Pause, and don't end: a bot is often removed only to be invited again."""
        for match_id in await reminders.running_on(self._db.read, guild_id):
            with suppress(Unreadable):
                async with self._referee.edit(match_id) as edit:
                    if not (edit.match.over or edit.match.paused_by):
                        edit.pause("idle")

    async def _record(self, tx: Transaction, update: Update[Any]) -> None:
        match = update.match
        if update.ended:
            reminders.plan_review(tx, match.id, None)
            consents.clear(tx, match.id)
        elif update.opened:
            await self._plan(tx, match.id, match.active_at + QUIET)

    async def _plan(
        self, tx: Transaction, match_id: int, when: float, warned_at: float | None = None
    ) -> None:
        reminders.plan_review(tx, match_id, when, warned_at)
        tx.on_commit.append(lambda: self._clocks.expect(when))

    async def _remind(self, match_id: int) -> None:
        async with self._db.transaction() as tx:
            match = await matches.load(tx, match_id)
            # A move may have been saved since the timer rang.
            if not (match and match.deadline and is_due(await reminders.remind_at(tx, match_id))):
                return
            reminders.mark_reminded(tx, match_id)
            text = (
                f"⏰ It's your move in {self._link(match)}. "
                f"The clock runs out {timestamp(match.deadline)}."
            )
            await self._nudge(tx, match, match.awaited_members, Post(content=text))

    async def _review(self, match_id: int) -> None:
        """Warn or close an idle match. Moves don't put the check off, so it may be early."""
        async with self._referee.edit(match_id) as edit:
            match = edit.match
            when, warned_at = await reminders.review_of(self._db.read, match_id)
            if not is_due(when):
                return
            if not is_due(later := (match.pause_ends_at or match.active_at) + QUIET):
                edit.jobs.append(partial(self._plan, match_id=match_id, when=later))
            elif warned_at is None or warned_at < match.active_at:
                edit.jobs.append(partial(self._warn, match=match))
            else:
                edit.notices.append(f"Nobody has played for {spell(QUIET + GRACE)}.")
                edit.apply(End(end="abandoned"))

    async def _warn(self, tx: Transaction, match: AnyMatch) -> None:
        closing = now() + GRACE
        await self._plan(tx, match.id, closing, now())
        keep = Button(label="Keep it open", id=route_id("match.keep", match.id), style="primary")
        warning = Post(
            content=f"🕸️ Nobody has played {self._link(match)} for {spell(QUIET)}. "
            f"Unless someone does, it closes {timestamp(closing)} and counts for nothing.",
            rows=((keep,),),
        )
        await self._nudge(tx, match, match.playing_members, warning, always_on_board=True)

    async def _nudge(
        self,
        tx: Transaction,
        match: AnyMatch,
        members: tuple[int, ...],
        post: Post,
        *,
        always_on_board: bool = False,
    ) -> None:
        """Reach each member the way they chose. Where DMs are known to be closed, ping."""
        pinged = []
        for user_id in members:
            how = await reminders.reminders_of(tx, user_id)
            if how == "dm" and (await outbox.dm_address(tx, user_id))[1] <= now():
                self._outbox.queue(tx, Lane("dm", user_id), post)
            elif how != "none":
                pinged.append(user_id)
        if pinged:
            who = listed([mention(user_id) for user_id in pinged])
            hint = "-# `/match reminders` sends these by DM, or turns them off."
            post = post.but(content=f"{who} {post.content}\n{hint}", ping=tuple(pinged))
        if pinged or always_on_board:
            self._outbox.queue(tx, Lane("board", match.id), post)

    def _link(self, match: AnyMatch) -> str:
        return f"[{escape(match.game.title)} #{match.id}](<{match.link}>)"
