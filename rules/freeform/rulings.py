"""What the judge can do. docs/replay-games.md lists the rulings as a replay file has them."""

from dataclasses import replace

from pydantic import ValidationError

from rules.freeform import counters, rounds
from rules.freeform.content import MOST_COUNTERS, Options, RoundSettings
from rules.freeform.rounds import Result
from rules.freeform.state import (
    Announced,
    Asked,
    Counter,
    CounterSet,
    Out,
    Repeating,
    State,
    Verdict,
)
from rules.game import Step
from rules.values import Refused
from rules.words import clip


def round_ruling(settings: RoundSettings) -> str:
    """Such as `round 2 duplicates host_only`, where 2 is how many to pick."""
    flags = [name for name, value in settings if value is True]
    return " ".join(["round", str(settings.pick), *flags])


def apply(options: Options, state: State, ruling: str, number: int) -> Result:
    """`number` is the ruling's own, by which the state cites its notes."""
    match ruling.split():
        case ["round", pick, *flags]:
            state = replace(state, settings=_settings(pick, flags), asked_by=number)
            return Step(rounds.opened(state), (Asked(number),))
        case ["again"] if state.is_open:
            raise Refused(f"Round {state.round} is still open.")
        case ["again"]:
            return Step(rounds.opened(state))
        case ["reveal"] if state.is_open and options.mode == "sealed":
            return rounds.reveal(options, state)
        case ["reveal"]:
            raise Refused("No sealed round is open.")
        case ["repeat", "on" | "off" as switch]:
            on = switch == "on"
            if state.settings.repeat == on:
                raise Refused("That has been done already.")
            state = replace(state, settings=state.settings.model_copy(update={"repeat": on}))
            return Step(state, (Repeating(on),), new_turn=False)
        case ["announce"]:
            return Step(state, (Announced(),), new_turn=False)
        case ["add", start]:
            return _add_counter(state, counters.read_value(start), number)
        case ["remove", counter_id]:
            gone = counters.find(state, _number(counter_id))
            state = replace(state, counters=tuple(c for c in state.counters if c != gone))
            return Step(state, (CounterSet(gone, added=False),), new_turn=False)
        case ["change", counter_id, *changes] if changes:
            return _change(state, counters.find(state, _number(counter_id)), changes)
        case ["out", *named] if named:
            seats = tuple(sorted({_seat(state, word) for word in named}))
            if set(seats) & set(state.out):
                raise Refused("One of those players is out already.")
            return rounds.put_out(options, state, Out(seats))
        case ["verdict", *named]:
            return _verdict(options, state, {_seat(state, word) for word in named})
        case ["clear", word]:
            cleared = _seat(state, word)
            answers = tuple(None if seat == cleared else n for seat, n in enumerate(state.answers))
            return Step(replace(state, answers=answers), new_turn=False)
    raise Refused(f"“{clip(ruling, 40)}” is not a ruling.")


def _settings(pick: str, flags: list[str]) -> RoundSettings:
    try:
        return RoundSettings.model_validate(dict.fromkeys(flags, True) | {"pick": pick})
    except ValidationError:
        raise Refused("Those are not the settings of a round.") from None


def _add_counter(state: State, start: int, number: int) -> Result:
    if len(state.counters) == MOST_COUNTERS:
        raise Refused(f"A match can have {MOST_COUNTERS} counters. Remove one first.")
    new = Counter(state.counters_made, number, start, (start,) * len(state.answers))
    state = replace(state, counters=(*state.counters, new), counters_made=new.id + 1)
    return Step(state, (CounterSet(new, added=True),), new_turn=False)


def _change(state: State, counter: Counter, changes: list[str]) -> Result:
    """Each change is a seat and what happens to it, such as `1:-20%`. They apply in order."""
    values: dict[int, int] = {}
    for word, _, change in (each.partition(":") for each in changes):
        seat = _seat(state, word)
        before = values.get(seat, counter.values[seat])
        values[seat] = counters.changed(before, counters.read_change(change))
    return counters.with_values(state, counter, values)


def _verdict(options: Options, state: State, named: set[int]) -> Result:
    """Allies share a win, and a win for every side is a draw."""
    sides = rounds.sides(options, len(state.answers))
    won = [side for side in sides if named & set(side)]
    winners = () if len(won) == len(sides) else tuple(seat for side in won for seat in side)
    return Step(rounds.ended(state, winners), (Verdict(winners),))


def _number(word: str) -> int:
    if not (word.isascii() and word.isdecimal() and len(word) < 9):
        raise Refused(f"“{clip(word, 20)}” is not the number of a seat or a counter.")
    return int(word)


def _seat(state: State, word: str) -> int:
    if (seat := _number(word)) >= len(state.answers):
        raise Refused(f"There is no seat {seat}. Seats are counted from 0.")
    return seat
