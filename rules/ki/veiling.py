"""The narrator's lines while a fighter's stats are secret: what happened, without the sums."""

from rules.game import Voice
from rules.ki import events as ev
from rules.ki.combat.setup import BattleSetup

UNKNOWN = "???"
"""What stands for a secret number."""


def is_untold(setup: BattleSetup, event: ev.Event) -> bool:
    """Whether an event says nothing but something about secret stats."""
    if isinstance(event, ev.Advantage):
        return not setup.secret.isdisjoint((event.seat, event.over))
    return isinstance(event, ev.Paid) and event.seat in setup.secret


def line(setup: BattleSetup, voice: Voice, event: ev.Event) -> str | None:
    """None if the usual line gives nothing away.

    A block does not say whose blow it met, so it loses its sums whoever struck.
    """
    secret, text = setup.secret, voice.text

    def who(seat: int) -> str:
        return text(setup.name(seat))

    def whose(attack: ev.Attack) -> str:
        return f"{who(attack.seat)}'s {text(attack.move)}"

    match event:
        case ev.Attack(seat, move, target) if seat in secret:
            aim = "" if target is None else f" at {who(target)}"
            aim = " at every opponent" if event.spread else aim
            return f"{who(seat)} {'fires' if event.blast else 'aims'} {text(move)}{aim}."
        case ev.Met(attack, int(by), "too slow") if {attack.seat, by} & secret:
            return f"{whose(attack)} misses {who(by)}."
        case ev.Met(attack, int(by), "too fast to intercept") if {attack.seat, by} & secret:
            return f"{who(by)} fails to intercept {whose(attack)}."
        case ev.Used(seat, move, "never saw"):
            return f"{who(seat)} fails to copy {text(move)}."
        case ev.Countered(stronger, weaker, left) if {stronger.seat, weaker.seat} & secret:
            how = "beats {}, and gets through" if left else "and {} cancel"
            pair = (stronger, weaker) if left else sorted((stronger, weaker), key=lambda a: a.seat)
            return f"{whose(pair[0])} {how.format(whose(pair[1]))}."
        case ev.Blocked(seat, move, _, after):
            return f"{who(seat)}'s {text(move)} {'softens' if after else 'stops'} the blow."
        case ev.Hurt(seat, by=by) if {seat, by} & secret:
            return f"{who(seat)} is hit."
        case ev.Healed(seat, move, patient) if {seat, patient} & secret:
            return f"{who(seat)}'s {text(move)} mends {who(patient)}."
        case ev.Transformed(seat, form) if seat in secret:
            return f"{who(seat)} {'transforms' if form else 'reverts'}."
        case ev.Struggle(first, second, "overcome") if {first.seat, second.seat} & secret:
            return f"{who(first.seat)} is overcome, and takes both blasts."
        case ev.Struggle(first, second, "detonated") if {first.seat, second.seat} & secret:
            return "The blasts detonate on each other."
    return None
