"""One input that holds the posts of several NPCs, each under a line such as `seat 4:`."""

import re
from collections.abc import Mapping

from rules.intent import Order

_HEAD = re.compile(r"^seat (\d{1,2}):\n", re.MULTILINE)


def split(seat: int, do: str) -> list[tuple[int, str]]:
    """Each seat with its post. An input that has no such lines is all `seat`'s."""
    before, *parts = _HEAD.split(do)
    if before or not parts:
        return [(seat, do)]
    return [(int(head), post.strip()) for head, post in zip(parts[::2], parts[1::2], strict=True)]


def joined(orders: Mapping[int, Order]) -> Order:
    do = "\n".join(f"seat {seat}:\n{order.do}" for seat, order in orders.items())
    notes = {f"{s}/{key}": note for s, order in orders.items() for key, note in order.notes.items()}
    return Order(do, notes)


def notes_of(seat: int, notes: Mapping[str, str]) -> dict[str, str]:
    """One seat's writing, by the keys that a post of its own would have."""
    return {key.removeprefix(f"{seat}/"): note for key, note in notes.items()}
