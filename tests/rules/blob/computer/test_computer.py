from random import Random

import pytest

from rules.blob.actions import ATTACKS, Action
from rules.blob.computer.habits import forecast, predictability
from rules.blob.computer.prospects import equilibrium
from rules.blob.game import BlobFighter
from rules.simulation import Simulation
from tests.rules.blob.ring import CONTENT, ring, submit, turn


def wins(strategy, opponent, seat, games, content=CONTENT):
    players = (opponent, strategy) if seat else (strategy, opponent)
    simulation = Simulation(BlobFighter, content, "1", players)
    for _ in range(games):
        simulation.play_one()
    return simulation.wins[str(seat)]


def choices(run, seat, strategy="hard", times=8):
    return [run.computer_move(seat, strategy, Random(seed)).do for seed in range(times)]


@pytest.mark.parametrize("seat", [0, 1])
@pytest.mark.parametrize("opponent", ["random", "easy", *Action])
def test_hard_beats_random_play_easy_and_every_repeated_action(opponent, seat):
    assert wins("hard", opponent, seat, 2) == 2


def test_easy_beats_random_play_more_often_than_not():
    assert wins("easy", "random", 0, 12) > 6


@pytest.mark.parametrize("button", ATTACKS)
def test_easy_does_not_fall_to_one_button(button):
    assert wins("easy", button, 1, 3) >= 2


def test_easy_does_not_swing_at_the_air_from_across_the_stage():
    assert not {"medium attack", "heavy attack"} & set(choices(ring("BJ"), 1, "easy", 30))


@pytest.mark.parametrize("strategy", ["hard", "easy"])
def test_the_pending_choice_makes_no_difference_to_the_computer(strategy):
    blocking, grabbing = ring("EF"), ring("EF")
    submit(blocking, 0, "block")
    submit(grabbing, 0, "grab")
    assert choices(blocking, 1, strategy) == choices(grabbing, 1, strategy)


def test_hard_takes_a_free_ring_out():
    run = ring("AC")
    turn(run, "heavy", "no action")
    assert set(choices(run, 1)) == {"dash attack"}


def test_hard_does_not_always_answer_a_position_the_same_way():
    assert len(set(choices(ring("EF"), 1))) > 1


def test_a_repeated_action_comes_to_be_expected():
    run = ring()
    for _ in range(8):
        turn(run, "grab", "no action")
    assert forecast(run.state, 0)[list(Action).index(Action.GRAB_ATTACK)] > 0.9
    assert predictability(run.state, 0) > 0.7


def test_a_repeater_plays_no_action_when_its_action_is_illegal():
    assert choices(ring(shield=(0, 8)), 0, "block", 1) == ["no action"]


def test_the_equilibrium_of_a_known_game_is_found():
    # Rock, paper, scissors in which rock beats scissors for double.
    matrix = [[0, -1, 2], [1, 0, -1], [-2, 1, 0]]
    assert equilibrium(matrix) == pytest.approx([0.25, 0.5, 0.25], abs=0.01)


@pytest.mark.parametrize("numbers", [{"hp": 99, "turns": 3}, {"shield": 0, "hp": 4}, {"turns": 1}])
def test_the_computer_can_play_with_a_host_s_numbers(numbers):
    assert wins("hard", "no action", 1, 1, CONTENT.model_copy(update=numbers)) == 1
