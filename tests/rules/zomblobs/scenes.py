"""Positions laid out by hand, on an empty map unless a test gives walls.

Tests of a rule use `card`, so that retuning the shipped breeds does not touch them.
"""

from dataclasses import replace

from rules.dice import ScriptedDice
from rules.inputs import Move
from rules.run import Run
from rules.zomblobs.content import Content, Options, Player
from rules.zomblobs.game import Zomblobs
from rules.zomblobs.state import State, Unit
from tests.rules.zomblobs.tables import CONTENT

HIT, MISS = 6, 1
BITE = {"name": "Bite", "kind": "melee", "pow": 3, "time": 3}
SHOOT = {"name": "Shoot", "kind": "ranged", "pow": 3, "range": 4, "time": 4}


def will(name="Curse", **effects):
    action = {"name": name, "kind": "will", "range": 4, "targets": "any", "time": 2}
    return action | {"effects": effects}


def card(name, *actions, **changes):
    return {
        "name": name,
        "role": "melee",
        "value": 10,
        "health": 5,
        "speed": 2,
        "mdef": 2,
        "rdef": 3,
        "will": 4,
        "norm": 4,
        "fever": 6,
        "coma": 10,
        "quirks": [{"pow": 1, "against": "Zomblob"}],
        "actions": list(actions or (BITE, SHOOT)),
    } | changes


def content_with(cards=(), walls=()):
    values = CONTENT.model_dump(mode="json")
    values["breeds"].append({"name": "Test", "units": [card("Pawn"), card("Dummy"), *cards]})
    starts = [[f"{column}{row}" for column in "ABCGHI"] for row in (8, 1)]
    ground = {"name": "Flat", "columns": 9, "rows": 9, "walls": list(walls), "starts": starts}
    values["maps"] = [ground | {"time_limit": {"quick": 20, "full": 20}}]
    house = {"recover_time": 2, "recover_heat": 4, "absorb_time": 2, "absorb_heat": 1}
    return Content.model_validate(values | house)


class Scene:
    """Each side is a list of (card, hex) or (card, hex, changes). Seat 0 faces N and goes first."""

    def __init__(self, mine, theirs, cards=(), walls=(), **options):
        content = content_with(cards, walls)
        self.game = Zomblobs(content, Options(**options), [Player(name="Ann"), Player(name="Bob")])
        units = []
        for seat, side in enumerate((mine, theirs)):
            for name, at, *changes in side:
                found = content.cards[name]
                unit = Unit(seat, name, name, at, "S" if seat else "N", found.health, found.norm)
                units.append(replace(unit, **dict(*changes)))
        self.run = Run(self.game, State(tuple(units), 0), ScriptedDice([]))

    @property
    def position(self):
        return self.game.position(self.run.state)

    def __getitem__(self, index):
        return self.run.state.units[index]

    def give(self, given, dice=()):
        """Apply an input that must use exactly these dice. Returns its narration."""
        self.run.dice = ScriptedDice(list(dice))
        applied = self.run.apply(given)
        assert self.run.dice.used == len(dice)
        return "\n".join(applied.narrate(self.game))

    def do(self, text, *pools):
        move = Move(seat=self.run.waiting[0], do=text)
        return self.give(move, [die for pool in pools for die in pool])

    def pools(self, action, target=-1):
        position = self.position
        known = position.known(position.actor)
        contest = position.contest(position.actor, known[action], self[target])
        return contest.attack.dice, contest.defence.dice


def duel(*cards, mine=(), theirs=(), **options):
    """The first card, or a Pawn, on E5, face to face with the second, or a Dummy, on E4."""
    first, second = [*(c["name"] for c in cards), *("Pawn", "Dummy")[len(cards) :]]
    return Scene([(first, "E5", mine)], [(second, "E4", theirs)], cards, **options)
