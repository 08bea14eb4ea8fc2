"""What the host and the players wrote, looked up for a position. Any of it may have been erased."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.freeform.state import Counter
from rules.inputs import DISCLOSED, SECRET


@dataclass(frozen=True, slots=True)
class Writing:
    at_start: Mapping[str, str]
    notes: Mapping[int, Mapping[str, str]]

    def _text(self, number: int, key: str) -> str:
        return (self.notes.get(number, {}) if number else self.at_start).get(key, "")

    @property
    def name(self) -> str:
        return self._text(0, "name")

    @property
    def rules(self) -> str:
        return self._text(0, "rules")

    def prompt(self, asked_by: int) -> str:
        return self._text(asked_by, "prompt")

    def choices(self, asked_by: int) -> list[str]:
        return self._text(asked_by, "choices").splitlines()

    def answer(self, number: int) -> str:
        return self._text(number, SECRET) or self._text(number, DISCLOSED)

    def counter(self, counter: Counter) -> str:
        names = self._text(counter.named_by, "counters").splitlines()
        line = 0 if counter.named_by else counter.id
        return names[line] if line < len(names) else f"Counter {counter.id + 1}"
