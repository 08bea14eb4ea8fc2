"""The record that a member's data was deleted, which lets a restore delete it again.

It holds a salted hash in place of the member's id. That says nothing by itself, and picks the
member out of any backup that still has them.
"""

import re
import secrets
from collections.abc import Collection, Iterable
from hashlib import sha256

from data.db.database import Reader, Transaction, paced

_DISCORD_ID = re.compile(r"\d{15,20}")
_HOLDS_DISCORD_ID = f"GLOB '*{'[0-9]' * 15}*'"


def _fingerprint(salt: str, user_id: int) -> str:
    return f"{salt}:{sha256(f'{salt}:{user_id}'.encode()).hexdigest()}"


async def begin(tx: Transaction, user_id: int) -> None:
    if not await is_under_way(tx, user_id):
        fingerprint = _fingerprint(secrets.token_hex(8), user_id)
        tx.insert("erasures", {"fingerprint": fingerprint, "erasing": user_id})


def finish(tx: Transaction, user_id: int) -> None:
    tx.run("UPDATE erasures SET erasing = NULL WHERE erasing = ?", (user_id,))


async def is_under_way(reader: Reader, user_id: int) -> bool:
    return bool(await reader.by_key("SELECT 1 FROM erasures WHERE erasing = ?", (user_id,)))


async def unfinished(reader: Reader) -> list[int]:
    return await reader.column("SELECT DISTINCT erasing FROM erasures WHERE erasing IS NOT NULL")


async def fingerprints(reader: Reader) -> frozenset[str]:
    return frozenset(await reader.column("SELECT fingerprint FROM erasures"))


async def begin_again(tx: Transaction, lost: Collection[str]) -> None:
    """Take in erasures that this database never saw. Those whom it still holds are to be erased."""
    for fingerprint, user_id in (await _identify(tx, lost)).items():
        tx.insert("erasures", {"fingerprint": fingerprint, "erasing": user_id})


async def _identify(reader: Reader, lost: Collection[str]) -> dict[str, int | None]:
    ids = await _discord_ids(reader) if lost else set()

    def owner(fingerprint: str) -> int | None:
        salt = fingerprint.partition(":")[0]
        return next((each for each in ids if _fingerprint(salt, each) == fingerprint), None)

    return {each: owner(each) async for each in paced(lost, 1)}


async def _discord_ids(reader: Reader) -> set[int]:
    """Every number in every table that could be a member's id, so no table can be forgotten."""
    columns = await reader.all(
        """SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
        WHERE t.type = 'table' AND c.type IN ('INTEGER', 'TEXT') AND c.name != 'digest'
            AND c.name NOT LIKE '%message_id' AND c.name NOT IN ('board_id', 'state')"""
    )
    found: set[int] = set()
    for table, column in columns:
        sql = f'SELECT DISTINCT "{column}" FROM {table} WHERE "{column}" {_HOLDS_DISCORD_ID}'
        found |= _numbers_in(await reader.column(sql))
    return found


def _numbers_in(values: Iterable[object]) -> set[int]:
    return {int(number) for value in values for number in _DISCORD_ID.findall(str(value))}
