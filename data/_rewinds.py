"""Which of a match's turns its rewinds have taken back."""

from data.database import Reader


async def undone_turns(reader: Reader, match_id: int) -> dict[int, int]:
    """Each turn that no longer leads to the present, with the rewind, from 1, that undid it."""
    targets = await reader.column(
        """SELECT json_extract(body, '$.rewind') AS target FROM inputs
        WHERE match_id = ? AND target IS NOT NULL ORDER BY number""",
        (match_id,),
    )
    sql = "SELECT turn FROM snapshots WHERE match_id = ? ORDER BY turn"
    turns: list[int] = await reader.column(sql, (match_id,))
    undone: dict[int, int] = {}
    lead_up: dict[int, list[int]] = {}
    line: list[int] = []
    latest = 0
    for number, target in enumerate(targets, 1):
        # A rewind opens a new turn, in the very position of its target.
        reopened = await reader.value(
            """SELECT min(later.turn) FROM snapshots AS later
            JOIN snapshots AS target USING (match_id, state)
            WHERE match_id = ? AND target.turn = ? AND later.turn > ?""",
            (match_id, target, max(target, latest)),
        )
        if reopened is None:  # It was before a player joined, which cleared the earlier turns.
            continue
        line += [turn for turn in turns if latest <= turn < reopened]
        lead_up |= dict.fromkeys(set(line) - lead_up.keys(), line)
        kept = [turn for turn in lead_up[target] if turn < target]
        undone = {turn: undone.get(turn, number) for turn in lead_up.keys() - set(kept)}
        line, latest = kept, reopened
    return undone
