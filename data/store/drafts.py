"""Half-finished forms and unconfirmed acts, kept on disk so that a restart loses no typing."""

from contextlib import suppress
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from data.db.database import Reader, Transaction
from rules.values import Refused

M = TypeVar("M", bound=BaseModel)

KEPT_SECONDS = 7 * 24 * 3600
_FIELD = "CASE WHEN json_valid(body) THEN json_extract(body, ?) END"
_GONE = "This has been finished already, or has expired. Please start again."


async def save(
    tx: Transaction, user_id: int, body: BaseModel, now: float, draft_id: int | None = None
) -> int:
    """Store a new draft, or replace one of the member's own. Returns its id."""
    tx.run("DELETE FROM drafts WHERE saved_at < ?", (now - KEPT_SECONDS,))
    if draft_id is None:
        sql = "INSERT INTO drafts (user_id, saved_at, body) VALUES (?, ?, ?) RETURNING id"
        return int(await tx.value(sql, (user_id, now, body.model_dump_json())))
    sql = "UPDATE drafts SET saved_at = ?, body = ? WHERE id = ? AND user_id = ? RETURNING id"
    if not await tx.value(sql, (now, body.model_dump_json(), draft_id, user_id)):
        raise Refused(_GONE)
    return draft_id


async def load(reader: Reader, draft_id: int, user_id: int, model: type[M]) -> M:
    sql = "SELECT body FROM drafts WHERE id = ? AND user_id = ?"
    row = await reader.by_key(sql, (draft_id, user_id))
    if row is None:
        raise Refused(_GONE)
    return model.model_validate_json(row["body"])


async def kept(reader: Reader, user_id: int, model: type[M], now: float) -> list[tuple[int, M]]:
    """A member's drafts with their ids, newest first. Those of other forms don't fit `model`."""
    sql = "SELECT id, body FROM drafts WHERE user_id = ? AND saved_at >= ? ORDER BY saved_at DESC"
    found = []
    for row in await reader.all(sql, (user_id, now - KEPT_SECONDS)):
        with suppress(ValidationError):
            found.append((row["id"], model.model_validate_json(row["body"])))
    return found


async def take(tx: Transaction, draft_id: int, user_id: int, model: type[M]) -> M:
    """Load and delete, so that a double click on Confirm acts once."""
    body = await load(tx, draft_id, user_id, model)
    await discard(tx, draft_id, user_id)
    return body


async def discard(tx: Transaction, draft_id: int, user_id: int) -> None:
    """Delete one of a member's drafts, or refuse if it is gone already."""
    sql = "DELETE FROM drafts WHERE id = ? AND user_id = ? RETURNING id"
    if not await tx.value(sql, (draft_id, user_id)):
        raise Refused(_GONE)


async def having(reader: Reader, key: str, model: type[M]) -> list[tuple[int, M]]:
    """Everyone's drafts in which a field is set, each with its member's id."""
    sql = f"SELECT user_id, body FROM drafts WHERE {_FIELD} IS NOT NULL"
    found = []
    for row in await reader.all(sql, (f"$.{key}",)):
        with suppress(ValidationError):
            found.append((row["user_id"], model.model_validate_json(row["body"])))
    return found


def discard_by(tx: Transaction, user_id: int, key: str, value: int) -> None:
    """Delete those of a member's drafts in which a field has this value."""
    sql = f"DELETE FROM drafts WHERE user_id = ? AND {_FIELD} = ?"
    tx.run(sql, (user_id, f"$.{key}", value))
