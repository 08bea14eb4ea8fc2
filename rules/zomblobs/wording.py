"""Cards, units and odds in words, written from their numbers so that new content needs none."""

from fractions import Fraction

from rules.words import listed
from rules.zomblobs.cards import NO_EFFECTS, Action, Aura, Card, Effects, Trait
from rules.zomblobs.content import Content
from rules.zomblobs.pools import Contest, Strength, odds
from rules.zomblobs.state import Unit

MARKS = ("●", "■")
"""The two sides, as the board draws them."""
FORBIDDEN = {"locked": "locked down"}


def signed(amount: int) -> str:
    return f"{amount:+}".replace("-", "−")


def marked(unit: Unit) -> str:
    return f"{MARKS[unit.seat]} {unit.name}"


def heat_text(card: Card, heat: int) -> str:
    return f"Heat {heat} ({card.condition(heat).replace('coma', 'Coma')})"


def trait_text(trait: Trait) -> str:
    stats = {"POW": trait.pow, "MDEF": trait.mdef, "RDEF": trait.rdef, "WILL": trait.will}
    parts = [f"{signed(n)} {stat}" for stat, n in (stats | {"Speed": trait.speed}).items() if n]
    if trait.may_not_be:
        parts.append(f"may not be {FORBIDDEN.get(trait.may_not_be, trait.may_not_be)}")
    if trait.sees_through_units:
        parts.append("sees through units")
    against = f" against {trait.against} units" if trait.against else ""
    return listed(parts) + against + (f" while {trait.when}" if trait.when else "")


def aura_text(aura: Aura) -> str:
    who = {"allies": "Allies", "enemies": "Enemies", "all": "All other units"}[aura.affects]
    return f"{who} within {aura.radius}: {trait_text(aura.gives)}"


def effects_text(effects: Effects) -> str:
    parts = (
        (effects.damage, f"{effects.damage} damage"),
        (effects.heal, f"heal {effects.heal}"),
        (effects.delay, f"delay {effects.delay} TP"),
        (effects.heat, f"{signed(effects.heat)} Heat"),
        (effects.lockdown, "lockdown"),
        (effects.push, f"push {effects.push}"),
    )
    return ", ".join(text for present, text in parts if present)


def action_text(content: Content, action: Action) -> str:
    """What an Action does, without its price."""
    effects = effects_text(action.effects)
    match action.kind:
        case "recover":
            return f"Heat moves up to {content.recover_heat} towards Norm"
        case "absorb":
            return "Take in an adjacent Inert blob and learn its last Action"
        case "self":
            return f"Self: {effects_text(action.user) or 'only changes Heat'}"
        case "will":
            who = {"enemy": "WILL", "ally": "Ally", "any": "WILL or ally"}[action.targets]
            text = f"{who}, range {action.range}: {effects}"
        case _:
            reach = "Melee" if action.kind == "melee" else f"Range {action.range}"
            text = f"{reach}, POW {action.pow}" + (f". A hit adds: {effects}" if effects else "")
    return text + (f". Self: {effects_text(action.user)}" if action.user != NO_EFFECTS else "")


def price_text(action: Action) -> str:
    parts = [f"{action.needs} only"] if action.needs else []
    parts.append(f"{action.time} TP")
    if action.heat:
        parts.append(f"{signed(action.heat)} Heat")
    return ", ".join(parts)


def strength_text(strength: Strength) -> str:
    """Such as "MDEF 3 −1 flanked"."""
    modifiers = "".join(f" {signed(amount)} {source}" for source, amount in strength.modifiers)
    return f"{strength.stat.upper()} {strength.base}{modifiers}"


def percent(chance: Fraction) -> str:
    """Rounded, but never to a certainty that isn't one."""
    if chance in (0, 1):
        return f"{chance * 100}%"
    shown = f"{float(chance):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(shown, shown)


def odds_text(contest: Contest, action: Action, target: Unit) -> str:
    chances = odds(contest.attack.dice, contest.defence.dice)
    pools = f"{contest.attack.dice} v {contest.defence.dice} dice"
    if not action.pow:
        return f"{pools}: {percent(chances.at_least(1))} to succeed"
    extra = action.effects.damage
    mean = chances.mean + extra * chances.at_least(1)
    inert = chances.at_least(max(1, target.health - extra))
    return (
        f"{pools}: {percent(chances.at_least(1))} to hit, {float(mean):.2f} damage on average, "
        f"{percent(inert)} Inert"
    )
