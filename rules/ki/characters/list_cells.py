"""The move list and the shop as text: the rows of a spreadsheet, or the boxes of a form."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from rules.house_rules.differences import REMOVE, key_of
from rules.ki.content import STATS, Item
from rules.ki.effects import reading
from rules.ki.moves import Kind, Move, is_multiplier
from rules.problems import plainly
from rules.tables import cells as cell_text
from rules.tables.columns import BadCells, Cells, Columns, Findings, TextTable, cells_of, entry_rows
from rules.words import clip, fold, listed

KINDS: tuple[Kind, ...] = get_args(Kind)
FLAGS = tuple(name for name, field in Move.model_fields.items() if field.annotation is bool)

_KIND_WORDS: dict[str, str] = {
    word: kind
    for kind, words in {
        "physical": "physical, physical attack, melee, strike",
        "ki": "ki, ki attack, ki blast, blast, beam, energy, energy attack",
        "defence": "defence, defense, defensive, block, dodge",
        "support": "support, feint, buff, boost, utility, debuff, status, passive",
        "healing": "healing, heal",
        "transformation": "transformation, transform, form",
    }.items()
    for word in words.split(", ")
}
_NOT_FOR_SALE = ("not for sale", "not sold", "nfs")
_NESTED = {"blocks": ("physical", "ki"), "raises": STATS}
_ONLY_READ = (REMOVE, "features", "effect", "multiplier", "needs")
_PARTS = {f"{field}_{part}": (field, part) for field, parts in _NESTED.items() for part in parts}


@dataclass(frozen=True, slots=True)
class ListedRow:
    """A row that adds, edits or removes a move or an item."""

    place: str
    where: str
    key: str
    """Of its list."""
    entry: Move | Item | None
    """None if it is removed."""
    change: dict[str, Any]


@dataclass(frozen=True)
class EntryList:
    """One of the content's two lists of named entries."""

    key: str
    noun: str
    model: type[Move] | type[Item]
    columns: Columns

    @property
    def fields(self) -> list[str]:
        """Those that are written, in order."""
        return [name for name in self.columns.titles if name not in _ONLY_READ]

    def to_cells(self, entry: Move | Item) -> Cells:
        values = entry.model_dump()
        for name, (field, part) in _PARTS.items():
            values[name] = (values.get(field) or {}).get(part, 0)
        cells = {}
        for name in self.fields:
            field_info = self.model.model_fields.get(name)
            value, default = values[name], field_info.default if field_info else 0
            if isinstance(value, bool):
                cells[name] = "yes" if value else "no"
            elif isinstance(value, tuple):
                cells[name] = ", ".join(value)
            else:
                cells[name] = "" if value == default else str(value)
        return cells

    def read(self, held: Move | Item | None, cells: Cells) -> Move | Item:
        """An entry with what the cells say. A blank cell is the usual value for its kind."""
        if isinstance(held, Move) and cells.keys().isdisjoint(("effect", "effects")):
            cells = _with_other_effects(cells, held)
        cells = _sorted_out(cells)
        values, problems = self._read_cells(cells)
        if held and values.get("kind") in (None, getattr(held, "kind", None)):
            given = {name: text for name, text in cells.items() if text or name != "kind"}
            stated = _stated(given)
            kept = {k: v for k, v in self.to_cells(held).items() if k not in stated}
            values = self._read_cells(kept)[0] | values
        if held:
            values["name"] = held.name
        for name, (field, part) in _PARTS.items():
            if amount := values.pop(name, 0):
                values.setdefault(field, {})[part] = amount
        try:
            entry = self.model.model_validate(values)
        except ValidationError as invalid:
            for error in invalid.errors():
                path = (part for part in error["loc"] if isinstance(part, str))
                title = self.columns.titles.get("_".join(path))
                # A cell that could not be read is missing too, and may make the rest look wrong.
                if not problems or (title and error["type"] != "missing"):
                    problems.append(f"{title}: {plainly(error)}" if title else plainly(error))
        if problems:
            raise BadCells(problems)
        return entry

    def _read_cells(self, cells: Cells) -> tuple[dict[str, Any], list[str]]:
        values: dict[str, Any] = {}
        problems = []
        for name, text in cells.items():
            try:
                if name in ("name", "description"):
                    values[name] = text
                elif not cell_text.is_nothing(text) and name != REMOVE:
                    values |= _read_cell(name, text)
            except ValueError as error:
                problems.append(f"{self.columns.titles[name]}: {error}")
        return values, problems

    def change(self, held: Move | Item | None, entry: Move | Item) -> dict[str, Any]:
        """The differences that put an entry in the list, in the place of the one held."""
        return entry.model_dump(mode="json", exclude_unset=held is None)

    def as_rows(self, entries: Sequence[Move | Item]) -> Iterator[list[str]]:
        yield [self.columns.titles[name] for name in self.fields]
        yield from (list(self.to_cells(entry).values()) for entry in entries)

    def changes(
        self, table: TextTable, held: Mapping[str, Move | Item], findings: Findings
    ) -> list[ListedRow]:
        """The differences that a table makes to the entries held, which are by `key_of`."""
        fields = self.columns.match(table.header)
        changes: list[ListedRow] = []
        described: list[str] = []
        rows = entry_rows(table, fields, findings)
        places = defaultdict[str, list[str]](list)
        for _, row in rows:
            places[key_of(cells_of(row, fields)["name"])].append(row.place)
        for where, row in rows:
            cells = cells_of(row, fields)
            key = key_of(cells["name"])
            if "description" in _sorted_out(cells).keys() - cells.keys() and cells["effect"]:
                described.append(clip(cells["name"], 40))
            try:
                # Every row of a repeated name stays out, since any of them may be the right one.
                if twin := next((place for place in places[key] if place != row.place), None):
                    raise BadCells([f"has the same name as {twin}"])
                if _removed(cells):
                    removal = {"name": cells["name"], REMOVE: True}
                    changes.append(ListedRow(row.place, where, self.key, None, removal))
                elif (entry := self.read(held.get(key), cells)) != held.get(key):
                    change = self.change(held.get(key), entry)
                    changes.append(ListedRow(row.place, where, self.key, entry, change))
            except BadCells as bad:
                findings.reject(row.place, where, *bad.problems)
        if described:
            findings.notes.append(
                f"The Effect of {clip(listed(described), 200)} names no effect that I know, so it "
                "is kept as a description, and does nothing in a battle."
            )
        return changes


def _with_other_effects(cells: Cells, held: Move) -> Cells:
    """A column of needs or of raises speaks only for those, so a move keeps the rest."""
    stated = {("needs", "")} if "needs" in cells else set()
    for column, stat in (("multiplier", "power"), *((f"raises_{stat}", stat) for stat in STATS)):
        if not cell_text.is_nothing(cells.get(column, "")):
            stated.add(("multiply", stat))
    kept = (effect for effect in held.does if (effect.rule.name, effect.stat) not in stated)
    return cells | {"effects": ", ".join(map(reading.phrase, kept))} if stated else cells


def _sorted_out(cells: Cells) -> Cells:
    """Lists mix effects with features, and a column headed Effect may hold only a description."""
    cells = dict(cells)
    if (text := cells.pop("effect", None)) is not None:
        phrases = reading.phrases_of(text)
        real = any(reading.is_effect(each) or fold(each) in FLAGS for each in phrases)
        column = "effects" if real or "description" in cells else "description"
        cells[column] = f"{cells.get(column, '')}\n{text}".strip()
    features = cell_text.entries(cells.get("features", ""))
    written = reading.phrases_of(cells.get("effects", ""))
    effects = [each for each in written if fold(each) not in FLAGS]
    cells |= {fold(each): "yes" for each in written if fold(each) in FLAGS}
    if any(map(reading.is_effect, features)):
        effects = [*filter(reading.is_effect, features), *effects]
        cells["features"] = ", ".join(each for each in features if not reading.is_effect(each))
    if not cell_text.is_nothing(times := cells.pop("multiplier", "")):
        effects.insert(0, f"power {times if is_multiplier(times) else f'x{times}'}")
    for need in reversed(reading.phrases_of(cells.pop("needs", ""))):
        effects.insert(0, need if fold(need).startswith(("needs", "requires")) else f"needs {need}")
    if fold(cells.get("kind", "")) == "passive" and "passive" not in map(fold, effects):
        effects.insert(0, "passive")
    return cells | {"effects": ", ".join(effects)} if effects or written else cells


def is_kind(text: str) -> bool:
    return fold(text) in _KIND_WORDS


def _stated(cells: Cells) -> set[str]:
    """A list of features speaks for those that it leaves out too.

    A multiplier takes the place of the percent by which its stat was raised, and is not on top.
    """
    stated = {*cells, *(FLAGS if "features" in cells else ())}
    with suppress(ValueError):  # That is reported where the cell is read.
        multiplied = reading.read(cells.get("effects", "")).named("multiply")
        stated |= {f"raises_{effect.stat}" for effect in multiplied}
    return stated


def _read_cell(name: str, text: str) -> dict[str, Any]:
    if name == "kind":
        return {name: cell_text.one_of(text, _KIND_WORDS, listed(KINDS, "or"))}
    if name in ("effects", "aliases") or (name.startswith("raises") and is_multiplier(text)):
        return {name: text}
    if name == "price" and fold(text) in _NOT_FOR_SALE:
        return {}
    if name in ("price", "per_round", "per_battle"):
        return {name: cell_text.amount(text)}
    if name == "features":
        words, advice = {flag: flag for flag in FLAGS}, listed(FLAGS, "or")
        return {cell_text.one_of(word, words, advice): True for word in cell_text.entries(text)}
    return {name: cell_text.yes_or_no(text) if name in FLAGS else cell_text.whole_number(text)}


def _removed(cells: Cells) -> bool:
    try:
        return cell_text.yes_or_no(cells.get(REMOVE, ""))
    except ValueError as error:
        raise BadCells([f"Remove: {error}"]) from None


_SHARED = {
    "effects": "Effects, Special effects, Status effects",
    "effect": "Effect",
    "description": "Description, Desc, Notes",
    REMOVE: "Remove, Delete",
}
MOVES = EntryList(
    "moves",
    "move",
    Move,
    Columns(
        ("features",),
        name="Move, Move name, Technique, Technique name, Attack",
        kind="Kind, Type, Category, Move type",
        damage="Damage, Dmg",
        cost="Cost, Ki cost, Energy cost, Drain",
        price="Price, Zeni, Zenni, Price to learn",
        per_round="Per round, Uses per round",
        per_battle="Per battle, Uses per battle",
        blocks_physical="Blocks physical",
        blocks_ki="Blocks ki",
        bonus="Bonus",
        heals="Heals, Heal, Healing",
        raises_power="Raises power, Raises PL, Raises power level",
        raises_speed="Raises speed",
        raises_endurance="Raises endurance",
        raises_intelligence="Raises intelligence",
        upkeep="Upkeep",
        **{flag: flag.capitalize() for flag in FLAGS},
        features="Features, Feature, Flags, Special, Properties, Tags",
        multiplier="Multiplier, Power multiplier, PL multiplier",
        needs="Needs, Requires, Requirement, Requirements, Prerequisite, Prerequisites",
        aliases="Aliases, Alias, Also called, Short name, Abbreviation",
        **_SHARED,
    ),
)
ITEMS = EntryList(
    "items",
    "item",
    Item,
    Columns(
        name="Item, Item name",
        price="Price, Cost, Zeni, Zenni",
        heals="Heals, Heal, Healing",
        training="Training, Training bonus",
        radar="Radar, Radar bonus",
        **_SHARED,
    ),
)
LISTS = {entries.key: entries for entries in (MOVES, ITEMS)}
