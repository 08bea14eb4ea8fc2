import json

import pytest

from bot.cli import main
from rules.catalog import GAMES


def write(path, *inputs):
    players = [{"name": "A"}, {"name": "B"}]
    path.write_text(json.dumps({"format": 1, "game": "blob", "players": players, "inputs": inputs}))
    return str(path)


@pytest.fixture
def grabbed(tmp_path):
    return write(tmp_path / "good.json", {"seat": 0, "do": "GRAB"}, {"seat": 1, "do": "wf"})


def test_replay_narrates(grabbed, capsys):
    assert main(["replay", grabbed]) == 0
    assert "B takes 2 (13 HP left)" in capsys.readouterr().out


def test_json_is_one_line_a_file(grabbed, tmp_path, capsys):
    assert main(["replay", "--json", grabbed, write(tmp_path / "over.json", {"forfeit": 0})]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert (first["finished"], first["winners"], first["view"]["turn"]) == (False, [], 2)
    assert [(f["space"], f["hp"]) for f in first["view"]["fighters"]] == [("E", 15), ("H", 13)]
    assert (second["finished"], second["winners"]) == (True, [1])


def test_an_illegal_input_is_named_with_its_rule_and_later_files_still_play(
    grabbed, tmp_path, capsys
):
    missed = [{"seat": 0, "do": "medium"}, {"clock": "expired"}, {"seat": 0, "do": "light"}]
    assert main(["replay", "--json", write(tmp_path / "bad.json", *missed), grabbed]) == 1
    printed = capsys.readouterr()
    assert 'bad.json, input 3 {"seat":0,"do":"light"}: You missed a Medium Attack' in printed.err
    assert len(printed.out.splitlines()) == 1


def test_a_missing_file_is_one_plain_line(tmp_path, capsys):
    assert main(["replay", str(tmp_path / "none.json")]) == 1
    assert capsys.readouterr().err.endswith(
        "none.json: can't be read (No such file or directory).\n"
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_simulates_the_same_matches(game, capsys):
    for _ in range(2):
        assert main(["simulate", game, "--games", "2", "--seed", "7", "--json"]) == 0
    first, second = map(json.loads, capsys.readouterr().out.splitlines())
    assert first == second
    assert first["games"] == 2 == sum(first["wins"].values()) + first["draws"]


def test_simulation_takes_a_strategy_for_each_seat(capsys):
    assert main(["simulate", "blob", "--games", "2", "--players", "no-action,easy"]) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == ["seat", "1", "2", "100.0%"]
    assert main(["simulate", "blob", "--players", "genius"]) == 1
    assert "hard" in capsys.readouterr().err


@pytest.mark.parametrize("afterwards", [[], [{"seat": 1, "do": "spare"}], [{"clock": "expired"}]])
def test_a_knockout_is_a_win_whether_or_not_the_victor_has_chosen(afterwards, tmp_path, capsys):
    players = [{"name": name, "power": 1000} for name in "AB"]
    path = tmp_path / "ki.json"
    inputs = [{"forfeit": 0}, *afterwards]
    path.write_text(json.dumps({"game": "ki", "players": players, "inputs": inputs}))
    assert main(["replay", "--json", str(path)]) == main(["replay", str(path)]) == 0
    line, *told = capsys.readouterr().out.splitlines()
    assert (json.loads(line)["finished"], json.loads(line)["winners"]) == (True, [1])
    assert told[-1] == "== Won by B"
