"""Events in words."""

from collections.abc import Iterator, Sequence

from rules.game import Voice
from rules.words import counted, listed
from rules.zomblobs import events
from rules.zomblobs.content import Content
from rules.zomblobs.events import Event
from rules.zomblobs.hexes import COMPASS
from rules.zomblobs.pools import LOWEST_SUCCESS, Contest, Pool, margin, successes
from rules.zomblobs.position import Ending
from rules.zomblobs.state import Unit
from rules.zomblobs.wording import (
    FORBIDDEN,
    MARKS,
    heat_text,
    marked,
    signed,
    strength_text,
)


def pool_text(pool: Pool) -> str:
    """Die by die, with the successes in brackets."""
    faces = " ".join(f"[{die}]" if die >= LOWEST_SUCCESS else str(die) for die in pool)
    return f"{faces or 'no dice'} → {counted(successes(pool), 'success', 'successes')}"


def verdict(contest: Contest, attack: Pool, defence: Pool) -> str | None:
    """How a roll came out, unless it did damage, which speaks for itself."""
    through = margin(attack, defence)
    if contest.attack.stat == "pow":
        return None if through else "Nothing gets through."
    if successes(attack) == successes(defence):
        return "A tie, so the WILL attack fails."
    return f"The WILL attack {'succeeds' if through else 'fails'}."


class Narrator:
    def __init__(self, content: Content, names: Sequence[str], voice: Voice) -> None:
        self.content = content
        self.names = names
        self.voice = voice

    def lines(self, event: Event) -> Iterator[str]:
        text = self.voice.text
        match event:
            case events.Deployed():
                yield from self._deployed(event)
            case events.TimedOut(seat, defending):
                result = "the defence rolls itself" if defending else "the unit Recovers"
                yield f"{self._player(seat)} ran out of time, so {result}."
            case events.Moved(unit, start):
                way = COMPASS[unit.facing]
                if unit.at == start:
                    yield f"{self._unit(unit)} turns to face {way}."
                else:
                    yield f"{self._unit(unit)} moves from {start} to {unit.at} and faces {way}."
            case events.Used():
                yield self._used(event)
            case events.Rolled():
                yield from self._rolled(event)
            case events.Affected():
                yield f"{self._unit(event.unit)} {self._affected(event)}."
            case events.Immune(unit, to):
                yield f"{self._unit(unit)} may not be {FORBIDDEN.get(to, to)}."
            case events.WentInert(unit, value):
                scorer = self._player(1 - unit.seat)
                yield f"{self._unit(unit)} goes Inert on {unit.at}. {scorer} scores {value}."
            case events.Absorbed(unit, None):
                yield f"{self._unit(unit)} already knows that blob's last Action."
            case events.Absorbed(unit, learned) if learned:
                yield f"{self._unit(unit)} learns {self.voice.strong(learned.name)}."
            case events.Spent(unit, time, heat):
                price = f"{time} TP" + (f" and {signed(heat)} Heat" if heat else "")
                yield f"{text(marked(unit))} takes {price}. Now {unit.time} TP, {self._heat(unit)}."
            case events.Ended(ending):
                yield self._ended(ending)

    def _deployed(self, event: events.Deployed) -> Iterator[str]:
        text = self.voice.text
        for seat in (0, 1):
            army = [unit for unit in event.units if unit.seat == seat]
            value = sum(self.content.cards[unit.card].value for unit in army)
            yield (
                f"{MARKS[seat]} {self._player(seat)} fields "
                f"{text(listed([unit.name for unit in army]))} "
                f"({text(self.content.breed_of[army[0].card])}, Value {value})."
            )
        yield (
            f"The map is {text(event.map)}, and the fight lasts until every unit has passed "
            f"{event.time_limit} Time Points (TP). {self._player(event.first)} acts first."
        )

    def _used(self, event: events.Used) -> str:
        unit, action, target = self._unit(event.unit), event.action, event.target
        if action.kind == "recover":
            return f"{unit} Recovers."
        used = f"{unit} uses {self.voice.strong(action.name)}"
        if target is None:
            return f"{used}."
        whom = f"{self.voice.text(marked(target))} at {target.at}"
        if action.kind == "absorb":
            return f"{unit} absorbs the Inert {whom}."
        if target.seat != event.unit.seat:
            return f"{used} on {whom}."
        return f"{used} on {'itself' if target == event.unit else whom}, with no roll needed."

    def _rolled(self, event: events.Rolled) -> Iterator[str]:
        text, contest = self.voice.text, event.contest
        attack = "The attack was" if event.resumes else "Attack,"
        yield f"{attack} {text(strength_text(contest.attack))}: {pool_text(event.attack)}"
        if event.defence is None:
            return
        yield f"Defence, {text(strength_text(contest.defence))}: {pool_text(event.defence)}"
        if result := verdict(contest, event.attack, event.defence):
            yield result

    def _affected(self, event: events.Affected) -> str:
        unit, amount = event.unit, event.amount
        health = f"Health {unit.health}/{self.content.cards[unit.card].health}"
        match event.effect:
            case "damage":
                return f"takes {amount} damage: {health}"
            case "heal":
                return f"heals {amount}: {health}"
            case "heat":
                return f"{'cools' if amount < 0 else 'heats'} by {abs(amount)}: {self._heat(unit)}"
            case "delay":
                return f"is delayed by {amount}: {unit.time} TP"
            case "push":
                return f"is pushed to {unit.at}" if amount else "has nowhere to be pushed"
            case "lockdown":
                return "is locked down, and can't move on its next activation"

    def _ended(self, ending: Ending) -> str:
        score = f"{max(ending.scores)} to {min(ending.scores)}"
        if ending.winner is None:
            return f"The fight is over, and it is a draw at {score}."
        winner, loser = self._player(ending.winner), self._player(1 - ending.winner)
        match ending.how:
            case "forfeit":
                return f"{loser} forfeits. {winner} wins."
            case "rout":
                return f"{loser} has no active unit left. {winner} wins."
            case "score":
                return f"The fight is over. {winner} wins on score, {score}."

    def _heat(self, unit: Unit) -> str:
        return heat_text(self.content.cards[unit.card], unit.heat)

    def _player(self, seat: int) -> str:
        return self.voice.strong(self.names[seat])

    def _unit(self, unit: Unit) -> str:
        return self.voice.strong(marked(unit))
