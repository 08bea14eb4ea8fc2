"""Events as a summary that stays short however large the field is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.foes import events
from rules.foes.content import Content
from rules.foes.fight import forecast
from rules.foes.state import Creature, Round, State
from rules.foes.wording import Wording
from rules.game import Player, Voice
from rules.words import counted, listed

MATCHUPS_TOLD = 4
FALLEN_TOLD = 12
ROUNDS_TOLD = 15


@dataclass(frozen=True, slots=True)
class Narrator:
    content: Content
    players: Sequence[Player]
    voice: Voice

    def tell(self, event: events.Event) -> Iterator[str]:
        match event:
            case events.Drawn(state):
                yield f"{len(state.survivors):,} creatures enter: {self._census(state)}."
            case events.Rolled(state):
                yield from self._rolled(self._words(state))
            case events.PowersProcessed(state):
                yield from self._powers(self._words(state))
            case events.Fought(state):
                yield from self._fought(self._words(state))
            case events.Edited(state, before):
                yield from self._edited(self._words(state), before)
            case events.Backed(seat, creature):
                yield f"{self._members([seat])} backs {self._titled(creature)}."
            case events.Withdrew(seat):
                yield f"{self._members([seat])} no longer backs a creature."
            case events.BackersLost(creature, seats):
                yield f"{self._titled(creature)} is out, backed by {self._members(seats)}."
            case events.Crowned(state):
                yield from self._crowned(self._words(state))
            case events.CalledOff():
                yield "The host has called the tournament off."

    def _rolled(self, words: Wording) -> Iterator[str]:
        coming = forecast(words.state)
        one, other = coming.dice
        dice = f"double {one}" if one == other else f"{one} and {other}"
        yield (
            f"Round {coming.number}: the dice show {dice}, "
            f"so every strike is strength + {one + other}."
        )
        sitter = f" {words.strong(coming.sitter)} sits out." if coming.sitter else ""
        yield f"{counted(len(coming.bouts), 'pair')} drawn.{sitter}"
        if coming.number == 1 and (backers := sum(map(bool, words.state.backed))):
            yield f"Backing is closed, with {counted(backers, 'backer')}."
        yield from (words.grant(grant, coming) for grant in coming.grants)
        yield from self._outlook(words, coming)

    def _powers(self, words: Wording) -> Iterator[str]:
        coming = forecast(words.state)
        yield f"Round {coming.number}: the powers take effect."
        yield from (words.grant(grant, coming) for grant in coming.grants)
        for creature in words.state.creatures:
            if creature.fell == coming.number and creature.cause == "power":
                yield f"{words.strong(creature.number)} is eliminated."
        yield from self._outlook(words, coming)

    def _outlook(self, words: Wording, coming: Round) -> Iterator[str]:
        state = words.state
        if state.champion:
            return
        if len(coming.bouts) <= MATCHUPS_TOLD:
            yield from (words.matchup(bout, coming) for bout in coming.bouts)
        elif state.stage == "fight":
            doomed = sum(
                0 < state.creature(number).health == bout.loss(number)
                for bout in coming.bouts
                for number in (bout.first, bout.second)
            )
            yield f"Forecast: {doomed:,} of {len(state.survivors):,} will fall."

    def _fought(self, words: Wording) -> Iterator[str]:
        state, fought = words.state, words.state.past[-1]
        fallen = [words.name(c.number) for c in state.creatures if c.fell == fought.number]
        yield f"Round {fought.number} is fought."
        if len(fought.bouts) <= MATCHUPS_TOLD:
            yield from (words.matchup(bout, fought) for bout in fought.bouts)
        if len(fallen) > FALLEN_TOLD:
            fallen[FALLEN_TOLD - 1 :] = [f"{len(fallen) - FALLEN_TOLD + 1:,} more"]
        yield f"Eliminated: {listed(fallen)}." if fallen else "Nobody is eliminated."
        if not state.champion:
            yield f"{len(state.survivors):,} remain: {self._census(state)}."

    def _edited(self, words: Wording, before: Creature) -> Iterator[str]:
        state, name = words.state, words.strong(before.number)
        after = state.creature(before.number)
        change = after.health - before.health
        if after.cause == "deleted":
            yield f"{name} is deleted."
        elif not after.health:
            yield f"{name} loses its last {-change:,} health and is eliminated."
        else:
            verb = "loses" if change < 0 else "gains"
            yield f"{name} {verb} {abs(change):,} health and now has {after.health:,}."
        if state.draw and not state.champion:
            coming = forecast(state)
            if bout := coming.bout_of(before.number):
                yield words.matchup(bout, coming)

    def _crowned(self, words: Wording) -> Iterator[str]:
        champion = words.state.champion
        assert champion
        yield (
            f"{self._titled(champion)} wins the trophy and the medal, "
            f"with strength {champion.strength} and health {champion.health:,}!"
        )
        if backers := words.state.backers(champion.number):
            yield f"Backed by {self._members(backers)}."
        path = words.path(champion.number)
        if len(path) > ROUNDS_TOLD:
            path[: 1 - ROUNDS_TOLD] = [f"Rounds 1 to {len(path) - ROUNDS_TOLD + 1}: survived."]
        if path:
            yield "Its path:"
        yield from path

    def _words(self, state: State) -> Wording:
        return Wording(self.content, state, self.voice)

    def _titled(self, creature: Creature) -> str:
        kind = self.content.types[creature.kind].name
        return f"{self.voice.strong(creature.name)} the {self.voice.text(kind)}"

    def _members(self, seats: Sequence[int]) -> str:
        return listed([self.voice.strong(self.players[seat].name) for seat in seats])

    def _census(self, state: State) -> str:
        counts = Counter(creature.kind for creature in state.survivors)
        return listed(
            [
                self.voice.text(counted(counts[index], kind.name, kind.plural))
                for index, kind in enumerate(self.content.types)
                if counts[index]
            ]
        )
