"""A cache that keeps what was used last, up to a total weight."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, capacity: int) -> None:
        self._room = capacity
        self._kept: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def get(self, key: Hashable, weight: int, make: Callable[[], T]) -> T:
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key][0]
        value = make()
        self._kept[key] = value, weight
        self._room -= weight
        while self._room < 0:
            _, (_, freed) = self._kept.popitem(last=False)
            self._room += freed
        return value
