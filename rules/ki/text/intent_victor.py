"""Telling a victor's choice from their talk. A kill or a lost prize can't be undone, so it asks."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz

from rules.intent import Chat, Intent, Order, Typed, Unclear
from rules.ki.combat import aftermath
from rules.ki.combat.setup import BattleSetup
from rules.ki.state import Choice, State
from rules.ki.text import parse
from rules.ki.text.written import WrittenLine, lines_of
from rules.typed import talk
from rules.values import Refused

_VERBS = {
    form: verb
    for verb, forms in {
        "spare": "spare spares spared sparing mercy live",
        "kill": "kill kills killed killing extinguish finish execute executes",
        "learn": "learn learns learned learnt learning",
        "steal": "steal steals stole stealing take takes took taking",
        "rob": "rob robs robbed robbing",
    }.items()
    for form in forms.split()
}
_PRIZES = {"money", "zeni", "dragonball", "dragonballs", "nothing", "none", "spoils"}
_FILLING = {
    *("i", "im", "ill", "we", "will", "choose", "chooses", "decide", "decides", "to", "let"),
    *("lets", "show", "shows", "him", "her", "them", "you", "u", "his", "their", "your", "the"),
    *(
        "a",
        "an",
        "my",
        "all",
        "and",
        "from",
        "of",
        "life",
        "no",
        "just",
        "please",
        "pls",
        "ok",
        "okay",
    ),
    *("seat", "stuff", "loot", "that", "off"),
}
"""What a choice may hold besides its verb, a name and a prize."""
_SAYINGS = re.compile(r"\b(?:take that$|take off|learn to|live and learn|finish$)")
_SLIP = 80


def intent(setup: BattleSetup, state: State, seat: int, typed: Typed) -> Intent:
    if seat not in aftermath.victors(state) or _weighs_them(typed.text):
        return Chat()
    found = _clause_with_a_choice(setup, state, typed.text)
    if found is None:
        return Chat()
    said, plainly = found
    prizes = _prizes_named(aftermath.choices(setup, state, seat), said)
    if said.startswith(("steal", "learn")) and len(prizes) == 1 and prizes[0].what:
        said = f"{said} {prizes[0].what}"
    plainly = plainly and len(prizes) <= 1
    try:
        choices = [
            parse.read_choice(setup, state, seat, typed.answers[0] if typed.answers else said)[0]
        ]
    except Refused:
        choices = [c for c in aftermath.choices(setup, state, seat) if said.startswith(c.kind)]
        if typed.answers or not choices:
            if plainly and len(said.split()) > 1:
                raise
            return Chat()
        plainly = False
    choice, *others = prizes if len(prizes) > 1 and not typed.answers else choices
    if typed.answers or (plainly and not others and not _is_final(setup, state, seat, choice)):
        story = typed.text if len(talk.words_of(typed.text)) > len(said.split()) + 2 else ""
        return Order(parse.canonical_choice(choice), {parse.INTRO: story} if story else {})
    labels = {
        _label(setup, c, several=bool(others)): parse.canonical_choice(c) for c in choices[:20]
    }
    name = setup.name(choice.loser)
    question = {
        "kill": f"Kill {name}? You get no spoils, and it is final.",
        "nothing": f"Spare {name} and give up the spoils? It is final.",
    }.get(choice.kind, f"{_label(setup, choice, several=True)}?")
    final = any(_is_final(setup, state, seat, each) for each in choices)
    return Unclear("Which do you mean?" if others else question, labels, final)


def _weighs_them(text: str) -> bool:
    """A list of the choices is not one of them."""
    openings = [
        word for line in text.splitlines() for word in talk.words_of(line.lstrip("0123456789"))[:1]
    ]
    listed = sum(_VERBS.get(word, "spare") != "spare" for word in openings)
    return listed > 1 or talk.is_about_the_game(talk.first_sentence(text))


def _prizes_named(choices: Sequence[Choice], said: str) -> list[Choice]:
    """One word of a prize's name is enough, as in "take the bean"."""
    words = {*said.split()} - _FILLING
    money = bool(words & {"money", "zeni"})
    return [
        choice
        for choice in choices
        if words & {*talk.words_of(choice.what)} or (money and choice.kind == "rob")
    ]


def _clause_with_a_choice(setup: BattleSetup, state: State, text: str) -> tuple[str, bool] | None:
    """The choice in the manual's words, and whether it was written plainly enough to play."""
    names = [*setup.moves, *(n for p in setup.players for n in (p.name, *p.items))]
    known = {word + s for name in names for word in talk.words_of(name) for s in ("", "s")}
    plain = "\n".join(line.plain for line in lines_of(text))
    narrated = talk.without_dialogue(plain)
    clauses = re.findall(
        r"[^.!?\n]+[.!?]*",
        re.sub(
            r"\s[-–—]\s|(?i:, (?=(?:i|it|gg|good|you|thanks|he|hes|she|shes)\b))", "\n", narrated
        ),
    )
    victors = {
        word for seat in aftermath.victors(state) for word in talk.words_of(setup.name(seat))
    }
    for number, clause in enumerate(clauses):
        words = [_respelt(word, known) for word in talk.words_of(clause)]
        acted = WrittenLine(clause).plain.startswith(("*", "_")) or bool(victors & {*words[:3]})
        own_line = clause.strip() in (line.strip() for line in narrated.splitlines())
        leads = {*words[:1]} & {"i", "ill", *_VERBS}
        if "?" in clause or (number and not (acted or own_line or leads)):
            continue
        at = next((n for n, word in enumerate(words) if word in _VERBS or word in _PRIZES), None)
        if at is None or {"not", "dont", "wont", "never", "doesnt"} & {*words}:
            continue
        if not (_VERBS.keys() & {*words}) and len(clauses) > 1:
            continue  # "50 zeni. You're broke" only names a prize.
        if _SAYINGS.search(" ".join(words)):
            continue
        loose = [
            w for w in words if w not in {*_VERBS, *_PRIZES, *_FILLING, *known} and not w.isdigit()
        ]
        if (
            len(words) > len(loose) + 2
            and words[len(words) - len(loose) :] == loose
            and all(map(talk.is_small_talk, loose))
        ):
            acted, clause = True, ""  # As in "steal the bean lol sorry".
        if loose and (not acted or talk.is_remark(clause)):
            continue
        kept = [_VERBS.get(word, word) for word in words[at:] if word not in loose]
        if "nothing" in kept and not {"spare", "steal", "seat"} & {*kept} and len(words) > 1:
            continue
        said = " ".join(kept).replace("no spoils", "nothing")
        return said, "you" not in words or "i" in words or "ill" in words
    return None


def _respelt(word: str, known: set[str]) -> str:
    alike = (name for name in sorted(known) if len(word) > 4 and fuzz.ratio(word, name) >= _SLIP)
    return word if word in known or word in _VERBS else next(alike, word)


def _is_final(setup: BattleSetup, state: State, seat: int, choice: Choice) -> bool:
    if choice.kind == "nothing":
        return bool(aftermath.spoils(setup, state, seat, choice.loser))
    return choice.kind == "kill"


def _label(setup: BattleSetup, choice: Choice, *, several: bool) -> str:
    deed = {"rob": "take the money", "nothing": "take nothing"}.get(choice.kind, choice.kind)
    label = f"{deed.capitalize()} {choice.what}".strip()
    joiner = " " if choice.kind in ("spare", "kill") else " from "
    return f"{label}{joiner}{setup.name(choice.loser)}" if several else label
