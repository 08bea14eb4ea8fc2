import pytest

from rules.dice import SeededDice
from rules.run import Run
from tests.rules.blob.ring import ring, seen, spaces, turn


def test_a_match_starts_on_e_and_g_with_15_hp_and_8_shield():
    run, _ = Run.start(ring().game, SeededDice("any"))
    view = run.game.view(run.state)
    assert (view["round"], view["turn"], view["wins"]) == (1, 1, [0, 0])
    assert (spaces(run), seen(run, "hp"), seen(run, "shield")) == ("EG", (15, 15), (8, 8))


@pytest.mark.parametrize(
    ("start", "hp", "ann", "bob", "wins"),
    [
        pytest.param("EF", (15, 1), "light", "grab", (1, 0), id="knockout"),
        pytest.param("EF", (15, 2), "light", "grab", (0, 0), id="1 HP is still in"),
        pytest.param("EF", (2, 15), "medium", "block", (0, 1), id="knocked out by a block"),
        pytest.param("EF", (1, 1), "light", "heavy", (1, 0), id="no heavy after a knockout"),
        pytest.param("EF", (4, 2), "light", "heavy", (0, 1), id="heavy after a light hit"),
        pytest.param("IJ", (15, 15), "grab", "block", (1, 0), id="out past K"),
        pytest.param("AB", (15, 15), "wb", "medium", (0, 1), id="out past A"),
        pytest.param("HI", (15, 15), "grab", "block", (0, 0), id="K is still in"),
        pytest.param("IJ", (15, 15), "da", "no action", (1, 0), id="pushed to K, then out"),
        pytest.param("JK", (15, 15), "heavy", "block", (0, 0), id="a block stops knockback"),
        pytest.param("JK", (15, 15), "medium", "medium", (1, 0), id="out in a trade"),
        pytest.param("JK", (15, 2), "medium", "medium", (1, 0), id="out and knocked out"),
        pytest.param("JK", (2, 15), "medium", "medium", (1, 1), id="one out, one knocked out"),
        pytest.param("EF", (1, 1), "light", "light", (1, 1), id="double knockout"),
    ],
)
def test_a_round_is_lost_with_the_last_hp_or_out_of_bounds(start, hp, ann, bob, wins):
    run = ring(start, hp)
    turn(run, ann, bob)
    assert run.state.wins == wins
    assert run.state.round == (2 if any(wins) else 1)


@pytest.mark.parametrize(("hp", "wins"), [((9, 8), (1, 0)), ((8, 9), (0, 1)), ((8, 8), (1, 1))])
def test_after_50_turns_more_hp_wins_and_a_tie_is_a_win_for_both(hp, wins):
    run = ring(hp=hp)
    for _ in range(49):
        turn(run, "no action", "no action")
    assert (run.state.turn, run.state.wins) == (50, (0, 0))
    turn(run, "no action", "no action")
    assert run.state.wins == wins


def test_the_50th_turn_is_played_before_hp_is_compared():
    run = ring("EF", (8, 9), turn=50)
    turn(run, "grab", "block")
    assert run.state.wins == (1, 0)


def test_a_ring_out_on_the_50th_turn_outranks_hp():
    run = ring("JK", (1, 15), turn=50)
    turn(run, "grab", "block")
    assert run.state.wins == (1, 0)


def test_a_new_round_restores_everything_and_lifts_penalties():
    run = ring("AD", (3, 2), (0, 1), turn=50)
    turn(run, "heavy", "medium")
    assert run.game.turn_label(run.state) == "Round 2, turn 1"
    assert (spaces(run), seen(run, "hp"), seen(run, "shield")) == ("EG", (15, 15), (8, 8))
    assert seen(run, "penalty") == (None, None)


@pytest.mark.parametrize(
    ("wins", "hp", "winner"),
    [
        pytest.param((1, 0), (9, 1), 0, id="2-0"),
        pytest.param((1, 1), (9, 1), 0, id="2-1"),
        pytest.param((1, 1), (1, 9), 1, id="1-2"),
        pytest.param((1, 0), (1, 1), 0, id="a shared round is the challenger's second"),
        pytest.param((1, 1), (1, 1), 1, id="2-2 goes to the challenged player"),
    ],
)
def test_two_rounds_win_the_match(wins, hp, winner):
    run = ring("EF", hp, wins=wins)
    turn(run, "light", "light")
    assert run.outcome.winners == (winner,)


def test_one_round_each_leads_to_a_third():
    run = ring("EF", (1, 9), wins=(1, 0), round=2)
    turn(run, "light", "light")
    assert (run.outcome, run.state.round) == (None, 3)


def test_a_fighter_who_ends_the_match_out_of_bounds_is_on_no_space():
    run = ring("AB", wins=(0, 1))
    turn(run, "block", "grab")
    assert seen(run, "space") == (None, "B")
