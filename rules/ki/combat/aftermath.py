"""After the knockout: the victors spare or kill, and claim their spoils."""

from dataclasses import replace

from rules.ki.combat.setup import BattleSetup
from rules.ki.events import Chose, Event
from rules.ki.state import Choice, State
from rules.values import Refused


def at_mercy(state: State) -> list[int]:
    """The losers who are not yet killed, or spared with their spoils settled."""
    if state.over or not state.ending or state.ending.side is None:
        return []
    return [
        seat
        for seat in state.party(1 - state.ending.side)
        if (loser := state.fighters[seat]).status == "down"
        and (loser.fate is None or loser.fate.kind == "spare")
    ]


def victors(state: State) -> tuple[int, ...]:
    """Only a winner who is still standing has a say."""
    return state.standing() if at_mercy(state) else ()


def protected(setup: BattleSetup, state: State, seat: int) -> bool:
    return bool(why_protected(setup, state, seat))


def why_protected(setup: BattleSetup, state: State, seat: int) -> str:
    """What keeps a fighter from being killed, if anything, in words that follow their name."""
    if setup.players[seat].npc:
        return ""
    if not setup.options.killing:
        return " can't be killed, since the stakes are wounds."
    away = setup.content.absence.never_killed and state.fighters[seat].missed > 0
    return "'s player is away, so the house rules forbid a kill." * away


def may_kill(setup: BattleSetup, state: State, loser: int) -> bool:
    return state.fighters[loser].fate is None and not protected(setup, state, loser)


def check_may_kill(setup: BattleSetup, state: State, loser: int) -> None:
    if state.fighters[loser].fate:
        raise Refused(f"{setup.name(loser)} has been spared, and can't be killed now.")
    if why := why_protected(setup, state, loser):
        raise Refused(setup.name(loser) + why)


def spoils(setup: BattleSetup, state: State, seat: int, loser: int) -> list[Choice]:
    theirs = setup.players[loser]
    new = [move for move in state.fighters[loser].used if move not in setup.known(state, seat)]
    new = [] if setup.players[seat].npc else new  # An NPC's sheet could not keep the move.
    return [
        *(Choice("learn", loser, move) for move in new if not setup.unmet_needs(state, seat, move)),
        *(Choice("steal", loser, item) for item in setup.items_left(state, loser)),
        *[Choice("rob", loser)] * bool(theirs.money or theirs.dragonballs),
    ]


def choices(setup: BattleSetup, state: State, seat: int) -> list[Choice]:
    """Spoils may be claimed straight away, since to claim them is to spare."""
    found = []
    for loser in at_mercy(state):
        if state.fighters[loser].fate is None:
            found.append(Choice("spare", loser))
        if may_kill(setup, state, loser):
            found.append(Choice("kill", loser))
        found += [*spoils(setup, state, seat, loser), Choice("nothing", loser)]
    return found


def choose(
    setup: BattleSetup, state: State, seat: int, choice: Choice
) -> tuple[State, list[Event]]:
    loser = choice.loser
    if choice.kind == "kill":
        check_may_kill(setup, state, loser)
    events: list[Event] = [Chose(seat, choice)]
    if state.fighters[loser].fate is None and choice.kind not in ("spare", "kill"):
        events.insert(0, Chose(seat, Choice("spare", loser)))
    if choice.kind == "spare" and not any(spoils(setup, state, s, loser) for s in victors(state)):
        choice = Choice("nothing", loser)
    status = "killed" if choice.kind == "kill" else "down"
    state = state.changed(loser, fate=choice, fate_by=seat, status=status)
    return replace(state, over=not at_mercy(state)), events


def spare_the_rest(state: State) -> tuple[State, list[Event]]:
    events: list[Event] = []
    for loser in at_mercy(state):
        choice = Choice("nothing" if state.fighters[loser].fate else "spare", loser)
        events.append(Chose(None, choice))
        state = state.changed(loser, fate=Choice("nothing", loser))
    return replace(state, over=True), events
