"""The search finds what has been planted for it."""

import json
from dataclasses import replace

import pytest

from bot.cli import main
from data.contents import load_content
from rules._search import LEADERS, Score, Search
from rules.brawl.game import Brawl
from rules.zomblobs.game import Zomblobs
from tests.rules.brawl.tables import CONTENT, fighter

SHORT = CONTENT.model_copy(
    update={"numbers": CONTENT.numbers.model_copy(update={"knockout_at": 10})}
)


def test_a_draw_is_half_a_win():
    assert (Score(3, 0, 4) + Score(0, 2, 4)).share == 0.5


def test_the_search_finds_a_dominant_build_and_a_losing_trick():
    """One hit decides, and one build can't miss and is hard to hit."""
    builds = {f"plain {n}": fighter("Plain", dice=(4, 6, 8, 10)) for n in range(7)}
    builds["sure"] = fighter("Sure", "undodgeable", dice=(4, 6, 8, 10))
    space = replace(Brawl.search_spaces(SHORT)[0], builds=builds, tricks=["repeat-grapple"])
    found = Search(Brawl, SHORT, space, "1").run(200)
    assert next(iter(found.builds)) == "sure" and len(found.builds) == LEADERS
    # It wins whenever it starts, and when a D6 is dodged by its D10, 65 times in 100.
    expected = 7 / 8 * (1 + 0.65) / 2 + 1 / 8 / 2
    assert found.builds["sure"].share == pytest.approx(expected, abs=found.builds["sure"].margin)
    assert found.tricks["repeat-grapple"].share < 0.5
    assert {score.games for score in (*found.builds.values(), found.first_seat)} == {200}


def test_the_zomblobs_field_is_every_army_that_no_unit_could_join():
    content = load_content(Zomblobs)
    quick = Zomblobs.search_spaces(content)[0].builds
    assert {"Rhino, Banshee, Jackal", "Jackal, Mantis, Mantis", "Rhino, Rhino"} <= set(quick)
    assert not {"Jackal, Jackal", "Jackal, Jackal, Jackal", "Rhino, Rhino, Mantis"} & set(quick)


def test_simulate_searches_a_servers_house_rules(tmp_path, capsys):
    path = tmp_path / "zomblobs.yaml"
    path.write_text(
        "sizes: {quick: {units: 1}}\nbreeds: [{name: Feral, units: [{name: Rhino, remove: true}]}]"
    )
    command = ["simulate", "zomblobs", "--search", "Quick", "--games", "2", "--rules", str(path)]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)["search"]["quick"]
    assert found["field"] == 17 and "Rhino" not in found["heats"]
    assert found["tricks"]["ambush"]["games"] == 2


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["foes", "--search"], "no builds or strategies"),
        (["zomblobs", "--search", "huge"], "has quick and full"),
        (["brawl", "--search", "--players", "hard"], "leave out --players"),
    ],
)
def test_a_search_that_cannot_run_says_why(arguments, why, capsys):
    assert main(["simulate", *arguments]) == 1
    assert why in capsys.readouterr().err
