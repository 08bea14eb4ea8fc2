"""Slow matches: a reminder before a long clock runs out, and an end to those nobody plays."""

from functools import partial
from typing import Any

from bot.delivery.outbox import Outbox
from bot.durations import DAY, now, spell
from bot.markdown import escape, mention, timestamp
from bot.posts import Button, Post, route_id
from bot.referee.clocks import Clocks, is_due
from bot.referee.desk import Update
from bot.referee.referee import Referee
from bot.referee.sitting import seat_of
from data import consents, deadlines, mail, matches, upkeep
from data.database import Database, Transaction
from data.mail import Lane
from data.match import AnyMatch
from rules.inputs import End
from rules.values import Refused
from rules.words import listed

QUIET, GRACE = 27 * DAY, 3 * DAY
"""Players are warned after the first, and the match closes after the second."""


class Upkeep:
    def __init__(self, db: Database, referee: Referee, outbox: Outbox, clocks: Clocks) -> None:
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._clocks = clocks

    def start(self) -> None:
        # Nothing announces a reminder's time: the timer wakes several times on its way to the
        # deadline, and finds it then.
        self._clocks.watch(deadlines.REMINDERS, self._remind)
        self._clocks.watch(deadlines.REVIEWS, self._review)
        self._referee.recorders.append(self._record)

    async def keep_open(self, match_id: int, user_id: int) -> None:
        async with self._referee.sitting(match_id) as sitting:
            seat_of(sitting.match, user_id)
            if sitting.match.over:
                raise Refused(f"Match #{match_id} is over.")
            sitting.match.active_at = sitting.now
            sitting.jobs.append(partial(self._plan, match_id=match_id, when=sitting.now + QUIET))

    async def leave_server(self, guild_id: int) -> None:
        """Pause, and don't end: a bot is often removed only to be invited again."""
        for match_id in await upkeep.running_on(self._db.read, guild_id):
            async with self._referee.sitting(match_id) as sitting:
                if not (sitting.match.over or sitting.match.paused_by):
                    sitting.pause("idle")

    async def _record(self, tx: Transaction, update: Update[Any]) -> None:
        match = update.match
        if update.ended:
            await upkeep.plan_review(tx, match.id, None)
            await consents.clear(tx, match.id)
        elif update.opened:
            await self._plan(tx, match.id, match.active_at + QUIET)

    async def _plan(
        self, tx: Transaction, match_id: int, when: float, warned_at: float | None = None
    ) -> None:
        await upkeep.plan_review(tx, match_id, when, warned_at)
        tx.on_commit.append(lambda: self._clocks.expect(when))

    async def _remind(self, match_id: int) -> None:
        async with self._db.transaction() as tx:
            match = await matches.load(tx, match_id)
            # A move may have been saved since the timer rang.
            if not (match and match.deadline and is_due(await upkeep.remind_at(tx, match_id))):
                return
            await upkeep.mark_reminded(tx, match_id)
            text = (
                f"⏰ It's your move in {self._link(match)}. "
                f"The clock runs out {timestamp(match.deadline)}."
            )
            await self._nudge(tx, match, match.awaited_members, Post(content=text))

    async def _review(self, match_id: int) -> None:
        """A move leaves the stored time alone, so this is where it catches up."""
        async with self._referee.sitting(match_id) as sitting:
            match = sitting.match
            when, warned_at = await upkeep.review_of(self._db.read, match_id)
            if not is_due(when):
                return
            if not is_due(match.active_at + QUIET):
                later = match.active_at + QUIET
                sitting.jobs.append(partial(self._plan, match_id=match_id, when=later))
            elif warned_at is None or warned_at < match.active_at:
                sitting.jobs.append(partial(self._warn, match=match))
            else:
                sitting.notices.append(f"Nobody has played for {spell(QUIET + GRACE)}.")
                sitting.apply(End(end="abandoned"))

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
            how = await upkeep.reminders_of(tx, user_id)
            if how == "dm" and (await mail.dm_address(tx, user_id))[1] <= now():
                await self._outbox.queue(tx, Lane("dm", user_id), post)
            elif how != "none":
                pinged.append(user_id)
        if pinged:
            who = listed([mention(user_id) for user_id in pinged])
            hint = "-# `/match reminders` sends these by DM, or turns them off."
            post = post.but(content=f"{who} {post.content}\n{hint}", ping=tuple(pinged))
        if pinged or always_on_board:
            await self._outbox.queue(tx, Lane("board", match.id), post)

    def _link(self, match: AnyMatch) -> str:
        return f"[{escape(match.game.title)} #{match.id}](<{match.link}>)"
