"""The full lists that each spectator pages through in private."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.foes.fight import forecast, latest
from rules.foes.state import Bout, Creature, Round
from rules.foes.wording import Wording
from rules.game import Player
from rules.words import counted

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Sheet(Generic[T]):
    """Only the rows of the page asked for are put into words."""

    heading: str
    rows: Sequence[T]
    write: Callable[[T], str]
    per_page: int = 20

    @property
    def pages(self) -> int:
        return max(1, math.ceil(len(self.rows) / self.per_page))

    def rows_on(self, page: int) -> Sequence[T]:
        """Pages count from 1."""
        return self.rows[(page - 1) * self.per_page : page * self.per_page]

    def page(self, number: int) -> str:
        return "\n".join([self.heading, "", *map(self.write, self.rows_on(number))]).strip()


def table(words: Wording) -> Sheet[Creature]:
    state = words.state
    coming = forecast(state) if state.draw else None

    def row(creature: Creature) -> str:
        place = _place(words, creature.number, coming) if coming else ""
        return f"{_entry(words, creature.number)}{place}"

    survivors = state.survivors
    return Sheet(f"**Table** · {len(survivors):,} standing", survivors, row)


def matchups(words: Wording) -> Sheet[Bout]:
    shown = latest(words.state)
    if shown is None:
        return Sheet("**Matchups**\nPairs are drawn when the dice are rolled.", (), str)
    coming = words.state.draw is not None

    def side(number: int) -> str:
        stats = f" ({words.stats(number)})" if coming else ""
        return words.strong(number) + stats

    def row(bout: Bout) -> str:
        powers = [_power(words, number, shown) for number in (bout.first, bout.second)]
        title = f"{side(bout.first)} v {side(bout.second)}"
        return "\n".join([title, *filter(None, powers), words.bout(bout, shown), ""])

    one, other = shown.dice
    heading = [
        f"**Matchups** · round {shown.number}{'' if coming else ', as fought'}",
        f"The first named strikes first. A strike is strength + {one} + {other}.",
    ]
    if shown.sitter:
        heading += [f"{words.strong(shown.sitter)} sits out.", _power(words, shown.sitter, shown)]
    return Sheet("\n".join(filter(None, heading)), shown.bouts, row, per_page=8)


def eliminated(words: Wording) -> Sheet[Creature]:
    def row(creature: Creature) -> str:
        who = f"{words.strong(creature.number)} the {words.kind(creature.number)}"
        return f"Round {creature.fell} · {who}: {words.downfall(creature)}"

    fallen = sorted((c for c in words.state.creatures if c.fell), key=lambda c: -c.fell)
    so_far = f"{len(fallen):,}, the latest round first" if fallen else "nobody yet"
    return Sheet(f"**Eliminated** · {so_far}", fallen, row)


def backers(words: Wording, players: Sequence[Player]) -> Sheet[tuple[int, int]]:
    state = words.state

    def row(backing: tuple[int, int]) -> str:
        seat, number = backing
        fell = state.creature(number).fell
        fate = f"out in round {fell}" if fell else "standing"
        return f"{words.voice.text(players[seat].name)} · {words.strong(number)}, {fate}"

    backings = [(seat, number) for seat, number in enumerate(state.backed) if number]
    backings.sort(key=lambda backing: not state.creature(backing[1]).health)
    return Sheet(f"**Backers** · {counted(len(backings), 'member')}", backings, row, per_page=15)


def creature_card(words: Wording, number: int) -> Sheet[str]:
    """One creature: its stats, what it faces now, and its path so far."""
    state = words.state
    heading = [_entry(words, number)]
    if state.draw and state.creature(number).health:
        coming = forecast(state)
        bout = coming.bout_of(number)
        heading.append(_power(words, number, coming))
        heading.append(words.matchup(bout, coming) if bout else "It sits this round out.")
    if seats := state.backers(number):
        heading.append(f"Backed by {counted(len(seats), 'member')}.")
    return Sheet("\n".join(filter(None, heading)), words.path(number), str)


def _entry(words: Wording, number: int) -> str:
    return f"`#{number}` {words.strong(number)} · {words.stats(number)}"


def _place(words: Wording, number: int, coming: Round) -> str:
    bout, grant = coming.bout_of(number), coming.grant_of(number)
    if bout is None:
        place = "sits out"
    elif words.state.creature(bout.opponent(number)).health:
        order = "first" if number == bout.first else "second"
        place = f"strikes {order} against {words.name(bout.opponent(number))}"
    else:
        place = "no opponent left"
    return f"\n↳ {place}" + (f" · ✨ {grant.power.name.title()}" if grant else "")


def _power(words: Wording, number: int, during: Round) -> str:
    grant = during.grant_of(number)
    return f"✨ {words.grant(grant, during)}" if grant else ""
