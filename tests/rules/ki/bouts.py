"""Battles set up in a line or two. The moves here have round numbers of their own."""

from data.contents import load_content
from rules.dice import ScriptedDice
from rules.inputs import Join, Move
from rules.ki.combat.order import owed
from rules.ki.content import Content
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.run import Run

SHIPPED = load_content(Ki)
DRILLS = [
    {"name": "Jab", "kind": "physical", "damage": 10},
    {"name": "Slam", "kind": "physical", "damage": 25},
    {"name": "Finisher", "kind": "physical", "damage": 100},
    {"name": "Hook", "kind": "physical", "damage": 10, "unblockable": True},
    {"name": "Homing Fist", "kind": "physical", "damage": 10, "undodgeable": True},
    {"name": "Needle", "kind": "physical", "damage": 10, "immune": True},
    {"name": "Saw", "kind": "physical", "damage": 10, "immune": True, "unblockable": True},
    {"name": "Spark", "kind": "ki", "damage": 10},
    {"name": "Twenty", "kind": "ki", "damage": 20},
    {"name": "Drill", "kind": "ki", "damage": 30, "unblockable": True},
    {"name": "Mend", "kind": "healing", "heals": 20, "cost": 5, "per_battle": 2},
    {"name": "Giant", "kind": "transformation", "raises": {"power": 100}, "cost": 10, "upkeep": 5},
    {"name": "Blur", "kind": "transformation", "raises": {"speed": 50}, "free": True},
]
# With absence off, the clock can play a battle out.
HOUSE = {**SHIPPED.model_dump(), "moves": [*SHIPPED.moves, *DRILLS], "absence": {}}
CONTENT = Content(**HOUSE)
EVERYTHING = tuple(move.name for move in CONTENT.moves if not move.passive)
NAMES = ("Goku", "Vegeta", "Gohan", "Nappa", "Krillin", "Frieza")


def player(seat, **given):
    plain = {"name": NAMES[seat], "power": 1000, "speed": 2000, "moves": EVERYTHING}
    return Player(**{**plain, "intelligence": 100, **given})


class Bout:
    """Goku against Vegeta, with 1,000 ki each. Gohan is with Goku, and Nappa with Vegeta."""

    def __init__(self, *fighters, house=None, **options):
        fighters = (*fighters, {}, {})[: max(2, len(fighters))]
        players = [player(seat, **given) for seat, given in enumerate(fighters)]
        content = Content(**{**HOUSE, **house}) if house else CONTENT
        self.run, applied = Run.start(Ki(content, Options(**options), players), ScriptedDice([]))
        self.told = applied.narrate(self.run.game)

    @property
    def state(self):
        return self.run.state

    @property
    def ki(self):
        return [fighter.ki for fighter in self.state.fighters]

    @property
    def text(self):
        return "\n".join(self.told)

    def apply(self, given, newcomer=None):
        self.applied = self.run.apply(given, newcomer)
        self.told += self.applied.narrate(self.run.game)
        return self

    def post(self, seat, text):
        return self.apply(Move(seat=seat, do=text))

    def join(self, ally, **given):
        seat = len(self.state.fighters)
        return self.apply(Join(seat=seat, join=f"help seat {ally}"), player(seat, **given))

    def round(self, *plans):
        """Play out a round. Each seat's plan maps numbers to moves, and the rest are waits."""
        number = self.state.round
        while self.state.round == number and (due := owed(self.state)):
            seat, numbers = next(iter(due.items()))
            plan = plans[seat] if seat < len(plans) else {}
            self.post(seat, "\n".join(f"{n}. {plan.get(n, 'wait')}" for n in numbers))
        return self
