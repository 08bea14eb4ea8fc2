"""Reading a list of effects, such as "stun 1, drain 50%", and writing it back."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache

from rules.ki.effects.model import Effect, Rule
from rules.ki.effects.table import RULES
from rules.tables.cells import is_nothing, quoted, whole_number
from rules.values import one_line
from rules.words import counted, fold, nearest

TEXT_LIMIT = 400
MOST_EFFECTS = 12
MOST_ROUNDS = 100
STAT_WORDS = {
    word: stat
    for stat, words in {
        "power": ("power level", "power", "pl"),
        "speed": ("speed", "spd"),
        "endurance": ("endurance", "end"),
        "intelligence": ("intelligence", "int"),
    }.items()
    for word in words
}

_PLACEHOLDERS = {
    "{percent}": r"(?P<amount>\d+) ?(?:%|percent)",
    "{count}": r"(?P<amount>\d+)",
    "{rounds}": r"(?P<rounds>\d+) ?rounds?",
    "{stat}": f"(?P<stat>{'|'.join(STAT_WORDS)})",
    "{times}": r" ?(?P<times>\d{1,3}(?:,\d{3})+|\d+(?:\.\d{1,2})?)",
    "{ki}": r"(?P<ki>\d[\d.,]* ?[a-z]*)",
    "{text}": r"(?<!\w)(?P<text>\S.*)",
    " ": ":? ?",
    "+": r"\+ ?",
    "-": "- ?",
    "moves": "moves?",
}
_FOR_ROUNDS = rf"(?: \(?(?:for )?{_PLACEHOLDERS['{rounds}']}\)?)?"
_SIGNS = str.maketrans("−–—×", "---x")
_BETWEEN = re.compile(r"[;\n]|(?<!\d),|,(?!\d{3}(?!\d))")
_RULING = re.compile(r"(?:^|[,;\n])\s*((?:game master|gm)\s*:.*)", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True, slots=True)
class Effects:
    """A move's effects in the order written, with the answers that the engine asks for most."""

    each: tuple[Effect, ...]
    names: frozenset[str]
    hostile: bool
    """Whether one of them falls on an opponent."""
    friendly: bool
    """Whether one of them may be given to an ally."""

    def __iter__(self) -> Iterator[Effect]:
        return iter(self.each)

    def __contains__(self, name: str) -> bool:
        return name in self.names

    def named(self, name: str) -> list[Effect]:
        return [effect for effect in self.each if effect.rule.name == name]

    def __str__(self) -> str:
        return ", ".join(map(phrase, self.each))


@lru_cache(4096)
def read(text: str) -> Effects:
    """Raises `ValueError` with a sentence that names the phrase at fault."""
    if len(text) > TEXT_LIMIT:
        raise ValueError(f"is longer than {TEXT_LIMIT} characters")
    each = tuple(map(_read_one, phrases_of(text)))
    if len(each) > MOST_EFFECTS:
        raise ValueError(f"has more than {MOST_EFFECTS} effects")
    for at, effect in enumerate(each):
        if effect.key in (earlier.key for earlier in each[:at]):
            raise ValueError(f"{quoted(phrase(effect))} repeats an effect, and none stacks")
    falls_on = {effect.rule.on for effect in each}
    names = frozenset(effect.rule.name for effect in each)
    return Effects(each, names, "target" in falls_on, "friend" in falls_on)


def phrases_of(text: str) -> list[str]:
    """What follows "game master:" is one phrase, commas and all."""
    before, *ruling = _RULING.split(unicodedata.normalize("NFKC", text), maxsplit=1)
    parts = (one_line(part).strip(" .") for part in (*_BETWEEN.split(before), *ruling))
    return [part for part in parts if not is_nothing(part)]


def is_effect(written: str) -> bool:
    return _matched(written) is not None


def phrase(effect: Effect) -> str:
    """An effect in its usual words, which read back as the same effect."""
    needed = "{ki}" if effect.ki else "{text}" if effect.text else ""
    words = filled(next(each for each in effect.rule.phrases if needed in each), effect)
    timed = effect.rule.timed and effect.rounds
    return f"{words} for {counted(effect.rounds or 0, 'round')}" if timed else words


def filled(template: str, effect: Effect, **more: str) -> str:
    times = Decimal(effect.times.numerator) / effect.times.denominator
    values = {
        "percent": f"{effect.amount}%",
        "count": str(effect.amount),
        "moves": counted(effect.amount, "move"),
        "rounds": counted(effect.rounds or 0, "round"),
        "stat": effect.stat,
        "times": str(times),
        "ki": str(effect.ki),
        "text": effect.text,
        ": text": f": {effect.text}" * bool(effect.text),
        **more,
    }
    return re.sub(r"\{([^}]+)\}", lambda found: values[found[1]], template)


@cache
def _patterns() -> list[tuple[Rule, re.Pattern[str]]]:
    pieces = re.compile("|".join(map(re.escape, _PLACEHOLDERS)))
    return [
        (rule, re.compile(pattern + _FOR_ROUNDS * rule.timed, re.IGNORECASE | re.ASCII))
        for rule in RULES.values()
        for pattern in (pieces.sub(lambda found: _PLACEHOLDERS[found[0]], p) for p in rule.phrases)
    ]


def _matched(written: str) -> tuple[Rule, dict[str, str]] | None:
    for rule, pattern in _patterns():
        if found := pattern.fullmatch(written) or pattern.fullmatch(written.translate(_SIGNS)):
            return rule, {key: text for key, text in found.groupdict().items() if text}
    return None


def _read_one(written: str) -> Effect:
    if not (matched := _matched(written)):
        raise ValueError(_unknown(written))
    rule, parts = matched
    effect = Effect(
        rule,
        amount=int(parts.get("amount", 0)),
        rounds=int(parts["rounds"]) if "rounds" in parts else None,
        stat=STAT_WORDS.get(parts.get("stat", "").lower(), ""),
        times=Fraction(parts.get("times", "1").replace(",", "")),
        text=parts.get("text", ""),
    )
    least, most = rule.bounds
    if "ki" in parts:
        effect = replace(effect, ki=whole_number(parts["ki"]))
        if not effect.ki:
            raise ValueError(f"{quoted(written)} needs a number above 0")
    if "amount" in parts and not least <= effect.amount <= most:
        raise ValueError(f"{quoted(written)} needs a number from {least} to {most:,}")
    if "times" in parts and not least < effect.times <= most:
        raise ValueError(f"{quoted(written)} needs a number above {least}, up to {most:,}")
    if effect.rounds is not None and not 1 <= effect.rounds <= MOST_ROUNDS:
        raise ValueError(f"{quoted(written)} needs from 1 to {MOST_ROUNDS} rounds")
    return effect


def _unknown(written: str) -> str:
    for unit in ("round", "move"):
        if is_effect(meant_as := re.sub(r"\b(turn|post)(?=s?\b)", unit, written, flags=re.I)):
            return (
                f"{quoted(written)} could count rounds or moves, and a round has five moves. "
                f"Write it like “{meant_as}”"
            )
    examples = {rule.example.split()[0]: rule.example for rule in RULES.values()}
    for word, stat in STAT_WORDS.items():
        examples[word] = f"{stat} +30% for 2 rounds” or “{stat} x2"
    first = "".join(fold(written).split()[:1])
    meant = [word for word in nearest(first, examples, 1) if word[:2] == first[:2]]
    if meant:
        return f"{quoted(written)} is not an effect. Write it like “{examples[meant[0]]}”"
    return (
        f"{quoted(written)} is not an effect that I know. To have a game master apply it, "
        "put “game master:” before it"
    )
