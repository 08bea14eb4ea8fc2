"""Opening and closing rounds, passing the turn on, and putting players out."""

from dataclasses import replace

from rules.freeform.content import Options
from rules.freeform.state import Event, Missed, Out, Revealed, State
from rules.game import Step

Result = Step[State, Event]


def sides(options: Options, seats: int) -> tuple[tuple[int, ...], ...]:
    teams = options.teams or tuple(range(seats))
    return tuple(
        tuple(seat for seat in range(seats) if teams[seat] == team) for team in sorted(set(teams))
    )


def is_last(options: Options, state: State) -> bool:
    return 0 < options.rounds <= state.round


def opened(state: State) -> State:
    """The next round. If one is open, it keeps its number and poster, and loses its answers."""
    return replace(
        state,
        round=state.round + (not state.is_open),
        is_open=True,
        answers=(None,) * len(state.answers),
        poster=state.poster if state.is_open else state.playing[0],
    )


def _closed(options: Options, state: State, *, may_repeat: bool = True) -> State:
    state = replace(state, is_open=False, answers=(None,) * len(state.answers))
    repeats = may_repeat and state.settings.repeat and not is_last(options, state)
    return opened(state) if repeats else state


def reveal(options: Options, state: State) -> Result:
    """A round that nobody answered does not repeat by itself."""
    answers = tuple((seat, state.answers[seat]) for seat in state.playing)
    shown = Revealed(state.round, answers, state.settings.host_only)
    after = _closed(options, replace(state, last=shown), may_repeat=any(state.answers))
    return Step(after, (shown,))


def reveal_if_complete(options: Options, state: State) -> Result:
    complete = all(state.answers[seat] for seat in state.playing)
    if complete and not state.settings.full_clock:
        return reveal(options, state)
    return Step(state, new_turn=False)


def passed_on(options: Options, state: State) -> State:
    later = [seat for seat in state.playing if seat > state.poster]
    return replace(state, poster=later[0]) if later else _closed(options, state)


def with_misses(state: State, misses: int) -> State:
    """The state with the poster's count of misses set."""
    counts = [misses if seat == state.poster else n for seat, n in enumerate(state.misses)]
    return replace(state, misses=tuple(counts))


def miss(options: Options, state: State) -> Result:
    seat, count = state.poster, state.misses[state.poster] + 1
    state, missed = with_misses(state, count), Missed(seat, options.misses - count)
    if missed.left > 0:
        return Step(passed_on(options, state), (missed,))
    after = put_out(options, state, Out((seat,))).state
    if after.winners and all(state.misses[seat] for seat in after.playing):
        after = replace(after, winners=())  # The side that is left has stopped posting too.
    return Step(after, (missed,))


def put_out(options: Options, state: State, out: Out) -> Result:
    """Their pending answers are dropped unseen. The last side that is left wins."""
    answers = tuple(None if seat in out.seats else n for seat, n in enumerate(state.answers))
    state = replace(state, out=(*state.out, *out.seats), answers=answers)
    left = [side for side in sides(options, len(answers)) if set(side) & set(state.playing)]
    if len(left) < 2:
        return Step(ended(state, left[0] if left else ()), (out,))
    if state.is_open and options.mode == "sealed":
        step = reveal_if_complete(options, state)
        return replace(step, events=(out, *step.events))
    if state.is_open and state.poster in out.seats:
        return Step(passed_on(options, state), (out,))
    return Step(state, (out,), new_turn=False)


def ended(state: State, winners: tuple[int, ...]) -> State:
    return replace(state, is_open=False, answers=(None,) * len(state.answers), winners=winners)
