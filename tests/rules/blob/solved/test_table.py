"""The shipped table against the engine, an independent figure and the solver's own record."""

import json
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from data.solved import table_path
from rules.blob.computer.master import DECIDING_MARGIN, plan
from rules.blob.rounds import reveal
from rules.blob.solved.chances import choice
from rules.blob.solved.matrix import solve
from rules.blob.solved.table import covers, mirrored
from rules.values import Refused
from tests.rules.blob.ring import CONTENT, ring, turn

RECORD = json.loads(table_path("blob").with_suffix(".json").read_text())


def chance(run):
    return choice(run.state, 0).chance


def test_the_table_is_the_one_that_the_solver_checked_and_fits_in_15_mb():
    file = table_path("blob").read_bytes()
    assert sha256(file).hexdigest() == RECORD["sha256"]
    assert len(file) <= 15_000_000


def test_the_solvers_figures_keep_the_manuals_promises():
    shortfall = max(RECORD["shortfall"], RECORD["deciding_shortfall"] - DECIDING_MARGIN)
    for seat, exact in enumerate((RECORD["start"], 1 - RECORD["start"])):
        assert 0 < exact - plan("", seat).floor + shortfall <= 0.05
    assert RECORD["error"] <= 0.02


def test_it_covers_the_shipped_numbers_and_no_others():
    assert covers(CONTENT)
    assert covers(type(CONTENT).model_validate_json(CONTENT.model_dump_json()))
    assert not covers(CONTENT.model_copy(update={"turns": 49}))


def test_at_one_round_each_the_challenger_has_what_an_independent_solver_found():
    assert chance(ring(wins=(1, 1))) == pytest.approx(0.478, abs=0.002)


@pytest.mark.parametrize(
    ("wins", "expected"), [((0, 1), 0.478**2), ((1, 0), 0.522 + 0.478**2), ((1, 1), 0.478)]
)
def test_a_shared_round_ends_the_match_for_whoever_leads(wins, expected):
    assert chance(ring(wins=wins)) == pytest.approx(expected, abs=0.003)


def test_a_free_ring_out_is_certain():
    run = ring("IK", wins=(1, 1))
    turn(run, "no action", "heavy")
    assert chance(run) == pytest.approx(1)


@pytest.mark.parametrize(("hp", "expected"), [((9, 8), 1), ((8, 8), 0)])
def test_out_of_reach_on_the_last_turn_hp_decides_and_a_tie_goes_to_the_challenged(hp, expected):
    assert chance(ring("BJ", hp, wins=(1, 1), turn=50)) == pytest.approx(expected)


@pytest.mark.parametrize("wins", [(0, 0), (0, 1), (1, 0), (1, 1)])
def test_each_chance_is_that_of_the_position_that_the_engine_reaches(wins):
    rng = Random(str(wins))
    for _ in range(12):
        spaces = rng.choice(["AB", "BD", "EF", "EG", "CH", "IJ", "JK"])
        hp, shield = rng.choices(range(1, 16), k=2), rng.choices(range(9), k=2)
        state = ring(spaces, hp, shield, wins=wins, turn=rng.randint(1, 50)).state
        faced = choice(state, 0)
        row, column = rng.randrange(len(faced.actions)), rng.randrange(len(faced.replies))
        after = reveal(CONTENT, replace(state, pending=(faced.actions[row], faced.replies[column])))
        winner = after.state.winner
        reached = choice(after.state, 0).chance if winner is None else float(winner == 0)
        assert faced.chances[row][column] == pytest.approx(reached, abs=0.02)


def test_a_leader_has_the_same_chance_from_either_side():
    state = ring("CD", (4, 9), (2, 5), wins=(1, 0), turn=20).state
    other = replace(state, fighters=mirrored(state.fighters), wins=(0, 1))
    # Only the decider favours a seat, by 0.522 to 0.478.
    assert (choice(state, 0).chance - 0.478) / 0.522 == pytest.approx(
        (choice(other, 1).chance - 0.522) / 0.478, abs=1e-3
    )


def test_a_known_matrix_game_is_solved_exactly():
    # Rock, paper, scissors in which rock beats scissors for double.
    matrix = [[0.5, 0.25, 1], [0.75, 0.5, 0.25], [0, 0.75, 0.5]]
    value, rows, columns = solve(matrix)
    assert [value, *rows, *columns] == pytest.approx([0.5, *[0.25, 0.5, 0.25] * 2])


@pytest.mark.skipif(not Path("/proc/self/maps").exists(), reason="needs Linux")
def test_the_table_leaves_memory_after_use():
    choice(ring().state, 0)
    assert "blob.bin" not in Path("/proc/self/maps").read_text()


def test_a_missing_table_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr("data.solved.table_path", lambda game: tmp_path / "gone")
    with pytest.raises(Refused, match=r"blob\.bin"):
        choice(ring().state, 0)
