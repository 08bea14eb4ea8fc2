"""The form in which a game master posts for several NPCs at once, with a box for each."""

from bot.answers import TextField
from cogs.ki.battle.board import facing
from cogs.ki.battle.entering import KiMatch
from rules.ki.combat.legality import NextMove
from rules.ki.combat.order import owed
from rules.ki.text import voices
from rules.ki.text.parse import span
from rules.words import clip, listed

_BOXES = 5
"""In one of Discord's forms."""
_BOX_LIMIT = 750
"""Five boxes and their names stay within the longest input."""
_SEAT = "seat "


def blanks(match: KiMatch, user_id: int, text: str) -> list[TextField]:
    """Empty unless the member owes posts for several. Past five, the last box is for the rest."""
    setup, state, own = match.game.setup, match.state, match.seats_of(user_id)
    due = {seat: numbers for seat, numbers in owed(state).items() if seat in own}
    if len(due) < 2:
        return []
    parts = voices.parts_of(setup, state, own, text)

    def written(seat: int) -> str:
        return "".join(text[where] for whose, where in parts if seat in whose).strip()

    boxed = list(due) if len(due) <= _BOXES else list(due)[: _BOXES - 1]
    fields = []
    for seat in boxed:
        moves, target = NextMove(setup, state, seat).usable, setup.name(state.opponents(seat)[0])
        example = "\n".join(f"{number}. kick at {target}" for number in due[seat] if number)
        opening = text[parts[0][1]] * (seat == boxed[0])
        fields.append(
            TextField(
                id=f"{_SEAT}{seat}",
                label=f"{clip(setup.name(seat), 30)}: {span(due[seat])}",
                hint=facing(match, seat, due[seat][0] or 1),
                placeholder=f"{example}\n{', '.join(moves[4:])}",
                value=f"{opening}{written(seat)}".strip(),
                limit=_BOX_LIMIT,
                required=False,
                long=True,
            )
        )
    if rest := [seat for seat in due if seat not in boxed]:
        hint = f"Start each post with its name: {listed([setup.name(seat) for seat in rest])}"
        value = "\n".join(f"{setup.name(seat)}: {written(seat)}" for seat in rest if written(seat))
        fields.append(TextField("rest", "The others", hint, "", value, _BOX_LIMIT, False, True))
    return fields


def assembled(form: dict[str, str]) -> str | None:
    """The boxes as one message, or None if this was the form for one fighter."""
    if all(box.isdecimal() for box in form):
        return None
    return "\n".join(
        f"{box}:\n" * box.startswith(_SEAT) + text.strip()
        for box, text in form.items()
        if text.strip()
    )


def names_its_npcs(match: KiMatch, user_id: int, text: str) -> bool:
    """Whether a text already says which of the member's NPCs it is for."""
    own = match.seats_of(user_id)
    return len(own) > 1 and len(voices.parts_of(match.game.setup, match.state, own, text)) > 1
