"""Whether anyone on a server could meet the needs that a change to its move list brings."""

from data.db.database import Reader
from data.ki import store
from rules.ki.content import Content
from rules.ki.effects import needs
from rules.ki.text.vocabulary import squash

_DETAILS = """SELECT DISTINCT detail.key, detail.value
    FROM profiles, json_each(CASE WHEN json_valid(body) THEN body END, '$.details') AS detail
    WHERE guild_id = ? AND game = 'ki'"""


async def review(reader: Reader, guild_id: int, old: Content, new: Content) -> list[str]:
    """A note for each need that nobody could meet as yet. One with a mistyped move is refused."""
    created = [move.name for move in (await store.created_moves(reader, guild_id)).values()]

    def names(content: Content) -> dict[str, str]:
        listed = (name for move in content.moves for name in (move.name, *move.aliases))
        return {squash(name): name for name in (*created, *listed)}

    def open_in(content: Content) -> list[tuple[str, str]]:
        known = names(content)
        return [(m.name, need) for m in content.moves for need in needs.open_needs(m.does, known)]

    before = set(open_in(old))
    if not (fresh := [each for each in open_in(new) if each not in before]):
        return []
    details = [(key, str(value)) for key, value in await reader.all(_DETAILS, (guild_id,))]
    details += [("race", race.name) for race in new.races]
    had = {need for need in {need for _, need in fresh} if needs.is_a_detail(need, details)}
    written = {(move.name, need.text) for move in old.moves for need in move.does.named("needs")}
    notes, known = [], names(new)
    for move, need in fresh:
        if need in had:
            continue
        if (move, need) not in written:  # Otherwise the move that it names is being removed.
            needs.check_spelling(move, need, known)
        notes.append(
            f"{move} needs “{need}”, which names no move here and no detail that a sheet has yet. "
            "A detail is written with its name, as in “needs race Saiyan”."
        )
    return notes
