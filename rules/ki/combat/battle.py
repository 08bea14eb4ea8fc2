"""The course of a battle: rounds begin, posts fill them, and a side falls."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import permutations

from rules.ki import events as ev
from rules.ki.combat import aftermath, effects
from rules.ki.combat.order import BASE_MOVES, moves_this_round, owed
from rules.ki.combat.rounds import Round
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import Edge
from rules.ki.combat.tally import Tally
from rules.ki.state import WAIT, Action, Ending, State

Progress = tuple[State, list[ev.Event]]

_NO_EDGE = Edge(power=0, speed=0, speed_dodges=0, blows=1, copies=False)


def begin_round(setup: BattleSetup, state: State) -> Progress:
    """Those who were waiting to join come in now. In round 1 that is everyone."""
    newcomers = [seat for seat, f in enumerate(state.fighters) if f.status == "joining"]
    events: list[ev.Event] = [ev.Did(seat, "enters") for seat in newcomers if state.round > 1]
    for seat in newcomers:
        state = state.changed(seat, status="fighting")
    if any(setup.passives[seat] for seat in newcomers):
        tally = Tally(setup, state)
        for seat in newcomers:
            effects.enter(tally, seat)
        state, events = tally.result(), events + tally.events
    edges = setup.shaped(state.fighters).edges
    for seat, other in permutations(state.standing(), 2):
        edge = edges[seat][other]
        if other in state.opponents(seat) and {seat, other} & {*newcomers} and edge != _NO_EDGE:
            events.append(ev.Advantage(seat, other, edge))
    for seat in range(len(state.fighters)):
        state = state.changed(seat, posted=(), moves=moves_this_round(state, seat))
    alone = next((s for s in state.standing() if state.fighters[s].moves > BASE_MOVES), None)
    sides = state.standing(state.attackers), state.standing(1 - state.attackers)
    return state, [*events, ev.RoundBegan(state.round, *sides, alone)]


def dishonourable(setup: BattleSetup, state: State, side: int) -> bool:
    """Whether joining this side means setting on members who are already outnumbered."""
    if any(player.npc for player in setup.players):
        return False
    present = [f.side for f in state.fighters if f.status in ("fighting", "joining")]
    return present.count(side) > present.count(1 - side)


def post(state: State, seat: int, moves: Mapping[int, Action], late: bool = False) -> Progress:
    posted = (*state.fighters[seat].posted, *moves.values())
    return state.changed(seat, posted=posted), [ev.Posted(seat, tuple(moves.items()), late)]


def fell(state: State, seat: int) -> State:
    return state.changed(seat, ki=0, status="down", charge=None, form=None, conditions=())


def miss_deadline(setup: BattleSetup, state: State) -> Progress:
    """Post `wait` for everyone who is late, and count it against them."""
    absence, late = setup.content.absence, owed(state)
    events: list[ev.Event] = []
    for seat, numbers in late.items():
        state, posted = post(state, seat, dict.fromkeys(numbers, WAIT), late=True)
        events += posted
        if absence.forfeit_after or absence.never_killed:
            state = state.changed(seat, missed=state.fighters[seat].missed + 1)
    if not absence.forfeit_after:
        return state, events
    left = {s: absence.forfeit_after - state.fighters[s].missed for s in state.standing()}
    if max(left.values()) <= 0:
        state, ended = end(setup, state, Ending("deserted"))
        return state, events + ended
    for seat in late:
        if left[seat] > 0:
            events.append(ev.Missed(seat, left[seat]))
        # Nobody wins by a forfeit while they are away themselves.
        elif any(not state.fighters[other].missed for other in state.opponents(seat)):
            state = fell(state, seat)
            events.append(ev.Did(seat, "has gone"))
    return state, events


def carry_on(setup: BattleSetup, state: State) -> Progress:
    """End the battle if a side is gone, and figure the round if its last post is in."""
    if state.ending:
        return state, []
    if not (state.standing(0) and state.standing(1)):
        return _after_a_side_is_gone(setup, state, _knockout(state))
    if owed(state):
        return state, []
    last = max(state.fighters[seat].moves for seat in state.standing())
    figured = Round(setup, state).figure_until(last + 1)
    figured.finish()
    opening = ev.Report(
        state.round,
        tuple(fighter.ki for fighter in state.fighters),
        tuple(fighter.posted for fighter in state.fighters),
        tuple(fighter.form for fighter in state.fighters),
    )
    state = figured.result()
    survivors = ev.Survivors(tuple((seat, state.fighters[seat]) for seat in state.standing()))
    report = [opening, *figured.events, survivors]
    if figured.decided:
        ending = Ending("escape") if figured.escaped else _knockout(state)
        state, events = _after_a_side_is_gone(setup, state, ending)
    elif state.round == setup.content.round_limit:
        state, events = end(setup, state, Ending("round limit"))
    else:
        state, events = begin_round(setup, replace(state, round=state.round + 1))
    return state, report + events


def _after_a_side_is_gone(setup: BattleSetup, state: State, ending: Ending) -> Progress:
    """The battle ends, unless the game master's reinforcements are on their way to that side."""
    sides = {
        fighter.side
        for player, fighter in zip(setup.players, state.fighters, strict=True)
        if fighter.status == "fighting" or (fighter.status == "joining" and player.npc)
    }
    if len(sides) == 2 and state.round < setup.content.round_limit:
        return begin_round(setup, replace(state, round=state.round + 1))
    return end(setup, state, ending)


def end(setup: BattleSetup, state: State, ending: Ending) -> Progress:
    state = replace(state, ending=ending)
    victors_decide = ending.how == "knockout" and not setup.options.spar
    over = not (victors_decide and aftermath.victors(state))
    return replace(state, over=over), [ev.Ended(ending, state.winners)]


def _knockout(state: State) -> Ending:
    standing = state.standing()
    return Ending("knockout", state.fighters[standing[0]].side) if standing else Ending("all down")
