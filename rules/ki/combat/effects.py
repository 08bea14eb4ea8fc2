"""When effects act: as a fighter enters, in each move, and at a round's end."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.ki import events as ev
from rules.ki.combat.stats import share
from rules.ki.combat.tally import Tally
from rules.ki.effects.model import Effect, Use, When
from rules.ki.effects.table import RULES
from rules.ki.moves import Move

Stop = tuple[int, Move, int, int]
"""A defender, their defence, an attacker, and the damage that was stopped."""

_EACH_ROUND = [(name, rule.each_round) for name, rule in RULES.items() if rule.each_round]


def _of(tally: Tally, seat: int, move: Move, *when: When, early: bool = False) -> list[Effect]:
    """A move's effects, and then those that its user's passive moves add to it.

    By the rulebook, a blast that is fired `early` has no special features. It keeps its drawbacks.
    """
    found = list(move.does.each)
    for rider in tally.setup.riders[seat]:
        rides = move.offensive or rider.rule.when == "stopped"
        if rides and all(effect.key != rider.key for effect in found):
            found.append(rider)
    return [e for e in found if e.rule.when in when and (e.rule.drawback or not early)]


def apply(tally: Tally, use: Use, effects: Iterable[Effect], user: int) -> None:
    fighters = tally.fighters
    named = user if use.named is None else use.named
    friend = named if fighters[named].side == fighters[user].side else user
    for effect in effects:
        seats = {"user": [user], "friend": [friend], "target": [seat for seat, _ in use.others]}
        for seat in dict.fromkeys(seats[effect.rule.on]):
            if effect.rule.act:
                effect.rule.act(tally, use, effect, seat)


def enter(tally: Tally, seat: int) -> None:
    """Put a newcomer's passive moves in force."""
    for move in tally.setup.passives[seat]:
        tally.events.append(ev.Used(seat, move.name, "has"))
        if transforms := move.kind == "transformation":
            tally.change_form(seat, move.name)
        own = (effect for effect in move.does if effect not in tally.setup.riders[seat])
        apply(tally, Use(seat, move.name, tally.full(seat), with_form=transforms), own, seat)


def loses_move(tally: Tally, seat: int, number: int) -> bool:
    fighter, lost = tally.fighters[seat], False
    for held in fighter.in_force:
        each_move = RULES[held.effect].each_move
        if each_move and max(1, held.since) <= number <= fighter.moves:
            lost |= each_move(tally, seat, held)
    return lost


def aimed(tally: Tally, attack: ev.Attack, move: Move) -> list[ev.Attack]:
    """An attack as its effects shape it: one for each fighter whom it comes at."""
    if not (move.effects or tally.setup.riders[attack.seat]):
        return [attack]
    early = attack.blast and attack.percent < move.damage
    for effect in _of(tally, attack.seat, move, "aimed", early=early):
        attack = effect.rule.aim(attack, effect) if effect.rule.aim else attack
    if not attack.spread:
        return [attack]
    opponents = tally.opponents(attack.seat)
    return [replace(attack, target=other, spread=len(opponents) > 1) for other in opponents]


def after_defences(tally: Tally, stops: Sequence[Stop]) -> None:
    for seat, move, attacker, amount in stops:
        if amount and (move.effects or tally.setup.riders[seat]):
            use = Use(seat, move.name, tally.full(seat), [(attacker, amount)])
            apply(tally, use, _of(tally, seat, move, "stopped"), seat)


def after_move(
    tally: Tally, seat: int, move: Move, named: int | None, *, early: bool = False
) -> None:
    if not (move.effects or tally.setup.riders[seat]):
        return
    landed = [
        (victim, amount)
        for attack, victim, amount in tally.landed
        if (attack.seat, attack.move) == (seat, move.name)
    ]
    with_form = move.name == tally.fighters[seat].form
    use = Use(seat, move.name, tally.full(seat), landed, named, with_form)
    apply(tally, use, _of(tally, seat, move, "dealt", "used", early=early), seat)


def end_round(tally: Tally) -> None:
    for name, each_round in _EACH_ROUND:
        for seat in tally.standing():
            if held := tally.fighters[seat].condition(name):
                each_round(tally, seat, held)
    tally.knock_out_the_spent()


def wear_off(tally: Tally) -> None:
    """Between rounds. Upkeep never knocks anyone out: the transformation ends instead."""
    for seat in tally.standing():
        fighter = tally.fighters[seat]
        if fighter.form and (upkeep := tally.setup.moves[fighter.form].upkeep):
            if share(tally.full(seat), upkeep) < fighter.ki:
                tally.events.append(ev.Used(seat, fighter.form, "keeps up"))
                tally.pay(seat, upkeep)
            else:
                tally.change_form(seat, None, willingly=False)
        for held in tally.fighters[seat].conditions:
            if held.rounds == 1:
                tally.end_condition(seat, held)
            else:
                rounds = held.rounds and held.rounds - 1
                tally.alter(seat, held, replace(held, rounds=rounds, since=0))
    tally.take_stock()
