"""What a post would do and cost, shown to its author before it becomes final."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.ki import events as ev
from rules.ki.parse import Post
from rules.ki.rounds import Round
from rules.ki.state import Action, State
from rules.ki.table import Table
from rules.ki.vocabulary import SPEED_DODGE


@dataclass(frozen=True, slots=True)
class Forecast:
    """One move, supposing that the moves not yet posted do nothing."""

    number: int
    action: Action
    damage: int | None
    charge: int | None
    cost: int
    warnings: tuple[str, ...]


def forecast(table: Table, state: State, seat: int, post: Post) -> list[Forecast]:
    posted = (*state.fighters[seat].posted, *(action for _, action in post.moves))
    ahead = Round(table, state.changed(seat, posted=posted)).figure_until(post.moves[0][0])
    forecasts = []
    for number, action in post.moves:
        ahead.events = []
        too_late = ahead.decided or ahead.bodies[seat].status != "fighting"
        if not too_late:
            ahead.figure(number, ahead.posted(number))
        mine = [event for event in ahead.events if _about(event) == seat]
        warnings = [*_warnings(table, number, action, mine), *_answers(seat, ahead.events)]
        warnings += ["As the board stands, your fight ends before this move."] * too_late
        forecasts.append(
            Forecast(
                number,
                action,
                next((event.amount for event in mine if isinstance(event, ev.Attack)), None),
                next((event.percent for event in mine if isinstance(event, ev.Charged)), None),
                sum(event.amount for event in mine if isinstance(event, ev.Paid)),
                tuple(warnings),
            )
        )
    return forecasts


def threats(table: Table, state: State, seat: int, number: int) -> dict[int, int]:
    """By attacker, the damage on its way to a fighter in a move that they have yet to post."""
    ahead = Round(table, state).figure_until(number)
    ahead.events = []
    if not ahead.decided:
        ahead.figure(number, ahead.posted(number))
    attacks = (event for event in ahead.events if isinstance(event, ev.Attack))
    return {attack.seat: attack.amount for attack in attacks if attack.target == seat}


def _answers(seat: int, events: list[ev.Event]) -> Iterator[str]:
    """What the opposing moves that are already on the board would do about this one."""
    taken = 0
    for event in events:
        match event:
            case ev.Met(attack, how="dodged") if attack.seat == seat:
                yield "Your attack will be dodged."
            case ev.Countered(stronger, weaker, 0) if seat in (stronger.seat, weaker.seat):
                yield "Your attack and theirs will cancel."
            case ev.Countered(stronger, weaker) if weaker.seat == seat:
                yield f"Your attack will lose to their {stronger.move}."
            case ev.Hurt(victim, amount) if victim == seat:
                taken += amount
    if taken:
        yield f"As the board stands, you take {taken:,} damage."


def _about(event: ev.Event) -> int | None:
    if isinstance(event, ev.Met):
        failed_defence = event.how in ("undodgeable", "unblockable")
        return event.by if failed_defence else event.attack.seat
    return getattr(event, "seat", None)


def _warnings(table: Table, number: int, action: Action, mine: list[ev.Event]) -> Iterator[str]:
    if number == 0 and SPEED_DODGE in action.free:
        yield "Nothing attacks at move 0, so this speed dodge is wasted."
    for event in mine:
        match event:
            case ev.Met(how="no target"):
                yield "You named no target, so this will miss everyone. Add “at” and a name."
            case ev.Met(how="too slow"):
                yield "You are outclassed in speed: this hits only if they are charging."
            case ev.Met(how="undodgeable" | "unblockable" as how):
                yield f"The attack that you face is {how}."
            case ev.Attack(move=name, percent=percent) if percent < table.moves[name].damage:
                move = table.moves[name]
                special = move.unblockable or move.undodgeable or move.immune
                lost = ", so its special features don't work" * special
                yield f"Fired at {percent}% of a full {move.damage}%{lost}."
            case ev.ChargeLost(move=name):
                yield f"You lose your charge of {name}, and pay for it."
            case ev.Did(what="disperses"):
                yield "Your blast disperses. To stay in the power struggle, post “hold”."
            case ev.Paid(left=0):
                yield "Paying for this leaves you with 0 ki."
