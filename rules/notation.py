"""Dice notation, such as `2d6+3` or `4d6kh3`: reading it, rolling it and showing the result."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from rules.dice import Dice
from rules.game import Voice
from rules.values import Refused, one_line
from rules.words import clip

LONGEST = 200
MOST_DICE = 100
MOST_TERMS = 20
LARGEST = 1_000_000
"""The most sides that a die has, and the largest number that is added."""

_TERM = re.compile(
    r"\s*(?P<sign>[+-]?)\s*"
    r"(?:(?P<count>\d*)d(?P<sides>\d+|%)(?:\s?(?P<rule>k[hl]?|d[hl])(?P<some>\d*))?|(?P<number>\d+))"
    r"(?=$|[\s+#-])",
    re.IGNORECASE | re.ASCII,
)
_LABEL_START = re.compile(
    r"\s*#|\s+(?![\d+*/×÷<>=!^-]|d[\d%]|x\s*\d|(?:dis)?adv(?:antage)?\b)", re.I
)
_MORE_OF_A_ROLL = re.compile(
    r"\b\d*d(?:\d+|%)(?:[kd][hl]?\d*)?(?!\w)|(?:\+\s*|(?<!\w)-|\b(?:plus|minus|times) )\d"
    r"|\b(?:(?:dis)?adv(?:antage)?|re-?roll(?:ing)? \d\w*|r[or]?\d+|explod(?:e|ing) \d\w*)\b"
    r"|\b(?:keep|drop)(?:ping|ing)? (?:the )?(?:\d|(?:high|low|best|worst)(?:est)?\b)",
    re.IGNORECASE,
)
"""What a label can't hold without a `#`, since its writer may expect it to change the total."""
_EXAMPLES = "Write it as in d20, 2d6+3 or 4d6kh3. For advantage, roll 2d20kh1."


@dataclass(frozen=True, slots=True)
class Term:
    """Some dice of one kind or, with no `sides`, the plain number `count`."""

    sign: int
    count: int
    sides: int = 0
    keep: int = 0
    lowest: bool = False

    def __str__(self) -> str:
        if not self.sides:
            return str(self.count)
        keeping = f"k{'l' if self.lowest else 'h'}{self.keep}" * (self.keep < self.count)
        return f"{self.count}d{self.sides}{keeping}"

    def kept(self, faces: Sequence[int]) -> list[int]:
        """The places, among these faces, of those that count."""
        ranked = sorted(range(len(faces)), key=faces.__getitem__, reverse=not self.lowest)
        return ranked[: self.keep]


@dataclass(frozen=True, slots=True)
class Notation:
    terms: tuple[Term, ...]

    def __str__(self) -> str:
        return self._joined([str(term) for term in self.terms]).replace(" ", "")

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """Every die's face, from left to right."""
        rolled = (term for term in self.terms if term.sides)
        return tuple(dice.roll(term.sides) for term in rolled for _ in range(term.count))

    def total(self, faces: Sequence[int]) -> int:
        return sum(
            term.sign * (sum(own[n] for n in term.kept(own)) if term.sides else term.count)
            for term, own in self._with_faces(faces)
        )

    def working(self, faces: Sequence[int]) -> str:
        """Such as `(5, 4, 3; dropped 1) + 2`."""
        parts = []
        for term, own in self._with_faces(faces):
            kept = term.kept(own)
            counted = ", ".join(str(face) for n, face in enumerate(own) if n in kept)
            dropped = ", ".join(str(face) for n, face in enumerate(own) if n not in kept)
            shown = f"({counted}; dropped {dropped})" if dropped else f"({counted})"
            parts.append(shown if term.sides else str(term))
        return self._joined(parts)

    def _with_faces(self, faces: Sequence[int]) -> list[tuple[Term, list[int]]]:
        left = iter(faces)
        return [(t, [next(left) for _ in range(t.count if t.sides else 0)]) for t in self.terms]

    def _joined(self, parts: Sequence[str]) -> str:
        pairs = zip(self.terms, parts, strict=True)
        signed = (f"{'-' if term.sign < 0 else '+'} {part}" for term, part in pairs)
        return " ".join(signed).removeprefix("+ ")


def read_roll(typed: str) -> tuple[Notation, str]:
    """The dice, and the label that follows them."""
    if len(typed) > LONGEST:
        raise Refused(f"A roll can be at most {LONGEST} characters long.")
    # Normalising would read 2d6² as 2d62.
    plain = re.sub("[−–]", "-", re.sub("(?=[⁰¹²³⁴-⁹])", "^", typed))
    text = one_line(unicodedata.normalize("NFKC", plain)).strip("` ")
    terms: list[Term] = []
    end = 0
    while (found := _TERM.match(text, end)) and (found["sign"] or not terms):
        terms.append(_term(found))
        end = found.end()
    rest = text[end:]
    if not any(term.sides for term in terms) or (rest and not _LABEL_START.match(rest)):
        what = rest.strip() or text
        raise Refused(f"I can't roll “{clip(what, 40)}”. {_EXAMPLES}")
    if more := _MORE_OF_A_ROLL.search(rest.partition("#")[0]):
        raise Refused(
            f"I can't tell whether “{more[0]}” is part of the roll. Put all of the roll first, "
            "and a # before the label, as in 2d20kh1+1d4+5 # with advantage."
        )
    if len(terms) > MOST_TERMS:
        raise Refused(f"A roll can have at most {MOST_TERMS} terms.")
    if sum(term.count for term in terms if term.sides) > MOST_DICE:
        raise Refused(f"A roll can have at most {MOST_DICE} dice.")
    return Notation(tuple(terms)), rest.strip().lstrip("# ")


def _term(found: re.Match[str]) -> Term:
    sign = -1 if found["sign"] == "-" else 1
    if found["number"]:
        if int(found["number"]) > LARGEST:
            raise Refused(f"A roll can add or take away at most {LARGEST:,}.")
        return Term(sign, int(found["number"]))
    count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    if not 1 <= sides <= LARGEST:
        raise Refused(f"A die has from 1 to {LARGEST:,} sides.")
    rule, some = (found["rule"] or "").lower(), int(found["some"] or 1)
    keep = count if not rule else some if rule[0] == "k" else count - some
    if not 1 <= keep <= count:
        raise Refused(
            f"“{found[0].strip()}” must keep at least one die, and no more than it rolls."
        )
    return Term(sign, count, sides, keep, lowest=rule in ("kl", "dh"))


def told(notation: Notation, faces: Sequence[int], who: str, label: str, voice: Voice) -> str:
    """One line that reports a roll."""
    why = f" · {voice.text(label)}" if label else ""
    total, working = voice.strong(f"{notation.total(faces):,}"), notation.working(faces)
    alone = len(faces) == len(notation.terms) == 1
    result = total if alone else f"{working} = {total}"
    return f"🎲 {voice.strong(who)} rolls {notation}{why}: {result}"
