"""What the words of one move add up to."""

from dataclasses import dataclass

from rules.ki.combat.legality import NextMove
from rules.ki.moves import Move
from rules.ki.state import Action, Verb
from rules.ki.text.vocabulary import DISPERSE, squash
from rules.values import Refused


@dataclass(slots=True)
class Said:
    """The terms read so far, and the token that follows them."""

    end: int = 0
    words: frozenset[str] = frozenset()
    moves: tuple[Move, ...] = ()
    free: tuple[str, ...] = ()
    target: int | None = None
    blows: int | None = None

    @property
    def mains(self) -> list[str]:
        """The regular moves named. "Hold Masenko" and "block for Gohan" are one each."""
        names = [move.name for move in self.moves]
        if "hold" in self.words and not (self.moves and self.moves[0].kind == "ki"):
            names.append("hold")
        if "intercept" in self.words and "block" not in map(squash, names):
            names.append("intercept")
        return names + [word for word in ("flee", "wait") if word in self.words]

    @property
    def spreads(self) -> bool:
        return any("all enemies" in move.does for move in self.moves)

    @property
    def acts(self) -> bool:
        return bool(self.moves or self.free or self.words - {"speed attack"})


def action_of(turn: NextMove, said: Said) -> Action:
    words, free = said.words, said.free
    mains = said.mains
    move = said.moves[0] if said.moves else None
    if DISPERSE in free and move and move.name == turn.blast_in_hand and "fire" not in words:
        # "Disperse Masenko" names the blast that is let go.
        mains, move = mains[1:], next(iter(said.moves[1:]), None)
    if len(mains) > 1:
        raise Refused(
            f"{mains[0]} and {mains[1]} can't share one move: only a free move combines with "
            "another. If the second is narration, put it after a dash or a full stop."
        )
    if said.blows == 0:
        raise Refused("A speed attack needs at least one blow.")
    if "intercept" in words or (move is turn.setup.block and said.target is not None):
        if said.target in (None, turn.seat, *turn.opponents):
            return Action("use", turn.setup.block.name, free=free)
        return Action("intercept", turn.setup.block.name, said.target, free=free)
    simple: tuple[Verb, ...] = ("flee", "hold", "wait")
    for verb in simple:
        if verb in words and not (verb == "hold" and "charge" in words and move):
            return Action(verb, free=free)
    if move is None and "copy" in words and not free:
        move = _corresponding(turn, said)
    if move is None and words & {"charge", "fire", "struggle"}:
        if not turn.blast_in_hand:
            raise Refused("Name the blast, as in “charge Masenko” or “Masenko”.")
        move = turn.setup.moves[turn.blast_in_hand]
    if move is None:
        return _free_alone(turn, said)
    return _with_move(turn, said, move)


def _free_alone(turn: NextMove, said: Said) -> Action:
    for move in filter(None, map(turn.setup.moves.get, said.free)):
        if move.aim == "ally" and said.target in turn.state.allies(turn.seat):
            if turn.setup.content.free_moves_help_allies:
                return Action(free=said.free, target=said.target)
            verb = "heals" if move.heals else "helps"
            raise Refused(f"{move.name} is a free move, so it {verb} only its user.")
        if move.aim == "enemy" and said.target is not None:
            return Action(free=said.free, target=said.target)
    return Action(free=said.free)


def _with_move(turn: NextMove, said: Said, move: Move) -> Action:
    words, free = said.words, said.free
    aimed = move.aim == "enemy" or (move.aim and said.target != turn.seat)
    target = said.target if aimed else None
    if move.aim == "enemy" and target is None and len(turn.opponents) == 1:
        target = turn.opponents[0]
    charges = "charge" in words and not words & {"fire", "struggle"}
    # To go on charging a blast that is in a struggle, or to go on struggling, is to hold.
    feeds = charges or ("struggle" in words and not turn.incoming_blast(target))
    if feeds and turn.in_struggle and move.name == turn.blast_in_hand:
        return Action("hold", free=free)
    if charges:
        return Action("charge", move.name, free=free)
    blows = said.blows or 1
    if said.blows is None and "speed attack" in words:
        blows = max(2, turn.most_blows(move.name, target))
    return Action("use", move.name, target, blows, "struggle" in words, free)


def _corresponding(turn: NextMove, said: Said) -> Move:
    shown = {
        action.move
        for seat, action in turn.facing.items()
        if action.verb == "use" and said.target in (None, seat)
    }
    if len(shown) != 1:
        raise Refused("Name the move to copy, as in “copy Masenko”.")
    return turn.setup.moves[shown.pop()]
