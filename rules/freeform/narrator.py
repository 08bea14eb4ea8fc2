"""Free-form's events in words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rules.freeform import state as events
from rules.freeform.writing import Writing
from rules.game import Player, Voice
from rules.words import listed


@dataclass(frozen=True, slots=True)
class Narrator:
    players: Sequence[Player]
    writing: Writing
    voice: Voice

    def tell(self, event: events.Event, notes: Mapping[str, str]) -> list[str]:
        """`notes` are those of the input that caused the event."""
        voice, writing = self.voice, self.writing
        match event:
            case events.Began():
                return self._said(f"📜 {voice.strong(writing.name or 'Rules')}:", writing.rules)
            case events.Asked():
                offered = listed([voice.text(c) for c in writing.choices(event.asked_by)], "or")
                choices = [f"The choices are {offered}."] if offered else []
                return [*self._said("🎙️ The host:", writing.prompt(event.asked_by)), *choices]
            case events.Revealed(host_only=True):
                return [f"🤫 The answers of round {event.round} have gone to the host alone."]
            case events.Revealed():
                return [f"🔓 The answers of round {event.round}:", *self.answers(event)]
            case events.Posted():
                return self._said(f"{self._names([event.seat])}:", notes.get("post", ""))
            case events.Missed():
                then = {0: ", and is out.", 1: ". One more puts them out."}.get(event.left, ".")
                return [f"⌛ {self._names([event.seat])} missed the deadline{then}"]
            case events.Announced():
                return self._said("🎙️ The host:", notes.get("words", ""))
            case events.Repeating(on=True):
                return ["🔁 From now on, each round follows the last by itself."]
            case events.Repeating():
                return ["✋ From now on, the host opens each round."]
            case events.CounterSet():
                name, start = voice.strong(writing.counter(event.counter)), event.counter.start
                return [
                    f"Everyone starts with {name}: {start:,}."
                    if event.added
                    else f"{name} is no longer counted."
                ]
            case events.Changed():
                values = event.counter.values
                moves = [f"{self._names([n])} {by:+,} → {values[n]:,}" for n, by in event.by]
                return [f"🧮 {voice.text(writing.counter(event.counter))}: {' · '.join(moves)}"]
            case events.Out():
                verb = "gives up" if event.gave_up else "are out" if event.seats[1:] else "is out"
                return [f"🚪 {self._names(event.seats)} {verb}."]
            case events.Verdict(given=False):
                return ["⚖️ No verdict was given."]
            case events.Verdict():
                found = f"for {self._names(event.winners)}" if event.winners else "no winner"
                why = self._said("🎙️ The host:", notes.get("words", ""))
                return [*why, f"⚖️ The host finds {found}."]

    def answers(self, revealed: events.Revealed) -> list[str]:
        """A line or more for each player. The caller decides who may read them."""
        lines = []
        for seat, number in revealed.answers:
            who, text = self._names([seat]), self.writing.answer(number) if number else ""
            silence = (
                f"{who} answered, but it has been deleted." if number else f"{who} gave no answer."
            )
            lines += self._said(f"{who}:", text) or [silence]
        return lines

    def _said(self, who: str, text: str) -> list[str]:
        """Several lines are quoted, so that none can pass for the referee's or another player's."""
        lines = self.voice.prose(text).splitlines()
        if len(lines) < 2:
            return [f"{who} {line}" for line in lines]
        return [who, *(f"> {line}" for line in lines)]

    def _names(self, seats: Sequence[int]) -> str:
        return listed([self.voice.strong(self.players[seat].name) for seat in seats])
