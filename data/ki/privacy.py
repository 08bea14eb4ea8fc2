"""Where Ki's tables name a member. Histories and portraits also go with their characters."""

import base64
import json
from typing import Any

from data.db.database import Reader, Transaction
from data.profiles import UNCLAIMED

_LINES = """SELECT guild_id AS server, character_id, at, what, reason, match_id{}
    FROM ki_history JOIN profiles ON profiles.id = character_id WHERE {}"""
_LISTED = """game = 'ki' AND CASE WHEN json_valid(body)
    THEN json_extract(body, '$.listed_owner') = CAST(:user AS TEXT) END"""
_EXPORTED = {
    "created_moves": "SELECT guild_id AS server, body FROM ki_moves WHERE author_id = :user",
    "requests": "SELECT guild_id AS server, body FROM ki_requests WHERE user_id = :user",
    "sheet_histories": _LINES.format(", fields, sheet", "owner_id = :user"),
    "sheets_changed_by_you": _LINES.format("", "moderator_id = :user"),
    "characters_once_yours": _LINES.format("", "old_owner_id = :user"),
    "characters_given_to_you": _LINES.format("", "new_owner_id = :user"),
    "characters_imported_for_you": f"""SELECT guild_id AS server, name FROM profiles
        WHERE owner_id != :user AND {_LISTED}""",
    "portraits": """SELECT character_id, image FROM ki_portraits
        JOIN profiles ON id = character_id WHERE owner_id = :user""",
}


async def export_member(reader: Reader, user_id: int) -> dict[str, Any]:
    found = {}
    for name, sql in _EXPORTED.items():
        if rows := await reader.all(sql, {"user": user_id}):
            found[name] = [_as_json(dict(row)) for row in rows]
    return found


def _as_json(row: dict[str, Any]) -> dict[str, Any]:
    if image := row.get("image"):
        row["image"] = f"data:image/webp;base64,{base64.b64encode(image).decode()}"
    body = json.loads(row.pop("body", "{}"))
    return {**row, **body}


def erase_member(tx: Transaction, user_id: int) -> None:
    for sql in (
        "DELETE FROM ki_requests WHERE user_id = :user",
        "UPDATE ki_history SET reason = '' WHERE old_owner_id = :user OR instr(reason, :user)",
        "UPDATE ki_history SET moderator_id = NULL WHERE moderator_id = :user",
        "UPDATE ki_history SET old_owner_id = :nobody WHERE old_owner_id = :user",
        "UPDATE ki_history SET new_owner_id = :nobody WHERE new_owner_id = :user",
        f"UPDATE profiles SET body = json_set(body, '$.listed_owner', '') WHERE {_LISTED}",
        """UPDATE ki_history SET sheet = json_set(sheet, '$.listed_owner', '')
        WHERE json_extract(sheet, '$.listed_owner') = CAST(:user AS TEXT)""",
        """UPDATE ki_history SET fields = json_set(fields, '$.listed_owner[0]', '')
        WHERE json_extract(fields, '$.listed_owner[0]') = CAST(:user AS TEXT)""",
    ):
        tx.run(sql, {"user": user_id, "nobody": UNCLAIMED})
