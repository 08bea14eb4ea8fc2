"""Why an order can't be carried out, in words that say what to do instead."""

from rules.values import Refused
from rules.words import counted, listed
from rules.zomblobs.cards import Action
from rules.zomblobs.hexes import reading_order
from rules.zomblobs.position import Position
from rules.zomblobs.state import Order, Unit
from rules.zomblobs.wording import marked


def check(position: Position, order: Order) -> tuple[Position, Action, Unit | None]:
    """The position after the order's move, its Action and its target."""
    actor = position.actor
    action = position.known(actor)[order.action]
    if position.in_coma(actor) and order != Order(actor.at, actor.facing, "Recover"):
        raise Refused(
            f"{actor.name} is in a Coma, so it can't move or turn and may only Recover.",
            ("recover",),
        )
    check_move(position, order.to)
    check_heat(position, action)
    there = position.moved(order.to, order.facing)
    if not action.aimed:
        return there, action, None
    if order.target is None:
        raise Refused(f"{action.name} needs a target. {in_reach(there, action)}")
    return there, action, _target(there, action, order.target)


def check_move(position: Position, to: str) -> None:
    actor = position.actor
    if to == actor.at:
        return
    _check_on_map(position, to)
    if actor.locked:
        raise Refused(f"{actor.name} is locked down, so it can turn and act but not move.")
    if to in position.grid.walls:
        raise Refused(f"{to} is a wall.")
    if other := position.occupied.get(to):
        raise Refused(f"{to} is taken by {'an Inert blob' if other.inert else marked(other)}.")
    reach = position.destinations()
    if to not in reach:
        raise Refused(
            f"{actor.name} can't get to {to}: its Speed is {position.speed(actor)} right now, and "
            "it must go round units, Inert blobs and walls. "
            f"It can end on {listed(sorted(reach, key=reading_order), 'or')}."
        )


def check_heat(position: Position, action: Action) -> None:
    actor = position.actor
    usable = position.usable(actor)
    if action not in usable:
        fever = position.card(actor).fever
        span = f"{fever} or more" if action.needs == "warm" else f"{fever - 1} or less"
        raise Refused(
            f"{action.name} needs a {action.needs} unit (Heat {span}), and {actor.name} is at "
            f"Heat {actor.heat}. It can use {listed([a.name for a in usable], 'or')}."
        )


def in_reach(position: Position, action: Action) -> str:
    found = [f"{marked(unit)} on {unit.at}" for unit in position.targets(action)]
    if not found:
        return f"From {position.actor.at}, {action.name} has no target in range and in sight."
    return f"From {position.actor.at} it can reach {listed(found, 'or')}."


def _target(position: Position, action: Action, at: str) -> Unit:
    _check_on_map(position, at)
    actor, target = position.actor, position.occupied.get(at)
    distance = position.grid.distance[actor.at][at]
    if target is None:
        problem = f"There is no unit on {at}."
    elif not position.suits(action, target):
        wanted = {"enemy": "an active enemy", "ally": "one of your own active units"}
        kind = wanted.get(action.targets, "an active unit")
        problem = f"{action.name} needs {'an Inert blob' if action.kind == 'absorb' else kind}."
    elif distance > action.range:
        away = counted(distance, "hex", "hexes")
        problem = f"{at} is {away} away, and {action.name} has range {action.range}."
    elif not position.sees(actor, at):
        problem = f"There is no line of sight from {actor.at} to {at}."
    else:
        return target
    raise Refused(f"{problem} {in_reach(position, action)}")


def _check_on_map(position: Position, at: str) -> None:
    if at not in position.grid.cubes:
        raise Refused(f"There is no hex {at} on this map.")
