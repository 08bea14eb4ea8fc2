"""Who is invited to a cup, and who was dropped from it and may not join again."""

from collections.abc import Iterable
from typing import Literal

from data.db.database import Reader, Transaction

Standing = Literal["invited", "dropped"]


async def of_cup(reader: Reader, cup_id: int) -> dict[int, Standing]:
    rows = await reader.all("SELECT user_id, standing FROM cup_guests WHERE cup_id = ?", (cup_id,))
    return {row["user_id"]: row["standing"] for row in rows}


async def invited(reader: Reader, cup_id: int) -> list[int]:
    return [user for user, given in (await of_cup(reader, cup_id)).items() if given == "invited"]


def save(tx: Transaction, cup_id: int, user_ids: Iterable[int], standing: Standing) -> None:
    for user_id in user_ids:
        sql = "INSERT OR REPLACE INTO cup_guests (cup_id, user_id, standing) VALUES (?, ?, ?)"
        tx.run(sql, (cup_id, user_id, standing))
