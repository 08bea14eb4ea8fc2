"""Whether a sheet lists characters, moves or items, and what its columns would be as each."""

from collections.abc import Collection, Mapping

from rules.house_rules.differences import key_of
from rules.ki.characters.list_cells import LISTS, is_kind
from rules.ki.characters.roster import spare_owners
from rules.ki.characters.sheet_cells import COLUMNS
from rules.tables.headers import Vocabulary
from rules.tables.layouts import DETAIL, LEFT_OUT, Headed

CHARACTERS = "characters"
KINDS = {CHARACTERS: COLUMNS} | {key: entries.columns for key, entries in LISTS.items()}
VOCABULARY = Vocabulary(KINDS.values())

_WEIGHTS = {"name": 0, "bio": 0, "description": 0, "owner": 1, "features": 1, "aliases": 1}
_WEIGHTS |= {"power": 4, "damage": 4, "kind": 5}
"""How surely a column marks its kind of list, where that is not 2. A move may have an owner."""
_SHEET_NAMES = {
    CHARACTERS: ("char", "roster", "cast", "npc", "fighter"),
    "moves": ("move", "techni", "attack", "skill"),
    "items": ("item", "shop", "store"),
}


def kind_of(sheet: Headed, name: str, moves: Collection[str]) -> str | None:
    """None if no column could hold names. `moves` has the keys of the server's moves."""
    scores = {}
    for kind, columns in KINDS.items():
        fields = {columns.field(text): at for at, text in reversed(sheet.header.items())}
        if "name" not in fields:
            continue
        # A roster's "Type" holds races or classes.
        types = sheet.values(fields["kind"]) if "kind" in fields else []
        if 2 * sum(map(is_kind, types)) <= len(types):
            fields.pop("kind", None)
        score = sum(_WEIGHTS.get(field, 2) for field in fields if field)
        names = sheet.values(fields["name"])
        are_moves = 2 * sum(key_of(text) in moves for text in names) > len(names)
        score += 2 * (kind == "moves" and are_moves)
        score += fields["name"] == min(sheet.header)  # A list tends to start with its names.
        is_named = any(word in name.lower() for word in _SHEET_NAMES[kind])
        # A new move needs a type, so without one a tie goes to the items.
        scores[kind] = score + is_named, is_named, kind != "moves" or bool(types)
    return max(scores, key=scores.__getitem__, default=None)


def uses_of(header: Mapping[int, str], kind: str, chosen: Collection[str]) -> dict[int, str]:
    """What each headed column becomes. A field that was `chosen` for one is taken from the rest."""
    columns, other = KINDS[kind], DETAIL if kind == CHARACTERS else LEFT_OUT
    uses = {at: columns.field(text) or other for at, text in header.items()}
    if kind == CHARACTERS:
        uses |= dict.fromkeys(spare_owners(header), DETAIL)
    taken = set(chosen) - columns.lists - {DETAIL}
    return {at: LEFT_OUT if use in taken else use for at, use in uses.items()}
