"""Each effect, worked out by hand. Fighters have 1,000 power, Jab is 10% and Slam 25%.

A test's own move is called Tech, and everyone knows it.
"""

import pytest

from rules.inputs import Adjust
from rules.intent import ReadBack, Typed
from rules.ki.combat import aftermath, battle
from rules.ki.combat.imposing import impose
from rules.ki.combat.preview import forecast
from rules.ki.effects.table import RULES
from rules.values import Refused
from tests.rules.ki.bouts import EVERYTHING, Bout

STRIKE = {"kind": "physical", "damage": 20}
GUARD = {"kind": "defence", "blocks": {"physical": 60, "ki": 60}}
HARMLESS = {"kind": "support", "per_round": 9}
FORM = {"kind": "transformation"}


def bout(effects, *fighters, house=None, **move):
    own = {"moves": (*EVERYTHING, "Tech")}
    fighters = [own | given for given in (*fighters, {}, {})[: max(2, len(fighters))]]
    created = {"name": "Tech", "effects": effects, **(move or STRIKE)}
    return Bout(*fighters, house=house, created_moves=[created])


def effects_on(played, seat):
    return played.run.game.view(played.state)["fighters"][seat].get("effects", [])


JABS = dict.fromkeys(range(1, 6), "Jab")
WITHOUT = {"moves": EVERYTHING}


def test_a_stun_takes_the_next_moves():
    assert bout("stun 1").round({1: "Tech"}, {2: "Jab", 3: "Jab"}).ki == [900, 800]
    assert bout("stun 2").round({1: "Tech"}, {2: "Jab", 3: "Jab", 4: "Jab"}).ki == [900, 800]


def test_a_stun_carries_into_the_next_round_and_spares_move_0():
    played = bout("stun 1").round({5: "Tech"})
    assert effects_on(played, 1) == ["stunned for 1 move"]
    assert played.round({}, {0: "Giant", 1: "Jab", 2: "Jab"}).ki[0] == 800


def test_nobody_is_stunned_again_before_making_as_many_moves_as_they_lost():
    flashes = dict.fromkeys(range(1, 6), "Tech")
    assert bout("stun 1", **HARMLESS).round(flashes, JABS).ki == [700, 1000]  # Moves 1, 3 and 5.
    played = bout("stun 2", **HARMLESS).round(flashes, JABS)  # Moves 1, 4 and 5.
    assert (played.ki[0], effects_on(played, 1)) == (700, ["stunned for 2 moves"])


def test_a_move_lost_to_a_stun_is_neither_paid_for_nor_used_up():
    played = bout("stun 1").round({1: "Tech"}, {2: "Giant", 3: "Giant"})
    assert (played.ki[1], played.state.fighters[1].form) == (1000 - 200 - 100 - 50, "Giant")


@pytest.mark.parametrize("answer", ["block", "dodge", "Slam"])
def test_an_effect_on_a_target_needs_damage_to_get_through(answer):
    assert bout("poison 5%").round({1: "Tech"}, {1: answer}).ki[1] == 1000


@pytest.mark.parametrize(("answer", "left"), [("block", 950), ("Slam", 950), ("dodge", 1000)])
def test_only_a_dodge_stops_a_harmless_move(answer, left):
    assert bout("poison 5%", **HARMLESS).round({1: "Tech"}, {1: answer}).ki[1] == left


def test_a_harmless_move_with_a_target_is_no_move_0_and_is_aimed_like_an_attack():
    with pytest.raises(Refused, match="Tech is offensive"):
        bout("stun 1", **HARMLESS, free=True).round({0: "Tech"})
    for free in (False, True):
        played = bout("burn 5%", {}, {}, {}, {}, **HARMLESS, free=free)
        assert played.round({1: "Tech", 2: "Tech at Nappa"}).ki == [1000, 1000, 1000, 950]


def test_drain_and_recoil_are_shares_of_the_damage_dealt():
    played = bout("drain 50%").round({2: "Tech"}, {1: "Slam", 2: "Jab"})
    assert played.ki == [750 + 50, 900]
    assert "Goku drains 50% of 100 = 50: 750 + 50 = 800." in played.told
    assert bout("recoil 25%").round({1: "Tech"}).ki == [950, 800]


def test_effects_apply_in_the_order_written_and_never_heal_old_wounds():
    assert bout("drain 50%, recoil 25%", {"wounds": 100}).round({1: "Tech"}).ki[0] == 850
    assert bout("recoil 25%, drain 50%", {"wounds": 100}).round({1: "Tech"}).ki[0] == 900


@pytest.mark.parametrize("name", ["poison", "burn", "bleed"])
def test_poison_acts_at_the_end_of_this_round_and_the_next_and_breaks_no_charge(name):
    played = bout(f"{name} 5% for 2 rounds", {"power": 1200}, **HARMLESS)
    played.round({1: "Tech", 2: "Tech"}, {5: "charge Drill"})
    assert (played.ki[1], effects_on(played, 1)) == (940, [f"{name} 60 (1 round)"])
    assert played.round().round().ki[1] == 880
    assert played.state.fighters[1].charge and not effects_on(played, 1)


def test_poison_can_end_the_battle():
    played = bout("poison 5%", {}, {"wounds": 950}, **HARMLESS).round({1: "Tech"})
    assert played.state.winners == (0,) and played.state.fighters[0].blooded


def test_only_the_strongest_of_one_effect_counts_while_it_lasts():
    played = bout("poison 2%", **HARMLESS)
    played.run.state, _ = impose(played.run.game.setup, played.state, [1], "poison 9% for 1 round")
    assert played.round({1: "Tech"}).ki[1] == 910
    assert played.round().ki[1] == 890


def test_several_hits_are_countered_as_one_attack():
    played = bout("hits 3").round({1: "Tech"}, {1: "Slam"})
    assert played.ki == [1000, 1000 - (600 - 250)]
    assert "Goku aims Tech at Vegeta: 20% of 1,000 × 3 hits = 600." in played.told


def test_every_opponent_answers_an_attack_at_all_enemies_and_it_is_paid_for_once():
    played = bout(
        "all enemies", *[{"side": side} for side in (0, 1, 1, 1, 1)], kind="ki", damage=10
    )
    played.round({1: "Tech"}, {1: "block"}, {1: "dodge"}, {1: "Spark"})
    assert played.ki == [950, 950, 1000, 950, 900]
    assert played.told.count("Goku fires Tech at every opponent: 10% of 1,000 = 100.") == 1


def test_a_blast_at_all_enemies_cannot_be_met_in_a_struggle():
    played = bout("all enemies", {}, {}, {"side": 1}, kind="ki", damage=10)
    with pytest.raises(Refused, match="not in a struggle"):
        played.round({1: "Tech"}, {1: "Spark, power struggle"})


def test_a_blast_fired_early_keeps_only_its_drawbacks():
    def fired(plan):
        return bout("poison 5%, recoil 10%", kind="ki", damage=30).round(plan).ki

    assert fired({1: "Tech"}) == [1000 - 75 - 15, 850]
    assert fired({0: "charge Tech", 1: "Tech"}) == [1000 - 150 - 30, 650]


def test_a_blast_in_a_struggle_has_its_effects_when_the_struggle_ends():
    played = bout("poison 5%, sacrifice", {}, {}, {}, kind="ki", damage=10)
    played.round({4: "Tech, power struggle", 5: "hold"}, {4: "Spark at Goku", 5: "hold"})
    assert played.ki == [0, 1000 - 50 - 37 - 100 - 50, 1000]


def test_reflect_and_absorb_are_shares_of_what_was_stopped():
    assert bout("reflect 50%", **GUARD).round({1: "Slam"}, {1: "Tech"}).ki == [925, 900]
    assert bout("absorb 50%", **GUARD).round({1: "Slam"}, {1: "Tech"}).ki == [1000, 975]
    assert bout("reflect 50%", **GUARD).round({1: "Hook"}, {1: "Tech"}).ki == [1000, 900]


def test_a_shield_soaks_up_damage_and_does_not_stack():
    played = bout("shield 20%", **HARMLESS).round({0: "Tech", 2: "Tech"}, {3: "Jab"})
    assert (played.ki[0], effects_on(played, 0)) == (1000, ["shield 100"])
    assert played.round({}, {1: "Slam"}).ki[0] == 850
    assert not effects_on(played, 0)


def test_regeneration_comes_at_each_rounds_end():
    played = bout("regenerate 3%", **HARMLESS).round({1: "Tech"}, {2: "Jab"})
    assert played.ki[0] == 930
    assert played.round().round().round().ki[0] == 1000


def test_a_minus_falls_on_the_target_and_wears_off():
    played = bout("power -30% for 2 rounds", **HARMLESS).round({1: "Tech"}, {1: "Jab", 2: "Jab"})
    assert played.ki == [1000 - 100 - 70, 1000]
    assert played.round({}, {1: "Jab"}).round({}, {1: "Jab"}).ki[0] == 830 - 70 - 100


def test_a_change_of_speed_counts_within_the_round():
    played = bout("speed -30% for 1 round", **HARMLESS).round({1: "Tech", 2: "kick x2"})
    assert played.ki[1] == 880  # 2,000 leads 1,400 by 600.
    with pytest.raises(Refused, match="The most you can do"):
        played.round({1: "kick x2"})


def test_a_plus_goes_to_the_user_or_a_named_ally():
    played = bout("power +50% for 1 round", {}, {}, {"power": 400}, **HARMLESS)
    played.round({1: "Tech for Gohan", 2: "Jab", 3: "Tech", 4: "Jab"}, {}, {2: "Jab"})
    assert played.ki == [1000, 1000 - 100 - 60 - 150, 400]


def test_multiplying_power_multiplies_ki_and_costs_until_the_fighter_reverts():
    played = bout("power x50", **FORM).round({0: "Tech", 1: "Spark"}, {0: "Tech", 2: "punch"})
    assert played.ki == [50_000 - 2500 - 2500, 50_000 - 5000]
    assert "outclasses" not in played.text
    assert played.round({5: "revert"}).ki == [900, 45_000]
    with pytest.raises(Refused, match="nothing to revert from"):
        played.round({1: "revert + kick"})


def test_a_raise_of_4900_percent_is_the_same_as_x50_but_not_under_older_rules():
    def punched(house):
        played = bout("", house=house, **FORM, raises={"power": 4900})
        return played.round({0: "Tech", 1: "punch"}, {0: "Tech"}).ki

    assert punched(None) == [50_000, 47_500]
    assert punched({"forms": {}}) == [1000, 0]


def test_ki_is_divided_when_upkeep_fails_or_the_fighter_flees():
    assert bout("power x2", {"wounds": 960}, **FORM, upkeep=5).round({0: "Tech"}).ki[0] == 40
    assert bout("power x1.5", **FORM).round({0: "Tech", 3: "flee"}, {1: "Jab"}).ki[0] == 933


def test_a_transformations_untimed_effects_end_with_it():
    played = bout("speed x2, regenerate 3%", **FORM).round({0: "Tech"}, {1: "Homing Fist"})
    assert played.ki[0] == 930
    assert played.round({0: "revert"}).ki[0] == 930


def test_a_moderator_can_set_multiplied_ki():
    played = bout("power x50", **FORM).round({0: "Tech"})
    assert played.apply(Adjust(adjust="ki 0", to=40_000)).ki[0] == 40_000


def test_a_sacrifice_drops_its_user_whether_or_not_it_lands():
    assert bout("sacrifice").round({1: "Tech"}).ki == [0, 800]
    assert bout("sacrifice").round({1: "Tech"}, {1: "dodge"}).ki == [0, 1000]


def test_a_cooldown_bars_the_move_for_the_next_two_rounds():
    for rounds in (0, 1):
        played = bout("cooldown 2 rounds").round({1: "Tech"}, {1: "dodge"})
        with pytest.raises(Refused, match="again in round 4"):
            (played.round() if rounds else played).round({1: "Tech"})
    with pytest.raises(Refused, match="cooling down"):
        bout("cooldown 2 rounds").round({2: "Tech", 3: "Tech"})
    assert (
        bout("cooldown 2 rounds").round({1: "Tech"}).round().round().round({1: "Tech"}).ki[1] == 600
    )


def test_a_passive_is_in_force_from_the_start_and_never_posted():
    played = bout("passive, shield 5%, regenerate 3%", {}, WITHOUT, **HARMLESS)
    assert played.round({}, {1: "Jab"}).ki == [980, 1000]
    with pytest.raises(Refused, match="never posted"):
        played.round({1: "Tech"})
    assert bout("passive, power x3", {}, WITHOUT, **FORM).ki == [3000, 1000]


def test_a_passive_lends_its_effects_to_attacks_and_defences():
    played = bout("passive, drain 50%, reflect 10%", {}, WITHOUT, **HARMLESS)
    assert played.round({2: "Jab", 3: "block"}, {1: "Jab", 3: "Jab"}).ki == [950, 890]


def test_a_latecomers_passive_starts_as_they_enter():
    played = bout("passive, shield 5%", **HARMLESS).join(0, moves=["Tech"])
    assert (effects_on(played, 2), effects_on(played.round(), 2)) == ([], ["shield 50"])


@pytest.mark.parametrize(
    ("need", "able"),
    [
        ("power 1k", {"power": 1000}),
        ("Kaioken", {"moves": ["Kaioken"]}),
        ("SSJ", {"moves": ["Super Saiyan"]}),
        ("race Saiyan", {"meets": ["race Saiyan"]}),
    ],
)
def test_needs_decide_who_may_copy_a_move_or_win_it(need, able):
    unable = {"moves": [], "power": 999, "intelligence": 300}
    with pytest.raises(Refused, match=f"it needs {need}"):
        bout(f"needs {need}", {}, unable).round({1: "Tech"}, {2: "Tech"})
    assert bout(f"needs {need}", {}, unable | able).round({1: "Tech"}, {2: "Tech"}).ki[0] < 1000
    for winner, prizes in ((unable, []), (unable | able, ["Tech"])):
        played = bout(f"needs {need}, sacrifice", {}, winner).round({1: "Tech"})
        spoils = aftermath.spoils(played.run.game.setup, played.state, 1, 0)
        assert [choice.what for choice in spoils] == prizes


def test_heal_and_cure():
    played = bout("cure, heal 10%", **HARMLESS).round({3: "Tech"}, {1: "Slam", 2: "Venom Claw"})
    assert (played.ki[0], effects_on(played, 0)) == (1000 - 250 - 40 + 100, [])


def test_a_technique_outside_the_table_is_played_and_left_to_the_game_master():
    played = bout("GM: swaps bodies, then gloats", kind="support", cost=10).round(
        {1: "Tech at Vegeta"}
    )
    assert played.ki == [900, 1000]
    assert (
        "Goku leaves Tech at Vegeta to the game master: swaps bodies, then gloats." in played.told
    )


def test_a_game_master_uses_the_same_table_on_several_fighters():
    played = Bout({}, {"power": 1500}, {}).post(0, "1. Jab").post(2, "1. wait")
    setup = played.run.game.setup
    played.run.state, _ = impose(setup, played.state, [0, 1], "damage 20%, heal 50, stun 1")
    assert played.ki == [850, 1250, 1000]
    played.round({2: "Jab", 3: "Jab"}, {1: "Slam at Goku"})
    assert played.ki == [850, 1050, 1000]  # Goku's posted move stands, and he loses move 2.
    state, _ = battle.carry_on(setup, impose(setup, played.state, [1], "damage 2k")[0])
    assert state.winners == (0, 2)
    for bad in ("", "hits 3", "tickle", "stun 99"):
        with pytest.raises(Refused):
            impose(setup, played.state, [0], bad)


def test_an_alias_posts_its_move():
    assert Bout().round({0: "ssj"}).state.fighters[0].form == "Super Saiyan"


def test_items_are_used_in_battle_only_where_a_server_allows_it():
    pack = {"items": ["Rice Ball", "Senzu Bean", "Senzu Bean"]}
    with pytest.raises(Refused):
        Bout(pack).round({1: "Rice Ball"})
    played = Bout(pack, house={"items_in_battle": 2})
    assert played.round({3: "use Rice Ball"}, {1: "Slam", 2: "Slam"}).ki[0] == 800
    with pytest.raises(Refused, match="no Rice Ball left"):
        played.round({1: "Rice Ball"})
    with pytest.raises(Refused, match="2 items a battle"):
        played.round({1: "Senzu Bean", 2: "Senzu Bean"})
    assert played.run.game.setup.items_left(played.state, 0) == {"Senzu Bean": 2}


def test_a_preview_tells_both_sides_what_an_effect_will_do_and_for_how_long():
    played = bout("stun 1, poison 5% for 2 rounds")

    def previewed(seat, text):
        game, state = played.run.game, played.state
        return forecast(game.setup, state, seat, game.read_post(state, seat, text))

    poisoned = (
        "Vegeta is poisoned: 5% of 1,000 = 50 at each round's end, for this round and the next."
    )
    assert previewed(0, "1. Tech")[1].outcomes == ("Vegeta is stunned for 1 move.", poisoned)
    played.post(0, "1. Tech")
    _, first, second = previewed(1, "1. wait\n2. Jab")
    assert poisoned in first.warnings
    assert (second.damage, second.warnings) == (None, ("Vegeta is stunned, and does nothing.",))


def test_a_rule_that_leaves_a_condition_has_its_wording():
    for rule in RULES.values():
        if rule.timed:
            assert rule.label and {"begins", "ends"} <= rule.says.keys(), rule.name


@pytest.mark.parametrize(
    ("typed", "played"),
    [
        ("0. SSJ\n1. revert + kick at Nappa", "0. Super Saiyan\n1. Revert + Kick, at seat 3"),
        ("1. Dazzling Flare at Nappa", "0. wait\n1. Dazzling Flare, at seat 3"),
        ("1. Ring of Fire", "0. wait\n1. Ring of Fire"),
        ("1. Ring of Fire at all enemies", "0. wait\n1. Ring of Fire"),
        ("1. Senzu Bean for Gohan", "0. wait\n1. Senzu Bean, at seat 2"),
        ("1. Dazzling Flare", None),
        ("1. Last Light", None),  # It is fired early, so it has only one target.
    ],
)
def test_a_typed_post_is_played_at_once_unless_it_lacks_a_target(typed, played):
    run = Bout({"items": ["Senzu Bean"]}, {}, {}, {}, house={"items_in_battle": 1}).run
    meant = run.game.intent(run.state, 0, Typed(typed))
    assert meant.do == played if played else (isinstance(meant, ReadBack) and not meant.order)
