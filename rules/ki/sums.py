"""The narrator's lines that show their working: edges, attacks, counters and changes of ki."""

from collections.abc import Sequence

from rules.game import Voice
from rules.ki import events as ev
from rules.ki.combat.setup import BattleSetup
from rules.ki.combat.stats import MOST_BLOWS
from rules.words import listed


class Sums:
    def __init__(self, setup: BattleSetup, voice: Voice) -> None:
        self.setup = setup
        self.voice = voice

    def who(self, seat: int) -> str:
        return self.voice.text(self.setup.name(seat))

    def names(self, seats: Sequence[int]) -> str:
        return listed([self.who(seat) for seat in seats])

    def whose(self, attack: ev.Attack) -> str:
        return f"{self.who(attack.seat)}'s {self.voice.text(attack.move)}"

    def advantage(self, event: ev.Advantage, alike: Sequence[ev.Event] = ()) -> str:
        over = [each.over for each in (event, *alike) if isinstance(each, ev.Advantage)]
        me, them, edge = self.who(event.seat), self.names(over), event.edge
        parts = []
        if edge.power:
            more = f", and {them} can block none of {me}'s" * (edge.power == 2)
            parts.append(f"outclasses in power (OC{edge.power}): can block any move{more}")
        if edge.speed:
            more = ", can't be dodged, and is hit only by undodgeable attacks" * (edge.speed == 2)
            parts.append(f"outclasses in speed (OC{edge.speed}): can dodge any move{more}")
        if edge.speed_dodges:
            parts.append(f"{edge.speed_dodges} speed dodge{'s' * (edge.speed_dodges > 1)} a round")
        if edge.blows > 1:
            blows = [f"{name} x{min(most, edge.blows)}" for name, most in MOST_BLOWS.items()]
            parts.append(f"speed attacks up to {listed(blows, 'or')}")
        if edge.copies:
            parts.append("may copy moves")
        return f"{me} against {them}: {'; '.join(parts) or 'no edge any more'}."

    def healed(self, event: ev.Healed) -> str:
        move, patient = self.voice.text(event.move), self.who(event.patient)
        if not event.amount:
            why = "has no fresh wounds" if event.before else "is already out of the fight"
            return f"{move} does nothing: {patient} {why}."
        sums = f"{event.before:,} + {event.amount:,} = {event.before + event.amount:,}"
        return f"{move} heals {patient} by {self.voice.strong(f'{event.amount:,}')}: {sums}."

    def transformed(self, event: ev.Transformed) -> str:
        who = self.who(event.seat)
        ki = f" Ki goes from {event.ki[0]:,} to {event.ki[1]:,}." if event.ki else ""
        if not event.willingly:
            return f"{who} can't keep up the transformation, and drops out of it.{ki}"
        if not event.form:
            return f"{who} reverts.{ki}"
        stats = [f"{s} {getattr(event.stats, s):,}" for s in self.setup.changed_by(event.form)]
        return f"{who} transforms{': ' * bool(stats)}{listed(stats)}.{ki}"

    def attack(self, attack: ev.Attack) -> str:
        move = self.setup.moves[attack.move]
        name = self.voice.text(attack.move) + f" x{attack.blows}" * (attack.blows > 1)
        aim = "" if attack.target is None else f" at {self.who(attack.target)}"
        aim = " at every opponent" if attack.spread else aim
        if not move.offensive:
            return f"{self.who(attack.seat)} aims {name}{aim}."
        sums = f"{attack.percent}%"
        if not attack.blast and attack.percent != move.damage:
            bonus = attack.percent - move.damage * attack.blows
            parts = f"{attack.blows} × " * (attack.blows > 1) + f"{move.damage}%"
            sums = f"({parts} + {bonus}%)" if bonus else parts
        features = [word for word in ("unblockable", "undodgeable") if getattr(attack, word)]
        features += ["immune to outclassing"] * attack.immune
        features += [f"fired early; full at {move.damage}%"] * (attack.percent < move.damage)
        return (
            f"{self.who(attack.seat)} {'fires' if attack.blast else 'aims'} {name}{aim}: {sums} of "
            f"{attack.power or self.setup.players[attack.seat].power:,}"
            + f" × {attack.hits} hits" * (attack.hits > 1)
            + f" = {attack.amount:,}"
            + (f" ({', '.join(features)})." if features else ".")
        )

    def counter(self, event: ev.Countered) -> str:
        high, low = event.stronger.amount, event.weaker.amount
        stronger, weaker = self.whose(event.stronger), self.whose(event.weaker)
        if high == low:
            return f"{stronger} and {weaker} are equal at {high:,}, and cancel."
        if not event.left:
            return f"{stronger} ({high:,}) knocks aside {weaker} ({low:,}), and both are cancelled."
        if event.left == high:
            return f"{stronger} ({high:,}) sweeps away {weaker} ({low:,}) at full strength."
        return f"{stronger} beats {weaker}: {high:,} − {low:,} = {event.left:,} gets through."

    def struggle(self, event: ev.Struggle) -> str:
        first, second = event.first, event.second
        total = f"{first.amount:,} + {second.amount:,}"
        if event.what == "locked":
            return (
                f"{self.voice.strong('POWER STRUGGLE!')} {self.whose(first)} rams into "
                f"{self.whose(second)}."
            )
        if event.what == "overcome":
            return f"{self.who(first.seat)} is overcome, and takes both blasts: {total}."
        half = (first.amount + second.amount) // 2
        return f"The blasts detonate on each other: ({total}) ÷ 2 = {half:,} each."
