"""A review in a player's words."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from rules.blob.actions import Action
from rules.blob.events import Guarded, MatchWon, RoundStarted
from rules.blob.narrator import Narrator
from rules.blob.solved.review import MISTAKE, Judged, Review, Turn
from rules.blob.state import SEATS
from rules.game import PLAIN, Player, Voice
from rules.words import listed

_ADVISED = 3
"""The most actions that one piece of advice names."""


class Reviewer:
    def __init__(self, review: Review, players: Sequence[Player], voice: Voice = PLAIN) -> None:
        self.review, self.voice = review, voice
        self.narrator = Narrator(players, voice)
        self.names = self.narrator.names

    def opening(self) -> str:
        """One sentence on where the match turned."""
        review, seat = self.review, self.review.leader
        name, index = self.names[seat], review.turning_point()
        reached = review.turns[-1].chances(seat)[1] if review.turns else 0
        cut_short = review.winner is not None and reached < 1
        if cut_short and (index is None or reached < 0.5):
            standing = f", when their chance of winning was {reached:.0%}" if review.turns else ""
            return f"{name} was given the match before it was played out{standing}."
        if index is None:
            return "No single turn swung the match."
        turn = review.turns[index]
        before, after = turn.chances(seat)
        own, other = (turn.seats[s].action.label for s in (seat, 1 - seat))
        return (
            f"The match turned on round {turn.round}, turn {turn.turn}, when {name}'s {own} met "
            f"{self.names[1 - seat]}'s {other} and {name}'s chance of winning rose from "
            f"{before:.0%} to {after:.0%}."
        )

    def tally(self, seat: int) -> str:
        verdicts = [turn.seats[seat].verdict for turn in self.review.turns]
        mistakes, guesses = verdicts.count("mistake"), verdicts.count("lost guess")
        return (
            f"{self.names[seat]} made {mistakes or 'no'} mistake{'s' * (mistakes != 1)} "
            f"and lost {guesses or 'no'} guess{'es' * (guesses != 1)}."
        )

    def turn(self, turn: Turn) -> list[str]:
        """What was played and what came of it, then a verdict on each seat that went wrong."""
        unsaid = (Guarded, RoundStarted, MatchWon)
        choices, *results = (
            self.narrator.line(e) for e in turn.events if not isinstance(e, unsaid)
        )
        wrong = [seat for seat in SEATS if turn.seats[seat].verdict != "sound"]
        whose = wrong[0] if wrong else self.review.leader
        before, after = (f"{chance:.0%}" for chance in turn.chances(whose))
        change = f"stayed at {after}" if before == after else f"went from {before} to {after}"
        results = results or ["Nobody moved or was hit."]
        results.append(f"{self.names[whose]}'s chance of winning {change}.")
        return [choices, " ".join(results), *(self._verdict(turn, seat) for seat in wrong)]

    def values(self) -> dict[str, Any]:
        """What `battleboard replay --review` prints."""
        review = self.review
        summary = [f"== Review: {self.opening()}", *map(self.tally, SEATS)]
        if review.winner is None:
            summary.append(f"{self.names[0]}'s chance of winning is now {review.chance:.0%}.")
        for turn in (review.turns[index] for index in review.key_turns()):
            summary += ["", f"Round {turn.round}, turn {turn.turn}", *self.turn(turn)]
        turns = [asdict(turn) for turn in review.turns]
        return {
            "chance": round(review.chance, 4),
            "turns": [{k: v for k, v in turn.items() if k != "events"} for turn in turns],
            "key_turns": review.key_turns(),
            "summary": summary,
        }

    def _verdict(self, turn: Turn, seat: int) -> str:
        judged, (before, after) = turn.seats[seat], turn.chances(seat)
        what = "Running out of time" if judged.timed_out else judged.action.label
        if judged.verdict == "lost guess":
            reply = turn.seats[1 - seat].action.label
            why = f"{judged.action.label} was a fair choice, but it met {reply}."
        else:
            why = f"{what} was costly here, above all against {judged.risk.label}"
            why += ", though it went unpunished." if after > before - MISTAKE / 2 else "."
        verdict = self.voice.strong(judged.verdict.capitalize())
        return f"{verdict} by {self.names[seat]}: {why} {_advice(judged)}"


def _advice(judged: Judged) -> str:
    def reasoned(action: Action) -> str:
        reply = judged.answers.get(action)
        return action.label + (f" (good against {reply.label})" if reply else "")

    first, *others = list(judged.best)[:_ADVISED]
    if not others:
        return f"{first.label} was the strongest choice, and needed no guess."
    return (
        f"A strong player varies their choice here: most often {reasoned(first)}, "
        f"and sometimes {listed([reasoned(action) for action in others], 'or')}."
    )
