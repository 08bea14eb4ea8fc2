"""One turn: two revealed actions, processed in priority order."""

from rules.blob.actions import MISS_PENALTIES, PRIORITIES, Action, Effect, Part
from rules.blob.content import Content
from rules.blob.events import (
    Blocked,
    Cancelled,
    Event,
    Guarded,
    Hit,
    Met,
    Missed,
    Moved,
    Obstacle,
    Traded,
)
from rules.blob.state import FORWARD, SEATS, Actions, Fighter, Fighters, on_stage


def resolve(content: Content, fighters: Fighters, actions: Actions) -> tuple[Fighters, list[Event]]:
    turn = _Turn(content, fighters, actions)
    for part in PRIORITIES:
        if part.action in actions and not turn.decided:
            turn.process(part)
    return (turn.fighter(0), turn.fighter(1)), turn.events


class _Turn:
    """The working copy of both fighters, by seat. Last turn's penalties are left behind."""

    def __init__(self, content: Content, fighters: Fighters, actions: Actions) -> None:
        self.content = content
        self.actions = actions
        self.space = [fighter.space for fighter in fighters]
        self.hp = [fighter.hp for fighter in fighters]
        self.shield = [fighter.shield for fighter in fighters]
        self.missed: list[Action | None] = [None, None]
        self.cancelled: set[int] = set()
        self.events: list[Event] = []

    def fighter(self, seat: int) -> Fighter:
        return Fighter(self.space[seat], self.hp[seat], self.shield[seat], self.missed[seat])

    @property
    def distance(self) -> int:
        return self.space[1] - self.space[0]

    @property
    def decided(self) -> bool:
        return 0 in self.hp or not all(map(on_stage, self.space))

    def process(self, part: Part) -> None:
        seats = tuple(s for s in SEATS if self.actions[s] is part.action)
        if self.cancelled.intersection(seats):
            # Dash Attack comes here twice, and is cancelled once.
            if not isinstance(self.events[-1], Cancelled):
                self.events.append(Cancelled(seats[0], part))
            return
        match part.effect:
            case Effect.BLOCK:
                for seat in seats:
                    self.shield[seat] -= 1
                    self.events.append(Guarded(seat, part, self.shield[seat]))
            case Effect.RETREAT:
                for seat in seats:
                    self.retreat(seat, part)
            case Effect.ADVANCE if seats == SEATS:
                self.meet(part)
            case Effect.ADVANCE:
                self.advance(seats[0], part)
            case Effect.ATTACK:
                self.attack(seats, part)

    def retreat(self, seat: int, part: Part) -> None:
        start = self.space[seat]
        if on_stage(behind := start - FORWARD[seat]):
            self.space[seat] = behind
            self.events.append(Moved(seat, part, start, behind))
        else:
            self.events.append(Moved(seat, part, start, start, obstacle="edge"))

    def advance(self, seat: int, part: Part) -> None:
        start, other = self.space[seat], 1 - seat
        pushed_to: int | None = None
        obstacle: Obstacle | None = None
        for _ in range(part.steps):
            if self.distance == 1:
                if obstacle := self.resistance(other):
                    break
                pushed_to = self.space[other] = self.space[other] + FORWARD[seat]
            self.space[seat] += FORWARD[seat]
        self.events.append(Moved(seat, part, start, self.space[seat], pushed_to, obstacle))

    def resistance(self, seat: int) -> Obstacle | None:
        """Why this fighter cannot be pushed."""
        if self.actions[seat] is Action.BLOCK:
            return "block"
        return None if on_stage(self.space[seat] - FORWARD[seat]) else "cornered"

    def meet(self, part: Part) -> None:
        steps = 0
        while steps < part.steps and self.distance > 2:
            steps += 1
            for seat in SEATS:
                self.space[seat] += FORWARD[seat]
        self.events.append(Met(part, steps, (self.space[0], self.space[1])))

    def attack(self, seats: tuple[int, ...], part: Part) -> None:
        if self.distance > 1:
            if len(seats) == 1 and part.action in MISS_PENALTIES:
                self.missed[seats[0]] = part.action
            self.events.append(Missed(seats, part, self.distance))
            return
        if seats == SEATS:
            self.events.append(Traded(part))
        for seat in seats:
            if self.actions[1 - seat] is Action.BLOCK and part.action is not Action.GRAB_ATTACK:
                self.rebound(seat, part)
            else:
                self.hit(seat, part)

    def hit(self, seat: int, part: Part) -> None:
        attack, victim = self.content.attacks[part.action], 1 - seat
        answer = self.actions[victim]
        self.hp[victim] = max(0, self.hp[victim] - attack.damage)
        self.space[victim] += FORWARD[seat] * attack.knockback
        if (part.action, answer) != (Action.LIGHT_ATTACK, Action.HEAVY_ATTACK):
            self.cancelled.add(victim)
        through = answer if (part.action, answer) in _IGNORES else None
        hp, space = self.hp[victim], self.space[victim]
        self.events.append(Hit(seat, part, attack.damage, attack.knockback, hp, space, through))

    def rebound(self, seat: int, part: Part) -> None:
        damage, blocker = self.content.block_damage, 1 - seat
        lost = min(self.shield[blocker], self.content.attacks[part.action].shield_damage)
        self.hp[seat] = max(0, self.hp[seat] - damage)
        self.shield[blocker] -= lost
        self.events.append(Blocked(seat, part, damage, self.hp[seat], lost, self.shield[blocker]))


_IGNORES = {(Action.GRAB_ATTACK, Action.BLOCK), (Action.HEAVY_ATTACK, Action.LIGHT_ATTACK)}
