"""What the board shows as a fighter comes to a move."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Self

from rules.ki.combat import hiding
from rules.ki.combat.order import corresponding
from rules.ki.combat.rounds import Round
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import CHARGE_RATE
from rules.ki.state import WAIT, Action, Fighter, State
from rules.ki.text.vocabulary import squash


class Turn:
    """`state` holds all of the fighter's earlier moves."""

    def __init__(self, setup: BattleSetup, state: State, seat: int) -> None:
        self.state = state
        self.seat = seat
        self.fighter = state.fighters[seat]
        self.earlier = self.fighter.posted
        self.number = len(self.earlier)
        self.opponents = state.opponents(seat)
        self.facing = corresponding(state, seat, self.number)
        fighters, lost = _at_move(setup, state, self.number)
        self.now = fighters[seat]
        """The fighter with the transformation and the conditions that they bring to this move."""
        self._made = [a for n, a in enumerate(self.earlier) if (seat, n) not in lost]
        self._performed = [name for action in self._made for name in action.performed]
        self.setup = setup.shaped(fighters)
        self.edges = hiding.assumed_edges(self.setup, state, seat)
        known = (name for name in setup.known(state, seat) if not setup.moves[name].passive)
        copyable = (name for name in self._seen() if not setup.unmet_needs(state, seat, name))
        revert = [setup.revert.name] if setup.revert and self.now.form else []
        self.usable = tuple(dict.fromkeys((*known, *copyable, *revert, *self._items())))

    def then(self, action: Action) -> Self:
        posted = (*self.earlier, action)
        return type(self)(self.setup, self.state.changed(self.seat, posted=posted), self.seat)

    @property
    def blast_in_hand(self) -> str | None:
        """The blast that a bare "charge" or "fire" means."""
        for action in reversed(self.earlier):
            if action.move and self.setup.moves[action.move].kind == "ki":
                return action.move
        return self.fighter.charge.move if self.fighter.charge else None

    @property
    def has_struggled(self) -> bool:
        """Whether a power struggle of theirs has been declared earlier in the round."""
        return any(
            action.struggle and self.seat in (seat, action.target)
            for seat, fighter in enumerate(self.state.fighters)
            for action in fighter.posted[: self.number]
        )

    @property
    def in_struggle(self) -> bool:
        """Whether, going by the board, one is still on."""
        fighters = self.state.fighters
        return any(
            all(
                later.verb == "hold"
                for party in (seat, action.target)
                for later in fighters[party].posted[number + 1 : self.number]
            )
            for seat, fighter in enumerate(fighters)
            for number, action in enumerate(fighter.posted[: self.number])
            if action.struggle and action.target is not None and self.seat in (seat, action.target)
        )

    def most_blows(self, name: str, target: int | None) -> int:
        targets = self.opponents if target is None else (target,)
        return min(self.setup.most_blows.get(name, 1), max(self.edges[t].blows for t in targets))

    def incoming_blast(self, other: int | None) -> bool:
        theirs = self.facing.get(other, WAIT) if other is not None else WAIT
        if other is None or not self._attacks(theirs, self.seat) or self._spreads(other, theirs):
            return False
        return self.setup.moves[theirs.move].kind == "ki"

    def reaches_everyone(self, name: str) -> bool:
        """Whether a move comes at every opponent if it is used now. A blast has to be full."""
        move = self.setup.moves[name]
        if "all enemies" not in move.does:
            return False
        if move.kind != "ki" or move.damage <= CHARGE_RATE:
            return True
        held = Round(self.setup, self.state).figure_until(self.number).fighters[self.seat].charge
        return bool(held and held.move == name and held.percent + CHARGE_RATE >= move.damage)

    def _spreads(self, seat: int, action: Action) -> bool:
        several = len(self.state.opponents(seat)) > 1
        return several and bool(action.move) and "all enemies" in self.setup.moves[action.move].does

    def _seen(self) -> Iterator[str]:
        """The moves that opponents have shown, and that this fighter is clever enough to copy."""
        for other in self.state.party(1 - self.fighter.side):
            if self.edges[other].copies:
                rival = self.state.fighters[other]
                yield from rival.used
                for action in rival.posted[: self.number + 1]:
                    yield from (name for name in action.performed if name in self.setup.learnable)

    def _items(self) -> list[str]:
        """The items that the fighter still carries, and may use in a battle."""
        setup = self.setup
        if not setup.items:
            return []
        left = Counter(map(squash, setup.items_left(self.state, self.seat).elements()))
        left -= Counter(map(squash, self._performed))
        carried = (setup.spelt[key].name for key in left if key in setup.spelt)
        return [name for name in carried if name in setup.items]

    def _attacks(self, action: Action, seat: int | None) -> bool:
        if action.verb != "use" or seat is None:
            return False
        move = self.setup.moves[action.move]
        return move.aim == "enemy" and (action.target == seat or "all enemies" in move.does)


def _at_move(
    setup: BattleSetup, state: State, number: int
) -> tuple[list[Fighter], tuple[tuple[int, int], ...]]:
    """The fighters as they come to a move, and the earlier moves that they have lost.

    Whether an effect has landed can't be read off the board, so with one in play the round is
    figured that far.
    """
    posted = (name for f in state.fighters for a in f.posted[:number] for name in a.performed)
    if any(f.conditions for f in state.fighters) or not setup.with_effects.isdisjoint(posted):
        ahead = _figured(setup, state, number)
        return ahead.fighters, ahead.lost
    return [f.but(form=_form(setup, f, number)) for f in state.fighters], ()


@lru_cache(maxsize=32)  # A board asks once for each seat, and a post is read twice.
def _figured(setup: BattleSetup, state: State, number: int) -> Round:
    return Round(setup, state).figure_until(number)


def _form(setup: BattleSetup, fighter: Fighter, number: int) -> str | None:
    """The transformation that a fighter brings to a move, going by the board."""
    for action in reversed(fighter.posted[:number]):
        for name in reversed(action.performed):
            if name in setup.transformations:
                return name
    return fighter.form
