"""The table of effects. A new effect is one entry here, and its test.

An entry has its phrase, when it acts, what it does, its wording and its worth to the computer.
model.py explains each field. At a round's end, conditions act in the order of this table.
"""

from dataclasses import replace
from typing import TYPE_CHECKING

from rules.ki.effects.model import Effect, Rule, Use
from rules.ki.state import Condition
from rules.words import counted

if TYPE_CHECKING:
    from rules.ki.combat.tally import Tally

_ATTACKS = ("physical", "ki")


def _stun(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    if held := tally.fighters[seat].condition("stun"):
        tally.tell(seat, "stun", "fails", use, condition=held)
    else:
        tally.afflict(seat, use, effect, recovery=effect.amount, since=use.since)


def _lose_a_move(tally: "Tally", seat: int, stun: Condition) -> bool:
    if stun.amount:
        tally.tell(seat, "stun", "acts")
        tally.alter(seat, stun, replace(stun, amount=stun.amount - 1))
    else:
        recovery = stun.recovery - 1
        tally.alter(seat, stun, replace(stun, recovery=recovery) if recovery else None)
    return bool(stun.amount)


def _reflect(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    for attacker, stopped in use.others:
        amount = stopped * effect.amount // 100
        tally.tell(seat, "reflect", "acts", use, share=(effect.amount, stopped), other=attacker)
        tally.hurt(seat, attacker, amount)


def _soak(tally: "Tally", seat: int, shield: Condition, damage: int) -> int:
    left = max(0, shield.amount - damage)
    tally.tell(seat, "shield", "acts", change=(shield.amount, left))
    tally.alter(seat, shield, replace(shield, amount=left) if left else None)
    return max(0, damage - shield.amount)


def _cure(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    for held in tally.fighters[seat].conditions:
        if RULES[held.effect].on == "target" and held.amount:
            tally.alter(seat, held, None)
    tally.tell(seat, "cure", "acts", use)


def _damage(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    if not effect.ki:
        tally.tell(seat, "damage", "acts", use, share=(effect.amount, use.power))
    tally.hurt(None, seat, effect.ki or use.power * effect.amount // 100)


def _gain_a_share_of_damage(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    tally.gain(seat, effect.rule.name, use, share=(effect.amount, use.damage))


def _hold(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    tally.afflict(seat, use, effect)


def _hold_in_ki(tally: "Tally", use: Use, effect: Effect, seat: int) -> None:
    """The amount is fixed now, since the user may be gone or transformed when it acts."""
    tally.afflict(seat, use, effect, share=(effect.amount, use.power))


def _wound(name: str, adjective: str) -> Rule:
    return Rule(
        name,
        (f"{name} {{percent}}",),
        f"{name} 5% for 2 rounds",
        f"{name}: the target loses {{percent}} at each round's end, {{lasts}}",
        on="target",
        timed=True,
        imposed=True,
        act=_hold_in_ki,
        in_ki=True,
        each_round=lambda tally, seat, held: tally.lose(seat, name, held.amount, by=held.by),
        says={
            "begins": f"is {adjective}: {{share}} at each round's end, {{lasts}}.",
            "acts": f"is {adjective}: {{change}}.",
            "ends": f"is no longer {adjective}.",
        },
        label=lambda held: f"{name} {held.amount:,}",
        worth=lambda amount, rounds, power: -0.9 * min(1, amount * rounds / power),
    )


def _shift(name: str, sign: str) -> Rule:
    up = sign == "+"
    return Rule(
        name,
        (f"{{stat}} {sign}{{percent}}", f"{sign}{{percent}} {{stat}}"),
        f"speed {sign}30% for 2 rounds",
        f"{sign}{{percent}} {{stat}} for {'you or an ally' if up else 'the target'}, {{lasts}}",
        on="friend" if up else "target",
        bounds=(1, 1000 if up else 100),
        timed=True,
        imposed=True,
        act=_hold,
        shift=1 if up else -1,
        says={"begins": "has {label} {lasts}: {change}.", "ends": "no longer has {label}."},
        label=lambda held: f"{held.what} {sign}{held.amount}%",
        worth=lambda amount, rounds, power: (1 if up else -1) * min(100, amount) * rounds / 800,
    )


_ENTRIES = (
    Rule(
        "stun",
        ("stun {count}", "stun {count} moves", "stun for {count} moves", "stuns for {count} moves"),
        "stun 1",
        "stuns the target for {moves}",
        on="target",
        bounds=(1, 7),
        imposed=True,
        act=_stun,
        each_move=_lose_a_move,
        says={
            "begins": "is {label}.",
            "acts": "is stunned, and does nothing.",
            "fails": "can't be stunned again yet.",
        },
        label=lambda held: (
            f"stunned for {counted(held.amount, 'move')}"
            if held.amount
            else f"safe from stuns for {counted(held.recovery, 'move')}"
        ),
        worth=lambda amount, rounds, power: -0.07 * amount,
    ),
    Rule(
        "drain",
        ("drain {percent}", "drains {percent}"),
        "drain 50%",
        "you regain {percent} of the damage dealt",
        when="dealt",
        kinds=_ATTACKS,
        act=_gain_a_share_of_damage,
        says={"acts": "drains {share}: {change}."},
    ),
    Rule(
        "recoil",
        ("recoil {percent}",),
        "recoil 25%",
        "you lose {percent} of the damage dealt",
        when="dealt",
        kinds=_ATTACKS,
        drawback=True,
        act=lambda tally, use, effect, seat: tally.lose(
            seat, "recoil", share=(effect.amount, use.damage), by=seat
        ),
        says={"acts": "takes recoil of {share}: {change}."},
    ),
    _wound("poison", "poisoned"),
    _wound("burn", "burning"),
    _wound("bleed", "bleeding"),
    Rule(
        "hits",
        ("hits {count}", "{count} hits", "hits {count} times"),
        "hits 3",
        "hits {count} times",
        when="aimed",
        kinds=_ATTACKS,
        bounds=(2, 100),
        aim=lambda attack, effect: replace(
            attack, hits=effect.amount, amount=attack.amount * effect.amount
        ),
    ),
    Rule(
        "all enemies",
        ("all enemies", "all opponents", "hits all enemies", "aoe"),
        "all enemies",
        "comes at every opponent",
        when="aimed",
        passive=False,
        aim=lambda attack, effect: replace(attack, spread=True),
    ),
    Rule(
        "reflect",
        ("reflect {percent}", "reflects {percent}"),
        "reflect 50%",
        "sends {percent} of what it stops to the attacker",
        when="stopped",
        kinds=("defence",),
        act=_reflect,
        says={"acts": "reflects {share} at {other}."},
    ),
    Rule(
        "absorb",
        ("absorb {percent}", "absorbs {percent}"),
        "absorb 50%",
        "you regain {percent} of what it stops",
        when="stopped",
        kinds=("defence",),
        act=_gain_a_share_of_damage,
        says={"acts": "absorbs {share}: {change}."},
    ),
    Rule(
        "shield",
        ("shield {percent}",),
        "shield 20%",
        "a shield for you or an ally soaks up {percent}, {lasts}",
        on="friend",
        bounds=(1, 1000),
        timed=True,
        imposed=True,
        act=_hold_in_ki,
        in_ki=True,
        on_damage=_soak,
        says={
            "begins": "has a shield of {share}, {lasts}.",
            "acts": "takes it on the shield: {change}.",
            "ends": "no longer has a shield.",
        },
        label=lambda held: f"shield {held.amount:,}",
        worth=lambda amount, rounds, power: 0.85 * min(2, amount / power),
    ),
    Rule(
        "regenerate",
        ("regenerate {percent}", "regen {percent}", "regenerates {percent}"),
        "regenerate 3%",
        "you regain {percent} at each round's end, {lasts}",
        timed=True,
        imposed=True,
        act=_hold,
        each_round=lambda tally, seat, held: tally.gain(
            seat, "regenerate", share=(held.amount, tally.full(seat))
        ),
        says={
            "begins": "will {label} at each round's end, {lasts}.",
            "acts": "regenerates {share}: {change}.",
            "ends": "stops regenerating.",
        },
        label=lambda held: f"regenerate {held.amount}%",
        worth=lambda amount, rounds, power: 0.8 * amount * rounds / 100,
    ),
    _shift("raise", "+"),
    _shift("lower", "-"),
    Rule(
        "multiply",
        ("{stat} x{times}", "x{times} {stat}", "{stat} {times}x", "{times}x {stat}"),
        "power x50",
        "{stat} x{times}",
        when="listed",
        kinds=("transformation",),
        bounds=(1, 1_000_000),
    ),
    Rule(
        "sacrifice",
        ("sacrifice",),
        "sacrifice",
        "you drop to 0 ki",
        drawback=True,
        passive=False,
        act=lambda tally, use, effect, seat: tally.lose(
            seat, "sacrifice", tally.fighters[seat].ki, by=seat
        ),
        says={"acts": "gives everything: {change}."},
    ),
    Rule(
        "cooldown",
        ("cooldown {rounds}", "cooldown for {rounds}", "{rounds} cooldown"),
        "cooldown 2 rounds",
        "can't be used again in this round or the next {rounds}",
        drawback=True,
        passive=False,
        act=lambda tally, use, effect, seat: tally.afflict(
            seat, use, replace(effect, rounds=(effect.rounds or 0) + 1), what=use.move
        ),
        says={"begins": "can't use {move} again {lasts}.", "ends": "can use {move} again."},
        label=lambda held: f"no {held.what}",
        worth=lambda amount, rounds, power: -0.005 * rounds,
    ),
    Rule(
        "heal",
        ("heal {percent}", "heal {ki}", "heals {percent}", "heals {ki}"),
        "heal 10%",
        "heals you or an ally by {percent}",
        on="friend",
        passive=False,
        imposed=True,
        act=lambda tally, use, effect, seat: tally.gain(
            seat, "heal", use, effect.ki, None if effect.ki else (effect.amount, use.power)
        ),
        says={"acts": "is healed by {share}: {change}."},
    ),
    Rule(
        "cure",
        ("cure",),
        "cure",
        "rids you or an ally of what opponents have inflicted",
        on="friend",
        passive=False,
        imposed=True,
        act=_cure,
        says={"acts": "is rid of every harmful effect."},
    ),
    Rule(
        "damage",
        ("damage {percent}", "damage {ki}"),
        "damage 10%",
        "{percent} damage",
        on="target",
        kinds=(),
        passive=False,
        imposed=True,
        act=_damage,
        says={"acts": "is struck for {share}."},
    ),
    Rule("passive", ("passive",), "passive", "always in force, and never posted", when="listed"),
    Rule(
        "needs",
        ("needs {text}", "requires {text}"),
        "needs race Saiyan",
        "needs {text}",
        when="listed",
    ),
    Rule(
        "game master",
        ("game master", "game master: {text}", "gm", "gm: {text}"),
        "game master: swaps bodies",
        "the game master applies it{: text}",
        act=lambda tally, use, effect, seat: tally.tell(
            seat, "game master", "acts", use, other=use.named
        ),
        says={"acts": "leaves {move}{ at other} to the game master{: ruling}."},
    ),
)
RULES = {rule.name: rule for rule in _ENTRIES}
