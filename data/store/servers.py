"""What each server's moderators have decided: settings, bans and the log of their acts."""

import math
from dataclasses import asdict, dataclass
from typing import Literal

from pydantic import Field

from data.db.database import Reader, Transaction, from_row
from data.namesakes import untagged
from data.store import meta
from rules.values import Frozen

Talkers = Literal["fighters", "anyone", "nobody"]


class Settings(Frozen):
    moderator_role_id: int | None = None
    log_channel_id: int | None = None
    channels: dict[str, tuple[int, ...]] = Field(default_factory=dict)
    """Where each game may start. A game that is not listed may start anywhere."""
    channels_before_off: dict[str, tuple[int, ...]] = Field(default_factory=dict)
    """What `channels` held for a game that the Set up panel has turned off."""
    clocks: dict[str, int] = Field(default_factory=dict)
    threads: bool | None = None
    """None leaves it to the host's config."""
    ooc: Talkers = "fighters"
    """Who may talk out of character on a policed board."""
    holiday_days: int = 30
    """How long each member may be away in any 365 days."""
    take_back: bool = True
    """Whether a post may be taken back, in the games that have that."""

    def is_off(self, game: str) -> bool:
        return self.channels.get(game) == ()


IN_THEIR_MATCH = """member_id IS NULL AND match_id IN (
    SELECT match_id FROM seats WHERE user_id = :user
    UNION SELECT match_id FROM former_seats WHERE user_id = :user)"""
"""A condition on the log: an act on a whole match concerns everyone who has sat in it."""

ERASED = 0
"""Stands in the log for a moderator whose data has been deleted."""


@dataclass(frozen=True)
class Act:
    """One line of the moderation log. All its text is plain."""

    guild_id: int
    actor_id: int | None
    """None when the bot acted by itself."""
    act: str
    reason: str
    at: float
    detail: str = ""
    member_id: int | None = None
    match_id: int | None = None


async def settings(reader: Reader, guild_id: int) -> Settings:
    row = await reader.by_key("SELECT body FROM servers WHERE guild_id = ?", (guild_id,))
    return Settings.model_validate_json(row["body"]) if row else Settings()


def save_settings(tx: Transaction, guild_id: int, changed: Settings) -> None:
    sql = "INSERT OR REPLACE INTO servers (guild_id, body) VALUES (?, ?)"
    tx.run(sql, (guild_id, changed.model_dump_json()))


async def welcomed_for(reader: Reader, guild_id: int) -> float:
    """When the bot joined, the last time that it welcomed a server. 0 if it never has."""
    return float(await meta.recall(reader, f"welcomed {guild_id}") or 0)


def note_welcome(tx: Transaction, guild_id: int, joined_at: float) -> None:
    meta.remember(tx, f"welcomed {guild_id}", joined_at)


async def is_in_use(reader: Reader, guild_id: int) -> bool:
    """Whether a server has had a match, a profile or settings of its own."""
    sql = """SELECT EXISTS (SELECT 1 FROM matches WHERE guild_id = :guild)
        OR EXISTS (SELECT 1 FROM profiles WHERE guild_id = :guild)
        OR EXISTS (SELECT 1 FROM servers WHERE guild_id = :guild)"""
    return bool(await reader.value(sql, {"guild": guild_id}))


async def banned_until(reader: Reader, guild_id: int, user_id: int) -> float:
    """0 for a member who was never banned, and infinity for one banned for good."""
    sql = "SELECT until FROM bans WHERE guild_id = ? AND user_id = ?"
    row = await reader.one(sql, (guild_id, user_id))
    return 0 if row is None else row["until"] or math.inf


async def banned(reader: Reader, guild_id: int, now: float) -> set[int]:
    sql = "SELECT user_id FROM bans WHERE guild_id = ? AND (until IS NULL OR until > ?)"
    return set(await reader.column(sql, (guild_id, now)))


def ban(tx: Transaction, guild_id: int, user_id: int, until: float | None) -> None:
    sql = "INSERT OR REPLACE INTO bans (guild_id, user_id, until) VALUES (?, ?, ?)"
    tx.run(sql, (guild_id, user_id, until))


def unban(tx: Transaction, guild_id: int, user_id: int) -> None:
    tx.run("DELETE FROM bans WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))


def log(tx: Transaction, act: Act) -> None:
    tx.insert("mod_log", asdict(act))


async def count_acts(reader: Reader, guild_id: int, member_id: int, act: str) -> int:
    sql = "SELECT count(*) FROM mod_log WHERE guild_id = ? AND member_id = ? AND act = ?"
    return int(await reader.value(sql, (guild_id, member_id, act)))


async def acts(
    reader: Reader, guild_id: int, member_id: int, match_id: int, skip: int, limit: int
) -> list[Act]:
    """Newest first: those by or concerning a member, in a match, or with 0 for both, all."""
    rows = await reader.all(
        f"""SELECT * FROM mod_log WHERE guild_id = :guild
            AND (:user = 0 OR :user IN (member_id, actor_id) OR {IN_THEIR_MATCH})
            AND :match IN (0, match_id)
        ORDER BY id DESC LIMIT :limit OFFSET :skip""",
        {"guild": guild_id, "user": member_id, "match": match_id, "skip": skip, "limit": limit},
    )
    return [from_row(Act, row) for row in rows]


async def verdict_on(reader: Reader, match_id: int) -> Act | None:
    """The act by which a moderator ended a match, if one did."""
    sql = (
        "SELECT * FROM mod_log WHERE match_id = ? AND act IN ('end', 'disqualify') ORDER BY id DESC"
    )
    row = await reader.one(sql, (match_id,))
    return from_row(Act, row) if row else None


async def last_name(reader: Reader, guild_id: int, user_id: int) -> str:
    """What a member was called in their latest match on a server. Empty if they had none."""
    sql = """SELECT name FROM seats JOIN matches ON id = match_id
        WHERE user_id = ? AND guild_id = ? ORDER BY id DESC LIMIT 1"""
    return untagged(user_id, await reader.value(sql, (user_id, guild_id)) or "")
