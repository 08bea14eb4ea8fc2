"""Many characters at once: reading a whole roster, and saving an act that changes many."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from pydantic import ValidationError

from data.db.database import Reader, Transaction
from data.ki import history, store
from data.ki.store import CHARACTERS
from data.profiles import UNCLAIMED
from rules.ki.characters import changes
from rules.ki.characters.history import Cause
from rules.ki.characters.roster import Stored
from rules.ki.characters.sheets import Sheet


@dataclass(frozen=True, slots=True)
class Write:
    """A sheet and its history entry, as JSON. Thousands are made ready off the event loop."""

    id: int | None
    owner_id: int
    old_owner_id: int | None
    name: str
    body: str
    fields: str
    renamed: Stored | None
    """The character as it was, if this changes its name."""
    waits: bool = False
    """The character is in a battle, and changes when it ends."""
    npc: bool = False

    @property
    def is_unclaimed(self) -> bool:
        return self.owner_id == UNCLAIMED and not self.npc

    @classmethod
    def of(
        cls, before: Stored | None, owner_id: int, sheet: Sheet, *, waits: bool = False
    ) -> "Write":
        return cls(
            before.id if before else None,
            owner_id,
            before.owner_id if before and before.owner_id != owner_id else None,
            sheet.name,
            sheet.repaid().model_dump_json(),
            json.dumps(changes.between(before.sheet, sheet) if before else {}),
            before if before and before.sheet.name != sheet.name and not waits else None,
            waits,
            sheet.npc,
        )

    def row(self, character_id: int) -> dict[str, Any]:
        if self.id is None:
            return {"character_id": character_id, "kind": "opening", "sheet": self.body}
        return {
            "character_id": character_id,
            "fields": self.fields,
            "old_owner_id": self.old_owner_id,
            "new_owner_id": None if self.old_owner_id is None else self.owner_id,
            "waiting": self.waits,
        }


def digest(writes: Sequence[Write]) -> str:
    """Stands for all that the writes change, so that a confirmation can tell if that differs."""
    changed = [(w.id, w.owner_id, w.fields if w.id else w.body, w.waits) for w in writes]
    return sha256(json.dumps(changed).encode()).hexdigest()


async def size(reader: Reader, guild_id: int) -> int:
    sql = "SELECT count(*) FROM profiles WHERE guild_id = ? AND game = 'ki'"
    return int(await reader.value(sql, (guild_id,)))


async def owners(reader: Reader, guild_id: int) -> list[int]:
    sql = "SELECT DISTINCT owner_id FROM profiles WHERE guild_id = ? AND game = 'ki'"
    return await reader.column(sql, (guild_id,))


async def snapshot(reader: Reader, guild_id: int) -> str:
    """A whole roster as one value, which is quick to compare, and to hand to another thread."""
    sql = """SELECT group_concat(id || ' ' || owner_id || ' ' || replace(body, :end, ' '), :end)
        FROM (SELECT * FROM profiles WHERE guild_id = :guild AND game = 'ki' ORDER BY id)"""
    return await reader.value(sql, {"guild": guild_id, "end": "\n"}) or ""


def read_snapshot(snapshot: str, now: float) -> list[Stored]:
    """A sheet that can't be read is left out, as it is from every list."""
    roster = []
    for line in filter(None, snapshot.split("\n")):
        number, owner_id, body = line.split(" ", 2)
        with suppress(ValidationError):
            roster.append(
                Stored(int(number), int(owner_id), Sheet.model_validate_json(body).at(now))
            )
    return roster


async def fighting(reader: Reader, guild_id: int) -> dict[int, int]:
    """By character, the real battle that they are in."""
    seated = await reader.column(
        """SELECT DISTINCT json_extract(player, '$.character') FROM matches
        JOIN seats ON match_id = matches.id
        WHERE guild_id = ? AND ended_at IS NULL AND game = 'ki' AND json_valid(player)""",
        (guild_id,),
    )
    battles = {}
    for character_id in filter(None, seated):
        character = await CHARACTERS.get(reader, character_id)
        if character and (match_id := await store.battle_of(reader, character)):
            battles[character_id] = match_id
    return battles


async def seated(reader: Reader, guild_id: int) -> set[int]:
    """The characters who have been in any match, a spar included."""
    # A seat names no character when a member brought their active one, as they do to a cup.
    seats = """SELECT DISTINCT ref, user_id, json_extract(player, '$.name') AS name,
            json_extract(player, '$.character') AS character
        FROM matches JOIN seats ON match_id = matches.id
        WHERE guild_id = :guild AND game = 'ki' AND json_valid(player)"""
    sql = f"""WITH sat AS ({seats}) SELECT character FROM sat
        UNION SELECT CAST(substr(ref, 2) AS INTEGER) FROM sat
        UNION SELECT id FROM sat CROSS JOIN profiles ON owner_id = user_id
        WHERE ref IS NULL AND guild_id = :guild AND game = 'ki'
            AND instr(sat.name, profiles.name) = 1"""
    return set(await reader.column(sql, {"guild": guild_id}))


async def version(reader: Reader, guild_id: int) -> tuple[object, ...]:
    """Differs once any of a server's sheets or histories has changed, or who is in a match.

    An act on many sheets is planned outside its transaction, so that no match waits for it, and
    is saved only if this is still the same.
    """
    counts = await reader.one(
        """SELECT (SELECT max((SELECT max(id) FROM ki_history WHERE character_id = profiles.id))
                FROM profiles WHERE guild_id = ?1 AND game = 'ki'),
            (SELECT count(*) FROM matches JOIN seats ON match_id = matches.id
                WHERE guild_id = ?1 AND game = 'ki')""",
        (guild_id,),
    )
    return *(counts or ()), await fighting(reader, guild_id), await snapshot(reader, guild_id)


async def write(
    tx: Transaction, guild_id: int, writes: Sequence[Write], cause: Cause
) -> tuple[int, list[int]]:
    """Save one act. Returns its id, and each write's character id."""
    newest = await tx.value("SELECT coalesce(max(id), 0) FROM profiles")
    tx.run_many(
        "INSERT INTO profiles (game, guild_id, owner_id, name, body) VALUES ('ki', ?, ?, ?, ?)",
        ((guild_id, w.owner_id, w.name, w.body) for w in writes if w.id is None),
    )
    made = iter(await tx.column("SELECT id FROM profiles WHERE id > ? ORDER BY id", (newest,)))
    ids = [w.id or next(made) for w in writes]
    save_sheets(tx, guild_id, [w for w in writes if w.id and not w.waits])
    return await history.add_entries(tx, cause, map(Write.row, writes, ids)), ids


def save_sheets(tx: Transaction, guild_id: int, writes: Sequence[Write]) -> None:
    """Every member who has a character is left with an active one."""
    tx.run_many(
        """UPDATE profiles SET active = active AND owner_id = ?1, owner_id = ?1, name = ?2,
            body = ?3 WHERE id = ?4""",
        ((w.owner_id, w.name, w.body, w.id) for w in writes),
    )
    tx.run(
        """UPDATE profiles SET active = 1 WHERE id IN (
            SELECT min(id) FROM profiles WHERE guild_id = ? AND game = 'ki' AND owner_id != ?
            GROUP BY owner_id HAVING NOT max(active))""",
        (guild_id, UNCLAIMED),
    )
