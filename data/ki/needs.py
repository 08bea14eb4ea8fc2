"""Whether anyone on a server could meet the needs that a change to its move list brings."""

from data.db.database import Reader
from data.ki import store
from data.ki.uploads import Contents
from rules.ki.characters import list_fit
from rules.ki.content import Content
from rules.ki.effects import needs
from rules.values import Refused

_DETAILS = """SELECT DISTINCT detail.key, detail.value
    FROM profiles, json_each(CASE WHEN json_valid(body) THEN body END, '$.details') AS detail
    WHERE guild_id = ? AND game = 'ki'"""


async def review(reader: Reader, guild_id: int, old: Content, new: Content) -> list[str]:
    """A note for each need that nobody could meet as yet. One with a mistyped move is refused."""
    doubts = list_fit.doubts(old, new, *await _held(reader, guild_id))
    if slip := next((doubt.slip for doubt in doubts if doubt.slip), None):
        raise Refused(slip)
    return [doubt.note for doubt in doubts]


async def review_upload(reader: Reader, guild_id: int, old: Content, found: Contents) -> None:
    """The same for a file, which loses only the rows at fault. Its own characters count too."""
    held = await _held(reader, guild_id)
    found.listed, doubts = list_fit.fitting(found.listed, old, *held, found.findings)
    coming = {detail for entry in found.entries for detail in entry.details.items()}
    met = {need for need in {doubt.need for doubt in doubts} if needs.is_a_detail(need, coming)}
    found.findings.notes += [doubt.note for doubt in doubts if doubt.need not in met]


async def _held(reader: Reader, guild_id: int) -> tuple[list[str], list[tuple[str, str]]]:
    """The players' own moves, and the sheets' details."""
    created = [move.name for move in (await store.created_moves(reader, guild_id)).values()]
    return created, [(key, str(value)) for key, value in await reader.all(_DETAILS, (guild_id,))]
