"""A game master's message for several NPCs, where each part starts with whose it is.

    Glacier: 1. kick at Tarro
    Imp 1, Imp 2: 1. block

A name that copies share, such as `Imp`, stands for all of them, and `All` for everyone.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.intent import Chat, Intent, Order, Picker, ReadBack, Typed, Unclear
from rules.ki.combat.order import owed
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import State
from rules.ki.text import joint
from rules.ki.text.parse import INTRO
from rules.ki.text.vocabulary import squash
from rules.values import Refused
from rules.words import fold, listed

Read = Callable[[int, Typed], Intent]
"""What a message would be as one seat's alone."""

_HEAD = re.compile(r"^[ #*_]*([^:：\n]{1,200}?)[ *_]*(?:[:：](?:[*_]+(?=\s))?|$)", re.MULTILINE)
_AND = re.compile(r",|&|\+|\band\b")
_EVERYONE = ("all", "everyone", "both")
_WHOSE = "for "


def parts_of(
    setup: BattleSetup, state: State, seats: Sequence[int], text: str
) -> list[tuple[tuple[int, ...], slice]]:
    """Where each part of a message is, with the seats that it is for. The opening is nobody's."""
    parts: list[tuple[tuple[int, ...], slice]] = []
    named: tuple[int, ...] = ()
    start = 0
    for head in _HEAD.finditer(text):
        if whose := _named(setup, state, seats, head[1]):
            parts.append((named, slice(start, head.start())))
            named, start = whose, head.end()
    return [*parts, (named, slice(start, None))]


def _named(setup: BattleSetup, state: State, seats: Sequence[int], head: str) -> tuple[int, ...]:
    if whole := _called(setup, state, seats, head):
        return whole
    each = [_called(setup, state, seats, name) for name in _AND.split(head) if name.strip()]
    return tuple(seat for found in each for seat in found) if all(each) else ()


def _called(setup: BattleSetup, state: State, seats: Sequence[int], name: str) -> tuple[int, ...]:
    key = squash(name)
    if not key:
        return ()
    if exact := tuple(s for s in seats if key in (f"seat{s}", squash(setup.name(s)))):
        return exact
    copies = [s for s in seats if key.removesuffix("s") == _kind(setup.name(s)).removesuffix("s")]
    group = list(seats) if key in _EVERYONE else copies
    if group:
        return tuple(seat for seat in group if seat in owed(state)) or tuple(group)
    by_a_word = [s for s in seats if key in fold(setup.name(s)).split() and not key.isdigit()]
    return tuple(by_a_word) if len(by_a_word) == 1 else ()


def _kind(name: str) -> str:
    return squash(re.sub(r" \d+$", "", name))


def intent(setup: BattleSetup, state: State, seat: int, typed: Typed, read: Read) -> Intent:
    """`seat` is one of `typed.seats`, and owes a post if any of them does."""
    (_, opening), *parts = parts_of(setup, state, typed.seats, typed.text)
    if not parts:
        return _unnamed(setup, state, seat, typed, read)
    lead = _only(typed, [opening], seat)
    if not isinstance(read(seat, replace(lead, addressed=False, preview=False, answers=())), Chat):
        raise Refused(f"Start each post with whose it is, as in “{setup.name(seat)}: 1. kick”.")
    found: dict[int, Intent] = {}
    writing = [lead.written]
    for voiced in dict.fromkeys(each for whose, _ in parts for each in whose):
        own = _only(typed, [where for whose, where in parts if voiced in whose], voiced)
        found[voiced] = _labelled(setup, voiced, own, read)
        if isinstance(found[voiced], Chat):
            del found[voiced]
            writing.append(f"{setup.name(voiced)}: {own.written}" * bool(own.written.strip()))
    return _together(setup, found, "\n".join(filter(None, map(str.strip, writing))))


def _unnamed(setup: BattleSetup, state: State, seat: int, typed: Typed, read: Read) -> Intent:
    """A message without names is played at once only if a single one of the seats owes a post."""
    due = [each for each in typed.seats if each in owed(state)]
    answers = {setup.name(each): f"{_WHOSE}{each}" for each in due}
    answers["All of them"] = _WHOSE + " ".join(map(str, due))
    given = next((answer for answer in typed.answers if answer.startswith(_WHOSE)), None)
    if given is None and len(due) > 1:
        try:
            if isinstance(read(seat, typed), Chat):
                return Chat()
        except Refused:
            pass  # It is a try at a post, which may be legal for another of the seats.
        how = f"Next time, start it with a name, as in “{setup.name(seat)}: 1. kick”."
        return Unclear(f"Whose post is that? {how}", answers)
    meant = map(int, given.removeprefix(_WHOSE).split()) if given else due or [seat]
    found = {s: _labelled(setup, s, _only(typed, [slice(None)], s), read) for s in meant}
    return _together(setup, {s: it for s, it in found.items() if not isinstance(it, Chat)}, "")


def _only(typed: Typed, places: Sequence[slice], seat: int) -> Typed:
    """Some parts of a message, with the picks from one seat's menus."""
    picks = (answer.partition("/") for answer in typed.answers)
    return replace(
        typed,
        text="".join(typed.text[place] for place in places),
        written="".join((typed.written or typed.text)[place] for place in places),
        answers=tuple(pick for whose, _, pick in picks if whose == str(seat)),
    )


def _labelled(setup: BattleSetup, seat: int, typed: Typed, read: Read) -> Intent:
    try:
        return read(seat, typed)
    except Refused as refusal:
        raise Refused(f"{setup.name(seat)}: {refusal}", refusal.suggestions) from None


def _together(setup: BattleSetup, found: dict[int, Intent], writing: str) -> Intent:
    """It is played at once only if every part is exact, and then all of it is."""
    if not found:
        return Chat()
    orders, lines, pickers = {}, [], []
    told: list[str] = []
    for seat, each in found.items():
        name, order = setup.name(seat), each.order if isinstance(each, ReadBack) else each
        if isinstance(order, Order):
            # Copies who share a part of the message must not each repeat its writing.
            orders[seat] = Order(order.do, {k: n for k, n in order.notes.items() if n not in told})
            told += order.notes.values()
        if isinstance(each, ReadBack):
            lines += [f"{name}: {line}" for line in each.lines]
            pickers += [(order is not None, _for_seat(name, seat, p)) for p in each.pickers]
    if exact := [setup.name(seat) for seat, each in found.items() if isinstance(each, Order)]:
        lines.append(f"{listed(exact)}: as written.")
    whole = joint.joined(orders) if len(orders) == len(found) else None
    if whole and writing:
        key = f"{next(iter(orders))}/{INTRO}"
        intro = f"{writing}\n{whole.notes.get(key, '')}".strip()
        whole = Order(whole.do, {key: intro} | {k: n for k, n in whole.notes.items() if k != key})
    if whole and len(exact) == len(found):
        return whole
    # Discord has room for four menus, so those that a post still needs come first.
    pickers.sort(key=lambda pair: (pair[0], pair[1].chosen is not None))
    return ReadBack(tuple(lines), whole, tuple(picker for _, picker in pickers))


def _for_seat(name: str, seat: int, picker: Picker) -> Picker:
    options = {f"{seat}/{answer}": label for answer, label in picker.options.items()}
    return Picker(f"{name}: {picker.title}", options, picker.chosen and f"{seat}/{picker.chosen}")
