"""Finding the move in a sentence of narration, such as "Pan throws a punch at Uub".

The result is the move in the manual's own words, which is then read like any other.
"""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from rules.ki.combat.legality import NextMove
from rules.ki.moves import Move
from rules.ki.text.tokens import longest, named_seat, tokenize
from rules.ki.text.vocabulary import AIMING, DISPERSE, SPEED_DODGE, squash
from rules.typed.talk import without_dialogue, words_of
from rules.values import Refused
from rules.words import listed

_VERBS = {
    "charge": "charge gather prepare ready build",
    "fire": "fire release shoot unleash launch hurl throw threw loose "
    "letitfly letsitfly letitgo letsitgo letitrip letsitrip",
    "flee": "flee fled runaway runsaway ranaway",
    "hold": "hold held",
    "intercept": "intercept",
    "struggle": "powerstruggle struggle",
    "wait": "wait doesnothing donothing",
    DISPERSE: "disperse",
    SPEED_DODGE: "speeddodge",
}
_OTHER_WORDS = {
    "dodge": "sidestep sidestepped duck evade weave sway swerve",
    "block": "parry parries parried guard deflect",
}
"""These name a basic move only in a sentence that names none by its own name."""
_DENIALS = {"not", "no", "never", "without", "instead", "rather", "cant", "dont", "doesnt"}
_DENIALS |= {"didnt", "wont", "fakes", "fake", "faking", "feigns", "pretends", "feints"}
_TAKING = re.compile(
    "(?:block|dodg|counter|meet|answer|duck|tak|catch|avoid|evad|see|saw|intercept|deflect|sidestep|"
    "expect|watch|ignor|absorb|eat|tank|met|caught|took|stop|shrug)(?:e|s|es|ed|ing)?|"
    "past|under|over|around|against|from|off|through|beneath|after|before|as|when"
)
_POINTING = {"the", "that", "his", "her", "their", "your", "its"}
_CLAUSE_OPENERS = {"as", "when", "while", "after", "before", "but"}
_LOOK_BACK = 4
_SLIP = 80
_BLOWS = re.compile(r"\bx ?\d\b|\b\d ?x\b|\b(?:twice|thrice|(?:\d|two|three|four) times)\b", re.I)


class NotAMove(Refused):
    """The words name no move. The suggestions are those that they look like."""


class SeveralMoves(Refused):
    """The line could be more than one order. The suggestions are each of them."""


@dataclass(frozen=True, slots=True)
class _Mention:
    move: Move
    at: int
    sentence: int
    spoken: bool


class Sentence:
    def __init__(self, turn: NextMove, line: str) -> None:
        self.turn = turn
        self.line = line
        self._written = tokenize(line)
        verbs = {word: verb for verb, words in _VERBS.items() for word in words.split()}
        others = {word: name for name, words in _OTHER_WORDS.items() for word in words.split()}
        known: dict[str, str | Move] = {**verbs, **others, **turn.setup.spelt}
        self.tokens = [replace(token, word=_stem(token.word, known)) for token in self._written]
        self.verbs: set[str] = set()
        self.mentions: list[_Mention] = []
        narrated, at, sentence = without_dialogue(line), 0, 0
        while at < len(self.tokens):
            gap = line[self.tokens[at - 1].end : self.tokens[at].start] if at else ""
            sentence += bool(re.search(r"[.!?]|\s[-–—]\s", gap))
            term, end = longest(self.tokens, at, known) or (None, at + 1)
            spoken = narrated[self.tokens[at].start] == " "
            if isinstance(term, Move) and not self._is_someone_elses(at):
                self.mentions.append(_Mention(term, at, sentence, spoken))
            elif isinstance(term, str) and not (spoken or self._is_someone_elses(at)):
                self.verbs.add(term)
            at = end

    def order(self) -> str | None:
        """None if it names no move."""
        regular = self._regular()
        free = self._free(alone=not regular)
        if len(regular) > 1:
            names = [mention.move.name for mention in regular]
            raise SeveralMoves(
                f"That names {listed(names)}, and a move is only one of them.",
                tuple(self._with_details(mention) for mention in regular),
            )
        if regular:
            return " + ".join([*free, self._with_details(regular[0])])
        self._refuse_slips()
        defences = [name for name in _OTHER_WORDS if name in self.verbs & {*self.turn.setup.spelt}]
        verb = self._bare_verb() or (defences[0] if len(defences) == 1 else None)
        return " + ".join([*free, *filter(None, [verb])]) or None

    def _regular(self) -> list[_Mention]:
        found = [mention for mention in self.mentions if not mention.move.free]
        faced = {action.move for action in self.turn.facing.values()}
        found = [m for m in found if m.move.name in self.turn.usable] or found
        found = [m for m in found if not m.spoken] or found
        found = [
            m for m in found if m.move.name not in faced or self._before(m.at)[:1] != ["the"]
        ] or found
        found = [m for m in found if m.sentence == found[0].sentence]
        # A shouted "Kamehameha!" is the move, but a spoken "Dodge this!" is not.
        found = [mention for mention in found if not mention.spoken or mention.move.kind == "ki"]
        return list({mention.move.name: mention for mention in found}.values())

    def _free(self, *, alone: bool) -> list[str]:
        """People jump and focus in any story, so beside another move it takes a capital letter."""
        names = [
            mention.move.name
            for mention in self.mentions
            if mention.move.free and mention.move.name in self.turn.usable and not mention.spoken
            if (alone and not self._bare_verb()) or self._is_capitalised(mention.at)
        ]
        return list(dict.fromkeys([*sorted(self.verbs & {SPEED_DODGE, DISPERSE}), *names]))

    def _with_details(self, mention: _Mention) -> str:
        move = mention.move
        if move.kind == "ki" and "charge" in self.verbs and not self._fires(mention):
            return f"charge: {move.name}"
        if move is self.turn.setup.block:
            ally = self._named(self.turn.state.allies(self.turn.seat), mention.at)
            guards = "intercept" in self.verbs or any(token.word == "for" for token in self.tokens)
            return f"intercept for seat {ally}" if guards and ally is not None else move.name
        parts = [move.name]
        if move.name in self.turn.setup.most_blows and (blows := _BLOWS.search(self.line)):
            parts.append(blows[0])
        helps = move.aim == "ally"
        among = self.turn.state.allies(self.turn.seat) if helps else self.turn.opponents
        if move.aim and (target := self._named(among, mention.at)) is not None:
            parts.append(f"at seat {target}")
        if move.kind == "ki" and "struggle" in self.verbs and self._can_struggle():
            parts.append("power struggle")
        return ", ".join(parts)

    def _fires(self, mention: _Mention) -> bool:
        aimed = any(
            token.word in ("at", "toward", "towards") for token in self.tokens[mention.at :][:4]
        )
        return bool(self.verbs & {"fire", "struggle"}) or (
            aimed and "charge" not in self._before(mention.at)
        )

    def _can_struggle(self) -> bool:
        return any(self.turn.incoming_blast(other) for other in self.turn.opponents)

    def _bare_verb(self) -> str | None:
        turn = self.turn
        if (
            "intercept" in self.verbs
            and (ally := self._named(turn.state.allies(turn.seat), 0)) is not None
        ):
            return f"intercept for seat {ally}"
        if turn.in_struggle and self.verbs & {"hold", "struggle", "charge"}:
            return "hold"
        if turn.blast_in_hand and self.verbs & {"fire", "charge"}:
            target = self._named(turn.opponents, 0)
            aim = "" if target is None else f" at seat {target}"
            return f"fire{aim}" if "fire" in self.verbs else "charge"
        return next((verb for verb in ("flee", "wait") if verb in self.verbs), None)

    def _named(self, among: tuple[int, ...], move_at: int) -> int | None:
        """The one of them that the sentence names, or of several the one it plainly aims at."""
        named = []
        for at in range(len(self.tokens)):
            with suppress(Refused):  # Two who share a name are asked about later.
                if found := named_seat(self.turn.setup, self._written, at, among):
                    named.append((at, found[0]))
        aimed = [
            (at, s)
            for at, s in named
            if at > move_at and (at == move_at + 1 or self.tokens[at - 1].word in AIMING)
        ]
        seats = {seat for _, seat in aimed or named}
        return seats.pop() if len(seats) == 1 else None

    def _before(self, at: int) -> list[str]:
        """The last few words of the clause that leads up to a token, nearest first."""
        words: list[str] = []
        while at and self.tokens[at].gap in ("space", "quote") and len(words) < _LOOK_BACK:
            at -= 1
            if re.search('["”]', self.line[self.tokens[at].end : self.tokens[at + 1].start]):
                break
            if self.tokens[at].word in ("and", "then", "with", "but", "into"):
                break
            words.append(self.tokens[at].word)
        return words

    def _is_someone_elses(self, at: int) -> bool:
        """As in "blocks the punch", "Uub's kick", "as Uub kicks" or "doesn't dodge"."""
        before = self._before(at)
        if _DENIALS & {*before[:3]} or {"incoming", "oncoming"} & {*before[:2]}:
            return True
        for back, word in enumerate(before):
            start = self._written[at - back - 1]
            if word == "own":
                return False
            if word in _POINTING and before[back + 1 :] and _TAKING.fullmatch(before[back + 1]):
                return back < 3
            if self._is_opponent(word) and back < 3:
                owns = re.search("['’]s$", self.line[start.start : start.end])
                acts = back == 0 and {*before[1:2]} <= _CLAUSE_OPENERS
                return (bool(owns) and not {"a", "an", "her", "my"} & {*before[:back]}) or acts
        return False

    def _is_opponent(self, word: str) -> bool:
        names = (self.turn.setup.name(seat) for seat in self.turn.opponents)
        return any(
            word in (squash(part), squash(part) + "s") for name in names for part in name.split()
        )

    def _is_capitalised(self, at: int) -> bool:
        token = self._written[at]
        return at > 0 and token.gap != "stop" and self.line[token.start].isupper()

    def _refuse_slips(self) -> None:
        """A mistyped name must not let a bare "fires" pick some other blast."""
        names = [name for name in self.turn.usable if len(name) > 5]
        for token in self.tokens:
            word = re.sub(r"(.)\1\1+", r"\1", token.word)  # As in "Masenkooo".
            for name in names if token.word not in self.turn.setup.spelt else ():
                if fuzz.ratio(word, squash(name)) >= _SLIP:
                    raise NotAMove(
                        f"“{self.line[token.start : token.end]}” is not a move.", (name,)
                    )


def _stem(word: str, known: dict[str, str | Move]) -> str:
    """ "Kicked" is a kick and "dodging" a dodge. Plurals are matched later."""
    stems = [word, word.removesuffix("s")]
    for ending in ("ed", "ing"):
        if word.endswith(ending):
            stems += [word.removesuffix(ending), word.removesuffix(ending) + "e"]
    return next((stem for stem in stems if stem in known), word)


def drawn_out(turn: NextMove, text: str) -> Move | None:
    """The move whose name is all that the text says, as in "MASENKOOO!"."""
    said = _without_repeats("".join(words_of(text)))
    moves = turn.setup.spelt.items()
    return next((move for name, move in moves if _without_repeats(name) == said), None)


def _without_repeats(word: str) -> str:
    return re.sub(r"(.)\1+", r"\1", word)
