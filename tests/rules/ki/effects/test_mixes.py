"""No mix of effects that is accepted can crash or hang a battle, a preview or the computer."""

from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from rules.dice import ScriptedDice
from rules.ki.combat import battle
from rules.ki.combat.imposing import impose
from rules.ki.combat.preview import forecast
from rules.ki.content import STAT_LIMIT, STATS
from rules.ki.effects import reading
from rules.ki.effects.model import Effect
from rules.ki.effects.table import RULES
from rules.ki.effects.wording import meanings
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.ki.moves import CreatedMove
from rules.run import Run, dump_state, load_state
from tests.rules.ki.bouts import SHIPPED

CONTENT = SHIPPED.model_copy(update={"round_limit": 3, "items_in_battle": 1})
KINDS = [
    {"kind": "physical", "damage": 5},
    {"kind": "ki", "damage": 10},
    {"kind": "ki", "damage": 30},
    {"kind": "defence", "blocks": {"physical": 100, "ki": 50}, "lasting": True},
    {"kind": "defence", "dodges": True, "free": True},
    {"kind": "support"},
    {"kind": "support", "free": True},
    {"kind": "healing", "heals": 10},
    {"kind": "transformation", "upkeep": 20},
    {"kind": "transformation", "free": True},
]


def phrase(rng, rules):
    """Any entry of the table, often at a bound, so that a new entry is tried without more ado."""
    rule = rng.choice(rules)
    least, most = rule.bounds
    amount = rng.choice([least, most, min(most, 20), min(most, 3)])
    rounds = rng.choice([1, 2, 100, *[None] * rule.timed])
    text = "exp 1" * ("{text}" in rule.phrases[0])
    return reading.phrase(Effect(rule, amount, rounds, rng.choice(STATS), amount, text=text))


def accepted(rng, name):
    while True:
        effects = ", ".join(phrase(rng, [*RULES.values()]) for _ in range(rng.randint(1, 4)))
        with suppress(ValidationError):
            return CreatedMove(name=name, effects=effects, **rng.choice(KINDS))


def play(seed):
    rng = Random(seed)
    moves = [accepted(rng, f"Tech {letter}") for letter in "ABCDEFGH"]
    assert all(map(meanings, moves))
    power = rng.choice([1, 1000, 1000, STAT_LIMIT])
    players = [
        Player(
            name=f"Fighter {seat}",
            power=power,
            speed=rng.choice([0, 500, 600]),
            intelligence=rng.choice([1, 3]),
            moves=[move.name for move in rng.sample(moves, 5)],
            items=["Senzu Bean"],
        )
        for seat in range(rng.choice([2, 2, 3, 4]))
    ]
    game = Ki(CONTENT, Options(created_moves=moves), players)
    run, _ = Run.start(game, ScriptedDice([]))
    levels = [rng.choice(["random", "random", "random", "normal", "struggle"]) for _ in players]
    levels[0] = "hard" if seed % 10 == 0 else levels[0]
    for _ in range(len(players) * 14):
        if run.outcome:
            return
        seat = rng.choice(run.waiting)
        move = run.computer_move(seat, levels[seat], rng)
        if not run.state.ending:
            forecast(game.setup, run.state, seat, game.read_post(run.state, seat, move.do))
        applied = run.apply(move)
        assert applied.input.do == move.do and applied.narrate(game)
        if not run.state.ending and rng.random() < 0.1:
            text = phrase(rng, [rule for rule in RULES.values() if rule.imposed])
            state, _ = impose(game.setup, run.state, [rng.choice(run.state.standing())], text)
            run.state, _ = battle.carry_on(game.setup, state)
        assert load_state(game, dump_state(game, run.state)) == run.state
        for seat, fighter in enumerate(run.state.fighters):
            assert 0 <= fighter.ki <= game.setup.most_ki(seat, fighter.form)
            assert fighter.ki or fighter.status != "fighting"
    raise AssertionError("The battle did not end.")


@pytest.mark.parametrize("seed", range(16))
def test_any_accepted_mix_plays_to_its_end(seed):
    play(seed)
