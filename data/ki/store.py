"""Characters, created moves, requests to the moderators, and recent rewards."""

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Self

from data.db.database import Reader, Transaction, paced
from data.db.unreadable import Unreadable
from data.ki import privacy
from data.profiles import Profile, ProfileStore
from data.store import matches
from rules.ki.characters.changes import Change
from rules.ki.characters.sheets import Sheet
from rules.ki.moves import CreatedMove
from rules.ki.text.vocabulary import squash
from rules.values import Frozen

CHARACTERS = ProfileStore("ki", Sheet, "character")
TRACES = ProfileStore("ki-trace", Sheet, "character")
"""What deleted characters leave behind, which no list of characters holds. See `deleting`."""

Character = Profile[Sheet]


class Request(Frozen):
    """A `move` for a character, a `sheet` to import, a `change` to a character, or else the
    character itself."""

    user_id: int
    channel_id: int
    """Where the answer goes."""
    character: int | None = None
    move: CreatedMove | None = None
    sheet: Sheet | None = None
    new: bool = False
    """Whether that sheet is a beginner's, on a server that has new characters approved."""
    portrait: str = ""
    """The picture uploaded for that sheet, in base64."""
    name: str = ""
    """The character's."""
    claim: bool = False
    """Whether it holds only while the character is unclaimed."""
    change: Change | None = None
    reason: str = ""
    """Given by a moderator who asks for themselves."""
    undoes: int | None = None
    """An entry of the character's history. `change` then only shows what undoing it would do."""
    restores: bool = False
    """Whether that entry is to be restored instead."""

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)

    def about(self, character: Character, reason: str = "") -> Self:
        return self.but(character=character.id, name=character.body.name, reason=reason)

    @property
    def is_a_moderators_own(self) -> bool:
        """Whether a moderator asks for what they could have done for anyone else."""
        return not (self.move or self.sheet or self.claim)

    def asks_the_same_as(self, other: Self) -> bool:
        what = {"character", "move", "sheet", "change", "undoes"}
        return self.model_dump(include=what) == other.model_dump(include=what)


async def battle_of(reader: Reader, character: Character, besides: int = 0) -> int | None:
    """The real battle that a character is in, whoever is playing them."""
    rows = await reader.all(
        """SELECT match_id, seat FROM matches JOIN seats ON match_id = matches.id
        WHERE guild_id = ? AND ended_at IS NULL AND game = 'ki' AND matches.id != ?
            AND CASE WHEN json_valid(player) THEN json_extract(player, '$.character') END = ?""",
        (character.guild_id, besides, character.id),
    )
    for row in rows:
        with suppress(Unreadable):  # An unreadable battle must not keep its fighters busy.
            match = await matches.load(reader, row["match_id"])
            if (
                match
                and not match.game.options.spar
                and match.state.fighters[row["seat"]].status != "withdrew"
            ):
                return match.id
    return None


async def masters(reader: Reader, pupil: Character) -> dict[int, str]:
    """By id, the names of the masters whom other members play."""
    rows = await reader.all(
        """SELECT id, name FROM profiles WHERE guild_id = ? AND game = 'ki'
            AND owner_id > 0 AND owner_id != ?
            AND CASE WHEN json_valid(body) THEN json_extract(body, '$.master') END ORDER BY id""",
        (pupil.guild_id, pupil.owner_id),
    )
    return {row["id"]: row["name"] for row in rows}


async def created_moves(reader: Reader, guild_id: int) -> dict[str, CreatedMove]:
    """By squashed name."""
    rows = await reader.all("SELECT spelling, body FROM ki_moves WHERE guild_id = ?", (guild_id,))
    return {
        row["spelling"]: CreatedMove.model_validate_json(row["body"])
        async for row in paced(rows, 50)
    }


def add_move(tx: Transaction, guild_id: int, author_id: int, move: CreatedMove) -> None:
    values = (guild_id, squash(move.name), author_id, move.model_dump_json())
    sql = "INSERT INTO ki_moves (guild_id, spelling, author_id, body) VALUES (?, ?, ?, ?)"
    tx.run(sql, values)


async def author_of(reader: Reader, guild_id: int, name: str) -> int | None:
    sql = "SELECT author_id FROM ki_moves WHERE guild_id = ? AND spelling = ?"
    author_id: int | None = await reader.value(sql, (guild_id, squash(name)))
    return author_id


async def remove_moves(tx: Transaction, guild_id: int, names: Sequence[str]) -> None:
    """They leave every sheet and every history, so that no undo can bring them back.

    Otherwise a character would know the next move to take a name. SQLite does the work, since
    a server may have thousands of sheets.
    """
    sql = "DELETE FROM ki_moves WHERE guild_id = ? AND spelling = ?"
    gone = set(map(squash, names))
    tx.run_many(sql, [(guild_id, spelling) for spelling in gone])
    sheets = "guild_id = :guild AND game = 'ki'"
    histories = f"character_id IN (SELECT id FROM profiles WHERE {sheets})"
    known = await tx.column(
        f"SELECT DISTINCT value FROM profiles, {_each('body', '$.moves')} WHERE {sheets}",
        {"guild": guild_id},
    )
    spellings = [*names, *(spelt for spelt in known if squash(str(spelt)) in gone)]
    is_it = "value IN (SELECT value FROM json_each(:spellings))"
    for table, here, column, path in (
        ("profiles", sheets, "body", "$.moves"),
        ("ki_history", histories, "sheet", "$.moves"),
        ("ki_history", histories, "fields", "$.moves[0]"),
        ("ki_history", histories, "fields", "$.moves[1]"),
    ):
        moves = _each(column, path)
        others = f"json((SELECT json_group_array(value) FROM {moves} WHERE NOT {is_it}))"
        tx.run(
            f"""UPDATE {table} SET {column} = json_set({column}, '{path}', {others})
            WHERE {here} AND EXISTS (SELECT 1 FROM {moves} WHERE {is_it})""",
            {"guild": guild_id, "spellings": json.dumps(spellings)},
        )


def _each(column: str, path: str) -> str:
    return f"json_each(CASE WHEN json_valid({column}) THEN {column} END, '{path}')"


async def requests(reader: Reader, guild_id: int, limit: int = -1) -> dict[int, Request]:
    """Oldest first."""
    sql = "SELECT id, body FROM ki_requests WHERE guild_id = ? ORDER BY id LIMIT ?"
    rows = await reader.all(sql, (guild_id, limit))
    return {row["id"]: Request.model_validate_json(row["body"]) for row in rows}


async def request(reader: Reader, guild_id: int, number: int) -> Request | None:
    sql = "SELECT body FROM ki_requests WHERE guild_id = ? AND id = ?"
    body = await reader.value(sql, (guild_id, number))
    return Request.model_validate_json(body) if body else None


async def requests_of(reader: Reader, guild_id: int, user_id: int) -> list[Request]:
    sql = "SELECT body FROM ki_requests WHERE user_id = ? AND guild_id = ?"
    return list(map(Request.model_validate_json, await reader.column(sql, (user_id, guild_id))))


async def add_request(tx: Transaction, guild_id: int, request: Request) -> int:
    sql = "INSERT INTO ki_requests (guild_id, user_id, body) VALUES (?, ?, ?) RETURNING id"
    return int(await tx.value(sql, (guild_id, request.user_id, request.model_dump_json())))


def remove_request(tx: Transaction, request_id: int) -> None:
    tx.run("DELETE FROM ki_requests WHERE id = ?", (request_id,))


async def export_member(reader: Reader, user_id: int) -> dict[str, Any]:
    return await privacy.export_member(reader, user_id)


async def erase_member(tx: Transaction, user_id: int) -> None:
    sql = """SELECT guild_id, json_group_array(json_extract(body, '$.name')) FROM ki_moves
        WHERE author_id = ? GROUP BY guild_id"""
    # A server's go together, since each removal reads all of its sheets.
    for guild_id, names in await tx.all(sql, (user_id,)):
        await remove_moves(tx, guild_id, json.loads(names))
    privacy.erase_member(tx, user_id)
