"""A battle's posts and damage reports as words. sums.py has the lines that need working out."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import groupby, zip_longest

from rules.game import Voice
from rules.ki import events as ev
from rules.ki import veiling
from rules.ki.combat import mercy as mercy_words
from rules.ki.combat.setup import BattleSetup
from rules.ki.content import STATS
from rules.ki.effects import wording
from rules.ki.state import Action, Choice, Fighter, State
from rules.ki.sums import Sums
from rules.ki.text import joint
from rules.ki.text.parse import INTRO
from rules.words import listed

_DID = {
    "holds": "keeps feeding the blast.",
    "holds nothing": "holds steady.",
    "disperses": "lets the blast disperse.",
    "runs": "tries to flee.",
    "is caught": "is hit and can't get away.",
    "escapes": "escapes.",
    "is knocked out": "is knocked out!",
    "is killed": "runs out of ki and is killed by the blast!",
    "forfeits": "gives up, which counts as being knocked out.",
    "has gone": "has missed too many deadlines, which counts as being knocked out.",
    "withdraws": "won't be joining after all.",
    "enters": "enters the battle.",
    "is put out": "is put out of the fight, which counts as being knocked out.",
    "is sent away": "leaves the battle.",
}
_MET = {
    "no target": "{attack} names no target, so it misses everyone.",
    "target gone": "{attack} finds {by} already out of the fight.",
    "too slow": "{attack} is too slow to touch {by}, who outclasses it in speed.",
    "dodged": "{by} dodges {attack}.",
    "undodgeable": "{by} can't dodge {attack}: it is undodgeable.",
    "unblockable": "{by} can't block {attack}: it is unblockable.",
    "intercepted": "{by} intercepts {attack}.",
    "too fast to intercept": "{by} is outclassed in speed, and can't intercept {attack}.",
    "oncoming": "{attack} flies on at {by}.",
    "running": "{by} can't dodge {attack} while running away.",
}
_DRAWS = {
    "verdict": "The battle ends in a draw.",
    "escape": "The battle ends in an escape: a draw.",
    "all down": "Nobody is left standing: a draw.",
    "round limit": "The last round has passed: a draw, without rewards.",
    "deserted": "Both sides have stopped posting: a draw, without rewards.",
}


def percent(value: int | Fraction) -> str:
    return f"{float(value):.3f}".rstrip("0").rstrip(".") + "%"


def stats_of(setup: BattleSetup, seat: int) -> str:
    player = setup.players[seat]
    return listed([f"{stat} {getattr(player, stat):,}" for stat in (*STATS, "exp")])


class Narrator:
    def __init__(self, setup: BattleSetup, voice: Voice) -> None:
        self.setup = setup
        self.voice = voice
        self._sums = Sums(setup, voice)
        self.who = self._sums.who

    def tell(self, events: Sequence[ev.Event], notes: Mapping[str, str]) -> list[str]:
        lines: list[str] = []
        events = [event for event in events if not veiling.is_untold(self.setup, event)]
        groups = [list(group) for _, group in groupby(events, _told_with)]
        for (event, *alike), following in zip_longest(groups, (group[0] for group in groups[1:])):
            if lines and isinstance(event, ev.Report | ev.Survivors | ev.RoundBegan):
                lines.append("")
            if isinstance(event, ev.Posted):
                lines += self._post(event, joint.notes_of(event.seat, notes))
            elif isinstance(event, ev.Advantage):
                lines.append(self._sums.advantage(event, alike))
            elif not isinstance(event, ev.Numbered | ev.Closing):
                lines.append(self.line(event))
            elif not isinstance(following, _SECTIONS):
                lines += ["", self.line(event)]
        if events and isinstance(events[0], ev.Chose):
            lines += self.story(notes.get(INTRO))
        return lines

    def action(self, action: Action) -> str:
        """A posted move in words that would post it again."""
        main = self.voice.text(action.move)
        if action.verb == "charge":
            main = f"Charge {main}"
        elif action.verb != "use":
            main = "" if action.verb == "wait" and action.free else action.verb.capitalize()
        if action.blows > 1:
            main += f" x{action.blows}"
        aim = ""
        if action.target is not None and len(self.setup.players) > 2:
            move = self.setup.moves.get(action.move)
            helps = action.verb == "intercept" or (move and move.aim == "ally")
            aim = f" {'for' if helps else 'at'} {self.who(action.target)}"
        free = [self.voice.text(name[0].upper() + name[1:]) for name in action.free]
        return " + ".join(filter(None, [*free, main])) + aim + ", POWER STRUGGLE" * action.struggle

    def line(self, event: ev.Event) -> str:
        who, text, strong = self.who, self.voice.text, self.voice.strong
        if self.setup.secret and (veiled := veiling.line(self.setup, self.voice, event)):
            return veiled
        match event:
            case ev.Advantage():
                return self._sums.advantage(event)
            case ev.RoundBegan(number, attackers, defenders, alone):
                line = (
                    f"{strong(f'Round {number}.')} Attacking: {self._sums.names(attackers)}. "
                    f"Defending: {self._sums.names(defenders)}."
                )
                return line if alone is None else f"{line} {who(alone)} is alone, and has 7 moves."
            case ev.Report(number):
                return strong(f"Damage report, round {number}")
            case ev.Numbered(number):
                return strong(f"Move {number}")
            case ev.Closing():
                return strong("End of the round")
            case ev.Effected():
                source = self.setup.moves.get(event.move)
                return wording.told(event, source, who, text, self.setup.secret)
            case ev.Survivors(fighters):
                left = [self._survivor(*each) for each in fighters]
                return f"{strong('Survivors:')} {', '.join(left) or 'none'}."
            case ev.Did(seat, what):
                return f"{who(seat)} {_DID[what]}"
            case ev.Used(seat, move, "never saw"):
                return f"{who(seat)} never saw {text(move)} performed, and can't copy it."
            case ev.Used(seat, move, how):
                return f"{who(seat)} {how} {text(move)}."
            case ev.Charged(seat, move, charge):
                full = self.setup.moves[move].damage
                return f"{who(seat)} charges {text(move)} to {charge}% (full at {full}%)."
            case ev.ChargeLost(seat, move, charge):
                return f"{who(seat)} loses the {charge}% charged into {text(move)}."
            case ev.Attack():
                return self._sums.attack(event)
            case ev.Paid(seat, cost, power, amount, left):
                return f"{who(seat)} pays {percent(cost)} of {power:,} = {amount:,}: {left:,} left."
            case ev.Met(attack, by, how):
                return _MET[how].format(
                    attack=self._sums.whose(attack), by="" if by is None else who(by)
                )
            case ev.Countered():
                return self._sums.counter(event)
            case ev.Blocked(seat, move, before, after):
                stops = f"cuts {before:,} to {after:,}" if after else f"stops all {before:,}"
                return f"{who(seat)}'s {text(move)} {stops}."
            case ev.Hurt(seat, amount, before):
                sums = f"{before:,} − {amount:,} = " if amount <= before else "down to "
                return (
                    f"{who(seat)} takes {strong(f'{amount:,}')}: {sums}{max(0, before - amount):,}."
                )
            case ev.Healed():
                return self._sums.healed(event)
            case ev.Transformed():
                return self._sums.transformed(event)
            case ev.Missed(seat, left):
                more = "the next deadline" if left == 1 else f"the next {left} deadlines"
                return f"{who(seat)} forfeits on missing {more} too."
            case ev.Struggle():
                return self._sums.struggle(event)
            case ev.Joined(seat, ally, dishonourable):
                line = f"{who(seat)} will join {who(ally)} when this round is over."
                shame = " The other side is already outnumbered, and there is no honour in this."
                return line + shame * dishonourable
            case ev.Adjusted(seat, ki):
                return f"{who(seat)} now has {ki:,} ki."
            case ev.Imposed():
                return strong("The game master steps in")
            case ev.Shown(seat):
                return f"{who(seat)} stands revealed: {stats_of(self.setup, seat)}."
            case ev.Ended(ending, winners):
                if ending.side is None:
                    return strong(_DRAWS[ending.how])
                names = listed([self.setup.name(seat) for seat in winners])
                return strong(f"{names} {'wins' if len(winners) == 1 else 'win'} the battle!")
            case ev.Chose(seat, choice):
                return mercy_words.deed(self.setup, self.voice, seat, choice)
            case ev.Posted():
                return "\n".join(self._post(event, {}))

    def _survivor(self, seat: int, fighter: Fighter) -> str:
        held = self.voice.text("; ".join(wording.labels(fighter, self.setup.secret)))
        ki = f"{fighter.ki:,}/{self.setup.full(seat, fighter.form):,} ki"
        ki = f"{veiling.UNKNOWN} ki" if seat in self.setup.secret else ki
        return f"{self.who(seat)} {ki}" + f" [{held}]" * bool(held)

    def story(self, note: str | None) -> Iterator[str]:
        return (f"> {line}" for line in self.voice.prose(note or "").splitlines())

    def _post(self, post: ev.Posted, notes: Mapping[str, str]) -> Iterator[str]:
        name = self.voice.strong(self.setup.name(post.seat))
        yield f"{name} missed the deadline:" if post.late else f"{name} posts:"
        yield from self.story(notes.get(INTRO))
        for number, action in post.moves:
            # Discord would renumber a list written "2. ", so the number is marked up.
            yield f"{self.voice.strong(f'{number}.')} {self.action(action)}"
            yield from self.story(notes.get(str(number)))

    def offer(self, choice: Choice) -> str:
        """A victor's choice, as a label."""
        return mercy_words.offer(self.setup, self.voice, choice)

    def mercy(self, state: State) -> list[str]:
        """What the victors may still do with each loser."""
        return mercy_words.prompt(self.setup, self.voice, state)


def _told_with(event: ev.Event) -> object:
    """Neighbouring events with one key share a line, or a raid's report would run to pages."""
    if isinstance(event, ev.Advantage):
        return event.seat, event.edge
    if isinstance(event, ev.Attack) and event.spread:
        return event.seat, event.move
    return object()


_SECTIONS = (ev.Numbered, ev.Closing, ev.Survivors)
