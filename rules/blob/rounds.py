"""From one reveal to the next: how rounds and the match end."""

from dataclasses import replace

from rules.blob.actions import Action, Penalty
from rules.blob.content import Content
from rules.blob.events import Event, MatchWon, Revealed, RoundEnded, RoundStarted
from rules.blob.state import (
    HISTORY_LIMIT,
    SEATS,
    STARTS,
    Exchange,
    Fighter,
    Fighters,
    State,
    distance,
    logged,
)
from rules.blob.turn import resolve
from rules.game import Step

DEATH_MATCH_OPPONENT = 1
"""The challenged player, who takes the match when both win their last round together."""


def fresh_fighters(content: Content) -> Fighters:
    left, right = (Fighter(space, content.hp, content.shield) for space in STARTS)
    return left, right


def undecided(state: State) -> tuple[int, ...]:
    """The seats that may act and have not chosen."""
    return tuple(
        seat
        for seat in SEATS
        if state.pending[seat] is None and state.fighters[seat].penalty is not Penalty.NO_ACTION
    )


def reveal(content: Content, state: State) -> Step[State, Event]:
    before = state.fighters
    actions = (state.pending[0] or Action.NO_ACTION, state.pending[1] or Action.NO_ACTION)
    fighters, happened = resolve(content, before, actions)
    events = [Revealed(state.round, state.turn, actions, before, undecided(state)), *happened]
    seen = Exchange(distance(before), actions, (bool(before[0].missed), bool(before[1].missed)))
    state = replace(
        state,
        fighters=fighters,
        pending=(None, None),
        turns_played=state.turns_played + 1,
        history=(*state.history, seen)[-HISTORY_LIMIT:],
        log=None if state.log is None else state.log + logged(actions),
    )
    if winners := round_winners(fighters, state.turn >= content.turns):
        return _end_round(content, state, winners, events)
    return Step(replace(state, turn=state.turn + 1), tuple(events))


def round_winners(fighters: Fighters, last_turn: bool) -> tuple[int, ...]:
    """Nobody while the round goes on. A round is never drawn: both win it instead."""
    if fighters[0].beaten or fighters[1].beaten:
        return tuple(seat for seat in SEATS if fighters[1 - seat].beaten)
    if last_turn:
        return tuple(seat for seat in SEATS if fighters[seat].hp >= fighters[1 - seat].hp)
    return ()


def match_winner(content: Content, wins: tuple[int, int]) -> int | None:
    there = [seat for seat in SEATS if wins[seat] >= content.rounds_to_win]
    if len(there) == 2:
        return DEATH_MATCH_OPPONENT
    return there[0] if there else None


def _end_round(
    content: Content, state: State, winners: tuple[int, ...], events: list[Event]
) -> Step[State, Event]:
    wins = (state.wins[0] + (0 in winners), state.wins[1] + (1 in winners))
    events.append(RoundEnded(state.round, winners, state.fighters, wins))
    if (winner := match_winner(content, wins)) is not None:
        left, right = (replace(fighter, missed=None) for fighter in state.fighters)
        state = replace(state, fighters=(left, right), wins=wins, winner=winner)
        return Step(state, (*events, MatchWon(winner, wins)))
    fighters = fresh_fighters(content)
    state = replace(state, fighters=fighters, wins=wins, round=state.round + 1, turn=1)
    return Step(state, (*events, RoundStarted(state.round, fighters)))
