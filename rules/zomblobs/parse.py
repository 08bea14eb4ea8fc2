"""Typed orders, such as "move C4 face NE use Gore at D4" or just "c4 ne gore"."""

import re
from dataclasses import dataclass, field
from typing import cast

from rules.values import Refused
from rules.words import clip, fold, listed, nearest
from rules.zomblobs import keywords as kw
from rules.zomblobs.cards import Action
from rules.zomblobs.codes import typed_codes
from rules.zomblobs.hexes import ARROWS, COMPASS, FACINGS, Facing
from rules.zomblobs.legality import check_heat, check_move, in_reach
from rules.zomblobs.position import Position
from rules.zomblobs.state import Order, Unit
from rules.zomblobs.wording import MARKS, marked

ROLL_DEFENCE = "roll defence"
WORD_LIMIT = 40
_SHAPE = "An order reads like: move C4 face NE use (an Action) at D4."
_HEXSIDES = f"A unit faces a side of its hex: {listed(FACINGS, 'or')}."
_WRITTEN = re.compile(
    rf"(?:stay|move ([A-K][1-9]\d?)) face ({'|'.join(FACINGS)}) use (.+?)(?: at ([A-K][1-9]\d?))?"
)
_ARROWS = {arrow: f" {way} " for way, arrow in ARROWS.items()} | {"⬆": " N ", "⬇": " S "}


def is_defence(text: str) -> bool:
    return fold(text) in kw.DEFEND


def written(position: Position, order: Order) -> str:
    """An order in canonical form."""
    move = "stay" if order.to == position.actor.at else f"move {order.to}"
    target = f" at {order.target}" if order.target else ""
    return f"{move} face {order.facing} use {order.action}{target}"


def read_order(position: Position, text: str) -> Order:
    """A unit left without a facing turns to the enemy it attacks, or else keeps its own."""
    actor = position.actor
    if order := _canonical(position, text):
        return order
    said = _Reader(position, text).read()
    if said.action is None:
        usable = [action.name for action in position.usable(actor)]
        raise Refused(
            f"Say which Action {actor.name} takes: {listed(usable, 'or')}. {_SHAPE}",
            (f"{' '.join(said.words)} recover".strip(),),
        )
    to, action = said.to or actor.at, said.action
    if position.in_coma(actor):
        return Order(to, said.facing or actor.facing, action.name)
    check_move(position, to)
    check_heat(position, action)
    if not action.aimed:
        if said.target not in (None, to) or not said.fits(actor):
            raise Refused(f"{action.name} takes no target. To move first, put the hex before it.")
        return Order(to, said.facing or actor.facing, action.name)
    there = position.moved(to, actor.facing)
    if said.itself and said.target not in (None, to):
        raise Refused(f"An activation has one target, and this order gives two. {_SHAPE}")
    target = to if said.itself else said.target or _meant(there, action, said).at
    foe = there.occupied.get(target)
    if foe and not said.fits(foe):
        raise Refused(f"The unit on {target} is {marked(foe)}, and this order names another.")
    hostile = foe is not None and foe.health > 0 and foe.seat != actor.seat
    facing = said.facing or (position.grid.towards(to, target) if hostile else actor.facing)
    return Order(to, facing, action.name, target)


def _canonical(position: Position, text: str) -> Order | None:
    """What `written` wrote is taken as it stands, whatever words an Action's name is made of."""
    found = _WRITTEN.fullmatch(text)
    action = found and position.known(position.actor).get(found[3])
    if not found or not action or action.aimed != bool(found[4]):
        return None
    return Order(found[1] or position.actor.at, cast(Facing, found[2]), action.name, found[4])


@dataclass
class _Said:
    words: list[str]
    to: str | None = None
    facing: Facing | None = None
    action: Action | None = None
    target: str | None = None
    named: str | None = None
    itself: bool = False
    seats: set[int] = field(default_factory=set)

    def fits(self, unit: Unit) -> bool:
        """Whether a unit has the name and the side, if any, that were given for the target."""
        named = self.named in (None, fold(unit.name), fold(unit.card))
        return named and self.seats <= {unit.seat}


class _Reader:
    """A hex before the Action is where to go, and one after it is the target."""

    def __init__(self, position: Position, text: str) -> None:
        self.actor = position.actor
        self.content = position.content
        # Folding drops symbols, and these are how the board shows facings and sides.
        sides = {MARKS[self.actor.seat]: " my ", MARKS[1 - self.actor.seat]: " enemy "}
        text = fold(text.translate(str.maketrans(_ARROWS | sides)))
        self.said = _Said(re.sub(kw.HEX, r"\1\2", text).split())
        self.actions = {fold(name): a for name, a in position.known(self.actor).items()}
        self.units = {fold(name) for unit in position.units for name in (unit.name, unit.card)}
        named = self.actions.keys() | self.units
        self.codes = {c: name for c, name in typed_codes(position).items() if c not in named}
        self.lead = ""
        """What the last words were about: "actor", "move", "face", "use" or "at"."""

    def read(self) -> _Said:
        words = self.said.words
        if len(words) > WORD_LIMIT:
            raise Refused(f"That is more than {WORD_LIMIT} words. {_SHAPE}")
        phrases = {*self.actions, *self.units, *self.codes, *kw.DIRECTIONS}
        longest = max(phrase.count(" ") for phrase in phrases) + 1
        at = 0
        while at < len(words):
            size = next(
                (n for n in range(longest, 1, -1) if " ".join(words[at : at + n]) in phrases), 1
            )
            phrase = " ".join(words[at : at + size])
            if not self._take(self.codes.get(phrase, phrase)):
                raise self._unknown(at)
            at += size
        return self.said

    def _take(self, word: str) -> bool:
        said, actor = self.said, self.actor
        if word in self.actions:
            self._set("action", self.actions[word], "takes one Action")
        elif word in kw.DIRECTIONS:
            if self.lead == "move":
                raise Refused(f"Move to a hex, not in a direction. {_SHAPE}")
            self._set("facing", kw.DIRECTIONS[word], "faces one way")
            self.lead = ""
        elif self.lead == "face" and (word in self.units or re.fullmatch(kw.HEX, word)):
            raise Refused(_HEXSIDES)
        elif re.fullmatch(kw.HEX, word):
            if self.lead == "at" or (said.action and self.lead != "move"):
                self._set("target", word.upper(), "has one target")
            elif said.to or word.upper() != actor.at:  # "E6 to E5" opens with where it stands.
                self._set("to", word.upper(), "ends on one hex")
            self.lead = ""
        elif word in self.units:
            if self._about_target:
                self._set("named", word, "has one target")
                self.lead = ""
            elif word in (fold(actor.name), fold(actor.card)):
                self.lead = "move" if self.lead == "move" else "actor"
            else:
                raise Refused(f"It is {actor.name} on {actor.at} that acts now. {_SHAPE}")
        elif word in kw.STAY:
            self._set("to", actor.at, "ends on one hex")
            self.lead = "move"
        elif word in kw.MOVE:
            if said.action and f"then {word}" in " ".join(said.words):
                raise Refused(f"A unit moves before it acts, never after. {_SHAPE}")
            self.lead = "move"
        elif word in kw.AT:
            # "Stay on C4", "move on to C4" and "Rhino on C4" name no target.
            if said.action or word not in kw.PLACE or self.lead not in ("move", "actor"):
                self.lead = "at"
        elif word in kw.FACE | kw.USE:
            self.lead = "face" if word in kw.FACE else "use"
        elif word in kw.SELF:
            said.itself |= self.lead != "move"
        elif word in kw.OWN | kw.ENEMY:
            if self._about_target:
                said.seats.add(actor.seat if word in kw.OWN else 1 - actor.seat)
        elif word in kw.NO_HEXSIDE:
            raise Refused(_HEXSIDES)
        else:
            return word in kw.FILLER | kw.INERT
        if word in self.actions or (word in kw.STAY and not self._hex_follows(word)):
            self.lead = ""
        return True

    @property
    def _about_target(self) -> bool:
        return self.lead == "at" or bool(self.said.action and self.lead not in ("move", "use"))

    def _hex_follows(self, word: str) -> bool:
        rest = self.said.words[self.said.words.index(word) + 1 :]
        return bool(rest) and (rest[0] in kw.PLACE or bool(re.fullmatch(kw.HEX, rest[0])))

    def _set(self, part: str, value: object, rule: str) -> None:
        if getattr(self.said, part) not in (None, value):
            raise Refused(f"An activation {rule}, and this order gives two. {_SHAPE}")
        setattr(self.said, part, value)

    def _unknown(self, at: int) -> Refused:
        words, actor = self.said.words, self.actor
        has = f"{actor.name} has {listed([action.name for action in self.actions.values()])}."
        for card in self.content.cards.values():
            for action in card.actions:
                name = fold(action.name).split()
                if words[at : at + len(name)] == name:
                    return Refused(f"{action.name} is not one of this unit's Actions. {has}")
        meant = []
        ways = map(fold, COMPASS.values())
        for phrase in (*self.actions, *sorted(self.units), "move", "face", *ways):
            for size in range(1, phrase.count(" ") + 2):
                for start in range(max(0, at - size + 1), at + 1):
                    typed = " ".join(words[start : start + size])
                    if not re.search(kw.HEX, typed) and nearest(typed, [phrase]):
                        meant.append(" ".join([*words[:start], phrase, *words[start + size :]]))
        best = nearest(" ".join(words), meant, 1)
        return Refused(f'I don\'t know "{clip(words[at], 30)}". {has} {_SHAPE}', best)


def _meant(there: Position, action: Action, said: _Said) -> Unit:
    """The one target that a name, or no name at all, can stand for."""
    if said.named or said.seats:
        reached = there.targets(action)
        named = [unit for unit in there.occupied.values() if said.fits(unit)]
        # A unit out of reach is still returned, so that the refusal can say why.
        found = (
            [unit for unit in named if unit in reached]
            or [unit for unit in named if there.suits(action, unit)]
            or named
        )
    else:
        found = there.likely_targets(action)
    if len(found) != 1:
        ask = "Name the target by its hex. " if there.targets(action) else ""
        raise Refused(ask + in_reach(there, action))
    return found[0]
