"""Power struggles: how they start, are kept up, and end."""

from collections.abc import Collection, Mapping

from rules.ki import events as ev
from rules.ki.combat.aftermath import protected
from rules.ki.combat.stats import HOLD_RATE
from rules.ki.combat.tally import Tally
from rules.ki.state import Action


def pairs(tally: Tally) -> list[tuple[ev.Attack, ev.Attack]]:
    """Each struggle twice over: as (mine, theirs) for both of the fighters in it."""
    blasts = [body.locked for body in tally.bodies if body.locked]
    return [(mine, theirs) for mine in blasts for theirs in blasts if theirs.seat == mine.target]


def overpowers(percent: int, mine: int, theirs: int) -> bool:
    """Whether one blast's damage overcomes another's. `percent` is the house's number."""
    return bool(percent) and mine > theirs and mine * 100 >= theirs * percent


def keep_up(tally: Tally, actions: Mapping[int, Action]) -> list[ev.Attack]:
    """Returns the blasts that fly on because the one against them has dispersed."""
    oncoming = []
    for seat, action in actions.items():
        if action.verb == "hold" and not tally.bodies[seat].locked:
            tally.events.append(ev.Did(seat, "holds nothing"))
    for mine, theirs in pairs(tally):
        holds = actions[mine.seat].verb == "hold"
        tally.events.append(ev.Did(mine.seat, "holds" if holds else "disperses"))
        if holds:
            tally.pay_for_blast(mine.seat, mine.move, HOLD_RATE)
        if not holds or actions[theirs.seat].verb != "hold":
            tally.bodies[mine.seat].locked = None
            oncoming += [mine] * holds
    tally.events += (ev.Met(blast, blast.target, "oncoming") for blast in oncoming)
    return oncoming


def lock(tally: Tally, attacks: list[ev.Attack], actions: Mapping[int, Action]) -> list[ev.Attack]:
    """Start the struggles declared in this move, and return the other attacks."""
    for mine in [attack for attack in attacks if actions[attack.seat].struggle]:
        for theirs in attacks:
            if theirs.blast and (theirs.seat, theirs.target) == (mine.target, mine.seat):
                tally.bodies[mine.seat].locked = mine
                tally.bodies[theirs.seat].locked = theirs
                tally.events.append(ev.Struggle(mine, theirs, "locked"))
    return [attack for attack in attacks if not tally.bodies[attack.seat].locked]


def kill_the_spent(tally: Tally) -> None:
    for mine, theirs in pairs(tally):
        body, rival = tally.bodies[mine.seat], tally.bodies[theirs.seat]
        if body.ki:
            continue
        body.blooded = rival.blooded = True
        body.locked = rival.locked = None
        if protected(tally.setup, tally.state, mine.seat):
            body.status = "down"
            tally.events.append(ev.Did(mine.seat, "is knocked out"))
        else:
            body.status, body.killer = "killed", theirs.seat
            tally.events.append(ev.Did(mine.seat, "is killed"))


def end(tally: Tally, number: int, held: Collection[int], hit: Collection[int]) -> None:
    """`held` have fed a blast that was locked in an earlier move, and `hit` took damage."""
    if not (struggles := pairs(tally)):
        return
    shaken = {
        mine.seat
        for mine, _ in struggles
        if (mine.seat in held and mine.seat in hit) or not tally.bodies[mine.seat].ki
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
            tally.hurt(theirs.seat, mine.seat, total)
        elif theirs.seat not in shaken:
            if number < last:
                continue
            if mine.seat < theirs.seat:
                tally.events.append(ev.Struggle(mine, theirs, "detonated"))
            tally.hurt(theirs.seat, mine.seat, total // 2)
        tally.bodies[mine.seat].locked = None
