"""Reading inputs, and finding a creature from its name or number."""

import re
import unicodedata
from dataclasses import dataclass
from typing import Literal

from rules.foes.content import HEALTH_LIMIT
from rules.foes.state import Creature, Stage, State
from rules.values import Refused
from rules.words import clip, fold, listed, nearest

Verb = Literal["back", "delete", "add", "remove"]

STAGES: dict[Stage, str] = {"roll": "Roll the Dice", "power": "Process Power", "fight": "Fight"}
"""Each stage's input, and the rulebook's name for its button."""

_STAGE_WORDS: dict[str, Stage] = {
    **dict.fromkeys(("roll", "roll dice", "roll the dice"), "roll"),
    **dict.fromkeys(("power", "powers", "process", "process power", "process powers"), "power"),
    "fight": "fight",
}
_VERBS: dict[str, Verb] = {"back": "back", "delete": "delete", "add": "add", "remove": "remove"}
_FILLERS = {"health", "hp", "to", "from", "by", "of", "creature"}
_TAG = re.compile(r"#\s*([0-9]+)")
_NUMBER = re.compile(r"[-−–]?[0-9]+(?:[.,][0-9]+)*")


@dataclass(frozen=True, slots=True)
class Order:
    """An input about one creature."""

    verb: Verb
    number: int
    amount: int = 1

    def __str__(self) -> str:
        match self.verb:
            case "add":
                return f"add {self.amount} health to #{self.number}"
            case "remove":
                return f"remove {self.amount} health from #{self.number}"
        return f"{self.verb} #{self.number}"


def read(state: State, text: str) -> Stage | Order:
    """`str` of the result is the canonical input."""
    text = unicodedata.normalize("NFKC", text)
    words = fold(text).split()
    if stage := _STAGE_WORDS.get(" ".join(words)):
        return stage
    verb = _VERBS.get(words[0]) if words else None
    if verb is None:
        raise Refused(
            "That is not something you can do in Fighting Foes. The stages are roll, power and "
            'fight. For one creature, write "back", "delete", "add 5 health to" or '
            '"remove 5 health from", and then its name.',
            nearest(text, STAGES),
        )
    tags = [f"#{number}" for number in _TAG.findall(text)]
    untagged = _TAG.sub(" ", text)
    numbers = _NUMBER.findall(untagged)
    name = _without_fillers(fold(_NUMBER.sub(" ", untagged)).split()[1:])
    takes_amount = verb in ("add", "remove")
    # A bare number is a creature only where it cannot be the amount.
    placed = len(words) > 1 and words[-2] in ("to", "from", "creature")
    if numbers and not tags and not name and (placed or not takes_amount):
        tags.append(numbers.pop())
    if len(tags) > 1 or len(numbers) > takes_amount:
        example = Order(verb, 12, 5)
        raise Refused(f'That has too many numbers to be sure of. Write it like "{example}".')
    creature = find(state, tags[0] if tags else name)
    if tags and name not in ("", fold(creature.name)):
        raise Refused(f'#{creature.number} is {creature.name}, so what is "{clip(name, 40)}"?')
    if verb == "remove" and not numbers and {"health", "hp"}.isdisjoint(words):
        meant = (str(Order("delete", creature.number)), str(Order("remove", creature.number)))
        raise Refused(f"Do you want to delete {creature.name}, or remove health?", meant)
    return Order(verb, creature.number, read_amount(numbers[0]) if numbers else 1)


def find(state: State, text: str) -> Creature:
    """A creature, eliminated or not, from "Agatha II", "#12" or "12"."""
    name = fold(text)
    if tag := _TAG.search(text) or _TAG.fullmatch(f"#{text.strip()}"):
        if len(tag[1]) > 9 or not 1 <= int(tag[1]) <= len(state.creatures):
            raise Refused(f"The creatures are numbered from 1 to {len(state.creatures):,}.")
        return state.creature(int(tag[1]))
    if not name:
        raise Refused("Say which creature, by its name or by its number, such as #12.")
    # Posts say "Agatha the witch".
    found = _called(state, name) or _called(state, name.rpartition(" the ")[0])
    if len(found) > 1:
        tags = listed([f"#{creature.number}" for creature in found], "or")
        raise Refused(f"More than one creature has that name. Give its number: {tags}.")
    if not found:
        close = nearest(name, [creature.name for creature in state.survivors])
        hint = f" Did you mean {listed(close, 'or')}?" if close else ""
        raise Refused(f'No creature is called "{clip(text.strip(), 40)}".{hint}')
    return found[0]


def _called(state: State, name: str) -> list[Creature]:
    return [creature for creature in state.creatures if name and fold(creature.name) == name]


def _without_fillers(words: list[str]) -> str:
    """The name in "health to Agatha by". Such words may also stand inside a name."""
    named = [place for place, word in enumerate(words) if word not in _FILLERS]
    return " ".join(words[named[0] : named[-1] + 1]) if named else ""


def read_amount(written: str) -> int:
    written = unicodedata.normalize("NFKC", written).strip().removeprefix("+")
    whole = re.fullmatch(r"[0-9]{1,9}|[0-9],[0-9]{3}", written)
    amount = int(written.replace(",", "")) if whole else 0
    if not 1 <= amount <= HEALTH_LIMIT:
        raise Refused(f"The amount must be a whole number from 1 to {HEALTH_LIMIT:,}.")
    return amount
