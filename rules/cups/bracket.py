"""Single and double elimination. A bracket is a fixed graph of who comes from where."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, NamedTuple

from rules.cups.draw import Draw, Format, Pairing, Slot, rounds_to_halve


class Feed(NamedTuple):
    who: Literal["winner", "loser"]
    of: Slot


Source = int | Feed
"""A seed, or an earlier slot's winner or loser."""


def graph(format: Format, size: int) -> Mapping[Slot, tuple[Source, Source]]:
    """Every slot, after those that feed it. A double elimination's finals end its main section."""
    return _graph(format == "double", rounds_to_halve(size))


@cache
def _graph(double: bool, rounds: int) -> dict[Slot, tuple[Source, Source]]:
    slots: dict[Slot, tuple[Source, Source]] = {}

    def play(
        section: Literal["main", "losers"], number: int, field: list[Source]
    ) -> tuple[list[Source], list[Source]]:
        made = [Slot(section, number, place) for place in range(len(field) // 2)]
        slots.update(zip(made, zip(field[::2], field[1::2], strict=True), strict=True))
        return [Feed("winner", slot) for slot in made], [Feed("loser", slot) for slot in made]

    seeds = [0]
    for _ in range(rounds):  # The best meets the worst, so the byes go to the best.
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    unbeaten, beaten_once = play("main", 1, list(seeds))
    for number in range(2, rounds + 1):
        unbeaten, fallen = play("main", number, unbeaten)
        if double:
            beaten_once, _ = play("losers", 2 * number - 3, beaten_once)
            # Losers enter in reverse order every other round, which delays rematches.
            fallen = fallen if number % 2 else fallen[::-1]
            mixed = [each for pair in zip(beaten_once, fallen, strict=True) for each in pair]
            beaten_once, _ = play("losers", 2 * number - 2, mixed)
    if double:
        winner, loser = play("main", rounds + 1, unbeaten + beaten_once)
        play("main", rounds + 2, winner + loser)
    return slots


def lineups(draw: Draw) -> dict[Slot, list[int]]:
    """Who plays in each slot, as far as that is known. Some slots get one entrant, or none."""
    known: dict[Slot, list[int]] = {}
    for slot, sources in graph(draw.format, draw.size).items():
        if all(isinstance(s, int) or _settled(draw, known, s.of) for s in sources):
            arrivals = [entrant_from(draw, source) for source in sources]
            known[slot] = [entrant for entrant in arrivals if entrant is not None]
    decider = _decider(draw)
    if decider in known and not _needs_decider(draw):
        known[decider] = []
    return known


def entrant_from(draw: Draw, source: Source) -> int | None:
    if isinstance(source, int):
        return source if source < draw.size else None
    if (pairing := draw.by_slot.get(source.of)) is None:
        return None
    return pairing.winner if source.who == "winner" else pairing.loser


def next_pairings(draw: Draw) -> list[Pairing]:
    """A match opens as soon as both its players are known, without waiting for the round."""
    return [
        draw.seated(slot, *players) if len(players) == 2 else Pairing(slot, players[0], None)
        for slot, players in lineups(draw).items()
        if players and slot not in draw.by_slot
    ]


def downstream(draw: Draw, slot: Slot) -> set[Slot]:
    """The slots whose players depend on this one's result."""
    reached = {slot}
    for later, sources in graph(draw.format, draw.size).items():
        if any(isinstance(source, Feed) and source.of in reached for source in sources):
            reached.add(later)
    return reached - {slot}


def knocked_out_at(draw: Draw) -> dict[int, int]:
    """How far each beaten entrant got, as a number that is higher for a later stage."""
    rounds = rounds_to_halve(draw.size)
    stages: dict[int, int] = {}
    for pairing in draw.pairings:
        section, number, _ = pairing.slot
        stage, last_life = number, True
        if draw.format == "double" and section == "main":
            stage = max(1, 2 * number - 2)  # The round of the losers' section that it leads to.
            last_life = number > rounds + 1 or (number > rounds and not _needs_decider(draw))
        if pairing.result == "neither":
            stages |= dict.fromkeys(pairing.players, stage)
        elif pairing.loser is not None and last_life:
            stages[pairing.loser] = stage
    return stages


def _settled(draw: Draw, known: Mapping[Slot, list[int]], slot: Slot) -> bool:
    pairing = draw.by_slot.get(slot)
    return pairing.result is not None if pairing else known.get(slot) == []


def _decider(draw: Draw) -> Slot:
    return Slot("main", rounds_to_halve(draw.size) + 2, 0)


def _needs_decider(draw: Draw) -> bool:
    """The final is played again if it was its loser's first defeat."""
    rounds = rounds_to_halve(draw.size)
    final = draw.by_slot.get(Slot("main", rounds + 1, 0))
    unbeaten = entrant_from(draw, Feed("winner", Slot("main", rounds, 0)))
    return final is not None and unbeaten is not None and final.loser == unbeaten
