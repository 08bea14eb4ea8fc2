import pytest

from rules.values import Refused
from tests.rules.zomblobs.scenes import BITE, HIT, MISS, SHOOT, Scene, card, duel, will

LATER = {"time": 15}


def bearer(affects, **gives):
    return card("Totem", auras=[{"name": "Hum", "radius": 2, "affects": affects, "gives": gives}])


def test_a_unit_that_may_not_be_delayed_still_takes_the_other_effects_and_its_own_time():
    steady = card("Steady", quirks=[{"may_not_be": "delayed"}])
    scene = duel(card("Witch", will(delay=3, heat=2)), steady)
    assert "may not be delayed" in scene.do("curse", [HIT] * 4, [MISS] * 4)
    assert (scene[1].time, scene[1].heat) == (0, 6)
    scene.do("recover")
    assert scene[1].time == 2


def test_not_even_an_ally_can_delay_a_unit_that_may_not_be_delayed():
    cards = [card("Witch", will(delay=3)), card("Steady", quirks=[{"may_not_be": "delayed"}])]
    scene = Scene([("Witch", "E5"), ("Steady", "E6")], [("Dummy", "A1")], cards)
    scene.do("curse steady")
    assert scene[1].time == 0


def test_a_unit_that_may_not_be_flanked_keeps_both_defences():
    wary = card("Wary", quirks=[{"may_not_be": "flanked"}])
    scene = duel(card("Biter"), wary, theirs={"facing": "N"})
    assert (scene.pools("Bite"), scene.pools("Shoot")) == ((3, 2), (3, 3))


def test_units_can_be_proof_against_lockdown_and_pushes():
    rock = card("Rock", quirks=[{"may_not_be": "locked"}, {"may_not_be": "pushed"}])
    scene = duel(card("Witch", will(lockdown=True, push=1)), rock)
    scene.do("curse", [HIT] * 4, [MISS] * 4)
    assert (scene[1].locked, scene[1].at) == (False, "E4")


@pytest.mark.parametrize(("target", "dice"), [("Rhino", 4), ("Lancer", 3)])
def test_a_bonus_against_a_breed_holds_for_that_breed_only(target, dice):
    hunter = card("Hunter", quirks=[{"pow": 1, "against": "Feral"}])
    assert Scene([("Hunter", "E5")], [(target, "E4")], [hunter]).pools("Bite")[0] == dice


@pytest.mark.parametrize(("heat", "speed"), [(5, 2), (6, 3)])
def test_a_quirk_can_hold_only_while_warm(heat, speed):
    scene = duel(card("Racer", quirks=[{"speed": 1, "when": "warm"}]), mine={"heat": heat})
    assert scene.position.speed(scene[0]) == speed


def test_seeing_through_units_does_not_see_through_walls():
    seer = card("Seer", quirks=[{"sees_through_units": True}])
    theirs = [("Pawn", "E4"), ("Pawn", "E3", {"health": 0}), ("Dummy", "E2"), ("Dummy", "E7")]
    scene = Scene([("Seer", "E5")], theirs, [seer], walls=["E6"])
    shoot = scene.position.known(scene[0])["Shoot"]
    assert [unit.at for unit in scene.position.targets(shoot)] == ["E4", "E2"]


@pytest.mark.parametrize(
    ("at", "changes", "dice"),
    [("E7", {}, 4), ("E8", {}, 3), ("E7", {"heat": 12}, 4), ("E7", {"health": 0}, 3)],
    ids=["in its radius", "outside", "bearer in a coma", "bearer inert"],
)
def test_an_aura_is_always_on_within_its_radius_until_its_bearer_is_inert(at, changes, dice):
    mine = [("Pawn", "E5"), ("Totem", at, changes)]
    assert Scene(mine, [("Dummy", "E4")], [bearer("allies", pow=1)]).pools("Bite")[0] == dice


@pytest.mark.parametrize(
    ("affects", "speeds"), [("allies", [2, 1, 2]), ("enemies", [2, 2, 1]), ("all", [2, 1, 1])]
)
def test_an_aura_touches_allies_enemies_or_both_but_never_its_bearer(affects, speeds):
    scene = Scene([("Totem", "E5"), ("Pawn", "E6")], [("Dummy", "E3")], [bearer(affects, speed=-1)])
    assert [scene.position.speed(unit) for unit in scene.position.units] == speeds


def test_an_aura_counts_where_the_attacker_ends_its_move():
    mine = [("Pawn", "E6"), ("Totem", "E8")]
    scene = Scene(mine, [("Dummy", "E4")], [bearer("allies", pow=1)])
    assert "POW 3:" in scene.do("move E5 bite", [HIT] * 3, [MISS] * 2)


def test_an_aura_cannot_be_activated():
    with pytest.raises(Refused, match="Totem has Bite, Shoot, Absorb and Recover"):
        duel(bearer("all", speed=-1)).do("use hum")


@pytest.mark.parametrize("side", [0, 1])
def test_absorbing_an_inert_blob_of_either_side_removes_it_and_teaches_its_last_action(side):
    armies = [[("Pawn", "E5")], [("Dummy", "E2", LATER)]]
    armies[side].insert(1 - side, ("Witch", "E4", {"health": 0}))
    scene = Scene(*armies, [card("Witch", will("First", heat=1), will("Last", delay=2))])
    before = scene.position.scores()
    assert "learns Last" in scene.do("absorb E4")
    assert list(scene.position.known(scene[0])) == ["Bite", "Shoot", "Last", "Absorb", "Recover"]
    assert (scene[0].time, scene.position.scores()) == (2, before)
    scene.do("move E4 last dummy", [HIT] * 4, [MISS] * 4)
    assert (scene[0].at, scene[2].time) == ("E4", 17)


@pytest.mark.parametrize(("at", "why"), [("E4", "needs an Inert blob"), ("E7", "range 1")])
def test_only_an_adjacent_inert_blob_can_be_absorbed(at, why):
    scene = Scene([("Pawn", "E5")], [("Dummy", "E4"), ("Pawn", "E7", {"health": 0})])
    with pytest.raises(Refused, match=why):
        scene.do(f"absorb {at}")


def test_a_blob_teaches_only_its_own_last_action_and_nothing_twice():
    blob = ("Copycat", "E4", {"health": 0, "absorbed": ("Rhino",)})
    scene = Scene([("Pawn", "E5")], [blob, ("Dummy", "A1")], [card("Copycat", SHOOT, BITE)])
    assert "already knows" in scene.do("absorb")
    assert (scene[0].absorbed, scene[1].gone) == ((), True)


def test_an_inert_blob_never_acts_and_cannot_be_attacked():
    theirs = [("Dummy", "E4", {"health": 2}), ("Pawn", "A1", LATER)]
    scene = Scene([("Pawn", "E5")], theirs)
    scene.do("bite", [HIT] * 3, [MISS] * 2)
    assert (scene[1].health, scene[1].at, scene.run.waiting) == (0, "E4", (0,))
    with pytest.raises(Refused, match="active enemy"):
        scene.do("bite E4")
