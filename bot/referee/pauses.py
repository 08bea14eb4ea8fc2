"""Holidays, and pauses that end by themselves."""

from functools import partial
from typing import Any

from bot.adapter import Update
from bot.delivery.outbox import Outbox
from bot.durations import DAY, HOUR, now, spell
from bot.markdown import bold, mention, timestamp
from bot.posts import Post
from bot.referee.clocks import Clocks, is_due
from bot.referee.edit import MatchEdit
from bot.referee.referee import Referee
from data.db.database import Database, Reader, Transaction
from data.match import AnyMatch
from data.store import holidays, matches, servers
from data.store.outbox import Lane
from rules.inputs import Remark
from rules.values import Refused
from rules.words import listed

SLOW_CLOCK = SHORTEST_HOLIDAY = HOUR
YEAR = 365 * DAY

_EARLY = 0.01
"""A timer may ring this much before a holiday's end."""


class Pauses:
    def __init__(self, db: Database, referee: Referee, outbox: Outbox, clocks: Clocks) -> None:
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._clocks = clocks

    def start(self) -> None:
        self._clocks.watch(holidays.PAUSE_ENDS, self._review)
        self._clocks.watch(holidays.CHECKS, self._review)
        self._referee.recorders.append(self._record)

    async def allowance_left(self, reader: Reader, guild_id: int, user_id: int) -> float:
        allowed = (await servers.settings(reader, guild_id)).holiday_days * DAY
        return max(0, allowed - await holidays.taken_since(reader, guild_id, user_id, now() - YEAR))

    async def go_away(self, guild_id: int, user_id: int, seconds: int) -> None:
        """A holiday that is under way gives way to the new one."""
        async with self._db.transaction() as tx:
            if not (await servers.settings(tx, guild_id)).holiday_days:
                raise Refused("This server has no holidays. You can ask for a pause: /match pause.")
            holidays.cut_short(tx, guild_id, user_id, now(), 0)
            left = await self.allowance_left(tx, guild_id, user_id)
            if seconds > round(left):
                raise Refused(
                    f"That is more than your allowance here, which has {in_hours(left)} left. "
                    "Time comes back a year after it was used."
                )
            holidays.begin(tx, guild_id, user_id, now(), now() + seconds)
            await self._plan_checks(tx, guild_id, user_id)

    async def come_back(self, guild_id: int, user_id: int) -> None:
        async with self._db.transaction() as tx:
            if not await holidays.away(tx, guild_id, [user_id], now()):
                raise Refused("You aren't on holiday on this server.")
            holidays.cut_short(tx, guild_id, user_id, now(), SHORTEST_HOLIDAY)
            await self._plan_checks(tx, guild_id, user_id)

    async def why_not_stopped(self, reader: Reader, match: AnyMatch) -> str | None:
        """Why a holiday leaves this match's clock running, if it does."""
        if (match.terms.clock or 0) < SLOW_CLOCK:
            return "its turns are shorter than an hour"
        return await self._referee.origin_of(match).why_no_holidays(reader, match)

    async def _plan_checks(self, tx: Transaction, guild_id: int, user_id: int) -> None:
        for match in await matches.open_for(tx, user_id):
            if match.terms.guild_id == guild_id:
                await self._plan_check(tx, match.id)

    async def _plan_check(self, tx: Transaction, match_id: int) -> None:
        holidays.plan_check(tx, match_id, now())
        tx.on_commit.append(partial(self._clocks.expect, now()))

    async def _record(self, tx: Transaction, update: Update[Any]) -> None:
        match = update.match
        remarks = {a.input.referee for a in update.applied_inputs if isinstance(a.input, Remark)}
        if match.pause_ends_at:
            tx.on_commit.append(partial(self._clocks.expect, match.pause_ends_at))
        # A clock may have started for someone who is away, or the one who is away may be out.
        started = (update.opened or remarks - {"pause"}) and await self._away(tx, match)
        if started or (
            match.paused_by == "away" and update.applied_inputs and "pause" not in remarks
        ):
            await self._plan_check(tx, match.id)

    async def _away(self, reader: Reader, match: AnyMatch) -> dict[int, float]:
        if match.over or (match.terms.clock or 0) < SLOW_CLOCK:
            return {}
        seats = {*match.game.in_play(match.state), *match.run.waiting}
        needed = [user for user in match.playing_members if match.seat_of(user) in seats]
        return await holidays.away(reader, match.terms.guild_id, needed, now() + _EARLY)

    async def _review(self, match_id: int) -> None:
        """Make a match's pause agree with the time and with who is away."""
        read = self._db.read
        while True:
            async with self._referee.edit(match_id) as edit:
                if planned_at := await holidays.check_planned_at(read, match_id):
                    edit.jobs.append(
                        partial(holidays.checked, match_id=match_id, planned_at=planned_at)
                    )
                match = edit.match
                away = (
                    {} if await self.why_not_stopped(read, match) else await self._away(read, match)
                )
                if match.paused_by in (None, "away") or is_due(match.pause_ends_at):
                    self._pause_or_resume(edit, away)
            # The timer skips a match that is under review, so look for a check planned meanwhile.
            if not await holidays.check_planned_at(read, match_id):
                return

    def _pause_or_resume(self, edit: MatchEdit[Any], away: dict[int, float]) -> None:
        match = edit.match
        if not away:
            if match.paused_by:
                holiday = match.paused_by == "away"
                edit.notices.append(f"▶️ The {'holiday' if holiday else 'pause'} is over.")
                edit.resume(None)
            return
        user_id, until = max(away.items(), key=lambda item: item[1])
        if (match.paused_by, match.pause_ends_at) == ("away", until):
            return
        edit.pause("away", until=until)
        others = [other for other in match.playing_members if other not in away]
        name = next((s.name for s in match.seats if s.user_id == user_id), "The game master")
        said = (
            f"🏖️ {bold(name)} is away until {timestamp(until, 'f')}, so match #{match.id} is "
            f"paused. It goes on by itself then. {listed([mention(other) for other in others])}"
        )
        post = Post(content=said.strip(), ping=self._outbox.rations.pings(user_id, others))
        edit.side_posts.append((Lane("board", match.id), post))


def in_hours(seconds: float) -> str:
    """Rounded down, since nobody plans a holiday to the minute."""
    hours = round(seconds) // HOUR
    return spell(hours * HOUR) if hours else "no time"
