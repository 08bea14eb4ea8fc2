"""One creature, power, matchup or path in words, for the summaries and the full lists alike."""

from dataclasses import dataclass

from rules.foes.content import Content, PowerAmounts
from rules.foes.state import Bout, Creature, Grant, Power, Round, State
from rules.game import Voice


def offer(amounts: PowerAmounts, power: Power) -> str:
    """What a power does, before its value is known."""
    effect = {
        Power.HEAL: f"gains {amounts.heal} health",
        Power.CURSE: f"its opponent loses {amounts.curse} health",
        Power.SURGE: "gains {} to {} strength".format(*amounts.surge),
        Power.WEAKEN: "loses {} to {} strength".format(*amounts.weaken),
        Power.HIDE: "neither of its pair strikes",
        Power.STEAL: "takes half its opponent's strength",
    }
    return f"{power.name.title()} ({effect[power]})"


@dataclass(frozen=True, slots=True)
class Wording:
    content: Content
    state: State
    voice: Voice

    def name(self, number: int) -> str:
        return self.voice.text(self.state.creature(number).name)

    def strong(self, number: int) -> str:
        return self.voice.strong(self.state.creature(number).name)

    def kind(self, number: int) -> str:
        return self.voice.text(self.content.types[self.state.creature(number).kind].name)

    def stats(self, number: int) -> str:
        creature = self.state.creature(number)
        return f"{self.kind(number)}, strength {creature.strength}, health {creature.health}"

    def grant(self, grant: Grant, during: Round) -> str:
        holder, title = self.strong(grant.holder), grant.power.name.title()
        if grant.status == "drawn":
            return f"{holder} draws {offer(self.content.powers, grant.power)}."
        if grant.status == "wasted":
            return f"{holder} wastes {title}: {self._waste(grant.holder, during)}."
        bout = during.bout_of(grant.holder)
        opponent = self.name(bout.opponent(grant.holder)) if bout else "its opponent"
        effect = {
            Power.HEAL: f"gains {grant.applied} health",
            Power.CURSE: f"{opponent} loses {grant.applied} health",
            Power.SURGE: f"gains {grant.applied} strength",
            Power.WEAKEN: f"loses {grant.applied} strength",
            Power.HIDE: f"hides from {opponent}",
            Power.STEAL: f"takes {grant.applied} strength from {opponent}",
        }
        short = f", all it had (the power was worth {grant.rolled})"
        rest = short if grant.applied < grant.rolled else ""
        return f"{holder} uses {title}: {effect[grant.power]}{rest}."

    def _waste(self, holder: int, during: Round) -> str:
        if holder == during.sitter:
            return "it sits out"
        bout = during.bout_of(holder)
        if bout is None or self._was_out(holder, during):
            return "it was eliminated first"
        return "its opponent was eliminated first"

    def _was_out(self, number: int, during: Round) -> bool:
        return self.state.creature(number).fell == during.number

    def bout(self, bout: Bout, during: Round) -> str:
        """What each of a pair stands to lose or, once it is fought, what each lost."""
        first, second = self.name(bout.first), self.name(bout.second)
        fought = during.number < self.state.round
        loses = "lost" if fought else "will lose"
        match bout.course:
            case "undecided":
                return "The forecast follows the powers."
            case "hidden":
                hider = next(g.holder for g in during.grants if g.power is Power.HIDE)
                return f"Neither {loses} health: {self.name(hider)} {'hid' if fought else 'hides'}."
            case "cursed" | "walkover":
                out = bout.first if self._was_out(bout.first, during) else bout.second
                how = "a power" if bout.course == "cursed" else "an edit"
                left = self.name(bout.opponent(out))
                return f"{left} {loses} no health: {how} eliminated {self.name(out)}."
        falls = "fell" if fought else "fall"
        if bout.course == "first strike":
            can = "could" if fought else "can"
            return (
                f"{second} {loses} all {bout.second_loses} health to a strike of {bout.strike} "
                f"and {falls} before it {can} reply, so {first} {loses} none."
            )
        creature = self.state.creature(bout.first)
        fatal = self._was_out(bout.first, during) if fought else bout.reply >= creature.health
        reply = f"all {bout.first_loses} to a reply of {bout.reply} and {falls}"
        return (
            f"{second} {loses} {bout.second_loses} health, "
            f"then {first} {loses} {reply if fatal else bout.first_loses}."
        )

    def matchup(self, bout: Bout, during: Round) -> str:
        return f"{self.strong(bout.first)} v {self.strong(bout.second)}: {self.bout(bout, during)}"

    def downfall(self, creature: Creature) -> str:
        match creature.cause:
            case "fight":
                return f"beaten by {self.name(creature.by)}"
            case "power":
                return f"cursed by {self.name(creature.by)}"
            case "deleted":
                return "deleted"
        return "its health was removed"

    def path(self, number: int) -> list[str]:
        """A line for each round that a creature took part in."""
        creature = self.state.creature(number)
        rounds = self.state.past[: creature.fell - 1] if creature.fell else self.state.past
        lines = [f"Round {past.number}: {self._survived(number, past)}." for past in rounds]
        if creature.fell:
            lines.append(f"Round {creature.fell}: {self.downfall(creature)}.")
        return lines

    def _survived(self, number: int, past: Round) -> str:
        bout = past.bout_of(number)
        if bout is None:
            return "sat out"
        other = bout.opponent(number)
        foe = f"{self.name(other)} the {self.kind(other)}"
        if bout.course == "hidden":
            told = f"met {foe}, and neither struck"
        elif bout.course == "walkover":
            told = f"had a walkover against {foe}"
        elif self._was_out(other, past):
            told = f"beat {foe}"
        else:
            told = f"traded blows with {foe}"
        grant = past.grant_of(number)
        if grant and grant.status == "applied":
            told = f"used {grant.power.name.title()} and {told}"
        return told + (f", losing {bout.loss(number)} health" if bout.loss(number) else "")
