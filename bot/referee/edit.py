"""One match's changes while they are still only in memory."""

from functools import partial
from typing import Generic

from bot.durations import now, spell
from bot.markdown import bold
from bot.posts import Post
from bot.referee.origins import OriginRules
from data.db.database import Job
from data.match import AnyMatch, Entrant, Match, Pauser
from data.store import history
from data.store.outbox import Lane
from rules.game import Player
from rules.inputs import End, Expiry, Forfeit, Input, Join, Move, Remark
from rules.run import AppliedInput, G
from rules.values import Refused

LEAST_TIME_ON_RESUME = 30
MISSES_ALLOWED = 3
"""Deadlines in a row. At the last, an absent player forfeits to one who is there."""


def check_open(match: AnyMatch, turn: int | None = None) -> None:
    """Refuse unless the match takes moves now, and is still at `turn` if one is given."""
    if match.over:
        raise Refused(f"Match #{match.id} is over.")
    check_not_held(match)
    check_nobody_away(match)
    if match.paused_by:
        raise Refused(f"Match #{match.id} is paused. A player can restart it with /match resume.")
    if turn is not None and turn != match.turn:
        raise Refused(
            "That was for an earlier turn, so nothing was played. The match has moved on to "
            f"“{match.game.turn_label(match.state)}”: use its newest message, or /match status."
        )


def check_not_held(match: AnyMatch) -> None:
    """Refuse while the match is under a pause that its players can't end."""
    if who := {"moderator": "A moderator", "host": "The host"}.get(match.paused_by or ""):
        raise Refused(f"{who} has paused match #{match.id}.")


def check_nobody_away(match: AnyMatch) -> None:
    if match.paused_by == "away":
        left = spell(max(1, ((match.pause_ends_at or 0) - now()) // 60) * 60)
        raise Refused(
            f"Match #{match.id} is paused for a player's holiday, which ends in {left}. "
            "They can come back sooner with /match away."
        )


def seat_of(match: AnyMatch, user_id: int) -> int:
    seat = match.seat_of(user_id)
    if seat is None:
        hint = " As its host, you have /referee." * (user_id == match.terms.arranger_id)
        raise Refused(f"You aren't playing in match #{match.id}.{hint}")
    return seat


class MatchEdit(Generic[G]):
    """Everything done here is committed together when the edit ends, or not at all."""

    def __init__(self, match: Match[G], idle_limit: int | None, origin: OriginRules) -> None:
        self.match = match
        self.origin = origin
        self.now = now()
        self._idle_limit = idle_limit
        self.applied_inputs: list[AppliedInput] = []
        self.logged: list[tuple[Input, int | None]] = []
        self.changed_seats: list[int] = []
        self.notices: list[str] = []
        """Lines of markup, announced on the board above whatever the game posts."""
        self.repost = False
        """Post the board and the DMs again, even though the turn has not changed."""
        self.side_posts: list[tuple[Lane, Post]] = []
        """Sent ahead of the game's own posts: a receipt, for example."""
        self.jobs: list[Job] = []
        """Other writes that must stand or fall with these inputs."""
        self.before_move: tuple[int, float, float | None] | None = None
        """The turn, when it began and the time that it had left, just before a member's move."""
        self.message_id: int | None = None
        """Of the message that the move was typed in."""

    def move(
        self, user_id: int, text: str, turn: int | None = None, notes: dict[str, str] | None = None
    ) -> AppliedInput:
        """A member's move, for the seats that they play. A button passes the turn it was for."""
        seat, *others = self.match.game.movers(seat_of(self.match, user_id), text)
        check_open(self.match, turn)
        if not {seat, *others} <= {*self.match.seats_of(user_id)}:
            raise Refused("That holds a move for a seat that you don't play.")
        self.before_move = self.match.turn, self.match.turn_started_at, self.time_left
        return self.apply(Move(seat=seat, do=text, notes=notes or {}), user_id)

    def give_up(self, user_id: int) -> None:
        """A member forfeits their seat or, if they play several, all that are still in play."""
        match = self.match
        self.apply(Forfeit(forfeit=seat_of(match, user_id)), user_id)
        for seat in match.seats_of(user_id):
            if not match.run.decided and seat in match.game.in_play(match.state):
                self.apply(Forfeit(forfeit=seat), user_id)

    def apply(
        self, given: Input, actor_id: int | None = None, player: Player | None = None
    ) -> AppliedInput:
        """Any input, with the member who gave it. Who may give it is the caller's to check."""
        match = self.match
        turn = match.turn
        applied = match.run.apply(given, player)
        assert applied.input
        self.applied_inputs.append(applied)
        self.logged.append((applied.input, actor_id))
        match.input_count += 1
        if shown := match.game.disclosed(applied.step.events):
            self.jobs.append(partial(history.disclose, match_id=match.id, numbers=shown))
        if actor_id:
            match.active_at = self.now
            if isinstance(given, Move):
                match.moved_in, match.missed = turn, 0
                match.missed_by = tuple(
                    n * (seat != given.seat) for seat, n in enumerate(match.missed_by)
                )
        if match.over:
            match.pause_ends_at = None
        if applied.step.new_turn:
            self.start_clock()
        return applied

    def expire(self, actor_id: int | None = None) -> None:
        match = self.match
        if match.runs_itself:  # However slow its pace, it has not been abandoned.
            match.active_at = self.now
        match.missed = 0 if match.moved_in == match.turn else match.missed + 1
        late = match.run.waiting
        self.apply(Expiry(), actor_id)
        if self._idle_limit and not match.game.handles_absence and not match.run.decided:
            self._count_misses(late)
        limit = MISSES_ALLOWED if self.origin.must_finish else self._idle_limit
        if limit and match.missed >= limit and not (match.over or match.paused_by):
            self.notices.append(f"Nobody has moved for {match.missed} turns.")
            if not self.origin.must_finish:
                self.pause("idle")
            elif not match.run.decided:
                self.apply(End(end="abandoned"))

    def _count_misses(self, late: tuple[int, ...]) -> None:
        match = self.match
        before = match.missed_by + (0,) * (len(match.seats) - len(match.missed_by))
        misses = match.missed_by = tuple(n + (seat in late) for seat, n in enumerate(before))
        # A match that both have left is paused. If it must finish, whoever stayed longer wins.
        tolerated = MISSES_ALLOWED - 1 if self.origin.must_finish else 0
        for seat in late:
            others = [
                n for n in match.game.in_play(match.state) if n != seat and match.seats[n].played_by
            ]
            if match.run.decided or not any(misses[other] <= tolerated for other in others):
                continue
            said = (
                f"⌛ {bold(match.seats[seat].name)} has missed {misses[seat]} deadlines in a row."
            )
            if misses[seat] >= MISSES_ALLOWED:
                self.notices.append(said)
                self.apply(Forfeit(forfeit=seat))
            elif misses[seat] == MISSES_ALLOWED - 1:
                self.notices.append(f"{said} One more forfeits the match.")

    def join(self, entrant: Entrant, player: Player, do: str) -> AppliedInput:
        """Seat a newcomer. Ask `Referee.admit` first, or `check_ban` if they will only watch."""
        match = self.match
        check_open(match)
        if entrant.user_id and match.seat_of(entrant.user_id) is not None:
            raise Refused(f"You are already in match #{match.id}.")
        return self.seat(entrant, player, do, entrant.user_id)

    def seat(self, entrant: Entrant, player: Player, do: str, actor_id: int | None) -> AppliedInput:
        """Add a seat, even during a pause. Who may do that is the caller's to check."""
        match = self.match
        applied = self.apply(Join(seat=len(match.seats), join=do), actor_id, player)
        self.changed_seats.append(len(match.seats))
        match.seats.append(entrant)
        match.tell_apart()
        return applied

    def hand_over(
        self, seat: int, controller_id: int | None, computer: str | None, actor_id: int
    ) -> None:
        """Give a seat that is nobody's own to a member, or to one of the computer's strategies."""
        match, entrant = self.match, self.match.seats[seat]
        if entrant.user_id:
            raise Refused(f"That seat is {entrant.name}'s own.")
        self.apply(Remark(referee="replace"), actor_id)
        changes = {"controller_id": controller_id, "computer": computer}
        match.seats[seat] = entrant.model_copy(update=changes)
        self.changed_seats.append(seat)

    def pause(self, by: Pauser, actor_id: int | None = None, until: float | None = None) -> None:
        match = self.match
        self.apply(Remark(referee="pause"), actor_id)
        match.time_left = self.time_left
        match.paused_by, match.pause_ends_at = by, until
        match.deadline = match.unshown_from = None

    def resume(self, actor_id: int | None) -> None:
        match = self.match
        self.apply(Remark(referee="resume"), actor_id)
        if not match.paused_by:
            raise Refused(f"Match #{match.id} isn't paused.")
        if match.paused_by != "away":  # A holiday must not clear a player's missed turns.
            match.missed, match.missed_by = 0, ()
        match.paused_by = match.pause_ends_at = None
        if match.time_left is not None:
            self.set_clock(max(match.time_left, LEAST_TIME_ON_RESUME))
        match.turn_started_at = match.active_at = self.now
        self.repost = True

    def start_clock(self) -> None:
        match = self.match
        match.turn_started_at = self.now
        if match.game.is_timed(match.state):
            self.set_clock(match.terms.clock)
        else:
            match.deadline = match.time_left = match.unshown_from = None

    @property
    def time_left(self) -> float | None:
        """The seconds that the open turn has left, whether its clock runs or waits."""
        match = self.match
        if match.deadline and match.unshown_from is None:
            return match.deadline - self.now
        return match.time_left

    def extend_clock(self, seconds: float) -> None:
        match = self.match
        if match.deadline:
            match.deadline += seconds
        if match.time_left is not None:
            match.time_left += seconds

    def set_clock(self, seconds: float | None) -> None:
        """The deadline is provisional: delivery puts it off if the turn's post is late."""
        match = self.match
        match.time_left = seconds
        if seconds and not match.paused_by:
            match.deadline, match.unshown_from = self.now + seconds, match.input_count
