"""What stays fixed through a battle: the fighters' stats and the moves in force."""

from collections import Counter
from collections.abc import Sequence
from copy import copy
from fractions import Fraction
from functools import lru_cache

from rules.ki.combat.stats import MOST_BLOWS, Levels, edge, share
from rules.ki.content import BASIC_KINDS, STATS, Content
from rules.ki.effects import needs
from rules.ki.effects.table import RULES
from rules.ki.lineup import Options, Player
from rules.ki.moves import Move
from rules.ki.state import Fighter, State
from rules.ki.text.vocabulary import squash
from rules.values import Refused
from rules.words import nearest

_REVERT = Move(name="Revert", kind="support", free=True, description="Ends your transformation.")
_MOST_SHAPES = 256

Shape = tuple[str | None, tuple[tuple[str, int], ...]]
"""What changes a fighter's stats: their transformation, and each percent that a stat shifts."""
_PLAIN: Shape = (None, ())

_edge = lru_cache(4096)(edge)
"""A change to one of twelve fighters leaves most of their 144 edges as they were."""


class BattleSetup:
    def __init__(self, content: Content, options: Options, players: Sequence[Player]) -> None:
        self.content = content
        self.options = options
        self.players = players
        self.secret = frozenset(n for n, p in enumerate(players) if p.hidden and not p.shown)
        """The seats whose numbers may appear in nothing that is told."""
        self.spelt = _moves_in_force(content, options, players)
        """All that a post can name, by squashed name or alias. `moves` has it by proper name."""
        listed = list(self.spelt.values())
        self.learnable = {move.name for move in listed}
        self.transformations = {move.name for move in listed if move.kind == "transformation"}
        for move in reversed(listed):
            for alias in move.aliases:
                self.spelt.setdefault(squash(alias), move)
        self.learnt = [
            tuple(dict.fromkeys(self._listed(p, name).name for name in (*BASIC_KINDS, *p.moves)))
            for p in players
        ]
        """The moves that each fighter knew when the battle began."""
        self.unlearnt = [self.learnable - set(names) for names in self.learnt]

        reverts = content.forms.revert or any(
            move.effects for move in listed if move.name in self.transformations
        )
        self.revert = _REVERT if reverts and self._add(_REVERT) else None
        usable = (item.as_move() for item in content.items if content.items_in_battle)
        self.items = {move.name for move in usable if move and self._add(move)}
        """The items that can be used in this battle. Each is posted like a move."""
        self.moves = {move.name: move for move in self.spelt.values()}
        self.with_effects = {n for n, m in self.moves.items() if m.effects or m is self.revert}
        self.block = self.spelt["block"]
        self.most_blows = {self.spelt[key].name: most for key, most in MOST_BLOWS.items()}

        self.passives = [[self.moves[n] for n in ns if self.moves[n].passive] for ns in self.learnt]
        self.riders = [
            [
                effect
                for move in passives
                for effect in move.does
                if effect.rule.when in ("aimed", "dealt", "stopped") or effect.rule.on == "target"
            ]
            for passives in self.passives
        ]
        """By seat, the passive effects that go with each of a fighter's attacks or defences."""
        self._factors = {name: self._factors_of(self.moves[name]) for name in self.transformations}
        self._by_shapes: dict[tuple[Shape, ...], BattleSetup] = {}
        self._take_shapes((_PLAIN,) * len(players))

    def _add(self, move: Move) -> bool:
        """A listed move keeps its name, if something else has the same."""
        return self.spelt.setdefault(squash(move.name), move) is move

    def _listed(self, player: Player, name: str) -> Move:
        if move := self.spelt.get(squash(name)):
            return move
        meant = nearest(name, sorted(self.learnable), 1)
        raise Refused(
            f"{player.name} has a move called {name}, which is neither in the move list nor "
            "among the created moves." + (f" Did you mean {meant[0]}?" if meant else "")
        )

    # Stats

    def shaped(self, fighters: Sequence[Fighter]) -> "BattleSetup":
        """The same set-up, with the stats that transformations and conditions give."""
        shapes = tuple(map(_shape, fighters))
        if shapes == self._shapes:
            return self
        if not (setup := self._by_shapes.get(shapes)):
            if len(self._by_shapes) >= _MOST_SHAPES:
                self._by_shapes.clear()
            setup = self._by_shapes[shapes] = copy(self)
            setup._take_shapes(shapes)
        return setup

    def _take_shapes(self, shapes: tuple[Shape, ...]) -> None:
        self._shapes = shapes
        self.stats = [self._levels(seat, shape) for seat, shape in enumerate(shapes)]
        """The fighters' stats as they stand. `players` has them as on their sheets."""
        lead = self.content.copy_exp_lead
        self.edges = [[_edge(mine, theirs, lead) for theirs in self.stats] for mine in self.stats]

    def levels(self, seat: int, fighter: Fighter) -> Levels:
        return self._levels(seat, _shape(fighter))

    def _levels(self, seat: int, shape: Shape) -> Levels:
        player, (form, shifts) = self.players[seat], shape
        stats = {stat: getattr(player, stat) for stat in STATS}
        for stat, factor in self._factors[form][0].items() if form else ():
            stats[stat] = _times(stats[stat], factor)
        for stat in dict(shifts):
            stats[stat] = share(stats[stat], 100 + sum(n for s, n in shifts if s == stat))
        return Levels(**stats | {"power": max(1, stats["power"])}, exp=player.exp)

    def _factors_of(self, form: Move) -> tuple[dict[str, Fraction], Fraction]:
        """What a transformation multiplies each stat by, and what it multiplies ki by."""
        times = {effect.stat: effect.times for effect in form.does.named("multiply")}
        raises = {stat: Fraction(100 + more, 100) for stat, more in form.raises or () if more}
        stats = {stat: times.get(stat, Fraction(1)) * raises.get(stat, 1) for stat in STATS}
        great = form.raises and 0 < self.content.forms.ki_rises_from <= form.raises.power
        return stats, stats["power"] if great else times.get("power", Fraction(1))

    def changed_by(self, form: str) -> list[str]:
        return [stat for stat, factor in self._factors[form][0].items() if factor != 1]

    # Ki

    def scaled(self, ki: int, form: str | None) -> int:
        return _times(ki, self._factors[form][1]) if form else ki

    def plain_ki(self, fighter: Fighter) -> int:
        """A fighter's ki once out of their transformation. Dividing it knocks nobody out."""
        if not (fighter.form and fighter.ki):
            return fighter.ki
        return max(1, _times(fighter.ki, 1 / self._factors[fighter.form][1]))

    def full(self, seat: int, form: str | None) -> int:
        """The power level that ki is measured against, and that costs are percents of."""
        return self.scaled(self.players[seat].power, form)

    def most_ki(self, seat: int, form: str | None) -> int:
        return self.scaled(self.players[seat].power - self.players[seat].wounds, form)

    def gone(self, fighter: Fighter) -> Fighter:
        """A fighter who has left the battle keeps no charge, transformation or condition."""
        return fighter.but(ki=self.plain_ki(fighter), charge=None, form=None, conditions=())

    # What a fighter has

    def name(self, seat: int) -> str:
        return self.players[seat].name

    def is_hidden(self, state: State, seat: int) -> bool:
        """As the rules see it at this point of the battle. What may be told goes by `secret`."""
        return self.players[seat].hidden and not state.fighters[seat].shown

    def known(self, state: State, seat: int) -> tuple[str, ...]:
        return self.learnt[seat] + state.fighters[seat].copied

    def unmet_needs(self, state: State, seat: int, name: str) -> list[str]:
        player = self.players[seat]
        if "needs" not in (does := self.moves[name].does):
            return []
        known = self.known(state, seat)
        spellings = [spelling for spelling, move in self.spelt.items() if move.name in known]
        return needs.unmet(does, player, (*known, *spellings), player.meets)

    def items_used(self, state: State, seat: int) -> list[str]:
        """In completed rounds, and spelt as the fighter's sheet has them."""
        spelling = {squash(name): name for name in self.players[seat].items}
        return [spelling[squash(n)] for n in state.fighters[seat].spent if n in self.items]

    def items_left(self, state: State, seat: int) -> Counter[str]:
        return Counter(self.players[seat].items) - Counter(self.items_used(state, seat))


def _moves_in_force(
    content: Content, options: Options, players: Sequence[Player]
) -> dict[str, Move]:
    moves = {squash(move.name): move for move in content.moves}
    for created in options.created_moves:
        key = squash(created.name)
        if key in BASIC_KINDS:
            # Still everyone's punch or kick, which combines with free moves.
            own = created.model_dump(include={"damage", "effects"})
            moves[key] = moves[key].model_copy(update=own)
        else:
            moves[key] = created
    for player in players:
        for created in player.created_moves:
            moves.setdefault(squash(created.name), created)
    return moves


def _shape(fighter: Fighter) -> Shape:
    if not fighter.conditions:
        return fighter.form, ()
    signed = ((held.what, RULES[held.effect].shift * held.amount) for held in fighter.in_force)
    return fighter.form, tuple(sorted(shift for shift in signed if shift[1]))


def _times(amount: int, factor: Fraction) -> int:
    return amount * factor.numerator // factor.denominator
