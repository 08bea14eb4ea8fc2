"""Power struggles: how they start, are kept up, and end."""

from collections.abc import Collection, Mapping

from rules.ki import events as ev
from rules.ki.combat.aftermath import protected
from rules.ki.combat.stats import HOLD_RATE
from rules.ki.combat.tally import Tally
from rules.ki.state import Action


def pairs(tally: Tally) -> list[tuple[ev.Attack, ev.Attack]]:
    """Each struggle twice over: as (mine, theirs) for both of the fighters in it."""
    blasts = [tally.locked[seat] for seat in sorted(tally.locked)]
    return [(mine, theirs) for mine in blasts for theirs in blasts if theirs.seat == mine.target]


def overpowers(percent: int, mine: int, theirs: int) -> bool:
    """Whether one blast's damage overcomes another's. `percent` is the house's number."""
    return bool(percent) and mine > theirs and mine * 100 >= theirs * percent


def keep_up(tally: Tally, actions: Mapping[int, Action]) -> list[ev.Attack]:
    """Returns the blasts that fly on because the one against them has dispersed."""
    oncoming = []
    for seat, action in actions.items():
        if action.verb == "hold" and seat not in tally.locked:
            tally.events.append(ev.Did(seat, "holds nothing"))
    for mine, theirs in pairs(tally):
        holds = actions[mine.seat].verb == "hold"
        tally.events.append(ev.Did(mine.seat, "holds" if holds else "disperses"))
        if holds:
            tally.pay_for_blast(mine.seat, mine.move, HOLD_RATE)
        if not holds or actions[theirs.seat].verb != "hold":
            del tally.locked[mine.seat]
            oncoming += [mine] * holds
    tally.events += (ev.Met(blast, blast.target, "oncoming") for blast in oncoming)
    return oncoming


def lock(tally: Tally, attacks: list[ev.Attack], actions: Mapping[int, Action]) -> list[ev.Attack]:
    """Start the struggles declared in this move, and return the other attacks."""
    blasts = [attack for attack in attacks if attack.blast and not attack.spread]
    for mine in [attack for attack in blasts if actions[attack.seat].struggle]:
        for theirs in blasts:
            if (theirs.seat, theirs.target) == (mine.target, mine.seat):
                tally.locked[mine.seat] = mine
                tally.locked[theirs.seat] = theirs
                tally.events.append(ev.Struggle(mine, theirs, "locked"))
    return [attack for attack in attacks if attack.seat not in tally.locked or not attack.percent]


def kill_the_spent(tally: Tally) -> None:
    for mine, theirs in pairs(tally):
        if tally.fighters[mine.seat].ki:
            continue
        for seat in (mine.seat, theirs.seat):
            tally.change(seat, blooded=True)
            tally.locked.pop(seat, None)
        if protected(tally.setup, tally.state, mine.seat):
            tally.change(mine.seat, status="down")
            tally.events.append(ev.Did(mine.seat, "is knocked out"))
        else:
            tally.change(mine.seat, status="killed", fate_by=theirs.seat)
            tally.events.append(ev.Did(mine.seat, "is killed"))


def end(tally: Tally, number: int, held: Collection[int], hit: Collection[int]) -> None:
    """`held` have fed a blast that was locked in an earlier move, and `hit` took damage."""
    if not (struggles := pairs(tally)):
        return
    shaken = {
        mine.seat
        for mine, _ in struggles
        if (mine.seat in held and mine.seat in hit) or not tally.fighters[mine.seat].ki
    }
    shaken |= {
        mine.seat
        for mine, theirs in struggles
        if mine.seat in held
        and theirs.seat not in shaken
        and overpowers(tally.setup.content.overcome_percent, theirs.amount, mine.amount)
    }
    for mine, theirs in struggles:
        total = mine.amount + theirs.amount
        last = min(tally.state.fighters[blast.seat].moves for blast in (mine, theirs))
        if mine.seat in shaken:
            tally.events.append(ev.Struggle(mine, theirs, "overcome"))
            tally.strike(theirs, mine.seat, total)
        elif theirs.seat not in shaken:
            if number < last:
                continue
            if mine.seat < theirs.seat:
                tally.events.append(ev.Struggle(mine, theirs, "detonated"))
            tally.strike(theirs, mine.seat, total // 2)
        tally.locked.pop(mine.seat, None)


def release_the_gone(tally: Tally) -> None:
    """A struggle is over once either fighter has fled, or has fallen to an effect."""
    for mine, theirs in pairs(tally):
        if any(tally.fighters[blast.seat].status != "fighting" for blast in (mine, theirs)):
            tally.locked.pop(mine.seat, None)
