"""Arrangements, which are hosted matches that have not started, and the hosts of running ones.

A match's host is its *arranger* in code, since "host" also names whoever runs the bot.
"""

import json
from dataclasses import dataclass
from functools import partial
from typing import Literal

from data.db.database import Reader, Row, Transaction
from data.db.unreadable import read_row, readable_rows
from data.match import Entrant, Terms
from data.store import anonymous
from data.store.deadlines import REACHABLE, Schedule
from rules.values import Frozen

DUE = Schedule("arrangements", "due_at", REACHABLE)

Step = Literal["remind", "start", "lapse"]

EVER_HOSTED = """SELECT id FROM matches WHERE arranger_id = :user
    UNION SELECT match_id FROM mod_log WHERE member_id = :user AND act = 'take over'"""
FIRST_HOSTED = f"""id IN ({EVER_HOSTED})
    AND :user = coalesce((
        SELECT member_id FROM mod_log WHERE match_id = matches.id AND act = 'take over' ORDER BY id
    ), arranger_id)"""
"""The matches that a member arranged. Their option `writing`, if any, is that member's text."""

_SELECT = """SELECT *, (
        SELECT json_group_array(json_array(seat, user_id, body))
        FROM arranged_seats WHERE arrangement = id
    ) AS seating FROM arrangements"""


class ArrangedSeat(Frozen):
    """A seat that the host has named someone for."""

    user_id: int | None = None
    name: str = ""
    """The member's own name. It is filled in for a seat that has a `user_id` and needs a Ready."""
    side: int = 0
    """Counted from 0, in the order that the host gave."""
    ref: str | None = None
    """What the seat brings, as in an `Entrant`."""
    brings: str = ""
    """What `ref` is called on the card."""
    fixed: bool = False
    """The host chose `ref`, so the player is not asked."""
    computer: str | None = None
    needs_ready: bool = True
    """False for a seat that the host supplies, such as an NPC's. It is nobody's own, so it is not
    checked against bans, limits or other seats."""
    answer: Literal["none", "ready", "declined"] = "none"

    @property
    def is_ready(self) -> bool:
        return self.answer == "ready" or not self.needs_ready

    @property
    def entrant(self) -> Entrant:
        return Entrant(user_id=self.user_id, name=self.name, ref=self.ref, computer=self.computer)


class _Body(Frozen):
    terms: Terms
    starts_at: float | None
    step: Step
    card: tuple[int, int] | None


@dataclass
class Arrangement:
    terms: Terms
    seats: list[ArrangedSeat]
    starts_at: float | None = None
    """With None, the match starts as soon as everyone is ready."""
    step: Step = "start"
    """What happens at `due_at`."""
    due_at: float = 0
    card: tuple[int, int] | None = None
    """The ids of the channel and the message that show it."""
    id: int = 0
    outcome: str = ""
    """In Discord's markup, how it ended. Saving an arrangement that has one deletes it."""

    @property
    def players(self) -> list[int]:
        """The members who have a seat of their own."""
        return [seat.user_id for seat in self.seats if seat.user_id and seat.needs_ready]

    @property
    def missing(self) -> list[ArrangedSeat]:
        return [seat for seat in self.seats if not seat.is_ready]

    @property
    def sides(self) -> list[list[ArrangedSeat]]:
        numbers = sorted({seat.side for seat in self.seats})
        return [[seat for seat in self.seats if seat.side == side] for side in numbers]

    def entrants(self, strategy: str) -> list[Entrant]:
        """The host controls the seats that they supply. If they play, or are gone, the computer
        does, with this strategy."""
        host = self.terms.arranger_id
        plays = host is None or host in self.players
        voice = {"computer": strategy} if plays else {"controller_id": host}
        return [
            seat.entrant
            if seat.user_id or seat.computer or seat.needs_ready
            else seat.entrant.model_copy(update=voice)
            for seat in self.seats
        ]

    def seat_of(self, user_id: int) -> int | None:
        own = (n for n, s in enumerate(self.seats) if s.user_id == user_id and s.needs_ready)
        return next(own, None)

    def change_seat(self, number: int, **changes: object) -> None:
        self.seats[number] = self.seats[number].model_copy(update=changes)


async def save(tx: Transaction, arranged: Arrangement) -> None:
    """A new arrangement is given its id."""
    tx.run("DELETE FROM arranged_seats WHERE arrangement = ?", (arranged.id,))
    if arranged.outcome:
        tx.run("DELETE FROM arrangements WHERE id = ?", (arranged.id,))
        return
    terms = arranged.terms
    body = _Body(terms=terms, starts_at=arranged.starts_at, step=arranged.step, card=arranged.card)
    text = body.model_dump_json(exclude={"terms": {"arranger_id"}})
    arranged.id = await tx.value(
        """INSERT OR REPLACE INTO arrangements (id, guild_id, arranger_id, due_at, body)
        VALUES (?, ?, ?, ?, ?) RETURNING id""",
        (arranged.id or None, terms.guild_id, terms.arranger_id, arranged.due_at, text),
    )
    tx.run_many(
        "INSERT INTO arranged_seats (arrangement, seat, user_id, body) VALUES (?, ?, ?, ?)",
        [
            (arranged.id, number, seat.user_id, seat.model_dump_json(exclude={"user_id"}))
            for number, seat in enumerate(arranged.seats)
        ],
    )


def note_card(tx: Transaction, arrangement_id: int, card: tuple[int, int]) -> None:
    sql = "UPDATE arrangements SET body = json_set(body, '$.card', json_array(?, ?)) WHERE id = ?"
    tx.run(sql, (*card, arrangement_id))


async def load(reader: Reader, arrangement_id: int) -> Arrangement | None:
    row = await reader.one(f"{_SELECT} WHERE id = ?", (arrangement_id,))
    return read_row("Arrangement", row, _build) if row else None


async def on_server(reader: Reader, guild_id: int) -> list[Arrangement]:
    rows = await reader.all(f"{_SELECT} WHERE guild_id = ? ORDER BY id", (guild_id,))
    return readable_rows("Arrangement", rows, _build)


async def involving(reader: Reader, user_id: int) -> list[Arrangement]:
    """Those that a member hosts or is named in, on any server."""
    sql = f"""{_SELECT} WHERE arranger_id = :user
        OR id IN (SELECT arrangement FROM arranged_seats WHERE user_id = :user) ORDER BY id"""
    return readable_rows("Arrangement", await reader.all(sql, {"user": user_id}), _build)


async def running(reader: Reader, guild_id: int, arranger_id: int) -> list[int]:
    """The numbers of the open matches that a member hosts on a server."""
    sql = "SELECT id FROM matches WHERE arranger_id = ? AND +guild_id = ? AND +ended_at IS NULL"
    return await reader.column(sql, (arranger_id, guild_id))


async def open_and_ever_hosted(reader: Reader, user_id: int) -> list[int]:
    sql = f"SELECT id FROM matches WHERE id IN ({EVER_HOSTED}) AND +ended_at IS NULL"
    return await reader.column(sql, {"user": user_id})


async def quiet_match_in(reader: Reader, thread_id: int) -> int | None:
    sql = """SELECT id FROM matches
        WHERE board_id = ? AND ended_at IS NULL AND quiet AND board_id != channel_id"""
    found: int | None = await reader.value(sql, (thread_id,))
    return found


async def made_quiet_at(reader: Reader, match_id: int) -> float:
    """0 for a board that has been quiet from the start."""
    sql = "SELECT max(at) FROM mod_log WHERE match_id = ? AND act = 'quiet'"
    return await reader.value(sql, (match_id,)) or 0


async def has_called(reader: Reader, guild_id: int, match_id: int, user_id: int) -> bool:
    """Whether a player has called a referee to a match before."""
    sql = "SELECT 1 FROM mod_log WHERE (guild_id, match_id, actor_id, act) = (?, ?, ?, 'call')"
    return bool(await reader.value(sql, (guild_id, match_id, user_id)))


def set_arranger(tx: Transaction, match_id: int, arranger_id: int) -> None:
    tx.run("UPDATE matches SET arranger_id = ? WHERE id = ?", (arranger_id, match_id))


def set_quiet(tx: Transaction, match_id: int, quiet: bool) -> None:
    tx.run("UPDATE matches SET quiet = ? WHERE id = ?", (quiet, match_id))


def withdraw(tx: Transaction, user_id: int) -> None:
    """For erasure. What the member hosts goes on without a host, and their seats wait empty."""
    run = partial(tx.run, values={"user": user_id, "deleted": anonymous.NAME})
    run(
        f"""UPDATE inputs SET actor_id = NULL, notes = NULL
        WHERE actor_id = :user AND match_id IN ({EVER_HOSTED})"""
    )
    run(
        f"""UPDATE matches SET options = json_remove(options, '$.writing')
        WHERE {FIRST_HOSTED} AND json_valid(options)"""
    )
    run("UPDATE matches SET arranger_id = NULL WHERE arranger_id = :user")
    run(
        """UPDATE arrangements SET arranger_id = NULL,
            body = iif(json_valid(body), json_remove(body, '$.terms.options.writing'), body)
        WHERE arranger_id = :user"""
    )
    run(
        """UPDATE arranged_seats SET user_id = NULL, body = json_object(
            'name', :deleted, 'side', json_extract(body, '$.side'), 'answer', 'declined')
        WHERE user_id = :user"""
    )


def _build(row: Row) -> Arrangement:
    body = _Body.model_validate_json(row["body"])
    seats = [
        ArrangedSeat.model_validate_json(text).model_copy(update={"user_id": user_id})
        for _, user_id, text in sorted(json.loads(row["seating"]))
    ]
    terms = body.terms.model_copy(update={"arranger_id": row["arranger_id"]})
    return Arrangement(terms, seats, body.starts_at, body.step, row["due_at"], body.card, row["id"])
