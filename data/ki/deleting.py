"""Deleting characters, without losing track of the goods that passed through their hands.

What a character was given may be on a third sheet by now. If its source is voided later, that
sheet can be reached only through the deleted character's history. So one who has traded, robbed or
been robbed leaves a trace: their amounts of money, items and dragonballs, with no name or owner.
So does one in a battle, whose victor may still rob them.
"""

import json
from collections.abc import Sequence

from data.db.database import Transaction
from data.ki.history import AMONG
from data.ki.store import TRACES
from data.profiles import UNCLAIMED
from rules.ki.characters.history import UNMET

NAME = "A retired character"

_HAVE_SHARED = f"""SELECT id FROM profiles WHERE game = 'ki' AND id {AMONG}
    AND EXISTS (SELECT 1 FROM ki_history WHERE character_id = profiles.id AND json_valid(sheet))
    AND (EXISTS (SELECT 1 FROM ki_history WHERE taker_id = profiles.id)
        OR EXISTS (SELECT 1 FROM ki_history
            WHERE character_id = profiles.id AND (what = 'Trade' OR taker_id IS NOT NULL))
        OR id IN (SELECT json_extract(player, '$.character') FROM matches
            JOIN seats ON match_id = matches.id
            WHERE matches.game = 'ki' AND ended_at IS NULL AND json_valid(player)))"""


def _goods(column: str) -> str:
    """SQL for a JSON column, with every key but the goods left out."""
    return f"""(SELECT json_group_object(key, json(value))
        FROM json_each(CASE WHEN json_valid({column}) THEN {column} END)
        WHERE key IN ('money', 'items', 'dragonballs', 'owes'))"""


def _bare_sheet(column: str) -> str:
    return f"json_set({_goods(column)}, '$.name', '{NAME}', '$.power', 1)"


async def delete(tx: Transaction, character_ids: Sequence[int]) -> None:
    """Their portraits and requests go with them, and so do their histories, but for a trace."""
    ids = (json.dumps(character_ids),)
    traced = (json.dumps(await tx.column(_HAVE_SHARED, ids)),)
    for sql in (
        # A trace can't tell why such an act had lapsed, and would let it count again.
        f"""DELETE FROM ki_history WHERE character_id {AMONG}
            AND json_extract(unpaid, '$."' || id || '"."{UNMET}"')""",
        f"""UPDATE profiles SET game = '{TRACES.game}', owner_id = {UNCLAIMED}, active = 0,
            name = '{NAME}', body = {_bare_sheet("body")} WHERE id {AMONG}""",
        f"""UPDATE ki_history SET moderator_id = NULL, reason = '', old_owner_id = NULL,
            new_owner_id = NULL, fields = {_goods("fields")},
            sheet = CASE WHEN sheet IS NOT NULL THEN {_bare_sheet("sheet")} END
        WHERE character_id {AMONG}""",
        f"DELETE FROM ki_portraits WHERE character_id {AMONG}",
    ):
        tx.run(sql, traced)
    tx.run(f"DELETE FROM ki_requests WHERE json_extract(body, '$.character') {AMONG}", ids)
    tx.run(f"DELETE FROM profiles WHERE game = 'ki' AND id {AMONG}", ids)
