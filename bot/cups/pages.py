"""A running or finished cup, a page at a time, as a picture and the same in words."""

from itertools import groupby
from typing import NamedTuple

from bot.cups.picture import Box, Bracket, Name, StandingsPicture
from bot.cups.view import CupView, how, round_name
from bot.markdown import bold, escape
from bot.posts import Button, Post, Section, route_id
from data.store.cups import Cup, Fixture
from rules.catalog import GAMES
from rules.cups import bracket
from rules.cups.bracket import Feed
from rules.cups.cup import Standing
from rules.cups.draw import Slot

COLOUR = 0xF5B301
FORMATS = {
    "single": "single elimination",
    "double": "double elimination",
    "round-robin": "round robin",
    "swiss": "Swiss",
}
_TIE_BREAKS = {
    "round-robin": "Ties: results between those tied, then the points of the opponents beaten "
    "and half of those drawn (SB), then seed.",
    "swiss": "Ties: the sum of the opponents' points (Opp.), then results between those tied, "
    "then seed.",
}
_UNPLAYED = " A round that was not played counts as an opponent with your own points."

_COLUMNS, _BOXES_DOWN, _TABLE_LINES = 3, 8, 16


class _Part(NamedTuple):
    """A piece of a bracket. Each column holds one round's slots, top to bottom."""

    columns: list[list[Slot]]

    @property
    def slots(self) -> list[Slot]:
        return [slot for column in self.columns for slot in column]


def tie_breaks(cup: Cup) -> str:
    """Empty for a knockout."""
    unplayed = cup.plan.format == "swiss" and cup.counts_unplayed
    return _TIE_BREAKS.get(cup.plan.format, "") + _UNPLAYED * unplayed


def page(view: CupView, number: int | None = None, reader_id: int | None = None) -> Post:
    """Without a number: where the reader plays, or else where the cup has got to."""
    seed = next(
        (n for n, e in enumerate(view.entrants) if reader_id and e.user_id == reader_id), None
    )
    post, number, count = (_bracket_page if view.draw.knockout else _table_page)(view, number, seed)
    cup = view.cup

    def button(label: str, to: int) -> Button:
        return Button(
            label=label, id=route_id("cup.page", cup.id, to), disabled=not 0 <= to < count
        )

    turning = (button("Previous", number - 1), button("Next", number + 1)) if count > 1 else ()
    about = Button(label="How it works", id=route_id("cup.rules", cup.id))
    state = {"cancelled": "It was cancelled.", "finished": "It ended without a winner."}
    winner = cup.champion is not None and f"🥇 {bold(view.names[cup.champion])} won it."
    where = f"Page {number + 1} of {count}." if count > 1 else ""
    return post.but(
        title=f"🏆 {escape(cup.name)}",
        text="\n\n".join(filter(None, [winner or state.get(cup.stage), post.text])),
        footer=f"{where} {post.footer}".strip(),
        colour=COLOUR,
        rows=((*turning, button("Latest", number), about),),
    )


def _subtitle(view: CupView) -> str:
    plan = view.cup.plan
    return f"{GAMES[plan.terms.game].title} · {FORMATS[plan.format]} · {view.draw.size} entrants"


def _named(view: CupView, seed: int, *, strong: bool = False) -> str:
    return (bold if strong else escape)(view.names[seed])


def _line(view: CupView, fixture: Fixture) -> str:
    pairing, way = fixture.pairing, how(fixture)
    names = [_named(view, seed, strong=seed == pairing.winner) for seed in pairing.players]
    if way == "won" and pairing.winner == pairing.second:
        names.reverse()
    match = f"match #{fixture.match_id}" if fixture.match_id else ""
    notes = ["" if way == "won" else way, match]
    return " · ".join(filter(None, [(" beat " if way == "won" else " vs ").join(names), *notes]))


# Brackets


def _parts(view: CupView) -> list[_Part]:
    draw, parts = view.draw, []
    slots, lineups = sorted(bracket.graph(draw.format, draw.size)), bracket.lineups(draw)
    for section in ("main", "losers"):
        within = (slot for slot in slots if slot.section == section)
        rounds = [list(same) for _, same in groupby(within, key=lambda slot: slot.round)]
        if draw.format == "double" and section == "main" and not lineups.get(rounds[-1][0]):
            rounds.pop()  # The second final is shown only once it is needed.
        ends = range(len(rounds), 0, -_COLUMNS)
        for group in [rounds[max(0, end - _COLUMNS) : end] for end in ends][::-1]:
            pieces = max(1, len(group[0]) // _BOXES_DOWN)
            parts += [
                _Part([c[n * len(c) // pieces : (n + 1) * len(c) // pieces] for c in group])
                for n in range(pieces)
            ]
    return [part for part in parts if any(lineups.get(slot) != [] for slot in part.slots)]


def _bracket_page(view: CupView, number: int | None, seed: int | None) -> tuple[Post, int, int]:
    draw, parts = view.draw, _parts(view)
    if number is None:
        own = [p for p in draw.pairings if seed in p.players and view.cup.stage == "running"]
        playing = [p for p in draw.pairings if p.result is None]
        wanted = [p.slot for p in own[-1:] or playing[:1] or draw.pairings[-1:]]
        number = next((n for n, part in enumerate(parts) if set(wanted) & set(part.slots)), 0)
    part = parts[number := max(0, min(number, len(parts) - 1))]
    lineups, graph = bracket.lineups(draw), bracket.graph(draw.format, draw.size)
    shown = [slot for slot in part.slots if lineups.get(slot) != []]
    boxes, sections = [], []
    headings = [round_name(view.cup, draw.size, column[0]) for column in part.columns]
    for across, column in enumerate(part.columns):
        lines = []
        for down, slot in enumerate(column):
            if slot in shown:
                feeds = [s.of for s in graph[slot] if isinstance(s, Feed) and s.who == "winner"]
                fed_by = tuple(shown.index(feed) for feed in feeds if feed in shown)
                names, line = _slot(view, slot)
                boxes.append(Box(across, (down + 0.5) / len(column), names, fed_by))
                lines.append(line)
        text = "\n".join(filter(None, lines)) or "Not yet paired"
        sections.append(Section(name=headings[across], text=text))
    scene = Bracket(
        title=view.cup.name,
        subtitle=_subtitle(view),
        columns=tuple(headings),
        rows=len(part.columns[0]),
        boxes=tuple(boxes),
    )
    return Post(sections=tuple(sections), picture=scene.picture()), number, len(parts)


def _slot(view: CupView, slot: Slot) -> tuple[tuple[Name, Name], str]:
    """The two lines of its box, in the order in which they were fed, and its line of text."""
    draw, fixture = view.draw, view.counting.get(slot)
    seeds = [bracket.entrant_from(draw, s) for s in bracket.graph(draw.format, draw.size)[slot]]

    def name(seed: int | None) -> Name:
        if seed is None:
            return Name("bye" if fixture else "")
        if fixture is None or fixture.result is None:
            return Name(view.names[seed], seed + 1, "open")
        return Name(view.names[seed], seed + 1, "won" if seed == fixture.pairing.winner else "lost")

    waiting = [f"{_named(view, seed)} awaits an opponent" for seed in seeds if seed is not None]
    return (name(seeds[0]), name(seeds[1])), _line(view, fixture) if fixture else "".join(
        waiting[:1]
    )


# Tables


def _table_page(view: CupView, number: int | None, seed: int | None) -> tuple[Post, int, int]:
    cup, standings = view.cup, view.standings
    count = -(-len(standings) // _TABLE_LINES)
    if number is None:
        number = next((n for n, s in enumerate(standings) if s.entrant == seed), 0) // _TABLE_LINES
    skipped = (number := max(0, min(number, count - 1))) * _TABLE_LINES
    shown = standings[skipped : skipped + _TABLE_LINES]
    tie_break = "Opp." if cup.plan.format == "swiss" else "SB"
    lines = [
        f"`{place}.` {_named(view, s.entrant, strong=True)} · {s.points:g} · {_record(s)}"
        f" · {tie_break} {s.tie_break:g}{'' if s.in_the_running else ' · left'}"
        for place, s in enumerate(shown, skipped + 1)
    ]
    latest = max((slot.round for slot in view.counting), default=1)
    seeds = {standing.entrant for standing in shown}
    fixtures = [
        _line(view, fixture)
        for slot, fixture in view.counting.items()
        if (slot.round == latest or fixture.result is None)
        and {fixture.first, fixture.second} & seeds
    ]
    scene = StandingsPicture(
        title=cup.name,
        subtitle=_subtitle(view),
        headings=("Points", "W-D-L", tie_break),
        first_place=skipped + 1,
        lines=tuple(
            (_table_name(view, s), (f"{s.points:g}", _record(s), f"{s.tie_break:g}")) for s in shown
        ),
    )
    heading = round_name(cup, view.draw.size, Slot("main", latest, 0))
    post = Post(
        text="\n".join(["Points, then won-drawn-lost:", *lines]),
        sections=(Section(name=heading, text="\n".join(fixtures) or "No match for these"),),
        footer=tie_breaks(cup),
        picture=scene.picture(),
    )
    return post, number, count


def _record(standing: Standing) -> str:
    return f"{standing.wins}-{standing.draws}-{standing.losses}"


def _table_name(view: CupView, standing: Standing) -> Name:
    seed = standing.entrant
    if seed == view.cup.champion:
        return Name(view.names[seed], seed + 1, "won")
    return Name(view.names[seed], seed + 1, "open" if standing.in_the_running else "lost")
