"""What a post would do and cost, shown to its author before it becomes final."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from rules.ki import events as ev
from rules.ki.combat.hiding import with_stand_ins
from rules.ki.combat.rounds import Round
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import share
from rules.ki.combat.struggles import overpowers
from rules.ki.effects import wording
from rules.ki.effects.table import RULES
from rules.ki.state import Action, State
from rules.ki.text.parse import Post
from rules.ki.text.vocabulary import SPEED_DODGE
from rules.words import listed


@dataclass(frozen=True, slots=True)
class Forecast:
    """One move, supposing that the moves not yet posted do nothing."""

    number: int
    action: Action
    damage: int | None
    charge: int | None
    cost: int
    warnings: tuple[str, ...]
    outcomes: tuple[str, ...] = ()
    """What it achieves, besides its damage."""


def forecast(setup: BattleSetup, state: State, seat: int, post: Post) -> list[Forecast]:
    """Only whoever voices a secret fighter is given a forecast that depends on secret stats."""
    if seat not in setup.secret:
        setup, state = with_stand_ins(setup, state)
    posted = (*state.fighters[seat].posted, *(action for _, action in post.moves))
    ahead = Round(setup, state.changed(seat, posted=posted)).figure_until(post.moves[0][0])
    forecasts = []
    for number, action in post.moves:
        ahead.events = []
        too_late = ahead.decided or ahead.fighters[seat].status != "fighting"
        running = action.verb == "flee" or seat in ahead.running
        if not too_late:
            ahead.figure(number, ahead.posted(number))
        mine = [event for event in ahead.events if _about(event) == seat]
        warnings = [*_warnings(setup, number, action, mine), *_answers(setup, seat, ahead.events)]
        if running and setup.content.fleeing.runner_exposed and _dodges(setup, action):
            warnings.append("You can't dodge while you are running away.")
        gains, losses = _effects(setup, seat, ahead.events)
        warnings += losses
        warnings += _idle_intercept(ahead, seat, number, action) if not too_late else []
        warnings += ["As the board stands, your fight ends before this move."] * too_late
        forecasts.append(
            Forecast(
                number,
                action,
                next((e.amount for e in mine if isinstance(e, ev.Attack) and e.percent), None),
                next((event.percent for event in mine if isinstance(event, ev.Charged)), None),
                sum(event.amount for event in mine if isinstance(event, ev.Paid)),
                tuple(warnings),
                (*_outcomes(setup, seat, ahead.events), *gains),
            )
        )
    return forecasts


@lru_cache(maxsize=16)
def _ahead(setup: BattleSetup, state: State, number: int) -> Round:
    """The round as far as one move, with only that move's events. A board asks for every seat."""
    ahead = Round(*with_stand_ins(setup, state)).figure_until(number)
    ahead.events = []
    if not ahead.decided:
        ahead.figure(number, ahead.posted(number))
    return ahead


def threats(setup: BattleSetup, state: State, seat: int, number: int) -> dict[int, int]:
    """By attacker, the damage on its way to a fighter in a move that they have yet to post."""
    found = {}
    for event in _ahead(setup, state, number).events:
        match event:
            case ev.Attack() as attack if attack.target == seat and attack.percent:
                found[attack.seat] = attack.amount
            case ev.Met(attack, how="intercepted") if attack.target == seat:
                found.pop(attack.seat, None)
    return found


def loses_move(setup: BattleSetup, state: State, seat: int, number: int) -> bool:
    """Whether a stun takes one of a fighter's moves, if the moves not yet posted do nothing."""
    return (seat, number) in _ahead(setup, state, number).lost


def _effects(setup: BattleSetup, seat: int, events: list[ev.Event]) -> tuple[list[str], list[str]]:
    """What effects do for a fighter in one move, and what they do against them."""
    gains: list[str] = []
    losses: list[str] = []
    for event in events:
        if isinstance(event, ev.Effected) and seat in (event.seat, event.by, event.other):
            rule = RULES[event.effect]
            suffers = event.seat == seat and (rule.on == "target" or rule.drawback)
            bad = (suffers != (event.how == "fails")) or event.other == seat != event.seat
            line = wording.told(event, setup.moves.get(event.move), setup.name, str, setup.secret)
            (losses if bad else gains).append(line)
    return gains, losses


def _outcomes(setup: BattleSetup, seat: int, events: list[ev.Event]) -> Iterator[str]:
    for event in events:
        match event:
            case ev.Met(attack, int(by), "intercepted") if attack.target is not None:
                blow = f"{setup.name(attack.seat)}'s {attack.move} ({attack.amount:,} damage)"
                if by == seat:
                    yield f"You intercept {blow} for {setup.name(attack.target)}."
                elif attack.target == seat:
                    yield f"{setup.name(by)} intercepts {blow} for you."
            case ev.Blocked(blocker, move, before, after) if blocker == seat:
                yield f"Your {move} stops {before - after:,} of {before:,}."
            case ev.Met(attack, by, "dodged") if by == seat:
                yield f"You dodge {attack.move}."
            case ev.Healed(healer, _, patient, amount) if healer == seat and amount:
                yield f"Heals {'you' if patient == seat else setup.name(patient)} by {amount:,} ki."
            case ev.Transformed(user, None, _, ki) if user == seat:
                yield "You revert" + (f", to {ki[1]:,} ki." if ki else ".")
            case ev.Transformed(user, str(form), stats, ki) if user == seat:
                raised = [f"{getattr(stats, stat):,} {stat}" for stat in setup.changed_by(form)]
                raised += [f"{ki[1]:,} ki"] if ki else []
                upkeep = share(setup.full(seat, form), setup.moves[form].upkeep)
                yield f"From the next move you have {listed(raised) or form}" + (
                    f", for {upkeep:,} ki at the end of each round." if upkeep else "."
                )


def _dodges(setup: BattleSetup, action: Action) -> bool:
    moves = filter(None, map(setup.moves.get, action.performed))
    return SPEED_DODGE in action.free or any(move.dodges for move in moves)


def _idle_intercept(ahead: Round, seat: int, number: int, action: Action) -> list[str]:
    """A warning for an intercept that has nothing to meet, once that is certain."""
    if action.verb != "intercept" or action.target is None:
        return []
    met = (event for event in ahead.events if isinstance(event, ev.Met) and event.by == seat)
    if any(event.how in ("intercepted", "too fast to intercept") for event in met):
        return []
    if not ahead.posted(number).keys() >= {*ahead.state.opponents(seat)}:
        return []
    return [f"No attack is left to intercept for {ahead.setup.name(action.target)} in this move."]


def _answers(setup: BattleSetup, seat: int, events: list[ev.Event]) -> Iterator[str]:
    """What the opposing moves that are already on the board would do about this one."""
    taken = 0
    for event in events:
        match event:
            case ev.Met(attack, int(by), "intercepted") if attack.seat == seat:
                yield f"{setup.name(by)} will intercept your attack, and block it."
            case ev.Met(attack, by, "too fast to intercept") if by == seat:
                yield f"{setup.name(attack.seat)} is too fast for you to intercept."
            case ev.Struggle(one, two, "locked") if seat in (one.seat, two.seat):
                mine, theirs = (one, two) if one.seat == seat else (two, one)
                if overpowers(setup.content.overcome_percent, theirs.amount, mine.amount):
                    yield "Their blast will overcome yours if you hold in the next move."
            case ev.Struggle(loser, _, "overcome") if loser.seat == seat:
                yield "You will be overcome. To get out, post “disperse” with a defence."
            case ev.Did(runner, "is caught") if runner == seat:
                yield "You will be hit, and won't get away."
            case ev.Met(attack, int(by), "dodged") if attack.seat == seat and attack.spread:
                yield f"{setup.name(by)} will dodge your attack."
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


def _warnings(
    setup: BattleSetup, number: int, action: Action, mine: list[ev.Event]
) -> Iterator[str]:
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
            case ev.Attack(move=name, percent=percent) if percent < setup.moves[name].damage:
                move = setup.moves[name]
                special = move.unblockable or move.undodgeable or move.immune or bool(move.effects)
                lost = ", so its special features don't work" * special
                yield f"Fired at {percent}% of a full {move.damage}%{lost}."
            case ev.Healed(amount=0):
                yield "As the board stands, there is nothing to heal. Old wounds stay."
            case ev.ChargeLost(move=name):
                yield f"You lose your charge of {name}, and pay for it."
            case ev.Did(what="disperses"):
                yield "Your blast disperses. To stay in the power struggle, post “hold”."
            case ev.Paid(left=0):
                yield "Paying for this leaves you with 0 ki."
