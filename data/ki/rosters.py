"""Many characters at once: reading a whole roster, importing one, and taking an import back."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass

from pydantic import ValidationError

from data.db.database import Reader, Row, Transaction
from data.ki import store
from data.ki.history import Cause
from data.ki.store import CHARACTERS
from data.profiles import UNCLAIMED
from rules.ki.characters import changes
from rules.ki.characters.roster import Stored
from rules.ki.characters.sheets import Sheet
from rules.values import Refused

_AMONG = "IN (SELECT value FROM json_each(?))"


@dataclass(frozen=True, slots=True)
class Write:
    """A sheet and its line of history, as JSON. Thousands are made ready off the event loop."""

    id: int | None
    owner_id: int
    old_owner_id: int | None
    name: str
    body: str
    fields: str
    renamed: Stored | None
    """The character as it was, if this changes its name."""

    @classmethod
    def of(cls, before: Stored | None, owner_id: int, sheet: Sheet) -> "Write":
        return cls(
            before.id if before else None,
            owner_id,
            before.owner_id if before and before.owner_id != owner_id else None,
            sheet.name,
            sheet.model_dump_json(),
            json.dumps(changes.between(before.sheet, sheet) if before else {}),
            before if before and before.sheet.name != sheet.name else None,
        )


async def size(reader: Reader, guild_id: int) -> int:
    sql = "SELECT count(*) FROM profiles WHERE guild_id = ? AND game = 'ki'"
    return int(await reader.value(sql, (guild_id,)))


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


async def write(
    tx: Transaction,
    guild_id: int,
    planned_from: str,
    writes: Sequence[Write],
    cause: Cause,
    deleted: Sequence[int] = (),
) -> list[int]:
    """Returns each write's character id. Plans are made outside `tx`, so no match waits for one."""
    in_battle = (await fighting(tx, guild_id)).keys() & {*deleted, *(w.id for w in writes)}
    if in_battle or planned_from != await snapshot(tx, guild_id):
        raise Refused(
            "A sheet changed while I worked, so nothing is saved. Press the button again."
        )
    for sql in (
        f"DELETE FROM ki_requests WHERE json_extract(body, '$.character') {_AMONG}",
        f"DELETE FROM profiles WHERE id {_AMONG}",
    ):
        await tx.run(sql, (json.dumps(deleted),))
    newest = await tx.value("SELECT coalesce(max(id), 0) FROM profiles")
    await tx.run_many(
        "INSERT INTO profiles (game, guild_id, owner_id, name, body) VALUES ('ki', ?, ?, ?, ?)",
        ((guild_id, w.owner_id, w.name, w.body) for w in writes if w.id is None),
    )
    made = iter(await tx.column("SELECT id FROM profiles WHERE id > ? ORDER BY id", (newest,)))
    ids = [w.id or next(made) for w in writes]
    await tx.run_many(
        """UPDATE profiles SET active = active AND owner_id = ?1, owner_id = ?1, name = ?2,
            body = ?3 WHERE id = ?4""",
        ((w.owner_id, w.name, w.body, w.id) for w in writes if w.id),
    )
    shared = asdict(cause)
    await tx.run_many(
        """INSERT INTO ki_history
            (character_id, fields, old_owner_id, at, what, moderator_id, reason, import_id)
        VALUES (:id, :fields, :old_owner_id, :at, :what, :moderator_id, :reason, :import_id)""",
        (
            shared | {"id": number, "fields": w.fields, "old_owner_id": w.old_owner_id}
            for number, w in zip(ids, writes, strict=True)
        ),
    )
    await tx.run(
        """UPDATE profiles SET active = 1 WHERE id IN (
            SELECT min(id) FROM profiles WHERE guild_id = ? AND game = 'ki' AND owner_id != ?
            GROUP BY owner_id HAVING NOT max(active))""",
        (guild_id, UNCLAIMED),
    )
    return ids


async def lines_of_import(reader: Reader, guild_id: int, import_id: int) -> list[Row]:
    """Those not undone yet. `is_last` is true where the character has not changed since."""
    return await reader.all(
        """SELECT line.id, character_id, fields, old_owner_id,
            fields = '{}' AND old_owner_id IS NULL AS made_it,
            line.id = (SELECT max(id) FROM ki_history WHERE character_id = profiles.id) AS is_last
        FROM ki_history AS line JOIN profiles ON profiles.id = character_id
        WHERE import_id = ? AND guild_id = ? AND NOT undone""",
        (import_id, guild_id),
    )


async def mark_undone(tx: Transaction, line_ids: Sequence[int]) -> None:
    await tx.run(f"UPDATE ki_history SET undone = 1 WHERE id {_AMONG}", (json.dumps(line_ids),))
