"""The sheets that each real battle was settled from, and whom each reward was won against."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from data.db.database import Reader, Transaction
from rules.ki.characters.sheets import Sheet
from rules.ki.content import STATS
from rules.values import Frozen

_KEPT = {
    *STATS,
    *("exp", "money", "moves", "items", "dragonballs", "record", "master"),
    *("dead", "on_leave_until", "in_hell_until"),
    *("wounds", "resting_until", "rest_is_forced", "rest_begins_at", "shielded_until"),
}
"""What a battle reads or changes. None of it is a member's own words about the character."""


class Settled(Frozen):
    before: dict[str, Any]


class Payout(NamedTuple):
    user_id: int
    opponent_id: int
    at: float


def save(tx: Transaction, match_id: int, seat: int, user_id: int, before: Sheet) -> None:
    body = Settled(before=before.model_dump(mode="json", include=_KEPT)).model_dump_json()
    row = {"match_id": match_id, "seat": seat, "user_id": user_id, "body": body}
    tx.insert("ki_settlements", row, replace=True)


async def of_match(reader: Reader, match_id: int) -> dict[int, tuple[int, Settled]]:
    """By seat, with the member who owned the character then."""
    rows = await reader.all("SELECT * FROM ki_settlements WHERE match_id = ?", (match_id,))
    return {r["seat"]: (r["user_id"], Settled.model_validate_json(r["body"])) for r in rows}


async def payouts(
    reader: Reader, guild_id: int, user_ids: Iterable[int], since: float, until: float
) -> list[Payout]:
    rows = await reader.all(
        """SELECT user_id, opponent_id, at FROM ki_payouts
        WHERE user_id IN (SELECT value FROM json_each(?)) AND guild_id = ?
            AND at > ? AND at <= ? AND NOT EXISTS (SELECT 1 FROM ki_history
                WHERE act_id = ki_payouts.act_id AND (undone OR unpaid != '{}'))""",
        (json.dumps(list(user_ids)), guild_id, since, until),
    )
    return [Payout(**row) for row in rows]


def add_payout(tx: Transaction, guild_id: int, match_id: int, payout: Payout) -> None:
    tx.insert("ki_payouts", {"guild_id": guild_id, "match_id": match_id, **payout._asdict()})


def add_gift(tx: Transaction, guild_id: int, act_id: int, payout: Payout) -> None:
    """A gift counts like a reward won against its giver, unless it is undone or lapses."""
    tx.insert("ki_payouts", {"guild_id": guild_id, "act_id": act_id, **payout._asdict()})


def remove_payouts(tx: Transaction, match_id: int) -> None:
    tx.run("DELETE FROM ki_payouts WHERE match_id = ?", (match_id,))


async def export_member(reader: Reader, user_id: int) -> dict[str, Any]:
    battles = await reader.all(
        "SELECT match_id, body FROM ki_settlements WHERE user_id = ?", (user_id,)
    )
    rewards = await reader.all(
        "SELECT guild_id AS server, at FROM ki_payouts WHERE user_id = ?", (user_id,)
    )
    against = await reader.all(
        "SELECT guild_id AS server, at FROM ki_payouts WHERE opponent_id = ?", (user_id,)
    )
    found = {
        "sheets_in_battles": [{"match": r["match_id"], **json.loads(r["body"])} for r in battles],
        "rewards": [dict(row) for row in rewards],
        "rewards_won_against_you": [dict(row) for row in against],
    }
    return {key: rows for key, rows in found.items() if rows}


def erase_member(tx: Transaction, user_id: int) -> None:
    tx.run("DELETE FROM ki_settlements WHERE user_id = ?", (user_id,))
    tx.run("DELETE FROM ki_payouts WHERE ? IN (user_id, opponent_id)", (user_id,))
