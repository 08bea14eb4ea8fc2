"""The pictures that members have uploaded for their characters."""

from data.db.database import Reader, Transaction


async def save(tx: Transaction, character_id: int, image: bytes) -> None:
    await tx.insert("ki_portraits", {"character_id": character_id, "image": image}, replace=True)


async def load(reader: Reader, character_id: int) -> bytes | None:
    sql = "SELECT image FROM ki_portraits WHERE character_id = ?"
    image: bytes | None = await reader.value(sql, (character_id,))
    return image


async def delete(tx: Transaction, character_id: int) -> None:
    await tx.run("DELETE FROM ki_portraits WHERE character_id = ?", (character_id,))
