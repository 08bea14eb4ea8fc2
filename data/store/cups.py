"""Cups, their entrants and their pairings."""

import json
from dataclasses import asdict, dataclass, fields
from typing import Any, Literal

from data.db.database import Reader, Row, Transaction, from_row
from data.match import Terms
from data.store.deadlines import Schedule
from rules.cups.cup import Verdict
from rules.cups.draw import MOST, Format, Pairing, Result, Slot
from rules.values import Frozen

DUE = Schedule("cups", "due_at")

Stage = Literal["open", "running", "finished", "cancelled"]
Seeding = Literal["rating", "lot"]


class Plan(Frozen):
    """What the organiser chose."""

    name: str
    format: Format
    terms: Terms
    variant: str = ""
    """A plain sentence on the game's options."""
    options: str = ""
    """The options that the organiser typed, as plain text."""
    seeding: Seeding = "rating"
    by_invitation: bool = False
    timed: bool = False
    """Whether the organiser named the start, so that filling up does not start the cup."""
    places: int = MOST
    holidays: bool = False
    """Whether a member's holiday stops the cup's clocks."""
    official: bool = True
    """Whether a moderator made it."""
    repeat: int | None = None
    """Seconds from one edition's start to the next."""
    zone: str | None = None
    """The time zone on whose clocks each edition starts at the same hour."""
    edition: int = 1
    called_off: int = 0
    """How many editions in a row before this one had too few entrants."""


class CheckIn(Frozen):
    """The call to the entrants of a cup on a fast clock."""

    called_at: float
    until: float
    looked_at: float
    """When the bot was last known to be taking check-ins."""
    early: bool
    """Whether the cup starts as soon as everyone is in."""


@dataclass
class Cup:
    id: int
    guild_id: int
    organiser_id: int | None
    plan: Plan
    stage: Stage
    starts_at: float
    champion: int | None = None
    titled: bool = False
    changes: int = 0
    """Rises whenever the bot is given work, so that it can tell if its own is out of date."""
    counts_unplayed: bool = True
    check_in: CheckIn | None = None

    @property
    def name(self) -> str:
        return f"{self.plan.name} {self.plan.edition}" if self.plan.edition > 1 else self.plan.name


@dataclass
class CupEntrant:
    id: int
    user_id: int | None
    name: str
    ref: str | None
    seed: int | None = None
    out: bool = False
    present_at: float = 0
    """When they last joined or checked in."""
    hand_seed: int | None = None


@dataclass(slots=True)
class Fixture:
    """A pairing as it is stored. One that is played again has a row for each time."""

    id: int
    cup_id: int
    section: Literal["main", "losers"]
    round: int
    place: int
    first: int
    second: int | None
    match_id: int | None
    verdict: Verdict | None
    result: Result | None
    status: Literal["counts", "replayed", "annulled"]

    @property
    def slot(self) -> Slot:
        return Slot(self.section, self.round, self.place)

    @property
    def pairing(self) -> Pairing:
        unplayed = self.result == "neither" or bool(self.result and not self.verdict)
        return Pairing(self.slot, self.first, self.second, self.result, not unplayed)


async def add(tx: Transaction, organiser_id: int | None, plan: Plan, starts_at: float) -> Cup:
    cup_id = await tx.value(
        """INSERT INTO cups (guild_id, organiser_id, plan, stage, starts_at, due_at)
        VALUES (?, ?, ?, 'open', ?, ?) RETURNING id""",
        (plan.terms.guild_id, organiser_id, plan.model_dump_json(), starts_at, starts_at),
    )
    return Cup(cup_id, plan.terms.guild_id, organiser_id, plan, "open", starts_at)


def save(tx: Transaction, cup: Cup) -> None:
    tx.run(
        """UPDATE cups SET plan = :plan, stage = :stage, starts_at = :starts_at,
            champion = :champion, titled = :titled, check_in = :check_in WHERE id = :id""",
        vars(cup)
        | {
            "plan": cup.plan.model_dump_json(),
            "check_in": cup.check_in and cup.check_in.model_dump_json(),
        },
    )


async def load(reader: Reader, cup_id: int) -> Cup | None:
    row = await reader.one("SELECT * FROM cups WHERE id = ?", (cup_id,))
    return _cup(row) if row else None


async def on_server(reader: Reader, guild_id: int, limit: int = 100) -> list[Cup]:
    """Those that are not over, and then the rest, each with the newest first."""
    sql = """SELECT * FROM cups WHERE guild_id = ?
        ORDER BY stage IN ('finished', 'cancelled'), id DESC LIMIT ?"""
    return [_cup(row) for row in await reader.all(sql, (guild_id, limit))]


def wake(tx: Transaction, cup_id: int, now: float) -> None:
    tx.run("UPDATE cups SET due_at = ?, changes = changes + 1 WHERE id = ?", (now, cup_id))


async def rest(tx: Transaction, cup: Cup, until: float | None) -> bool:
    """False, and still due, if it has been woken since it was read."""
    sql = "UPDATE cups SET due_at = ? WHERE id = ? AND changes = ? RETURNING id"
    return bool(await tx.value(sql, (until, cup.id, cup.changes)))


async def titles(reader: Reader, guild_id: int, user_id: int) -> list[tuple[Cup, int]]:
    """The cups that a member has won, the latest first, each with its number of entrants."""
    rows = await reader.all(
        """SELECT cups.*, (SELECT count(*) FROM cup_entrants WHERE cup_id = cups.id) AS size
        FROM cup_entrants JOIN cups ON cups.id = cup_id AND champion = seed
        WHERE user_id = ? AND guild_id = ? AND titled ORDER BY cups.id DESC""",
        (user_id, guild_id),
    )
    return [(_cup(row), row["size"]) for row in rows]


# Entrants


async def entrants(reader: Reader, cup_id: int) -> list[CupEntrant]:
    """By seed once the cup has started, and until then as they joined."""
    sql = "SELECT * FROM cup_entrants WHERE cup_id = ? ORDER BY seed, id"
    return [from_row(CupEntrant, row) for row in await reader.all(sql, (cup_id,))]


def add_entrant(
    tx: Transaction, cup_id: int, user_id: int, name: str, ref: str | None, now: float
) -> None:
    tx.insert(
        "cup_entrants",
        {"cup_id": cup_id, "user_id": user_id, "name": name, "ref": ref, "present_at": now},
    )


def save_entrant(tx: Transaction, entrant: CupEntrant) -> None:
    tx.run(
        """UPDATE cup_entrants SET user_id = :user_id, name = :name, ref = :ref, seed = :seed,
            out = :out, present_at = :present_at, hand_seed = :hand_seed WHERE id = :id""",
        asdict(entrant),
    )


def remove_entrant(tx: Transaction, entrant: CupEntrant) -> None:
    tx.run("DELETE FROM cup_entrants WHERE id = ?", (entrant.id,))


# Pairings


def add_fixture(tx: Transaction, cup_id: int, pairing: Pairing) -> None:
    players = {"first": pairing.first, "second": pairing.second, "result": pairing.result}
    tx.insert("cup_pairings", {"cup_id": cup_id, **pairing.slot._asdict(), **players})


def save_fixture(tx: Transaction, fixture: Fixture) -> None:
    tx.run(
        "UPDATE cup_pairings SET match_id = ?, verdict = ?, result = ?, status = ? WHERE id = ?",
        (fixture.match_id, fixture.verdict, fixture.result, fixture.status, fixture.id),
    )


async def packed_fixtures(reader: Reader, cup_id: int) -> str:
    """One value, for a worker to pass to `unpack_fixtures`: a round robin can have 32,640."""
    columns = ", ".join(field.name for field in fields(Fixture))
    sql = f"""SELECT json_group_array(json_array({columns})) FROM (SELECT * FROM cup_pairings
        WHERE cup_id = ? AND (status != 'annulled' OR match_id) ORDER BY id)"""
    return str(await reader.value(sql, (cup_id,)))


def unpack_fixtures(packed: str) -> list[Fixture]:
    return [Fixture(*values) for values in json.loads(packed)]


async def undecided(reader: Reader, cup_id: int) -> list[Fixture]:
    return await _fixtures(reader, "cup_id = ? AND result IS NULL AND status = 'counts'", cup_id)


async def annulled_but_open(reader: Reader, cup_id: int) -> list[Fixture]:
    where = """cup_id = ? AND result IS NULL AND status = 'annulled'
        AND EXISTS (SELECT 1 FROM matches WHERE id = match_id AND ended_at IS NULL)"""
    return await _fixtures(reader, where, cup_id)


async def unread_results(reader: Reader, cup_id: int) -> list[int]:
    """The matches that have ended, and whose follow-ups have yet to run."""
    return await reader.column(
        """SELECT match_id FROM cup_pairings JOIN matches ON matches.id = match_id
        WHERE cup_id = ? AND result IS NULL AND status = 'counts' AND ended_at IS NOT NULL""",
        (cup_id,),
    )


async def in_slot(reader: Reader, cup_id: int, slot: Slot) -> list[Fixture]:
    where = "(cup_id, section, round, place) = (?, ?, ?, ?) AND status != 'annulled'"
    return await _fixtures(reader, where, cup_id, *slot)


async def fixture_of(reader: Reader, match_id: int) -> Fixture | None:
    return next(iter(await _fixtures(reader, "match_id = ?", match_id)), None)


async def of_match(reader: Reader, match_id: int) -> Cup | None:
    fixture = await fixture_of(reader, match_id)
    return await load(reader, fixture.cup_id) if fixture else None


async def agreed_pauses(reader: Reader, match_id: int) -> int:
    """How often a match's own players have paused it."""
    sql = """SELECT count(*) FROM inputs WHERE match_id = :match
        AND json_extract(body, '$.referee') = 'pause'
        AND actor_id IN (SELECT user_id FROM seats WHERE match_id = :match)"""
    return int(await reader.value(sql, {"match": match_id}))


async def _fixtures(reader: Reader, where: str, *values: Any) -> list[Fixture]:
    sql = f"SELECT * FROM cup_pairings WHERE {where} ORDER BY id"
    return [Fixture(**row) for row in await reader.all(sql, values)]


def _cup(row: Row) -> Cup:
    columns = {name: row[name] for name in Cup.__annotations__}
    columns["plan"] = Plan.model_validate_json(row["plan"])
    columns["check_in"] = row["check_in"] and CheckIn.model_validate_json(row["check_in"])
    return Cup(**columns)
