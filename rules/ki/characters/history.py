"""A sheet is what the standing entries of its history add up to.

To take a change back is to mark its entry undone and add the history up again. So an undo and its
reverse leave the sheet as it was, and undos give the same sheet in any order. Nothing is paid
twice either: an entry that spends what the character no longer had at that point goes unpaid.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.ki.characters import changes
from rules.ki.characters.changes import Amounts, Change
from rules.ki.characters.sheets import Sheet

Kind = Literal["opening", "carried", "battle", "play", "given", "stated", "fixed", "note"]
"""How an entry counts.

opening: The character is made. Undoing it deletes a character who has done nothing else.
carried: The sheet as an older release left it, which includes the entries stored before it.
battle: One result of a battle. A loser hands over as much of the spoils as they have.
play: A player's act, such as shopping, a wish or a trade. It happens whole, on every sheet that
    it touches, or lapses.
given: A moderator adds or takes something, and takes no more than there is.
stated: A moderator sets values, by import or form. Undoing or restoring an earlier `given` or
    `stated` entry leaves those values alone.
fixed: Counts like `given`, and can't be undone.
note: Shows what an undo or a correction did, and counts for nothing.
"""

_GOODS = {"money", "items", "dragonballs"}
UNMET = "its condition"
"""What a player's act is short of when it has lost its point, such as reviving the living."""


@dataclass(frozen=True, slots=True)
class Cause:
    """Why a sheet changed. `what` is a word or two, such as "Training", and names nobody."""

    what: str
    at: float
    kind: Kind = "play"
    moderator_id: int | None = None
    reason: str = ""
    match_id: int | None = None
    result: str | None = None
    """Which of the battle's results it belongs to, so that a correction can return to it."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    character_id: int
    act_id: int
    """Shared by the entries of one act, such as an import or a trade."""
    cause: Cause
    change: Change
    sheet: Sheet | None = None
    """The whole sheet, on the entry that a history starts from."""
    owners: tuple[int, int] | None = None
    """Before and after, if the character changed hands."""
    taker_id: int | None = None
    """The character who took spoils from this one."""
    undone: bool = False
    waiting: bool = False
    """It counts once the character's battle has ended."""
    unpaid: Mapping[int, Amounts] = field(default_factory=dict)
    """By entry, what this one and those of its act that it depends on are short of."""
    place: int = 0
    """Rises with the moment from which it counts."""
    turned: tuple[int, ...] = ()
    """The last place that had been given out each time that it was undone or restored."""

    def stood_at(self, place: int | None) -> bool:
        """Whether it was standing when the entry in that place began to count, or with None now."""
        if place is None:
            return not self.undone
        return sum(last < place for last in self.turned) % 2 == 0

    @property
    def lapsed(self) -> bool:
        return self.cause.kind == "play" and bool(self.unpaid)

    @property
    def can_be_undone(self) -> bool:
        """A battle is taken back by correcting it, and an opening by undoing its import."""
        return self.cause.kind in ("play", "given", "stated")

    @property
    def handed_over(self) -> Counter[str]:
        """The money, items and dragonballs that it takes from the character."""
        return +Counter(
            {k: -n for k, n in changes.gains(self.change).items() if k.partition("/")[0] in _GOODS}
        )

    @property
    def received(self) -> Counter[str]:
        return +Counter(changes.gains(self.change))

    def depends_on(self, other: "Entry") -> bool:
        """Whether what another entry of the same act is short of affects this one."""
        return other.cause.kind == "play" or other.taker_id == self.character_id


@dataclass(frozen=True, slots=True)
class Total:
    sheet: Sheet
    owner_id: int | None
    """None if the character has never changed hands."""
    short: dict[int, Amounts]
    """By entry, what the character could not pay."""


def add_up(history: Sequence[Entry]) -> Total:
    """`history` is in the order in which it counts, and has an entry with a whole sheet."""
    counted = [entry for entry in history if entry.cause.kind != "note" and not entry.waiting]
    sheet, entries = _start(counted)
    short = {}
    for entry in _standing(entries):
        sheet = sheet.at(entry.cause.at)
        if lacking := _short(sheet, entry):
            short[entry.id] = lacking
        others = _unpaid_by_others(entry)
        if entry.cause.kind != "play" or not (lacking or others):
            sheet = _stepped(sheet, entry.cause, entry.change)
            sheet = sheet.but(owes=(*sheet.owes, *_used_up(entry, lacking)))
            for lacking in others:  # A loser may also be short of what they ate in the battle.
                sheet = changes.applied(sheet, _taking(Counter(lacking) & entry.received))
            sheet = sheet.repaid()
    return Total(sheet, _owner(counted), short)


def step(sheet: Sheet, cause: Cause, change: Change) -> Sheet:
    """The sheet after one more entry."""
    return _stepped(sheet, cause, change).repaid()


def _stepped(sheet: Sheet, cause: Cause, change: Change) -> Sheet:
    sheet = changes.applied(sheet.at(cause.at), change)
    if sheet.dead or not change.keys() & {"in_hell_until", "on_leave_until"}:
        return sheet
    # An earlier death has been undone. So a death that sent them to Hell is now their first.
    killed = cause.kind == "battle" and changes.gains(change).get("record/deaths", 0) > 0
    return sheet.but(dead=killed, in_hell_until=0, on_leave_until=0)


def is_unmade(history: Sequence[Entry]) -> bool:
    """Whether the character's making is undone, and so is everything that happened to them."""
    acts = [entry for entry in history if entry.cause.kind not in ("note", "carried")]
    return any(e.cause.kind == "opening" for e in acts) and all(e.undone for e in acts)


def goods_of(sheet: Sheet) -> Counter[str]:
    return Counter(changes.amounts(sheet.model_dump(mode="json", include=_GOODS)))


def _start(history: Sequence[Entry]) -> tuple[Sheet, Sequence[Entry]]:
    """The first sheet, and the entries that follow it."""
    at, base, sheet = next((n, e, e.sheet) for n, e in enumerate(history) if e.sheet)
    earlier, later = history[:at], history[at + 1 :]
    if not any(e.undone or e.id > base.id or _unpaid_by_others(e) for e in earlier):
        return sheet, later
    # An older release kept only a character's latest entries. Work back through those to the
    # sheet before them, and let one more entry make up for any that are missing in between.
    included, first = [entry for entry in earlier if entry.id < base.id], sheet
    for entry in reversed(included):
        first = changes.applied(first, changes.reverse(entry.change))
    reached = first
    for entry in included:
        reached = step(reached, entry.cause, entry.change)
    missing = changes.between(reached.at(base.cause.at), sheet.at(base.cause.at))
    return first, [*earlier, replace(base, change=missing), *later]


def _standing(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Those not undone. Of a moderator's entry, an amount that was stated later stays as it was."""
    for at, entry in enumerate(entries):
        if entry.cause.kind in ("given", "stated") and (entry.undone or entry.turned):
            stated = [later for later in entries[at + 1 :] if later.cause.kind == "stated"]
            gains = changes.gains(entry.change)
            kept = {key: gain for key, gain in gains.items() if _counts(entry, key, stated)}
            if entry.undone or kept != gains:
                rest = {} if entry.undone else changes.without_amounts(entry.change)
                yield replace(entry, change=rest | changes.adding(kept))
                continue
        if not entry.undone:
            yield entry


def _counts(entry: Entry, key: str, stated: Sequence[Entry]) -> bool:
    """A stated amount is stored as a gain on what counted then, so that must go on counting."""
    place = None
    for later in reversed(stated):
        if later.stood_at(place) and key in changes.gains(later.change):
            place = later.place
    return entry.stood_at(place)


def _taking(amounts: Amounts) -> Change:
    return changes.adding({key: -n for key, n in amounts.items()})


def _short(sheet: Sheet, entry: Entry) -> Amounts:
    if entry.cause.kind == "play" and not _still_applies(sheet, entry.change):
        return {UNMET: 1}
    if entry.cause.kind not in ("play", "battle"):
        return {}
    owed = entry.handed_over
    return dict(owed - goods_of(sheet)) if owed else {}


def _used_up(entry: Entry, lacking: Amounts) -> list[str]:
    """The items that a fighter used in a battle, and turns out not to have had.

    A battle can't lapse as a meal does, so they owe those items.
    """
    if entry.cause.kind != "battle":
        return []
    items = Counter({key: n for key, n in lacking.items() if key.startswith("items/")})
    if entry.taker_id is not None and all(key.startswith("items/") for key in entry.handed_over):
        # One item was stolen. Its thief goes without it, so it is not owed as well.
        return [key.removeprefix("items/") for key in items for _ in range(items[key] - 1)]
    return [key.removeprefix("items/") for key in items.elements()]


def _still_applies(sheet: Sheet, change: Change) -> bool:
    """Only the dead return, each way back works once, and nobody pays for a move they know."""
    for name, (old, new) in change.items():
        held = getattr(sheet, name)
        if name in ("dead", "snake_way_used") and held != old:
            return False
        if name in ("moves", "wished_back_by") and (set(new) - set(old)) & set(held):
            return False
    return True


def _unpaid_by_others(entry: Entry) -> list[Amounts]:
    return [short for number, short in entry.unpaid.items() if number != entry.id]


def _owner(history: Sequence[Entry]) -> int | None:
    transfers = [(entry.owners, entry.undone) for entry in history if entry.owners]
    standing = [after for (_, after), undone in transfers if not undone]
    if standing:
        return standing[-1]
    return transfers[0][0][0] if transfers else None
