"""Backing a creature."""

import pytest

from rules.game import Player
from rules.inputs import Forfeit, Join
from rules.values import Refused
from tests.rules.foes.tables import arena, back, do, roll


@pytest.fixture
def run():
    """In table order Ada beats Bo, and then Cy."""
    return arena((90, 50), (10, 50), (10, 50))


def play_round(run):
    roll(run, 1, 2)
    return do(run, "fight")


def test_backers_are_named_once_when_their_creature_falls_or_wins(run):
    assert back(run, "Kim", "bo") == "Kim backs Bo the witch."
    back(run, "Lee", "#2")
    back(run, "Max", "Ada")
    first, final = play_round(run), play_round(run)
    assert "Bo the witch is out, backed by Kim and Lee." in first
    assert "Max" not in first
    assert "Backed by Max." in final
    assert "Kim" not in final
    assert run.outcome.winners == (3,)


def test_a_backer_is_named_when_a_power_or_an_edit_takes_their_creature():
    run = arena(*[(10, 50)] * 4)
    back(run, "Kim", "Bo")
    back(run, "Lee", "Cy")
    roll(run, 2, 2, [4, 1])
    assert "backed by Kim." in do(run, "power")
    assert "backed by Lee." in do(run, "delete Cy")


def test_backing_leaves_the_hosts_button_and_the_clock_alone(run):
    back(run, "Kim", "Bo")
    assert (run.turn, run.waiting) == (1, (0,))


def test_a_member_backs_one_creature_and_may_change_it_until_the_roll(run):
    back(run, "Kim", "Bo")
    do(run, "back Ada", seat=1)
    assert run.state.backed == (None, 1)
    with pytest.raises(Refused, match="already backing Ada"):
        do(run, "back Ada", seat=1)


def test_the_host_may_back_a_creature_too(run):
    do(run, "back Ada")
    play_round(run)
    assert "Backed by Host." in play_round(run)


@pytest.mark.parametrize("fought", [False, True])
def test_backing_closes_with_the_first_roll(run, fought):
    back(run, "Kim", "Bo")
    play_round(run) if fought else roll(run, 1, 2)
    with pytest.raises(Refused, match="Backing closed"):
        back(run, "Lee", "Ada")
    with pytest.raises(Refused, match="Backing closed"):
        do(run, "back Ada", seat=1)
    assert len(run.game.players) == 2


def test_a_deleted_creature_cannot_be_backed_and_its_backer_may_choose_again(run):
    back(run, "Kim", "Bo")
    do(run, "delete Bo")
    with pytest.raises(Refused, match="eliminated"):
        back(run, "Lee", "Bo")
    do(run, "back Cy", seat=1)
    assert run.state.backed == (None, 3)


def test_joining_gives_no_other_input(run):
    with pytest.raises(Refused, match="to back a creature"):
        run.apply(Join(seat=1, join="delete #1"), Player(name="Kim"))


def test_a_backer_who_forfeits_withdraws_and_the_tournament_goes_on(run):
    back(run, "Kim", "Bo")
    run.apply(Forfeit(forfeit=1))
    assert "Kim" not in play_round(run)


def test_a_host_who_forfeits_calls_the_tournament_off(run):
    back(run, "Kim", "Bo")
    run.apply(Forfeit(forfeit=0))
    assert run.outcome.winners == ()
    assert run.game.win_labels(run.state, run.outcome) == []
