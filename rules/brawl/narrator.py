"""A turn in words: every die, what it was compared with, and what followed."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.brawl import events
from rules.brawl.content import Numbers
from rules.brawl.parse import NARRATION, distinct_names
from rules.brawl.profile import DODGE, GRAPPLE, Fighter, Special
from rules.brawl.turn import PARALYSIS_DIE, SHAKES_OFF
from rules.game import Voice
from rules.values import one_line
from rules.words import listed

_SHAKES_OFF = listed([str(face) for face in SHAKES_OFF], "or")


def explain(special: Special, numbers: Numbers) -> str:
    """A special in one short sentence, for someone who has not read the rules."""
    return {
        Special.PARALYSIS: (
            f"After a hit, the target must roll {_SHAKES_OFF} on a D{PARALYSIS_DIE} "
            "or lose their next turn."
        ),
        Special.COMBO: "Hit with the die's top number and the attack strikes again.",
        Special.UNDODGEABLE: "The target gets no dodge roll, so it always hits.",
        Special.CRITICAL: (
            f"Hit with the die's top number to knock out a target over {numbers.critical_over}%."
        ),
        Special.COUNTER: "Strikes back for free whenever your dodge rolls its top number.",
    }[special]


@dataclass
class Narrator:
    """Tells one step. A move is described the first time it comes up, not at every repeat."""

    numbers: Numbers
    fighters: Sequence[Fighter]
    voice: Voice
    described: set[tuple[int, int]] = field(default_factory=set)

    def tell(self, told: Sequence[events.Event], notes: Mapping[str, str]) -> list[str]:
        lines = [line for event in told for line in self._lines(event)]
        if narration := notes.get(NARRATION):
            lines.insert(0, f"> 💬 {self.voice.prose(one_line(narration))}")
        return lines

    def _lines(self, event: events.Event) -> Iterator[str]:
        who = self._name(event.seat)
        match event:
            case events.Opened(by_lot=True):
                lot = f"D{len(self.fighters)} rolls {event.seat + 1}"
                yield f"🎲 The lot for the first turn: {lot}, so {who} starts."
            case events.Opened():
                yield f"{who} starts."
            case events.Rolled():
                yield self._announce(event)
                yield from self._compare(event)
            case events.Countered():
                die = self.fighters[event.seat].moves[event.move].die
                move = self._move(event.seat, event.move)
                yield (
                    f"↩️ A top dodge roll! {who} counters with {move}."
                    + self._description(event.seat, event.move)
                )
                yield f"🎲 D{die} rolls {self._number(event.roll)}, and a counter can't be dodged."
            case events.Damaged():
                change = f"{event.before}% → {self.voice.strong(f'{event.after}%')}"
                yield f"💥 {who} takes {event.after - event.before}%: {change}"
            case events.Paralysed():
                yield f"⚡ {who} is paralysed."
            case events.ParalysisChecked():
                result = "shakes it off" if event.passed else "loses the turn"
                yield (
                    f"🎲 Paralysis check: D{PARALYSIS_DIE} rolls {self._number(event.roll)}, "
                    f"needing {_SHAKES_OFF}. {who} {result}."
                )
            case events.Missed():
                limit = self.numbers.missed_turns_to_forfeit
                yield (
                    f"⏰ {who} ran out of time and loses the turn "
                    f"({event.in_a_row} in a row; {limit} is a forfeit)."
                )
            case events.Adjusted():
                yield f"{who} goes from {event.before}% to {event.after}%."
            case events.Left(how="critical"):
                over = self.numbers.critical_over
                yield f"💫 Critical! A top roll on a target over {over}%: {who} is knocked out!"
            case events.Left(how="knockout"):
                yield f"💫 {who} has reached {self.numbers.knockout_at}% and is knocked out!"
            case events.Left():
                yield f"🏳️ {who} forfeits."
            case events.Won():
                yield f"{who} is the last one standing."

    def _announce(self, rolled: events.Rolled) -> str:
        who, target = self._name(rolled.seat), self._name(rolled.target)
        move = self._move(rolled.seat, rolled.move)
        if rolled.combo:
            return f"🔁 Combo! A top roll, so {move} strikes again."
        opening = f"🤼 {who} grapples" if rolled.move == GRAPPLE else f"⚔️ {who} attacks"
        return f"{opening} {target} with {move}.{self._description(rolled.seat, rolled.move)}"

    def _compare(self, rolled: events.Rolled) -> Iterator[str]:
        die = self.fighters[rolled.seat].moves[rolled.move].die
        roll = f"🎲 D{die} rolls {self._number(rolled.roll)}"
        if rolled.dodge is None:
            yield f"{roll}, and it is undodgeable: a hit."
            return
        dodge = self.fighters[rolled.target].dodge
        if described := self._description(rolled.target, DODGE):
            name = self._move(rolled.target, DODGE)
            yield f"💨 {self._name(rolled.target)} tries {name}.{described}"
        result = "held, so both attacks follow" if rolled.move == GRAPPLE else "a hit"
        if not rolled.landed:
            result = "dodged"
        elif rolled.roll == rolled.dodge:
            result += " (ties go to the attacker)"
        against = f"the dodge's {self._number(rolled.dodge)} on a D{dodge.die}"
        yield f"{roll} against {against}: {result}."

    def _name(self, seat: int) -> str:
        return self.voice.strong(distinct_names(self.fighters)[seat])

    def _move(self, seat: int, move: int) -> str:
        return self.voice.strong(self.fighters[seat].moves[move].name)

    def _number(self, roll: int) -> str:
        return self.voice.strong(str(roll))

    def _description(self, seat: int, move: int) -> str:
        description = self.fighters[seat].moves[move].description
        if not description or (seat, move) in self.described:
            return ""
        self.described.add((seat, move))
        return f" “{self.voice.text(description)}”"
