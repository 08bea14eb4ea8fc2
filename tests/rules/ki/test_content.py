"""The house data, and how it plays."""

import pytest
import yaml

from data.contents import load_content
from rules.ki.game import Ki
from rules.simulation import Simulation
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


@pytest.mark.parametrize("rote", ["defence", "repeat-kick", "repeat-blast"])
def test_neither_endless_defence_nor_one_repeated_move_beats_the_computer(rote):
    assert simulated(rote, "fighter").wins["1"] >= 8
