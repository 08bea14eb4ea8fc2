"""The search finds what has been planted for it."""

import json
from dataclasses import replace

import pytest

from bot.cli import main
from data.contents import released_content
from rules.brawl.game import Brawl
from rules.search.finding import LEADERS, Score, Search, margin
from rules.zomblobs.game import Zomblobs
from tests.moderating import order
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
    parts = {"D4": list(builds), "plainness": ["plain 3"], "unused": []}
    duel = Brawl.search_spaces(SHORT)[0]
    space = replace(duel, builds=builds, tricks=["repeat-grapple"], parts=parts)
    found = Search(Brawl, SHORT, space, "1").run(200)
    assert next(iter(found.builds)) == "sure" and len(found.builds) == LEADERS
    # It wins whenever it starts, and when a D6 is dodged by its D10, 65 times in 100.
    expected = 7 / 8 * (1 + 0.65) / 2 + 1 / 8 / 2
    assert found.builds["sure"].share == pytest.approx(expected, abs=margin(200))
    assert found.tricks["repeat-grapple"].share < 0.5
    assert {score.games for score in (*found.builds.values(), found.first_seat)} == {200}
    homes = {part: label for part, (label, _) in found.part_builds.items()}
    assert homes == {"D4": "sure", "plainness": "plain 3"}
    alone = Search(Brawl, SHORT, space, "1").measure(["sure"], 200)
    assert (alone.builds, alone.tricks) == ({"sure": found.builds["sure"]}, {})


def test_one_army_can_be_measured_alone_with_its_units_in_any_order(capsys):
    only = ["--only", "mantis, Mantis,jackal", "--only", "Seats", "--only", "hit and run"]
    assert main(["simulate", "zomblobs", "--search", "quick", "--games", "2", *only]) == 0
    rows = [line for line in capsys.readouterr().out.splitlines() if line.startswith("  ")]
    labels = [row.rsplit(maxsplit=1)[0].strip() for row in rows]
    assert labels == ["Jackal, Mantis, Mantis", "seat 0", "hit-and-run"]


def test_the_zomblobs_field_is_every_army_that_no_unit_could_join():
    content = released_content(Zomblobs, 1)
    quick = Zomblobs.search_spaces(content)[0].builds
    assert {"Rhino, Banshee, Jackal", "Jackal, Mantis, Mantis", "Rhino, Rhino"} <= set(quick)
    assert not {"Jackal, Jackal", "Jackal, Jackal, Jackal", "Rhino, Rhino, Mantis"} & set(quick)


async def test_simulate_searches_the_rules_that_a_server_exports(server, tmp_path, capsys):
    ours = (
        b"sizes: {quick: {units: 1}}\nbreeds: [{name: Feral, units: [{name: Rhino, remove: true}]}]"
    )
    await order(server, "rules import", game="zomblobs", file=("ours.yaml", ours))
    answer = await server.mod.slash(server.channel, "mod rules export", game="zomblobs")
    path = tmp_path / "zomblobs-rules.yaml"
    path.write_bytes(await answer.response.attachments[0].read())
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
        (["brawl", "--only", "seats"], "add --search"),
        (["zomblobs", "--search", "--only", "Jakal, Mantis, Mantis"], '"Jackal, Mantis, Mantis"'),
    ],
)
def test_a_search_that_cannot_run_says_why(arguments, why, capsys):
    assert main(["simulate", *arguments]) == 1
    assert why in capsys.readouterr().err
