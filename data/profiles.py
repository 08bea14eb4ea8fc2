"""What members keep between matches: Brawl profiles, Ki characters and Zomblobs armies."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from data.db.database import Reader, Row, Transaction
from data.db.unreadable import read_row, readable_rows
from data.files.documents import UPLOAD_LIMIT, BadDocument, dump_yaml, load_yaml, validate
from rules.game import Player
from rules.values import Refused, check_new_name, is_blank
from rules.words import fold

M = TypeVar("M", bound=Player)

EXPORT_FORMAT = 1
UNCLAIMED = 0
"""The owner of a profile that was imported for someone who has yet to claim it."""
PER_MEMBER = 25
"""Of each game on each server: as many as one Discord menu can list."""


@dataclass(frozen=True)
class Profile(Generic[M]):
    id: int
    guild_id: int
    owner_id: int
    active: bool
    """At most one of a member's profiles is: the one they play when they name none."""
    body: M

    @property
    def ref(self) -> str:
        """What a seat and an autocomplete choice call this profile. Names may repeat."""
        return f"#{self.id}"


def id_in(ref: str | None) -> int | None:
    """The profile id that a ref stands for, if it is one."""
    digits = ref[1:] if ref and ref.startswith("#") else ""
    return int(digits) if digits.isdecimal() and len(digits) < 16 else None


@dataclass(frozen=True)
class ProfileStore(Generic[M]):
    """One game's profiles. Each belongs to one member on one server."""

    game: str
    model: type[M]
    noun: str

    async def add(self, tx: Transaction, guild_id: int, owner_id: int, body: M) -> Profile[M]:
        """A member's first profile becomes their active one."""
        check_new_name(body.name)
        owned = await self.owned(tx, guild_id, owner_id)
        if len(owned) >= PER_MEMBER:
            raise Refused(f"You are at the limit of {PER_MEMBER} here. Remove one {self.noun}.")
        active = not any(profile.active for profile in owned)
        profile_id = await tx.value(
            """INSERT INTO profiles (game, guild_id, owner_id, name, active, body)
            VALUES (?, ?, ?, ?, ?, ?) RETURNING id""",
            (self.game, guild_id, owner_id, body.name, active, body.model_dump_json()),
        )
        return Profile(profile_id, guild_id, owner_id, active, body)

    async def get(self, reader: Reader, profile_id: int) -> Profile[M] | None:
        sql = "SELECT * FROM profiles WHERE id = ? AND game = ?"
        row = await reader.one(sql, (profile_id, self.game))
        return None if row is None else read_row(self.noun.capitalize(), row, self._build)

    async def owned(self, reader: Reader, guild_id: int, owner_id: int) -> list[Profile[M]]:
        sql = "SELECT * FROM profiles WHERE owner_id = ? AND game = ? AND guild_id = ? ORDER BY id"
        rows = await reader.all(sql, (owner_id, self.game, guild_id))
        return readable_rows(self.noun.capitalize(), rows, self._build)

    async def active(self, reader: Reader, guild_id: int, owner_id: int) -> Profile[M] | None:
        return next((p for p in await self.owned(reader, guild_id, owner_id) if p.active), None)

    async def names(self, reader: Reader, guild_id: int, owner_id: int | None) -> dict[int, str]:
        """Names by id: one member's, or with None the whole server's."""
        rows = await reader.all(
            """SELECT id, name FROM profiles
            WHERE guild_id = ? AND game = ? AND owner_id = coalesce(?, owner_id) ORDER BY id""",
            (guild_id, self.game, owner_id),
        )
        return {row["id"]: row["name"] for row in rows}

    async def owners(self, reader: Reader, profile_ids: Iterable[int]) -> dict[int, int]:
        sql = "SELECT id, owner_id FROM profiles WHERE id IN (SELECT value FROM json_each(?))"
        rows = await reader.all(sql, (json.dumps(list(profile_ids)),))
        return {row["id"]: row["owner_id"] for row in rows}

    async def has_namesake(self, reader: Reader, profile: Profile[M]) -> bool:
        """Whether another member of its server has one of the same name."""
        sql = """SELECT 1 FROM profiles WHERE guild_id = ? AND game = ?
            AND name = ? COLLATE NOCASE AND owner_id != ? LIMIT 1"""
        values = (profile.guild_id, self.game, profile.body.name, profile.owner_id)
        return await reader.one(sql, values) is not None

    async def give(self, tx: Transaction, profile: Profile[M], owner_id: int) -> None:
        """It becomes its new owner's active one if they have no other."""
        active = owner_id != UNCLAIMED and not await self.names(tx, profile.guild_id, owner_id)
        sql = "UPDATE profiles SET owner_id = ?, active = ? WHERE id = ?"
        tx.run(sql, (owner_id, active, profile.id))

    async def save(self, tx: Transaction, profile_id: int, body: M) -> None:
        sql = "SELECT name FROM profiles WHERE id = ?"
        if is_blank(body.name) and body.name != await tx.value(sql, (profile_id,)):
            check_new_name(body.name)
        sql = "UPDATE profiles SET name = ?, body = ? WHERE id = ? AND game = ?"
        tx.run(sql, (body.name, body.model_dump_json(), profile_id, self.game))

    async def activate(self, tx: Transaction, profile: Profile[M]) -> None:
        sql = "UPDATE profiles SET active = id = ? WHERE owner_id = ? AND game = ? AND guild_id = ?"
        tx.run(sql, (profile.id, profile.owner_id, self.game, profile.guild_id))

    async def delete(self, tx: Transaction, profile_id: int) -> None:
        tx.run("DELETE FROM profiles WHERE id = ? AND game = ?", (profile_id, self.game))
        # A challenge that nobody has joined goes with what its host meant to bring.
        tx.run(
            """DELETE FROM challenges WHERE json_array_length(body, '$.entrants') = 1
            AND json_extract(body, '$.terms.game') = ?
            AND json_extract(body, '$.entrants[0].ref') = ?""",
            (self.game, f"#{profile_id}"),
        )

    def _build(self, row: Row) -> Profile[M]:
        body = self.model.model_validate_json(row["body"])
        return Profile(row["id"], row["guild_id"], row["owner_id"], bool(row["active"]), body)


def write_export(game: str, body: Player) -> str:
    return dump_yaml({"format": EXPORT_FORMAT, "battleboard": game} | body.model_dump(mode="json"))


def read_export(raw: bytes, game: str, model: type[M], source: str) -> M:
    """Read an export, or a file written by hand, which may leave out the two keys on top."""
    values = load_yaml(raw, source, UPLOAD_LIMIT)
    if isinstance(values, dict):
        if str(values.pop("format", EXPORT_FORMAT)) != str(EXPORT_FORMAT):
            raise BadDocument(f"{source}: format: this version reads format {EXPORT_FORMAT}.")
        if fold(str(values.pop("battleboard", game))) != game:
            raise BadDocument(
                f'{source}: battleboard: this file is for another game than "{game}".'
            )
    return validate(values, model, source)
