"""The turns that open each game's page. `python -m tests.test_worked_turns` draws them."""

from pathlib import Path

from PIL import Image

from cogs.blob.picture import Stage
from cogs.brawl.blows import blows_of
from cogs.brawl.picture import Gauge, Meters
from cogs.foes.picture import Field
from cogs.freeform.picture import Scoreboard
from cogs.ki.battle.picture import KiBars
from cogs.zomblobs.picture import Board
from data.replays import Replay, play_back
from rules.catalog import GAMES
from tests.rules.blob.ring import ring, turn
from tests.rules.ki.bouts import Bout

DOCS = Path(__file__).parents[1] / "docs"


def played(game, options, players, dice, do):
    """The run after one move by seat 0, and that move's events."""
    inputs = [{"seat": 0, "do": do}]
    replay = Replay(
        game=game,
        rules_version=GAMES[game].rules_version,
        options=options,
        players=players,
        dice=dice,
        inputs=inputs,
    )
    *_, (run, applied) = play_back(replay, game)
    return run, applied.step.events


def blob():
    run = ring("EF")
    events = turn(run, "light attack", "medium attack").step.events
    return Stage.of(run.game, run.state, events)


def brawl():
    moves = {
        "attacks": [
            {"name": "Dust", "die": 8, "special": "counter attack"},
            {"name": "Bonk", "die": 6, "special": "combo"},
        ],
        "grapple": {"name": "Cocoon", "die": 10},
        "dodge": {"name": "Flit", "die": 4},
    }
    players = [moves | {"name": name} for name in ("Moth", "Gnat")]
    run, events = played("brawl", {"first": 0}, players, [4, 2], "Dust")
    hit = run.state.meters[1].percent
    rows = (
        Gauge(name="Moth", percent=0),
        Gauge(name="Gnat", percent=hit, gained=hit, status="to move"),
    )
    blows = blows_of(run.game.players, events)
    return Meters(rows=rows, critical_over=100, knockout_at=300, blows=blows)


def ki():
    bout = Bout({"speed": 900, "endurance": 400}, {"speed": 500, "endurance": 400})
    for seat, post in enumerate(
        [
            "0. charge Kamehameha\n1. fire",
            "1. block\n2. kick",
            "2. speed dodge + kick\n3. jump + kick",
            "3. punch\n4. Ki Blast",
            "4. Masenko, POWER STRUGGLE\n5. hold",
            "5. hold",
        ]
    ):
        bout.post(seat % 2, post)
    return KiBars.of(bout.run.game, bout.state, bout.applied.step.events)


def zomblobs():
    players = [
        {"name": "Ann", "units": ["Banshee", "Rhino", "Jackal"]},
        {"name": "Bob", "units": ["Murmurer", "Shambler", "Spitter"]},
    ]
    dice = [3, 6, 2, 4, 1, 5, 2, 2]
    run, events = played("zomblobs", {"first": 0}, players, dice, "e5 wail murmurer")
    return Board.of(run.game, run.state, events)


def foes():
    dice = [2, 1, 1, 1, 1, 1, 3, 4, 1]
    run, _ = played("foes", {"creatures": 2}, [{"name": "Host"}], dice, "roll")
    return Field.of(run.game.content, run.state)


def freeform():
    replay = Replay(
        game="freeform",
        options={
            "mode": "sealed",
            "counters": [10],
            "writing": {"choices": "Trade\nSteal\nGuard", "counters": "Chips"},
        },
        players=[{"name": "Ann"}, {"name": "Bo"}],
        inputs=[
            {"seat": 0, "do": "answer: Trade"},
            {"seat": 1, "do": "answer: Steal"},
            {"judge": "change 0 0:-1 1:+3"},
        ],
    )
    *_, (run, applied) = play_back(replay, "freeform")
    return Scoreboard.of(run.game, run.state, applied.step.events, ())


def test_free_forms_thief_ends_the_round_four_chips_ahead_of_the_trader():
    assert freeform().alt() == "A scoreboard. Ann: Chips 9. Bo: Chips 13."


def test_blob_fighters_light_attack_cancels_the_medium_attack():
    assert [(c.hp, c.result) for c in blob().corners] == [(15, "hit"), (14, "cancelled")]


def test_brawls_four_beats_a_dodge_of_two_for_forty_percent():
    assert "Moth's Dust rolled 4 against Gnat's dodge of 2: hit +40%" in brawl().alt()


def test_kis_round_ends_in_a_power_struggle_that_costs_each_fighter_125():
    assert [bar.ki for bar in ki().bars] == [672, 577]
    assert "Goku (Masenko, taking 125) facing Vegeta (Ki Blast, taking 125)" in ki().alt()
    results = [tuple(cell.result for (cell,) in row.sides) for row in ki().moves.rows[1:5]]
    assert results == [
        ("hit 150", ""),
        ("hit 60", "dodged"),
        ("hit 40", "countered"),
        ("locked",) * 2,
    ]


def test_zomblobs_wail_deals_two_and_warms_the_banshee():
    board = zomblobs()
    banshee, murmurer = board.tokens[0], board.tokens[3]
    assert (banshee.heat, banshee.condition, banshee.time, murmurer.health) == (8, "warm", 3, 2)


def test_fighting_foes_dragon_is_forecast_to_fell_the_witch_unhurt():
    dragon, witch = foes().tokens
    assert (dragon.strength, dragon.loses, witch.health, witch.loses) == (80, 0, 50, 50)


if __name__ == "__main__":
    for scene in (blob, ki, brawl, zomblobs, foes, freeform):
        image = scene().draw()
        image.thumbnail((480, 600), Image.Resampling.LANCZOS)
        image.quantize(256, Image.Quantize.FASTOCTREE).save(
            DOCS / "pictures" / f"{scene.__name__}.png", optimize=True
        )
