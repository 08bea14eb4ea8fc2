"""The pictures that members have uploaded for their characters."""

from data.db.database import Reader, Transaction


def save(tx: Transaction, character_id: int, image: bytes) -> None:
    tx.insert("ki_portraits", {"character_id": character_id, "image": image}, replace=True)


async def in_use(reader: Reader, character_id: int) -> bytes | None:
    """An undo can take a portrait off a sheet and leave it stored, ready to be restored."""
    sql = """SELECT image FROM ki_portraits JOIN profiles ON id = character_id
        WHERE character_id = ? AND json_extract(body, '$.uploaded_portrait')"""
    image: bytes | None = await reader.value(sql, (character_id,))
    return image


def delete(tx: Transaction, character_id: int) -> None:
    tx.run("DELETE FROM ki_portraits WHERE character_id = ?", (character_id,))
