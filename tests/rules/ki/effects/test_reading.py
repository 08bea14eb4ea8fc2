"""Effects as people write them, in a content file, a spreadsheet or a form."""

import pytest
from pydantic import ValidationError

from rules.ki.characters.downtime import look_up
from rules.ki.characters.list_cells import MOVES
from rules.ki.characters.sheet_cells import SheetReader
from rules.ki.effects import needs, reading
from rules.ki.effects.table import RULES
from rules.ki.limits import check_house_rules
from rules.ki.moves import CreatedMove, Move
from rules.tables.columns import BadCells
from rules.values import Refused
from tests.rules.ki.bouts import SHIPPED


def test_each_entrys_example_reads_back_as_itself():
    for rule in RULES.values():
        (effect,) = reading.read(rule.example)
        assert (effect.rule, reading.phrase(effect)) == (rule, rule.example)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (" STUN: 1;  Drain 50 %.\n", "stun 1, drain 50%"),
        ("stun 1,hits 3,", "stun 1, hits 3"),
        ("Speed −30% (2 rounds), +10% PL", "speed -30% for 2 rounds, power +10%"),
        ("power ×1.5, 1,000x speed", "power x1.5, speed x1000"),
        ("needs power 100,000, cooldown 1 rounds", "needs power 100,000, cooldown 1 round"),
        ("stun 1, gm: one, two", "stun 1, game master: one, two"),
        ("none", ""),
    ],
)
def test_untidy_text_means_the_same(written, meant):
    assert str(reading.read(written)) == meant


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ({"effects": "drian 50%"}, "Write it like “drain 50%”"),
        ({"effects": "stun"}, "Write it like “stun 1”"),
        ({"effects": "poison 5% for 2 turns"}, "poison 5% for 2 rounds"),
        ({"effects": "-30% speed for 2 turns"}, "like “-30% speed for 2 rounds”"),
        ({"effects": "stun for 1 turn"}, "like “stun for 1 move”"),
        ({"effects": "turns them to candy"}, "put “game master:” before it"),
        ({"effects": "hits 1000000"}, "from 2 to 100"),
        ({"effects": "poison 5% for 0 rounds"}, "from 1 to 100 rounds"),
        ({"effects": "stun 1, stun 2"}, "none stacks"),
        ({"effects": "power x50"}, "only on a transformation"),
        ({"effects": "reflect 50%"}, "only on a defence"),
        ({"effects": "damage 10%"}, "for a game master"),
        ({"effects": "passive, sacrifice"}, "never posted"),
        ({"effects": "needs power 1.2.3"}, "not a whole number"),
        ({"effects": "stun 1", "damage": 0}, "Make a harmless one support"),
        ({"effects": "all enemies", "kind": "support", "damage": 0}, "needs damage, or"),
        ({"effects": "absorb 5%", "kind": "defence", "damage": 0}, "needs a defence that"),
    ],
)
def test_a_bad_effect_is_refused_with_its_cause(move, why):
    with pytest.raises(ValidationError, match=why):
        Move(**{"name": "Tech", "kind": "ki", "damage": 10, **move})


def test_a_boards_columns_of_requirements_and_passives_become_effects():
    cells = {"kind": "Passive", "effect": "Regen 3%", "needs": "Race: Namekian; PL 100,000+"}
    move = MOVES.read(None, {"name": "Regrow", **cells})
    assert move.effects == "passive, needs Race: Namekian, needs PL 100,000+, regenerate 3%"
    assert MOVES.read(move, {"name": "Regrow", "needs": "-"}).effects == "passive, regenerate 3%"
    form = MOVES.read(None, {"name": "Gold", "kind": "form", "effects": "power x2, speed x2"})
    assert MOVES.read(form, {"name": "Gold", "multiplier": "50"}).effects == "power x50, speed x2"


@pytest.mark.parametrize(
    "cells",
    [{"raises_power": "x50"}, {"multiplier": "50"}, {"effect": "PL x50"}, {"effects": "power 50x"}],
)
def test_a_spreadsheet_may_write_a_multiplier_in_any_column_that_could_mean_it(cells):
    move = MOVES.read(None, {"name": "Gold", "kind": "form", **cells})
    assert (move.effects, move.raises) == ("power x50", None)


def test_features_and_effects_may_share_a_cell_and_prose_under_effect_is_a_description():
    row = {"name": "Tech", "kind": "ki", "damage": "10"}
    for column in ("effects", "effect", "features"):
        move = MOVES.read(None, row | {column: "Unblockable, stun 1"})
        assert (move.unblockable, move.effects) == (True, "stun 1")
    assert MOVES.read(None, row | {"effect": "A big beam"}).description == "A big beam"
    with pytest.raises(BadCells, match=r"Effects: .*drain 50%"):
        MOVES.read(None, row | {"effect": "stun 1, drian 5%"})


def test_the_shipped_moves_survive_a_spreadsheet_and_show_off_the_effects():
    assert all(MOVES.read(None, MOVES.to_cells(move)) == move for move in SHIPPED.moves)
    shown = {name for move in SHIPPED.moves for name in move.does.names}
    assert RULES.keys() - shown == {"bleed", "heal", "cure", "damage"}


def test_a_detail_meets_a_need_whatever_its_capitals_and_only_as_a_whole():
    effects = [reading.read("needs race Saiyan or Human, needs home planet Earth")]
    assert needs.met_by_details(effects, {"Race": "human"}) == ("race Saiyan or Human",)
    assert needs.met_by_details(effects, {"Home Planet": "Namek / Earth"}) == ("home planet Earth",)
    assert not needs.met_by_details(effects, {"Race": "Half-Saiyan", "Clan": "Human"})


def test_an_alias_finds_its_move_in_a_roster_and_in_the_shop():
    reader = SheetReader(SHIPPED, [])
    assert reader.read(reader.newcomer, {"moves": "ssj"}, {}).moves == ("Super Saiyan",)
    assert look_up("SSJ", ((m.name, m) for m in SHIPPED.moves), "move").name == "Super Saiyan"


def test_two_moves_cannot_share_an_alias():
    twin = Move(name="Gold", kind="support", aliases="S.S.J")
    with pytest.raises(Refused, match="both have the alias"):
        check_house_rules(SHIPPED.model_copy(update={"moves": (*SHIPPED.moves, twin)}))


def test_erasure_takes_out_what_a_member_wrote_for_the_game_master():
    move = CreatedMove(name="Tech", kind="support", effects="stun 1, gm: my secret")
    assert move.without_prose().effects == "stun 1, game master"
