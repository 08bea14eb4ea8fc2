"""Simple plans that a player might repeat all match, for `simulate --search` to try."""

from random import Random

from rules.zomblobs.cards import Action
from rules.zomblobs.position import Position
from rules.zomblobs.state import Order, Unit

TRICKS = ("rush", "ambush", "kite", "hit-and-run", "lockdown")


def trick_order(position: Position, trick: str, rng: Random) -> Order:
    """Each strikes the weakest enemy in reach as hard as it can, or else closes in and Recovers.

    `rush` does just that. `ambush` never closes in, `kite` strikes from as far off as it can,
    `hit-and-run` flees once it leads on score, and `lockdown` prefers WILL attacks.
    """
    me, grid = position.actor, position.grid
    if position.in_coma(me):
        return Order(me.at, me.facing, "Recover")
    foes = [unit for unit in position.active if unit.seat != me.seat]
    gap = {at: min(grid.walks(foe.at)[at] for foe in foes) for at in position.destinations()}
    hexes = rng.sample(list(gap), len(gap))
    scores = position.scores()
    fleeing = trick == "hit-and-run" and scores[me.seat] > scores[1 - me.seat]
    away, blockers = 1 if trick == "kite" else -1, position.blockers_anywhere(me)

    def appeal(attack: tuple[Action, Unit, str]) -> tuple[int, ...]:
        action, foe, at = attack
        preferred = (action.kind == "will") == (trick == "lockdown")
        return preferred, -foe.health, action.pow or 0, away * gap[at]

    attacks = [
        (action, foe, at)
        for action in position.usable(me)
        for foe in foes
        if position.suits(action, foe)
        for at in hexes
        if grid.distance[at][foe.at] <= action.range and grid.sees(at, foe.at, blockers)
    ]
    if attacks and not fleeing:
        action, foe, to = max(attacks, key=appeal)
        name, target = action.name, foe.at
    else:
        to = me.at if trick == "ambush" else (max if fleeing else min)(hexes, key=gap.__getitem__)
        name, target = "Recover", None
    nearest = min(foes, key=lambda foe: grid.distance[to][foe.at])
    return Order(to, grid.towards(to, nearest.at), name, target)
