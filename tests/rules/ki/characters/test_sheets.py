"""Life between battles, and after death."""

import json

import pytest

from rules.dice import ScriptedDice
from rules.house_rules.differences import applied
from rules.ki.characters import afterlife, downtime
from rules.ki.characters.sheets import (
    HOUR,
    Portable,
    Record,
    Sheet,
    check_fit,
    check_same_realm,
    fighter,
)
from rules.ki.moves import CreatedMove
from rules.tables.cells import whole_number
from rules.values import Refused
from tests.rules.ki.bouts import SHIPPED as HOUSE

NOW = 1_000_000
ALIVE = Sheet(name="Goku", power=1000)
DEAD = afterlife.die(HOUSE, ALIVE, NOW)
DAMNED = afterlife.die(HOUSE, DEAD, NOW)
VETERAN = Sheet(name="Krillin", power=500, record=Record(losses=1))
MASTER = Sheet(name="Roshi", power=500, master=True)


def item(name):
    return downtime.item_named(HOUSE, name)


def test_wounds_last_until_15_hours_of_rest():
    hurt = ALIVE.but(wounds=400)
    assert hurt.at(NOW + 999 * HOUR).ki == 600
    resting = downtime.rest(HOUSE, hurt, NOW)
    assert [resting.at(NOW + 15 * HOUR + s).ki for s in (-1, 0)] == [600, 1000]


def test_nobody_starts_a_battle_at_0_but_anyone_spars_whole():
    with pytest.raises(Refused, match="no ki left"):
        check_fit(ALIVE.but(wounds=1000), NOW, challenged=False, content=HOUSE)
    assert fighter(HOUSE, ALIVE.but(wounds=1000), {}, spar=True).wounds == 0


def test_the_living_and_the_dead_do_not_fight():
    check_same_realm(DEAD, DEAD, NOW)
    with pytest.raises(Refused, match="only spar"):
        check_same_realm(ALIVE, DEAD, NOW)


def test_a_fighter_brings_their_created_moves_and_drops_those_that_are_gone():
    nova = CreatedMove(name="Nova", kind="ki", damage=40)
    sheet = ALIVE.but(moves=("Nova", "Lost Art", "Masenko"))
    player = fighter(HOUSE, sheet, {"nova": nova}, spar=False)
    assert (player.moves, player.created_moves) == (("Nova", "Masenko"), (nova,))


def test_each_set_of_dragonballs_wishes_a_fighter_back_once():
    again = afterlife.die(HOUSE, afterlife.wish_back(DEAD, "Earth", NOW), NOW)
    with pytest.raises(Refused, match="already brought"):
        afterlife.wish_back(again, "Earth", NOW)
    assert not afterlife.wish_back(again, "Namek", NOW).dead


def test_a_wish_takes_a_whole_set():
    collector = ALIVE.but(dragonballs={"Earth": 7, "Namek": 6})
    assert afterlife.summon_dragon(HOUSE, collector, "Earth").dragonballs == {"Namek": 6}
    with pytest.raises(Refused, match="has 6"):
        afterlife.summon_dragon(HOUSE, collector, "Namek")


def test_snake_way_works_once():
    back = afterlife.snake_way(DEAD, NOW)
    assert not back.dead
    with pytest.raises(Refused, match="only once"):
        afterlife.snake_way(afterlife.die(HOUSE, back, NOW), NOW)


def test_trading_places_kills_a_living_partner_who_has_fought():
    back, gone = afterlife.trade_places(HOUSE, DEAD, VETERAN, NOW)
    assert (back.dead, gone.realm(NOW)) == (False, "in the next dimension")
    with pytest.raises(Refused, match="Only the living"):
        afterlife.trade_places(HOUSE, DEAD, gone, NOW)
    with pytest.raises(Refused, match="finish a real battle"):
        afterlife.trade_places(HOUSE, DEAD, MASTER, NOW)


def test_a_masters_leave_runs_out_and_is_no_resurrection():
    visitor = afterlife.grant_leave(HOUSE, DEAD, MASTER, NOW)
    assert visitor.realm(NOW + 24 * HOUR - 1) == "among the living"
    assert visitor.realm(NOW + 24 * HOUR) == "in the next dimension"
    assert afterlife.die(HOUSE, visitor, NOW).realm(NOW) == "in Hell"
    with pytest.raises(Refused, match="Only a master"):
        afterlife.grant_leave(HOUSE, DEAD, VETERAN, NOW)


@pytest.mark.parametrize(
    "way_out",
    [
        lambda sheet: afterlife.snake_way(sheet, NOW),
        lambda sheet: afterlife.wish_back(sheet, "Earth", NOW),
        lambda sheet: afterlife.trade_places(HOUSE, sheet, VETERAN, NOW),
        lambda sheet: afterlife.grant_leave(HOUSE, sheet, MASTER, NOW),
    ],
)
def test_the_ways_back_are_for_the_dead_outside_hell(way_out):
    with pytest.raises(Refused, match="stay in Hell for another 15 d"):
        way_out(DAMNED)
    with pytest.raises(Refused, match="is alive"):
        way_out(ALIVE)


def test_only_the_dead_train_in_hell():
    assert downtime.train(HOUSE, DEAD, "power", True, NOW).power == 1060
    with pytest.raises(Refused, match="Only the dead"):
        downtime.train(HOUSE, ALIVE, "power", True, NOW)


def test_training_raises_one_stat_once_a_day_and_the_best_gear_counts():
    geared = ALIVE.but(items=("Weighted Clothing", "Gravity Chamber"))
    trained = downtime.train(HOUSE, geared, "power", False, NOW)
    assert (trained.power, trained.speed) == (1070, 0)
    with pytest.raises(Refused, match="again in 20 h"):
        downtime.train(HOUSE, trained, "speed", False, NOW)


def test_a_search_finds_money_and_with_luck_an_item_and_a_dragonball():
    lucky, _ = downtime.search(HOUSE, ALIVE, NOW, ScriptedDice([1, 10, 2, 30, 2]))
    assert (lucky.money, lucky.items, lucky.dragonballs) == (50, ("Senzu Bean",), {"Namek": 1})
    plain, _ = downtime.search(HOUSE, ALIVE, NOW, ScriptedDice([101, 11, 31]))
    assert (plain.money, plain.items, plain.dragonballs) == (150, (), {})
    with pytest.raises(Refused, match="search again"):
        downtime.search(HOUSE, plain, NOW, ScriptedDice([]))


def test_money_buys_items_and_moves():
    masenko = next(move for move in HOUSE.moves if move.name == "Masenko")
    sheet = downtime.buy(downtime.buy(ALIVE.but(money=460), item("senzu bean")), masenko)
    assert (sheet.money, sheet.items, sheet.moves) == (10, ("Senzu Bean",), ("Masenko",))
    with pytest.raises(Refused, match="has 10"):
        downtime.buy(sheet, item("Rice Ball"))


def test_food_heals_but_does_not_end_a_forced_rest():
    beaten = ALIVE.but(
        wounds=1000, items=("Senzu Bean",), resting_until=NOW + 9, rest_is_forced=True
    )
    fed = downtime.use(beaten, item("Senzu Bean"), HOUSE)
    assert (fed.ki, fed.items) == (1000, ())
    with pytest.raises(Refused, match="must rest"):
        check_fit(fed, NOW, challenged=False, content=HOUSE)


def test_a_proposal_needs_a_new_name_and_modest_damage():
    with pytest.raises(Refused, match="already a move"):
        downtime.check_proposal(HOUSE, CreatedMove(name="MASENKO", kind="ki", damage=5), [])
    with pytest.raises(Refused, match="at most 12%"):
        downtime.check_proposal(HOUSE, CreatedMove(name="Boot", kind="physical", damage=13), [])


def test_an_import_is_spelt_as_the_server_spells_things():
    profile = Portable(name="A", power=5, moves=["masenko", "KICK"], dragonballs={"earth": 2})
    sheet = downtime.imported(HOUSE, profile, [])
    assert (sheet.moves, sheet.dragonballs) == (("Masenko",), {"Earth": 2})
    with pytest.raises(Refused, match="no move called “Nova”"):
        downtime.imported(HOUSE, Portable(name="A", power=5, moves=["Nova"]), [])


@pytest.mark.parametrize(
    ("gain", "added"), [(40, 40), ("40k", 40_000), ("2%", 22_000_000), ("0.25 %", 2_750_000)]
)
def test_training_adds_an_amount_or_a_percent(gain, added):
    house = applied(HOUSE, json.dumps({"training": {"gains": {"power": gain}}}))
    giant = Sheet(name="Goku", power=1_100_000_000)
    assert downtime.train(house, giant, "power", False, NOW).power == 1_100_000_000 + added


def test_a_move_is_sold_only_to_those_who_meet_its_needs():
    moves = {move.name: move for move in HOUSE.moves}
    rich = Sheet(name="Goku", power=whole_number("1.2T"), money=10**6, details={"Race": "Saiyan"})
    for name, need in (("Knitting Flesh", "race Namekian"), ("Ascended Form", "Super Saiyan")):
        with pytest.raises(Refused, match=f"it needs {need}"):
            downtime.buy(rich, moves[name])
    able = rich.but(details={"race": "namekian"}, moves=("Super Saiyan",))
    assert (
        len(downtime.buy(downtime.buy(able, moves["Knitting Flesh"]), moves["Ascended Form"]).moves)
        == 3
    )
    assert fighter(HOUSE, able, {}, spar=False).meets == ("race Namekian",)


@pytest.mark.parametrize(
    "move",
    [
        {"kind": "physical", "damage": 5, "effects": "hits 3"},
        {"kind": "transformation", "effects": "power x2"},
        {"kind": "support", "effects": "speed +26%"},
        {"kind": "support", "effects": "heal 16%"},
    ],
)
def test_effects_are_no_way_round_the_limits_on_a_proposal(move):
    with pytest.raises(Refused, match="at most"):
        downtime.check_proposal(HOUSE, CreatedMove(name="Gift", **move), [])
