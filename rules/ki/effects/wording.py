"""Effects in words: on a move's card, on the board, and in a damage report."""

import re
from collections.abc import Callable, Collection

from rules.ki.effects.reading import filled
from rules.ki.effects.table import RULES
from rules.ki.events import Effected
from rules.ki.moves import Move
from rules.ki.state import Condition, Fighter
from rules.words import counted


def meanings(move: Move) -> list[str]:
    """What each of a move's effects does. The text is plain, so whoever shows it escapes it."""
    said = []
    for effect in move.does:
        with_form = move.kind == "transformation" and effect.rule.on != "target"
        words = filled(effect.rule.means, effect, lasts=_lasts(effect.rounds, with_form))
        said.append(words + ", and ki with it" * (effect.key[:2] == ("multiply", "power")))
    return said


def labels(fighter: Fighter, secret: Collection[int] = ()) -> list[str]:
    """A fighter's conditions, each with the rounds that it has left, this one included.

    One has no amount of ki if that could be a share of a `secret` seat's power.
    """
    return [
        _label(held, secret) + (f" ({counted(held.rounds, 'round')})" if held.rounds else "")
        for held in fighter.in_force
    ]


def told(
    event: Effected,
    move: Move | None,
    who: Callable[[int], str],
    text: Callable[[str], str],
    secret: Collection[int] = (),
) -> str:
    """`who` names a seat, and `text` escapes what a member wrote.

    It gives no figure that could follow from the stats of a `secret` seat.
    """
    held, rule = event.condition, RULES[event.effect]
    of_damage = bool(secret) and rule.when in ("dealt", "stopped")
    veiled = of_damage or event.seat in secret or event.by in secret
    rulings = [effect.text for effect in move.does.named("game master")] if move else []
    ruling = "".join(rulings) or (move.description.rstrip(".") if move else "")
    other = "" if event.other is None else who(event.other)
    values = {
        "share": "a hidden amount" if veiled else _share(event),
        "change": _change(*event.change) if event.change else "",
        "label": text(_label(held, secret)) if held else "",
        "lasts": _lasts(held.rounds, held.with_form) if held else "",
        "move": text(event.move),
        "other": other,
        " at other": f" at {other}" * bool(other),
        ": ruling": f": {text(ruling)}" * bool(ruling),
    }
    template = rule.says.get(event.how, "already has {label}, which does not stack.")
    # A change of ki shows the amount as plainly as its share would.
    if event.seat in secret or (veiled and "{share}" in template) or (secret and rule.in_ki):
        template = template.replace(": {change}", "")
    return f"{who(event.seat)} " + re.sub(r"\{([^}]+)\}", lambda found: values[found[1]], template)


def _label(held: Condition, secret: Collection[int]) -> str:
    rule = RULES[held.effect]
    # What a game master imposes is a share of its holder's power, and the holder is not known here.
    veiled = bool(secret) and (held.by is None or held.by in secret)
    return rule.label(held) if rule.label and not (veiled and rule.in_ki) else held.effect


def _lasts(rounds: int | None, with_form: bool) -> str:
    if rounds is None:
        return "while transformed" if with_form else "for the rest of the battle"
    if rounds == 1:
        return "for this round"
    return "for this round and the next" + f" {rounds - 1}" * (rounds > 2)


def _share(event: Effected) -> str:
    if not event.share:
        return f"{event.amount:,}"
    percent, whole = event.share
    amount = whole * percent // 100
    capped = f", of which {event.amount:,} fits" * (0 < event.amount < amount)
    return f"{percent}% of {whole:,} = {amount:,}{capped}"


def _change(before: int, after: int) -> str:
    return f"{before:,} {'+' if after > before else '−'} {abs(after - before):,} = {after:,}"
