"""An import's preview: what would change, how the file was read, and the menus that alter that."""

from collections.abc import Iterator, Mapping
from itertools import islice

from pydantic import Field

from bot.confirm import THIS_DRAFT
from bot.markdown import escape
from bot.posts import Menu, Option, Post, Section, route_id
from cogs.ki.characters import cards
from cogs.ki.rosters.plan import Import
from cogs.reports import with_lines
from rules.ki.characters.list_kinds import CHARACTERS, KINDS
from rules.ki.characters.sheet_cells import NOT_HERE
from rules.tables.headers import SIDEWAYS
from rules.tables.layouts import DETAIL, LEFT_OUT, Choice, Column, Layout
from rules.values import Frozen, Refused
from rules.words import clip, counted, listed

ROUTE = "mod.ki_reading"
_OPTIONS = 25
_PAGE = _OPTIONS - 1
_SECTION = 1000


class Reading(Frozen):
    """What the moderator has chosen, and which sheet and column the menus are about."""

    choices: dict[int, Choice] = Field(default_factory=dict)
    sheet: int | None = None
    page: int = 0
    column: int | None = None

    def picking(self, sheet: int, menu: str, value: str) -> "Reading":
        """After an option was picked in one of the menus about a sheet."""
        choice = self.choices.get(sheet, Choice())
        if menu == "sheet":
            return Reading(choices=self.choices, sheet=int(value))
        if menu == "column":
            what, _, number = value.partition(" ")
            return self.model_copy(update={"sheet": sheet, what: int(number)})
        # Another header or kind of list gives the columns other meanings.
        if menu == "header":
            choice = Choice(header=int(value), kind=choice.kind)
        elif menu == "kind":
            choice = Choice(header=choice.header, kind=value)
        elif self.column is not None:
            kind, _, use = value.partition(" ")
            is_shared = use in (DETAIL, LEFT_OUT, *KINDS[kind].lists)
            others = {at: each for at, each in choice.columns.items() if is_shared or each != use}
            choice = Choice(header=choice.header, kind=kind, columns=others | {self.column: use})
        else:
            raise Refused("Pick a column first.")
        return Reading(choices=self.choices | {sheet: choice}, sheet=sheet, page=self.page)


def summary(planned: Import) -> str:
    """Empty if there is nothing to import."""
    new = [write for write in planned.writes if write.id is None]
    unclaimed, npcs = sum(write.is_unclaimed for write in new), sum(write.npc for write in new)
    kinds = ", ".join(
        [f"{unclaimed:,} unclaimed"] * bool(unclaimed) + [counted(npcs, "NPC")] * bool(npcs)
    )
    edits = len(planned.proposal.lines) if planned.proposal else 0
    parts = {
        counted(len(new), "new character") + f" ({kinds})" * bool(kinds): new,
        counted(len(planned.lines), "changed sheet"): planned.lines,
        f"{counted(edits, 'change')} to moves and items": edits,
        f"{counted(len(planned.requests), 'request')} to a second moderator": planned.requests,
    }
    return listed([words for words, holds in parts.items() if holds])


def question(planned: Import, reading: Reading) -> tuple[Post, str]:
    """The preview, and the label of the button that agrees, if anything can come in."""
    findings, what = planned.contents.findings, summary(planned)
    lines, label = list(findings.problems), ""
    if what and not findings.stopped:
        said, label = f"Import {what}?", "Import the good rows" if lines else "Import"
        said += f" No change to {counted(planned.unchanged, 'sheet')}." * bool(planned.unchanged)
        if lines:
            said += (
                f" **{counted(len(findings.rejected), 'row')} can't come in.** If you import the "
                "others, you get those back as a file, with the reasons."
            )
        lines += [*findings.notes, *planned.lines]
        lines += planned.proposal.lines if planned.proposal else ()
        lines += [f"New: {write.name}" for write in planned.writes if write.id is None]
    elif lines:
        said = (
            f"Nothing is imported. Fix {counted(len(lines), 'problem')} and import it again, or "
            "change below how the file is read."
        )
    else:
        said = "That changes nothing: this server already has what I read in the file."
        lines = findings.notes
    if any(NOT_HERE in problem for problem in findings.problems):
        said += " Your own moves and items must come in before the characters who have them."
    layouts = planned.contents.layouts
    first = next((n for n, each in layouts.items() if each.kind != LEFT_OUT), min(layouts))
    sheet = first if reading.sheet is None or reading.sheet not in layouts else reading.sheet
    post = Post(
        content=said,
        colour=cards.COLOUR,
        sections=tuple(_sections(layouts, sheet)),
        rows=tuple(_menus(layouts, sheet, reading)),
    )
    return with_lines(post, lines, "preview.txt" if label else "problems.txt"), label


def _read_as(layout: Layout) -> str:
    if layout.kind == LEFT_OUT:
        return "left out"
    if layout.header == SIDEWAYS:
        return f"{layout.kind}, with the headers down the first column"
    return layout.kind + f", with the header in row {layout.header}" * bool(layout.header)


def _use(kind: str, use: str) -> str:
    return {DETAIL: "Kept as a detail", LEFT_OUT: "Left out"}.get(use) or KINDS[kind].titles[use]


def _became(layout: Layout, column: Column) -> str:
    return _use(layout.kind, column.use) + f", in {column.scale}s" * bool(column.scale)


def _sections(layouts: Mapping[int, Layout], sheet: int) -> Iterator[Section]:
    sheets = [f"{clip(each.name, 40)}: {_read_as(each)}" for each in layouts.values()]
    yield Section(name="Read as", text=_within_section(sheets))
    layout = layouts[sheet]
    if columns := [
        f"{layout.label(at)} → {_became(layout, c)}" for at, c in layout.columns.items()
    ]:
        name = f"Columns of {escape(clip(layout.name, 40))}" if len(layouts) > 1 else "Columns"
        yield Section(name=name, text=_within_section(columns))


def _within_section(lines: list[str]) -> str:
    text = ""
    for number, line in enumerate(map(escape, lines)):
        if len(text) + len(line) > _SECTION - 40:
            return f"{text}… and {len(lines) - number:,} more, in the menu."
        text += f"{line}\n"
    return text.rstrip()


def _menus(layouts: Mapping[int, Layout], sheet: int, reading: Reading) -> Iterator[Menu]:
    def menu(name: str, placeholder: str, options: list[Option]) -> Menu:
        menu_id = route_id(ROUTE, THIS_DRAFT, sheet, name)
        return Menu(id=menu_id, placeholder=placeholder, options=tuple(options[:_OPTIONS]))

    layout = layouts[sheet]
    if reading.column is not None and reading.column in layout.columns:
        options = _use_options(layout, layout.columns[reading.column])
        yield menu("use", f"What is {layout.label(reading.column)}?", options)
        if options[_OPTIONS:]:
            yield menu("more", "Or one of these", options[_OPTIONS:])
        return
    if len(layouts) > 1:
        options = [
            Option(label=clip(each.name, 80) or "?", value=str(n), description=_read_as(each))
            for n, each in layouts.items()
        ]
        yield menu("sheet", "Look at another sheet", options)
    options = [Option(label=kind.capitalize(), value=kind) for kind in KINDS]
    options.append(Option(label="Leave this sheet out", value=LEFT_OUT))
    yield menu("kind", "Change the kind of list", options)
    if layout.first_rows and layout.kind != LEFT_OUT:
        options = [
            Option(label=f"Row {number}", value=str(number), description=text or None)
            for number, text in islice(layout.first_rows.items(), _PAGE)
        ]
        options.append(Option(label="The first column", value=str(SIDEWAYS)))
        yield menu("header", "Change the header row", options)
    if layout.columns:
        yield menu("column", "Change a column", _column_options(layout, reading.page))


def _column_options(layout: Layout, page: int) -> list[Option]:
    pages = -(-len(layout.columns) // _PAGE)
    start = page % pages * _PAGE
    options = [
        Option(
            label=clip(f"{layout.label(at)} → {_became(layout, column)}", 100),
            value=f"column {at}",
            description=f"Such as {column.example}" if column.example else None,
        )
        for at, column in islice(layout.columns.items(), start, start + _PAGE)
    ]
    return options + [Option(label="More columns", value=f"page {page + 1}")] * (pages > 1)


def _use_options(layout: Layout, column: Column) -> list[Option]:
    """The present use is first, so that picking it is the way back."""
    uses = [column.use, LEFT_OUT, *[DETAIL] * (layout.kind == CHARACTERS)]
    return [
        Option(
            label="Name" if use == "name" else _use(layout.kind, use),
            value=f"{layout.kind} {use}",
            description="As it is now" if use == column.use else None,
        )
        for use in dict.fromkeys([*uses, *KINDS[layout.kind].titles])
    ]
