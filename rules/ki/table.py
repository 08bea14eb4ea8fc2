"""What stays fixed through a battle: the fighters' stats and the moves in force."""

from collections.abc import Sequence

from rules.ki.content import BASIC_KINDS, Content, Options, Player
from rules.ki.moves import Move
from rules.ki.state import State
from rules.ki.stats import MOST_BLOWS, edge
from rules.ki.vocabulary import squash
from rules.values import Refused
from rules.words import nearest


class Table:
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
        self.block = self.spelt["block"]
        self.most_blows = {self.spelt[key].name: most for key, most in MOST_BLOWS.items()}
        self.edges = [[edge(mine, theirs) for theirs in players] for mine in players]
        self.learnt = [
            tuple(dict.fromkeys(self._listed(p, name).name for name in (*BASIC_KINDS, *p.moves)))
            for p in players
        ]
        """The moves that each fighter knew when the battle began."""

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
