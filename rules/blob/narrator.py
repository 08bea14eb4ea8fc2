"""Events and rules, in words."""

from collections.abc import Sequence
from typing import assert_never

from rules.blob import events as e
from rules.blob.actions import MISS_PENALTIES, PRIORITIES, Action, Effect, Penalty
from rules.blob.content import Content
from rules.blob.state import SEATS, SPACES, Fighter, on_stage
from rules.game import Player, Voice
from rules.words import listed

_BARRED = {Penalty.NO_ATTACK: "can't attack", Penalty.NO_ACTION: "can't act"}


def penalty_sentence(fighter: Fighter, name: str, pronoun: str) -> str | None:
    if not fighter.missed:
        return None
    barred = _BARRED[MISS_PENALTIES[fighter.missed]]
    return f"{name} missed a {fighter.missed.label}, so {pronoun} {barred} this turn."


def action_table(content: Content) -> list[tuple[Action, str, str]]:
    """Each action with its priority and its effect, in one line."""
    return [
        (
            action,
            "/".join(str(part.priority) for part in PRIORITIES if part.action is action),
            _effect(content, action),
        )
        for action in Action
    ]


def _effect(content: Content, action: Action) -> str:
    if not (attack := content.attacks.get(action)):
        return {
            Action.NO_ACTION: "Do nothing.",
            Action.BLOCK: "Spend 1 Shield. Stops pushes and every attack but Grab; "
            f"the attacker takes {content.block_damage}.",
            Action.WALK_BACKWARD: "1 space back.",
            Action.WALK_FORWARD: "1 space forward. Pushes.",
            Action.DASH_FORWARD: "2 spaces forward. Pushes.",
        }[action]
    said = ["1 space forward, then"] if action is Action.DASH_ATTACK else []
    knockback = f", {attack.knockback} knockback" if attack.knockback else ""
    said.append(f"{attack.damage} damage{knockback}.")
    if action is Action.GRAB_ATTACK:
        said.append("Beats Block.")
    elif attack.shield_damage:
        said.append(f"Costs a blocker {attack.shield_damage} more Shield.")
    if action is Action.HEAVY_ATTACK:
        said.append("Light Attack doesn't stop it.")
    if penalty := MISS_PENALTIES.get(action):
        said.append(f"Miss: {_BARRED[penalty]} next turn.")
    return " ".join(said)


class Narrator:
    def __init__(self, players: Sequence[Player], voice: Voice) -> None:
        self.names = [voice.text(player.name) for player in players]
        self.strong = voice.strong
        self.champions = [voice.strong(player.name) for player in players]

    def tell(self, events: Sequence[e.Event]) -> list[str]:
        lines = []
        for event in events:
            # The number in brackets is the priority, as the rulebook writes it.
            part = getattr(event, "part", None)
            lines.append(f"[{part.priority}] {self.line(event)}" if part else self.line(event))
        return lines

    def line(self, event: e.Event) -> str:
        names = self.names
        match event:
            case e.RoundStarted(number, (left, right)):
                return (
                    f"Round {number}: {names[0]} starts on {SPACES[left.space]} and {names[1]} on "
                    f"{SPACES[right.space]}, with {left.hp} HP and {left.shield} Shield each."
                )
            case e.Revealed():
                return " vs ".join(self.choice(event, seat) for seat in SEATS)
            case e.Guarded(seat, _, shield):
                return f"{names[seat]} blocks ({shield} Shield left)."
            case e.Moved():
                return self.moved(event)
            case e.Met():
                return self.met(event)
            case e.Traded(part):
                return f"The {part.action.label}s land together and trade."
            case e.Hit():
                return self.hit(event)
            case e.Blocked():
                return self.blocked(event)
            case e.Missed():
                return self.missed(event)
            case e.Cancelled(seat, part):
                return f"{names[seat]} was hit first, so their {part.action.label} is cancelled."
            case e.RoundEnded():
                return f"{self.ending(event)} {self.round_result(event)}"
            case e.MatchWon(seat, wins) if wins[0] == wins[1]:
                return (
                    f"At {wins[0]}–{wins[1]} the tie goes to the challenged player: "
                    f"{self.champions[seat]} wins the match!"
                )
            case e.MatchWon(seat, wins):
                return f"{self.champions[seat]} wins the match {wins[seat]}–{wins[1 - seat]}!"
            case e.Forfeited(seat):
                return f"{names[seat]} forfeits. {self.champions[1 - seat]} wins the match!"
            case e.Adjusted():
                return "The position has changed, so both players choose again."
            case _:
                assert_never(event)

    def choice(self, event: e.Revealed, seat: int) -> str:
        said = f"{self.names[seat]}: {self.strong(event.actions[seat].label)}"
        if seat in event.timed_out:
            return f"{said} (out of time)"
        if event.before[seat].penalty is Penalty.NO_ACTION:
            return f"{said} (can't act)"
        return said

    def moved(self, event: e.Moved) -> str:
        name, other = self.names[event.seat], self.names[1 - event.seat]
        start, end = SPACES[event.start], SPACES[event.end]
        walking = event.part.action in (Action.WALK_BACKWARD, Action.WALK_FORWARD)
        why = {
            None: "",
            "edge": "the stage ends there",
            "block": f"{other}'s Block stops the push",
            "cornered": f"{other} can't be pushed off the stage",
        }[event.obstacle]
        if start == end:
            return f"{name} stays on {start}: {why}."
        way = "back" if event.part.effect is Effect.RETREAT else "forward"
        said = f"{name} {'walks' if walking else 'dashes'} {way} from {start} to {end}"
        if event.pushed_to is not None:
            said += f", pushing {other} to {SPACES[event.pushed_to]}"
        return f"{said}, and no further: {why}." if why else f"{said}."

    def met(self, event: e.Met) -> str:
        if not event.steps:
            return "Both step forward at once with no room for both, so neither moves."
        places = listed([f"{self.names[s]} to {SPACES[event.spaces[s]]}" for s in SEATS])
        short = " There is no room for a second step." if event.steps < event.part.steps else ""
        return f"Both move forward: {places}.{short}"

    def hit(self, event: e.Hit) -> str:
        victim = self.names[1 - event.seat]
        verb = f"goes through the {event.through.label}" if event.through else "hits"
        said = (
            f"{self.names[event.seat]}'s {event.part.action.label} {verb}: "
            f"{victim} takes {event.damage} ({event.hp} HP left)"
        )
        if not event.knockback:
            return f"{said}."
        where = f"back to {SPACES[event.space]}" if on_stage(event.space) else "off the stage"
        return f"{said} and is knocked {where}."

    def blocked(self, event: e.Blocked) -> str:
        name, blocker = self.names[event.seat], self.names[1 - event.seat]
        said = (
            f"{name}'s {event.part.action.label} bounces off the Block: "
            f"{name} takes {event.damage} ({event.hp} HP left)."
        )
        if event.shield_lost:
            said += f" {blocker} loses {event.shield_lost} more Shield ({event.shield} left)."
        return said

    def missed(self, event: e.Missed) -> str:
        action, penalty = event.part.action.label, MISS_PENALTIES.get(event.part.action)
        reach = f"from {event.distance} spaces away"
        if event.seats == SEATS:
            excuse = " The same miss by both carries no penalty." if penalty else ""
            return f"Both {action}s miss {reach}.{excuse}"
        cost = f", so they {_BARRED[penalty]} next turn" if penalty else ""
        return f"{self.names[event.seats[0]]}'s {action} misses {reach}{cost}."

    def ending(self, event: e.RoundEnded) -> str:
        falls = [
            f"{name} is {'out of bounds' if fighter.hp else 'knocked out'}"
            for name, fighter in zip(self.names, event.fighters, strict=True)
            if fighter.beaten
        ]
        if falls:
            return f"{listed(falls)}!"
        health = [f"{self.names[seat]} on {event.fighters[seat].hp} HP" for seat in SEATS]
        return f"That was the last turn, with {listed(health)}."

    def round_result(self, event: e.RoundEnded) -> str:
        who = "Both win" if event.winners == SEATS else f"{self.champions[event.winners[0]]} wins"
        score = f"{self.names[0]} {event.wins[0]}, {self.names[1]} {event.wins[1]}"
        return f"{who} round {event.round} ({score})."
