"""The posting order, and the corresponding moves that it sets against each other."""

from rules.ki.state import Action, State

BASE_MOVES = 5
EXTRA_WHEN_ALONE = 2

# The last move of each post. The attackers make the first post, and the sides alternate:
# 0-1, 0-2, 2-3, 3-4, 4-5, 5-6, 6-7, 7.
_POSTS = (1, 2, 3, 4, 5, 6, 7, 7)


def moves_this_round(state: State, seat: int) -> int:
    alone = not state.allies(seat) and len(state.opponents(seat)) > 1
    return BASE_MOVES + EXTRA_WHEN_ALONE * alone


def owed(state: State) -> dict[int, range]:
    """Who must post now, and which moves. Empty once the round is complete."""
    if state.ending:
        return {}
    for post, last in enumerate(_POSTS):
        due = {}
        for seat in state.standing((state.attackers + post) % 2):
            fighter = state.fighters[seat]
            if numbers := range(len(fighter.posted), min(last, fighter.moves) + 1):
                due[seat] = numbers
        if due:
            return due
    return {}


def corresponding(state: State, seat: int, number: int) -> dict[int, Action]:
    """The opposing moves of this number that are already on the board."""
    return {
        other: state.fighters[other].posted[number]
        for other in state.opponents(seat)
        if number < len(state.fighters[other].posted)
    }
