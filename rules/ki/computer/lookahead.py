"""The hard computer player, in a duel: it expects the best answer to every move that it leads."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from rules.ki.combat.legality import NextMove
from rules.ki.combat.rounds import Round
from rules.ki.computer.judging import WIN, candidates, lead
from rules.ki.state import WAIT, Action

_WHIM = 0.012
"""The most that chance adds to a move's worth, so that no two battles need go alike."""
_FOLLOWED = 3
"""How many of its best answers it follows into the next move."""
_NEAR = 0.06
"""An answer that looks worse than the best by more than this is not followed."""
_USE_WORTH = 0.008
"""Of one use of a limited move, for each move of the round that is still to come."""


def best(turn: NextMove, rng: Random) -> Action:
    ahead = Round(turn.setup, turn.state).figure_until(turn.number)
    return WAIT if ahead.decided else _Duel(turn, ahead, rng).best()


class _Duel:
    def __init__(self, turn: NextMove, ahead: Round, rng: Random) -> None:
        self.turn, self.ahead, self.rng = turn, ahead, rng
        self.rival = turn.opponents[0]

    def best(self) -> Action:
        turn = self.turn
        mine = candidates(turn)
        theirs = turn.facing.get(self.rival, WAIT if turn.number == 0 else None)
        if theirs is None:
            return self._lead(mine, self._answers())[1]
        tried = []
        for action in mine:
            worth, after = self._try(action, theirs)
            tried.append((worth + self.rng.random() * _WHIM, after, action))
        tried.sort(key=lambda each: -each[0])
        near = [each for each in tried[:_FOLLOWED] if each[0] > tried[0][0] - _NEAR]
        if len(near) == 1 or turn.number >= turn.fighter.moves:
            return tried[0][2]
        return max(near, key=lambda each: self._follow(*each))[2]

    def _follow(self, worth: float, after: Round, action: Action) -> float:
        """What an answer is worth once the next move has been played well on both sides."""
        if after.decided:
            return worth
        following = _Duel(self.turn.then(action), after, self.rng)
        mine = candidates(following.turn)
        if theirs := following.turn.facing.get(self.rival):
            later = max(following._try(each, theirs)[0] for each in mine)
        else:
            later = following._lead(mine, following._answers())[0]
        return later - self._spends(action)

    def _answers(self) -> list[Action]:
        """What the rival could post at this number, taking their unposted moves as waits."""
        turn = self.turn
        posted = (*turn.state.fighters[self.rival].posted, *[WAIT] * turn.number)[: turn.number]
        state = turn.state.changed(self.rival, posted=posted)
        return candidates(NextMove(turn.setup, state, self.rival))

    def _lead(self, mine: Sequence[Action], answers: list[Action]) -> tuple[float, Action]:
        """The move whose worst answer is the least bad."""
        moves = self.turn.setup.moves
        blasts = [a for a in answers if a.verb == "use" and moves[a.move].kind == "ki"]
        struggles = [replace(blast, struggle=True) for blast in blasts]
        most, chosen = -3 * WIN, mine[0]
        # Strong moves first, so that one answer is enough to refute most of the rest.
        for action in sorted(mine, key=lambda a: -moves[a.move].damage if a.verb == "use" else 0):
            fires = action.verb == "use" and moves[action.move].kind == "ki"
            whim, worst, refuter = self.rng.random() * _WHIM, 3 * WIN, answers[0]
            for answer in answers + struggles * fires:
                worth = self._try(action, answer)[0] + self._spends(answer) + whim
                if worth < worst:
                    worst, refuter = worth, answer
                if worst <= most:
                    break
            if not refuter.struggle:
                answers.sort(key=refuter.__ne__)
            if worst > most:
                most, chosen = worst, action
        return most, chosen

    def _try(self, mine: Action, theirs: Action) -> tuple[float, Round]:
        trial = self.ahead.fork()
        trial.figure(self.turn.number, {self.turn.seat: mine, self.rival: theirs})
        return lead(trial, self.turn.fighter.side) - self._spends(mine), trial

    def _spends(self, action: Action) -> float:
        """What is given up by using now a move that works only so often."""
        moves = self.turn.setup.moves
        # A speed dodge is in no move list, and a speed attack uses up the round's kicks.
        limited = sum(
            name not in moves or bool(moves[name].per_round and not moves[name].lasting)
            for name in action.performed
        )
        return (
            _USE_WORTH
            * (limited + (action.blows > 1))
            * (self.turn.fighter.moves - self.turn.number)
        )
