import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.values import Refused
from rules.zomblobs.hexes import FACINGS, Grid
from tests.rules.zomblobs.scenes import HIT, MISS, Scene, card, duel, will

OPEN = Grid(9, 9, ())
HEXES = st.sampled_from(list(OPEN.cubes))
INERT = {"health": 0}


def test_a_hex_has_six_neighbours_named_by_column_and_row():
    assert [OPEN.step("E5", way) for way in FACINGS] == ["E4", "F4", "F5", "E6", "D5", "D4"]
    assert [OPEN.step("D4", way) for way in FACINGS] == ["D3", "E4", "E5", "D5", "C5", "C4"]


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.sets(HEXES, max_size=15), st.sets(HEXES, max_size=15), HEXES)
def test_line_of_sight_is_symmetric(walls, occupied, a):
    grid = Grid(9, 9, walls - {a})
    for b in grid.neighbours:
        assert grid.sees(a, b, occupied) == grid.sees(b, a, occupied)


def test_a_line_between_two_hexes_needs_both_to_block_it():
    blockers = [(), ("D4",), ("D5",), ("D4", "D5")]
    assert [OPEN.sees("C5", "E5", b) for b in blockers] == [True, True, True, False]


@pytest.mark.parametrize(
    ("mine", "theirs", "walls"),
    [
        ([("Dummy", "E4")], [], ()),
        ([], [("Pawn", "E4")], ()),
        ([], [("Pawn", "E4", INERT)], ()),
        ([], [], ("E4",)),
    ],
    ids=["ally", "enemy", "inert", "wall"],
)
def test_units_inert_blobs_and_walls_block_sight_and_movement(mine, theirs, walls):
    scene = Scene([("Pawn", "E5"), *mine], [*theirs, ("Dummy", "E2")], walls=walls)
    with pytest.raises(Refused, match="no line of sight from E5 to E2"):
        scene.do("shoot E2")
    # E3 is two steps away in a straight line, and three going round.
    assert not {"E4", "E3"} & scene.position.destinations().keys()


def test_a_unit_does_not_block_its_own_sight_from_where_it_was():
    scene = Scene([("Pawn", "E4")], [("Dummy", "E2")])
    scene.do("move E6 shoot E2", [HIT] * 3, [MISS] * 3)
    assert scene[1].health == 2


def test_range_counts_hexes_and_includes_its_limit():
    scene = Scene([("Pawn", "E7")], [("Dummy", "E2")])
    with pytest.raises(Refused, match="5 hexes away, and Shoot has range 4"):
        scene.do("shoot E2")
    scene.do("E6 shoot E2", [HIT] * 3, [HIT] * 3)
    with pytest.raises(Refused, match="Bite has range 1"):
        scene.do("E4 bite E6")


def test_a_unit_moves_up_to_its_speed_and_faces_any_way():
    scene = Scene([("Pawn", "E5")], [("Dummy", "A1")])
    assert len(scene.position.destinations()) == 1 + 6 + 12
    with pytest.raises(Refused, match="Speed is 2"):
        scene.do("move E2 recover")
    scene.do("move E3 face SW recover")
    assert (scene[0].at, scene[0].facing) == ("E3", "SW")


def test_a_lockdown_stops_one_move_but_not_turning_or_acting():
    scene = duel(card("Witch", will(lockdown=True) | {"time": 9}))
    scene.do("curse", [HIT] * 4, [MISS] * 4)
    assert list(scene.position.destinations()) == ["E4"]
    scene.do("face SE bite", [HIT, MISS, MISS], [MISS] * 2)
    assert (scene[1].facing, scene[0].health) == ("SE", 4)
    scene.do("move E2 recover")
    assert scene[1].at == "E2"
