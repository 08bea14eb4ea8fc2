"""Which rows of moves and items fit in with each other, and with the rest of a server's rules."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from pydantic import ValidationError

from rules.house_rules.differences import key_of
from rules.ki import limits
from rules.ki.characters.list_cells import LISTS, ListedRow
from rules.ki.content import Content
from rules.ki.effects import needs
from rules.ki.text.vocabulary import squash
from rules.problems import plainly
from rules.tables.columns import Findings
from rules.values import Refused

Details = Collection[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A need that nobody could meet as yet."""

    move: str
    need: str
    slip: str
    """Why it is refused, if it is a mistyped move."""

    @property
    def note(self) -> str:
        if self.need.lower().startswith(("race ", "race:")):
            return f"{self.move} needs “{self.need}”, and no sheet has that race yet."
        return (
            f"{self.move} needs “{self.need}”, which names no move here and no detail that a sheet "
            "has yet. A detail is written with its name, as in “needs race Saiyan”."
        )


def doubts(old: Content, new: Content, created: Sequence[str], details: Details) -> list[Doubt]:
    """Those that a change brings. `created` are the players' moves, and `details` the sheets'."""

    def names(content: Content) -> dict[str, str]:
        listed = (name for move in content.moves for name in (move.name, *move.aliases))
        return {squash(name): name for name in (*created, *listed)}

    def open_in(content: Content) -> list[tuple[str, str]]:
        known = names(content)
        return [(m.name, need) for m in content.moves for need in needs.open_needs(m.does, known)]

    before = set(open_in(old))
    fresh = [each for each in open_in(new) if each not in before]
    details = [*details, *(("race", race.name) for race in new.races)]
    had = {need for need in {need for _, need in fresh} if needs.is_a_detail(need, details)}
    written = {(move.name, need.text) for move in old.moves for need in move.does.named("needs")}
    found, known = [], names(new)
    for move, need in fresh:
        if need not in had:
            # One that was written before is open because the move that it names is being removed.
            slip = "" if (move, need) in written else needs.slip(move, need, known)
            found.append(Doubt(move, need, slip))
    return found


def fitting(
    rows: Sequence[ListedRow],
    old: Content,
    created: Sequence[str],
    details: Details,
    findings: Findings,
) -> tuple[list[ListedRow], list[Doubt]]:
    """The rows that can come in, and the doubts about their needs. The others are rejected."""
    # What is removed also leaves the starting sheets, so those stand in no row's way.
    races = tuple(race.model_copy(update={"moves": (), "items": ()}) for race in old.races)
    start = old.start.model_copy(update={"moves": ()})
    old = old.model_copy(update={"start": start, "races": races})
    while True:  # Leaving a row out may leave another without what it counted on.
        new, faults = _as_many_as_fit(old, rows)
        doubted = doubts(old, new, created, details)
        slips = {key_of(doubt.move): doubt.slip for doubt in doubted if doubt.slip}
        for row in rows if not faults else ():
            if row.key == "moves" and (slip := slips.get(key_of(row.change["name"]))):
                faults[row.place] = slip
        if not faults:
            return list(rows), doubted
        for row in rows:
            if row.place in faults:
                findings.reject(row.place, row.where, faults[row.place])
        rows = [row for row in rows if row.place not in faults]


def _as_many_as_fit(content: Content, rows: Sequence[ListedRow]) -> tuple[Content, dict[str, str]]:
    """The content with the rows that fit, and by place what is wrong with each of the rest."""
    faults: dict[str, str] = {}

    def add(some: Sequence[ListedRow]) -> None:
        nonlocal content
        try:
            content = _with(content, some)
        except Refused as refusal:
            if len(some) == 1:
                faults[some[0].place] = str(refusal)
            elif some:
                add(some[: len(some) // 2])
                add(some[len(some) // 2 :])

    add(rows)
    # A later row may have freed the name or the alias that an earlier one wanted.
    again = [row for row in rows if faults.pop(row.place, None)]
    add(again)
    return content, faults


def _with(content: Content, rows: Iterable[ListedRow]) -> Content:
    lists = {key: {key_of(each.name): each for each in getattr(content, key)} for key in LISTS}
    for row in rows:
        lists[row.key][key_of(row.change["name"])] = row.entry
    changed = {key: tuple(filter(None, entries.values())) for key, entries in lists.items()}
    try:
        new = Content.model_validate(dict(content) | changed)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        where = "".join(f"{part}: " for part in error["loc"][:1])
        raise Refused(f"does not fit the rules ({where}{plainly(error)})") from None
    limits.check_house_rules(new)
    return new
