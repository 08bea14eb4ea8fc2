"""What stays fixed through a battle: the fighters' stats and the moves in force."""

from collections.abc import Sequence
from copy import copy

from rules.ki.combat.stats import MOST_BLOWS, Edge, edge, share
from rules.ki.content import BASIC_KINDS, Content, Options, Player
from rules.ki.moves import Move
from rules.ki.state import State
from rules.ki.text.vocabulary import squash
from rules.values import Refused
from rules.words import nearest


class BattleSetup:
    def __init__(self, content: Content, options: Options, players: Sequence[Player]) -> None:
        self.content = content
        self.options = options
        self.players = players
        self.spelt = {squash(move.name): move for move in content.moves}
        """The moves by squashed name. `moves` has them by proper name."""
        for created in options.created_moves:
            key = squash(created.name)
            if key in BASIC_KINDS:
                # Still everyone's punch or kick, which combines with free moves.
                self.spelt[key] = self.spelt[key].model_copy(update={"damage": created.damage})
            else:
                self.spelt[key] = created.as_move()
        for player in players:
            for created in player.created_moves:
                self.spelt.setdefault(squash(created.name), created.as_move())
        self.moves = {move.name: move for move in self.spelt.values()}
        self.transformations = {name for name, move in self.moves.items() if move.raises}
        self.block = self.spelt["block"]
        self.most_blows = {self.spelt[key].name: most for key, most in MOST_BLOWS.items()}
        self.stats = players
        """The fighters as their transformations leave them. `players` has them without."""
        self.edges = self._edges()
        self._by_forms: dict[tuple[str | None, ...], BattleSetup] = {(None,) * len(players): self}
        self.learnt = [
            tuple(dict.fromkeys(self._listed(p, name).name for name in (*BASIC_KINDS, *p.moves)))
            for p in players
        ]
        """The moves that each fighter knew when the battle began."""
        self.unlearnt = [self.moves.keys() - set(names) for names in self.learnt]

    def in_forms(self, forms: tuple[str | None, ...]) -> "BattleSetup":
        """The same set-up with each seat in a transformation, or in none."""
        if forms not in self._by_forms:
            setup = copy(self)
            setup.stats = [self._raised(*each) for each in zip(self.players, forms, strict=False)]
            setup.edges = setup._edges()
            self._by_forms[forms] = setup
        return self._by_forms[forms]

    def _raised(self, player: Player, form: str | None) -> Player:
        raises = self.moves[form].raises if form else None
        raised = {stat: share(getattr(player, stat), 100 + more) for stat, more in raises or ()}
        return player.model_copy(update=raised)

    def _edges(self) -> list[list[Edge]]:
        lead = self.content.copy_exp_lead
        return [[edge(mine, theirs, lead) for theirs in self.stats] for mine in self.stats]

    def name(self, seat: int) -> str:
        return self.players[seat].name

    def known(self, state: State, seat: int) -> tuple[str, ...]:
        return self.learnt[seat] + state.fighters[seat].copied

    def _listed(self, player: Player, name: str) -> Move:
        if move := self.spelt.get(squash(name)):
            return move
        meant = nearest(name, self.moves, 1)
        raise Refused(
            f"{player.name} has a move called {name}, which is neither in the move list nor "
            "among the created moves." + (f" Did you mean {meant[0]}?" if meant else "")
        )
