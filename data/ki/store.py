"""Characters, created moves, requests to the moderators, and recent rewards."""

import json
from contextlib import suppress
from typing import Any

from data import matches
from data._unreadable import Unreadable
from data.database import Reader, Transaction
from data.profiles import Profile, ProfileStore
from rules.ki.moves import CreatedMove
from rules.ki.sheets import Sheet
from rules.ki.vocabulary import squash
from rules.values import Frozen

CHARACTERS = ProfileStore("ki", Sheet, "character")

Character = Profile[Sheet]


class Request(Frozen):
    """A `move` proposed for a character, or a `sheet` to import."""

    user_id: int
    channel_id: int
    """Where the answer goes."""
    character: int | None = None
    move: CreatedMove | None = None
    sheet: Sheet | None = None


async def battle_of(reader: Reader, character: Character, besides: int = 0) -> int | None:
    """The real battle that a character is in, whoever is playing them."""
    rows = await reader.all(
        """SELECT match_id, seat FROM matches JOIN seats ON match_id = matches.id
        WHERE guild_id = ? AND ended_at IS NULL AND game = 'ki' AND matches.id != ?
            AND CASE WHEN json_valid(player) THEN json_extract(player, '$.character') END = ?""",
        (character.guild_id, besides, character.id),
    )
    for row in rows:
        with suppress(Unreadable):  # Such a battle can never end, so it holds nobody.
            match = await matches.load(reader, row["match_id"])
            if (
                match
                and not match.game.options.spar
                and match.state.fighters[row["seat"]].status != "withdrew"
            ):
                return match.id
    return None


async def created_moves(reader: Reader, guild_id: int) -> dict[str, CreatedMove]:
    """By squashed name."""
    rows = await reader.all("SELECT spelling, body FROM ki_moves WHERE guild_id = ?", (guild_id,))
    return {row["spelling"]: CreatedMove.model_validate_json(row["body"]) for row in rows}


async def add_move(tx: Transaction, guild_id: int, author_id: int, move: CreatedMove) -> None:
    values = (guild_id, squash(move.name), author_id, move.model_dump_json())
    sql = "INSERT INTO ki_moves (guild_id, spelling, author_id, body) VALUES (?, ?, ?, ?)"
    await tx.run(sql, values)


async def author_of(reader: Reader, guild_id: int, name: str) -> int | None:
    sql = "SELECT author_id FROM ki_moves WHERE guild_id = ? AND spelling = ?"
    author_id: int | None = await reader.value(sql, (guild_id, squash(name)))
    return author_id


async def remove_move(tx: Transaction, guild_id: int, name: str) -> None:
    """Everyone forgets it, or they would know the next move to take its name."""
    sql = "DELETE FROM ki_moves WHERE guild_id = ? AND spelling = ?"
    await tx.run(sql, (guild_id, squash(name)))
    for character_id in await CHARACTERS.names(tx, guild_id, None):
        with suppress(Unreadable):
            character = await CHARACTERS.get(tx, character_id)
            if character and character.body.knows(name):
                await CHARACTERS.save(tx, character_id, character.body.forgetting(name))


async def requests(reader: Reader, guild_id: int) -> dict[int, Request]:
    sql = "SELECT id, body FROM ki_requests WHERE guild_id = ? ORDER BY id"
    rows = await reader.all(sql, (guild_id,))
    return {row["id"]: Request.model_validate_json(row["body"]) for row in rows}


async def add_request(tx: Transaction, guild_id: int, request: Request) -> int:
    sql = "INSERT INTO ki_requests (guild_id, user_id, body) VALUES (?, ?, ?) RETURNING id"
    return int(await tx.value(sql, (guild_id, request.user_id, request.model_dump_json())))


async def remove_request(tx: Transaction, request_id: int) -> None:
    await tx.run("DELETE FROM ki_requests WHERE id = ?", (request_id,))


async def remove_character(tx: Transaction, character_id: int) -> None:
    sql = "DELETE FROM ki_requests WHERE json_extract(body, '$.character') = ?"
    await tx.run(sql, (character_id,))
    await CHARACTERS.delete(tx, character_id)


async def rewarded_since(tx: Transaction, guild_id: int, since: float) -> set[tuple[int, int]]:
    """Pairs of a member and an opponent. Older ones no longer matter, and are forgotten."""
    await tx.run("DELETE FROM ki_rewards WHERE at <= ?", (since,))
    sql = "SELECT user_id, opponent_id FROM ki_rewards WHERE guild_id = ?"
    return {(row["user_id"], row["opponent_id"]) for row in await tx.all(sql, (guild_id,))}


async def note_reward(
    tx: Transaction, guild_id: int, user_id: int, opponent_id: int, now: float
) -> None:
    sql = """INSERT OR REPLACE INTO ki_rewards (guild_id, user_id, opponent_id, at)
        VALUES (?, ?, ?, ?)"""
    await tx.run(sql, (guild_id, user_id, opponent_id, now))


async def export_member(reader: Reader, user_id: int) -> dict[str, Any]:
    async def bodies(sql: str) -> list[Any]:
        rows = await reader.all(sql, (user_id,))
        return [{"server": row["guild_id"], **json.loads(row["body"])} for row in rows]

    sql = "SELECT guild_id AS server, at FROM ki_rewards WHERE user_id = ?"
    found = {
        "created_moves": await bodies("SELECT * FROM ki_moves WHERE author_id = ?"),
        "requests": await bodies("SELECT * FROM ki_requests WHERE user_id = ?"),
        "recent_rewards": [dict(row) for row in await reader.all(sql, (user_id,))],
    }
    return {key: rows for key, rows in found.items() if rows}


async def erase_member(tx: Transaction, user_id: int) -> None:
    sql = "SELECT guild_id, spelling FROM ki_moves WHERE author_id = ?"
    for row in await tx.all(sql, (user_id,)):
        await remove_move(tx, row["guild_id"], row["spelling"])
    await tx.run("DELETE FROM ki_requests WHERE user_id = ?", (user_id,))
    await tx.run("DELETE FROM ki_rewards WHERE ? IN (user_id, opponent_id)", (user_id,))
