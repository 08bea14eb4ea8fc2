"""Dice that anyone can check, and dice written down in advance."""

import hashlib
import hmac
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import TypeVar

from rules.values import Refused

T = TypeVar("T")

_SPAN = 2**64


class Dice(ABC):
    """The only randomness an engine may use. `used` counts the draws so far."""

    used: int

    @abstractmethod
    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""

    def reseed(self, seed: str) -> None:
        """Roll from another seed from now on. Dice that have no seed go on as they are."""
        return

    def apart(self, name: str) -> "Dice":
        """Dice that neither use nor reveal these draws. A written list serves for both."""
        return self

    def between(self, low: int, high: int) -> int:
        """A number from `low` to `high`, both included."""
        return low - 1 + self.roll(high - low + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        """Draw without replacement. The last item needs no roll, and all 1s keep the order."""
        left = list(items)
        return [left.pop(self.roll(len(left)) - 1) for _ in range(len(left) - 1)] + left


class SeededDice(Dice):
    """HMAC-SHA256 over a counter, as docs/dice.md describes."""

    def __init__(self, seed: str, used: int = 0, prefix: str = "") -> None:
        self.seed = seed
        self.used = used
        self.prefix = prefix

    def apart(self, name: str) -> Dice:
        return SeededDice(self.seed, prefix=f"{name} ")

    def reseed(self, seed: str) -> None:
        self.seed = seed

    def roll(self, sides: int) -> int:
        while True:
            digest = hmac.digest(self.seed.encode(), f"{self.prefix}{self.used}".encode(), "sha256")
            self.used += 1
            number = int.from_bytes(digest[:8], "big")
            # Reject the highest values, which would cause modulo bias.
            if number < _SPAN - _SPAN % sides:
                return number % sides + 1


class ScriptedDice(Dice):
    """A list of results, used in order."""

    def __init__(self, results: Sequence[int]) -> None:
        self.results = results
        self.used = 0

    def roll(self, sides: int) -> int:
        if self.used == len(self.results):
            raise Refused(
                f'A D{sides} must be rolled, but the {self.used} results under "dice" are used up. '
                'Add more, or give a "seed" instead.'
            )
        result = self.results[self.used]
        if not 1 <= result <= sides:
            raise Refused(f'Result {self.used + 1} under "dice" is {result}, not on a D{sides}.')
        self.used += 1
        return result


def commitment(seed: str) -> str:
    """What a match posts at its start, so that the seed cannot be changed later."""
    return hashlib.sha256(seed.encode()).hexdigest()


def computer_stream(seed: str, position: int) -> Random:
    """A computer player's randomness. It says nothing about the dice, and uses none."""
    return Random(hmac.digest(seed.encode(), f"computer {position}".encode(), "sha256"))
