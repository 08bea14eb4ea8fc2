"""A sheet as text: the cells of a roster's row, the boxes of a form or a pasted post."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from rules.house_rules.differences import key_of
from rules.ki.characters.sheets import MOST_DETAILS, MOST_ITEMS, Record, Sheet
from rules.ki.content import BASIC_KINDS, STATS, Content
from rules.problems import plainly
from rules.tables.cells import amount, counted, entries, is_nothing, one_of, quoted, yes_or_no
from rules.tables.columns import BadCells, Cells, Columns
from rules.values import is_blank
from rules.words import fold, nearest

COLUMNS = Columns(
    ("moves", "items", "dragonballs", "wished_back_by"),
    name="Name, Character, Character name, Char, Char name, Fighter, OC, Full name",
    owner="Owner, Player, Played by, Member, User, Username, Discord, Discord name, Discord tag,"
    "Discord username, Discord user, Player name, Owner name, Writer, Mun, Discord ID, User ID,"
    "Owner ID, Player ID, Member ID",
    power="Power level, PL, Pwr, Pow, Power lvl, Base PL, Base power level, Battle power, BP",
    speed="Speed, Spd, Spe",
    endurance="Endurance, End, Endur, Stamina",
    intelligence="Intelligence, Int, Intel, Intellect, IQ",
    exp="Exp, XP, Experience, Experience points",
    money="Money, Zeni, Zenni, Zeny, Zenny, Zenie, Cash, Gold, Credits, Funds",
    moves="Moves, Move, Techniques, Technique, Techs, Attacks, Skills, Move list, Known moves,"
    "Moveset, Abilities",
    items="Items, Item, Inventory, Equipment, Gear",
    dragonballs="Dragonballs, Dragonball, DBs",
    status="Status, State, Alive or dead, Dead or alive, Alive/dead, Dead/alive, Life status",
    alive="Alive, Is alive, Living",
    dead="Dead, Is dead, Deceased",
    is_master="Is master, Is a master",
    wounds="Wounds",
    wins="Wins, Won, Victories, Record wins",
    losses="Losses, Lost, Defeats, Record losses",
    draws="Draws, Drawn, Ties, Record draws",
    kills="Kills, Record kills",
    deaths="Deaths, Record deaths",
    snake_way_used="Snake Way used",
    wished_back_by="Wished back by",
    bio="Bio, Biography, Description, Backstory, Background, About",
    portrait="Portrait, Picture, Image, Avatar, Pic, Image URL, Portrait URL, Portrait link",
)
NUMBERS = (*STATS, "exp", "money", "wounds")
NOT_HERE = "this server has no"
RECORD = tuple(Record.model_fields)

_LIFE = dict.fromkeys(("alive", "living", "active", "revived"), "alive") | dict.fromkeys(
    ("dead", "deceased", "killed", "kia", "in hell", "other world", "next dimension"), "dead"
)
_HIATUS = re.compile(r"\W*\b(?:(?:on )?hiatus|inactive)\b\W*", re.IGNORECASE)
_AND = re.compile(r"(?:^| )(?:and|&) ")
_REMARK = re.compile(r"\s*(?::| [-–—] |[(\[]).*")
_QUANTITY = re.compile(r"(?:\b[x×]|×) ?\d|\d ?(?:[x×]\b|×)|^\W*\d+[^\w%]*$", re.IGNORECASE)
"""A remark such as `(x20)` or `(2)` may name another move, or say how many there are."""
_NUMBERING = re.compile(r"^\d{1,2}[.)] ")


class Known:
    """The names of one kind of thing on a server."""

    def __init__(
        self, noun: str, names: Iterable[str], aliases: Iterable[tuple[str, str]] = ()
    ) -> None:
        self._noun = noun
        self._names = {key_of(alias): name for alias, name in aliases}
        self._names |= {key_of(name): name for name in names}
        self.shortened: dict[str, str] = {}
        """The entries that were read without a remark, with the name that each was taken for."""
        # A roster repeats the same few names, and the same few mistakes, thousands of times.
        self.spelt = lru_cache(4096)(self._spelt)
        self.unknown = lru_cache(256)(self._unknown)

    def _spelt(self, text: str) -> str | None:
        """A plural or a remark after the name changes nothing."""
        keys = (key_of(text), key_of(text).removesuffix("s"), key_of(_REMARK.sub("", text)))
        return next((self._names[key] for key in keys if key in self._names), None)

    def _unknown(self, text: str) -> str:
        meant = nearest(text, self._names.values(), 1)
        advice = f". Did you mean {meant[0]}?" if meant else ""
        return f"{NOT_HERE} {self._noun} called {quoted(text)}{advice}"

    def _entries(self, text: str, held: Iterable[str]) -> Iterator[str]:
        """The word "and" separates two, unless it is part of a name."""
        for entry in entries(text):
            parts = _AND.split(entry)
            whole = counted(entry)[0] if len(parts) > 1 else None
            is_a_name = whole and (self.spelt(whole) or _among(held, whole))
            yield from [entry] if is_a_name else filter(None, parts)

    def names(self, text: str, held: Iterable[str]) -> list[str]:
        """For things that nobody has two of, so that `Kaioken x20` is not twenty of Kaioken."""
        return list(self._read(text, held, counting=False))

    def counts(self, text: str, held: Iterable[str]) -> Counter[str]:
        return self._read(text, held, counting=True)

    def _read(self, text: str, held: Iterable[str], *, counting: bool) -> Counter[str]:
        """What a character holds already may stay, though the server has removed it."""
        counts, unknown = Counter[str](), []
        for entry in self._entries(text, held):
            # "Capsule 3" may be a name, and "Senzu Bean (3)" is not a remark.
            name, count = self._names.get(key_of(entry.replace("×", "x"))), 1
            bare = entry if counting else _NUMBERING.sub("", entry)
            if not (name := name or _among(held, entry)):
                bare, count = counted(entry) if counting else (bare, 1)
                name = _among(held, bare) or self.spelt(bare)
                remark = _REMARK.search(bare)
                if name and remark and key_of(name) != key_of(bare):
                    if _QUANTITY.search(remark[0]):
                        name = None
                    else:
                        self.shortened[entry] = name
            if name is None:
                unknown.append(self.unknown(bare))
            else:
                counts[name] += count
        if unknown:
            raise BadCells(unknown[:10])
        return +counts


def _among(names: Iterable[str], text: str) -> str | None:
    return next((name for name in names if key_of(name) == key_of(text)), None)


def to_cells(sheet: Sheet) -> Cells:
    return {
        "name": sheet.name,
        **{key: str(getattr(sheet, key)) for key in NUMBERS},
        "moves": ", ".join(sheet.moves),
        "items": _with_counts(Counter(sheet.items)),
        "dragonballs": _with_counts(sheet.dragonballs),
        "status": ("dead" if sheet.dead else "alive") + ", on hiatus" * sheet.hiatus,
        "is_master": "yes" if sheet.master else "no",
        **{key: str(getattr(sheet.record, key)) for key in RECORD},
        "snake_way_used": "yes" if sheet.snake_way_used else "no",
        "wished_back_by": ", ".join(sheet.wished_back_by),
        "bio": sheet.bio,
        "portrait": sheet.portrait or "",
    }


def _with_counts(counts: Mapping[str, int]) -> str:
    return ", ".join(name + f" x{count}" * (count != 1) for name, count in counts.items())


class SheetReader:
    def __init__(self, content: Content, created_moves: Iterable[str]) -> None:
        self.newcomer = Sheet.new(content, name="Newcomer")
        self._races = {
            key_of(r.name): Sheet.new(content, r, name="Newcomer") for r in content.races
        }
        self._first_set = content.dragonball_sets[0]
        aliases = ((alias, move.name) for move in content.moves for alias in move.aliases)
        self._moves = Known("move", (*created_moves, *(m.name for m in content.moves)), aliases)
        self._items = Known("item", (item.name for item in content.items))
        self._sets = Known("set of dragonballs", content.dragonball_sets)

    def start_for(self, details: Mapping[str, str]) -> Sheet:
        """What a new character has wherever their cells are silent, which may go by their race."""
        race = next((text for key, text in details.items() if key_of(key) == "race"), "")
        return self._races.get(key_of(race), self.newcomer)

    def read(self, sheet: Sheet, cells: Cells, details: Mapping[str, str]) -> Sheet:
        """The sheet with what the cells say. A blank number stays, and a blank list is empty."""
        values, held, problems = sheet.model_dump(), to_cells(sheet), []
        for field, text in cells.items():
            try:
                if text != held.get(field):
                    self._put(values, sheet, field, text)
            except (ValueError, BadCells) as error:
                said = error.problems if isinstance(error, BadCells) else [str(error)]
                problems += [f"{COLUMNS.titles[field]}: {problem}" for problem in said]
        values["details"] = _with_details(sheet.details, details)
        problems += detail_problems(values["details"])
        try:
            read = Sheet.model_validate(values)
        except ValidationError as invalid:
            for found in invalid.errors():
                path = [str(part) for part in found["loc"]]
                field = path[1] if path[0] in ("record", "details") else path[0]
                problems.append(f"{COLUMNS.titles.get(field, quoted(field))}: {plainly(found)}")
        if problems:
            raise BadCells(problems)
        return read

    def notes(self) -> list[str]:
        """What has been read so far in a way that its author might not expect."""
        shortened = self._moves.shortened | self._items.shortened
        return [f"{quoted(entry)} is read as {name}." for entry, name in shortened.items()]

    def _put(self, values: dict[str, Any], sheet: Sheet, field: str, text: str) -> None:
        if field in (*NUMBERS, *RECORD):
            if not is_nothing(text):
                (values["record"] if field in RECORD else values)[field] = amount(text)
        elif field in ("status", "alive", "dead"):
            if field == "status" and text:
                text, breaks = _HIATUS.subn("", text)
                values["hiatus"] = bool(breaks)
            if (text or field == "dead") and _is_dead(field, text) != sheet.dead:
                values.update(dead=not sheet.dead, in_hell_until=0, on_leave_until=0)
        elif field in ("is_master", "snake_way_used"):
            values[field.removeprefix("is_")] = yes_or_no(text)
        elif field == "moves":
            known = self._moves.names(text, sheet.moves)
            moves = [name for name in known if key_of(name) not in BASIC_KINDS]
            values[field] = sheet.moves if set(moves) == set(sheet.moves) else moves
        elif field == "items":
            if (items := self._items.counts(text, sheet.items)) != Counter(sheet.items):
                if items.total() > MOST_ITEMS:
                    raise ValueError(f"a character can't carry more than {MOST_ITEMS}")
                values[field] = list(items.elements())
        elif field == "dragonballs":
            bare = {self._first_set: int(text)} if text[:13].isdecimal() else None
            values[field] = +Counter(bare or self._sets.counts(text, sheet.dragonballs))
        elif field == "wished_back_by":
            values[field] = self._sets.names(text, sheet.wished_back_by)
        elif field == "portrait":
            values[field] = "" if is_nothing(text) else text
        elif field == "name" and is_blank(text):
            raise ValueError("needs at least one visible character")
        elif field != "owner":
            values[field] = text


def _is_dead(field: str, text: str) -> bool:
    if field == "status" or fold(text) in _LIFE:
        return one_of(text, _LIFE, "alive or dead") == "dead"
    return yes_or_no(text) == (field == "dead")


def _with_details(held: Mapping[str, str], given: Mapping[str, str]) -> dict[str, str]:
    spelt = {key_of(key): key for key in held}
    details = {**held, **{spelt.get(key_of(key), key): text for key, text in given.items()}}
    return {key: text for key, text in details.items() if text}


def detail_problems(details: Mapping[str, str]) -> list[str]:
    """A detail is a column of the roster, so it can't pass for one that the rules use."""
    problems = [
        f"{quoted(key)} can't be a detail, since the rules use it"
        for key in details
        if (_field(key) or "owner") != "owner" or key_of(key) == "owner"
    ]
    if len(details) > MOST_DETAILS:
        problems.append(f"A sheet has room for {MOST_DETAILS} details, such as race or clan")
    return problems


_field = lru_cache(1024)(COLUMNS.field)
