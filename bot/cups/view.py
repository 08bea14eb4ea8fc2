"""A whole cup at one moment. For a large one, read its properties off the event loop."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from data.db.database import Reader
from data.namesakes import told_apart
from data.store import anonymous, cups
from data.store.cups import Cup, CupEntrant, Fixture
from rules.cups import cup as cup_rules
from rules.cups import league
from rules.cups.cup import Standing
from rules.cups.draw import Draw, Pairing, Slot, rounds_to_halve

EXPORT_FORMAT = 1


@dataclass
class CupView:
    cup: Cup
    entrants: list[CupEntrant]
    """By seed, once the cup has started."""
    packed: str

    @classmethod
    async def of(cls, reader: Reader, cup: Cup) -> "CupView":
        return cls(
            cup, await cups.entrants(reader, cup.id), await cups.packed_fixtures(reader, cup.id)
        )

    @cached_property
    def fixtures(self) -> list[Fixture]:
        return cups.unpack_fixtures(self.packed)

    def add(self, new: list[Pairing]) -> None:
        """Show pairings that are about to be stored."""
        for p in new:
            added = Fixture(
                0, self.cup.id, *p.slot, p.first, p.second, None, None, p.result, "counts"
            )
            self.fixtures.append(added)
            self.counting[p.slot] = added
        self.draw = replace(self.draw, pairings=(*self.draw.pairings, *new))

    @cached_property
    def counting(self) -> dict[Slot, Fixture]:
        return {fixture.slot: fixture for fixture in self.fixtures if fixture.status == "counts"}

    @cached_property
    def draw(self) -> Draw:
        pairings = tuple(fixture.pairing for fixture in self.counting.values())
        out = frozenset(seed for seed, entrant in enumerate(self.entrants) if entrant.out)
        return Draw(
            self.cup.plan.format, len(self.entrants), pairings, out, self.cup.counts_unplayed
        )

    @cached_property
    def standings(self) -> list[Standing]:
        return cup_rules.standings(self.draw)

    @cached_property
    def names(self) -> list[str]:
        return names_of(self.entrants)

    @property
    def members(self) -> tuple[int, ...]:
        return tuple(entrant.user_id for entrant in self.entrants if entrant.user_id)

    def export(self) -> str:
        cup = self.cup
        values = {
            "format": EXPORT_FORMAT,
            "name": cup.name,
            "game": cup.plan.terms.game,
            "cup_format": cup.plan.format,
            "stage": cup.stage,
            "champion": None if cup.champion is None else self.names[cup.champion],
            "entrants": self.names,
            "standings": [self.names[standing.entrant] for standing in self.standings],
            "matches": [self._exported(fixture) for fixture in self.fixtures],
        }
        return json.dumps(values, ensure_ascii=False, indent=1)

    def _exported(self, fixture: Fixture) -> dict[str, Any]:
        pairing = fixture.pairing
        return {
            "match": fixture.match_id,
            "players": [self.names[seed] for seed in pairing.players],
            "winner": None if pairing.winner is None else self.names[pairing.winner],
            "section": fixture.section,
            "round": fixture.round,
            "how": how(fixture),
        }


def names_of(entrants: Sequence[CupEntrant]) -> list[str]:
    """No two are alike. Those who have deleted their data are numbered, if several have."""
    names = told_apart((entrant.user_id, entrant.name) for entrant in entrants)
    several = sum(entrant.user_id is None for entrant in entrants) > 1
    return [
        names[entrant.user_id, entrant.name]
        if entrant.user_id
        else anonymous.NAME + f" (entrant {number})" * several
        for number, entrant in enumerate(entrants, 1)
    ]


def how(fixture: Fixture) -> str:
    """A word or two on the way that a pairing was decided."""
    if fixture.status != "counts":
        return fixture.status
    if fixture.second is None:
        return "bye"
    if fixture.result is None:
        return "playing" if fixture.match_id else "waiting"
    if fixture.result == "neither":
        return "void" if fixture.verdict == "void" else "both absent"
    if fixture.verdict is None:
        return "walkover"
    if fixture.verdict == fixture.result:
        return "drawn" if fixture.result == "draw" else "won"
    return "on seeding" if fixture.verdict in ("draw", "void") else "corrected too late"


def round_name(cup: Cup, size: int, slot: Slot) -> str:
    format, left = cup.plan.format, rounds_to_halve(size) - slot.round
    if format == "single":
        return {0: "Final", 1: "Semi-finals", 2: "Quarter-finals"}.get(left, f"Round {slot.round}")
    if format != "double":
        return f"Round {slot.round} of {league.rounds(Draw(format, size))}"
    if slot.section == "losers":
        return f"Losers' round {slot.round}"
    return {-1: "Final", -2: "Second final"}.get(left, f"Round {slot.round}")
