"""The house data, and how it plays."""

from random import Random

import pytest
import yaml

from data.contents import RELEASED, load_content, released_content
from rules.ki.computer.tricks import TRICKS
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.simulation import Simulation, play_out
from rules.values import Refused
from tests.rules.ki.bouts import SHIPPED, Bout


def test_the_rulebooks_examples_are_in_the_move_list():
    names = {move.name for move in SHIPPED.moves}
    assert {"Chou Kamehameha", "Masenko", "Final Flash", "Ultimate Blast"} <= names


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ({"name": "Zap", "kind": "ki"}, r"ki.yaml: moves > entry 1 \(Zap\): .* need damage"),
        ({"name": "Zap", "kind": "ki", "damge": 4}, 'did you mean "damage"'),
        ({"name": "Zap", "kind": "physical", "damage": 4, "free": True}, "a free move can't"),
        ({"name": "Flee", "kind": "ki", "damage": 4}, "already means something else"),
        ({"name": "A + B", "kind": "ki", "damage": 4}, "can hold only"),
        ({"name": "masenko", "kind": "ki", "damage": 4}, "Masenko is there twice"),
    ],
)
def test_a_bad_move_is_refused_with_file_entry_and_reason(tmp_path, entry, reason):
    values = SHIPPED.model_dump(mode="json")
    values["moves"].insert(0, entry)
    (tmp_path / "ki.yaml").write_text(yaml.safe_dump(values))
    with pytest.raises(Refused, match=reason):
        load_content(Ki, tmp_path / "ki.yaml")


def test_a_fighter_with_an_unlisted_move_is_refused():
    with pytest.raises(Refused, match="Did you mean Masenko"):
        Bout({"moves": ["Masenco"]})


def simulated(*strategies):
    simulation = Simulation(Ki, SHIPPED, "1", strategies)
    for _ in range(12):
        simulation.play_one()
    return simulation


def test_equal_fighters_usually_finish_in_2_to_5_rounds():
    rounds = simulated("fighter").figures["rounds"]
    assert sum(rounds[n] for n in range(2, 6)) >= 10


def test_a_hosts_file_from_0_1_0_keeps_its_moves_and_gets_the_new_rules():
    own = load_content(Ki, RELEASED / "ki.1.yaml")
    assert "Great Ape" not in {move.name for move in own.moves}
    assert (own.overcome_percent, own.absence.forfeit_after) == (200, 3)


def test_a_match_of_the_first_version_has_none_of_the_new_rules():
    old = released_content(Ki, 1)
    assert (old.overcome_percent, old.copy_exp_lead, old.absence.forfeit_after) == (0, 1, 0)
    assert not (old.fleeing.at_move_zero or old.fleeing.runner_exposed)


def test_speed_and_plain_kicks_no_longer_beat_the_same_total_in_power():
    for content, winner in ((released_content(Ki, 1), 0), (SHIPPED, 1)):
        quick = Player(name="A", power=1000, speed=1500, moves=content.start.moves)
        strong = Player(name="B", power=2000, speed=500, moves=content.start.moves)
        game = Ki(content, Options(spar=True), [quick, strong])
        assert play_out(game, ["repeat-kick", "fighter"], "1").outcome.winners == (winner,)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_every_level_stops_a_runner_with_an_afterimage(level):
    players = [Player(name=name, power=1000, moves=["Afterimage", "Masenko"]) for name in "AB"]
    game = Ki(SHIPPED, Options(spar=True), players)
    assert play_out(game, ["run", level], "1").outcome.winners == (1,)


@pytest.mark.parametrize("trick", TRICKS)
def test_hard_beats_each_trick(trick):
    game = Ki(SHIPPED, *Ki.lineup(SHIPPED, 0, Random(trick)))
    assert play_out(game, [trick, "hard"], "1").outcome.winners == (1,)


@pytest.mark.parametrize("rote", ["defence", "repeat-kick", "repeat-blast"])
def test_neither_endless_defence_nor_one_repeated_move_beats_the_computer(rote):
    assert simulated(rote, "fighter").wins["1"] >= 8
