import pytest

from rules.inputs import End, Expiry, Forfeit
from rules.ki.characters.consequences import settle
from rules.ki.characters.sheets import HOUR, Sheet, check_fit
from rules.values import Refused
from tests.rules.ki.bouts import CONTENT, Bout

NOW = 1_000_000
GOKU = {"moves": ("Finisher", "Jab"), "power": 2000, "speed": 1000, "endurance": 200}
VEGETA = {"endurance": 400, "speed": 1200, "money": 70, "items": ("Senzu Bean",), "dragonballs": 2}


def beaten(**vegeta):
    return Bout(GOKU, VEGETA | vegeta).round({2: "Finisher"}, {1: "Slam"})


def settled(bout, recent=(), **extra):
    sheets = {}
    for seat, player in enumerate(bout.run.game.players):
        values = player.model_dump(include=set(Sheet.model_fields) - {"dragonballs"})
        held = {"Earth": player.dragonballs} if player.dragonballs else {}
        sheets[seat] = Sheet(**values, dragonballs=held, **extra.get(player.name, {}))
    return settle(bout.run.game.setup, bout.state, sheets, recent, NOW, {})


def sheets(bout, **extra):
    return [settlement.sheet for settlement in settled(bout, **extra).values()]


def stats(sheet):
    return sheet.power, sheet.speed, sheet.endurance, sheet.intelligence, sheet.exp


def test_the_winner_gains_15_percent_and_2_exp_and_the_loser_3_percent_and_1():
    goku, vegeta = sheets(beaten().post(0, "take nothing"))
    assert stats(goku) == (2150, 1180, 260, 115, 2)
    assert stats(vegeta) == (1060, 1230, 406, 103, 1)
    assert (goku.record.wins, vegeta.record.losses, goku.money) == (1, 1, CONTENT.purse)


def test_a_draw_gives_everyone_5_percent_and_1_exp():
    goku, vegeta = sheets(Bout(GOKU, VEGETA).round({1: "Jab", 3: "flee"}))
    assert (stats(goku), stats(vegeta)) == ((2050, 1060, 220, 105, 1), (1100, 1250, 410, 105, 1))
    assert vegeta.resting_until is None


def test_against_several_the_share_is_of_their_average():
    bout = Bout({"power": 500}, {}, {"power": 900})
    bout.round({}, {1: "Finisher at Goku", 2: "Finisher at Gohan"}).apply(Expiry())
    assert sheets(bout)[1].power == 1000 + 105


def test_missing_ki_carries_over():
    assert sheets(beaten().apply(Expiry()))[0].wounds == 250


def test_a_spared_loser_rests_15_hours_and_is_shielded_for_24():
    vegeta = sheets(beaten().apply(Expiry()))[1]
    assert (vegeta.ki, vegeta.at(NOW + 15 * HOUR).ki) == (0, 1060)
    with pytest.raises(Refused, match="must rest for another 1 min"):
        check_fit(vegeta, NOW + 15 * HOUR - 1, challenged=False, content=CONTENT)
    check_fit(vegeta, NOW + 15 * HOUR, challenged=False, content=CONTENT)
    with pytest.raises(Refused, match="can't be attacked for another 9 h"):
        check_fit(vegeta, NOW + 15 * HOUR, challenged=True, content=CONTENT)
    check_fit(vegeta, NOW + 24 * HOUR, challenged=True, content=CONTENT)


def test_a_double_knockout_forces_the_rest_on_both():
    both = sheets(Bout({"wounds": 990}, {"wounds": 990}).round({1: "Twenty"}))
    assert [(sheet.rest_is_forced, sheet.record.draws) for sheet in both] == [(True, 1)] * 2


def test_the_three_spoils():
    assert sheets(beaten().post(0, "spare").post(0, "learn slam"))[0].knows("Slam")
    goku, vegeta = sheets(beaten().post(0, "Spare him and steal the Senzu Bean"))
    assert (goku.items, vegeta.items) == (("Senzu Bean",), ())
    goku, vegeta = sheets(beaten().post(0, "steal his money"))
    assert (goku.money, goku.dragonballs) == (70 + CONTENT.purse, {"Earth": 2})
    assert (vegeta.money, vegeta.dragonballs) == (0, {})


@pytest.mark.parametrize("said", ["learn Masenko", "steal Dragon Radar", "I won't kill him"])
def test_a_victor_cannot_claim_what_is_not_there_or_be_misheard(said):
    with pytest.raises(Refused):
        beaten().post(0, said)


def test_spoils_go_to_the_first_winner_to_claim_one_for_each_loser():
    bout = Bout({}, VEGETA, {}).round({1: "Finisher"})
    assert bout.run.waiting == (0, 2)
    assert bout.post(0, "spare").post(2, "rob").run.outcome.winners == (0, 2)
    assert [sheet.dragonballs for sheet in sheets(bout)] == [{}, {}, {"Earth": 2}]


def test_with_several_losers_the_victor_says_whom():
    bout = Bout({}, {}, {}).round({}, {1: "Finisher at Goku", 2: "Finisher at Gohan"})
    with pytest.raises(Refused, match="Say whom"):
        bout.post(1, "kill")
    bout.post(1, "kill Goku").post(1, "spare")
    assert [sheet.dead for sheet in sheets(bout)] == [True, False, False]


def test_a_kill_sends_the_loser_to_the_next_dimension_and_brings_no_spoils():
    bout = beaten().post(0, "kill")
    goku, vegeta = sheets(bout)
    assert bout.run.outcome
    assert (vegeta.realm(NOW), vegeta.money, goku.record.kills) == ("in the next dimension", 70, 1)


def test_dying_while_dead_means_15_days_in_hell():
    vegeta = sheets(beaten().post(0, "kill"), Vegeta={"dead": True})[1]
    assert vegeta.realm(NOW + 15 * 24 * HOUR - 1) == "in Hell"
    assert vegeta.realm(NOW + 15 * 24 * HOUR) == "in the next dimension"


def test_an_undecided_victor_spares():
    assert not sheets(beaten().apply(Expiry()))[1].dead


@pytest.mark.parametrize(
    ("power", "choice", "gain"), [(3000, "kill", 300), (1000, "kill", 150), (3000, "nothing", 450)]
)
def test_killing_a_master_gives_15_percent_of_whichever_fighter_is_weaker(power, choice, gain):
    bout = beaten(power=power, wounds=power - 500).post(0, choice)
    assert sheets(bout, Vegeta={"master": True})[0].power == 2000 + gain


def test_losing_to_a_master_gives_3_percent():
    assert sheets(beaten().post(0, "nothing"), Goku={"master": True})[1].power == 1060


def test_a_copied_move_is_learnt_when_the_battle_ends():
    bout = Bout({"moves": (), "intelligence": 300}).round({2: "Slam", 3: "flee"}, {1: "Slam"})
    assert sheets(bout)[0].moves == ("Slam",)


def test_a_verdict_pays_like_any_result_with_the_loser_spared():
    bout = Bout(GOKU, VEGETA).round({1: "Jab"}).apply(End(end="verdict", winners=(1,)))
    goku, vegeta = sheets(bout)
    assert (vegeta.power, goku.power, goku.rest_is_forced, goku.dead) == (1300, 2030, True, False)


def test_no_reward_without_damage_in_a_completed_round():
    results = settled(Bout().post(0, "1. Jab").apply(Forfeit(forfeit=1)).post(0, "spare"))
    assert [(s.withheld, s.sheet.power, s.sheet.money) for s in results.values()] == [
        ("no damage", 1000, 0)
    ] * 2


def test_no_second_reward_against_the_same_member():
    results = settled(beaten().post(0, "nothing"), recent={(0, 1)})
    assert (results[0].sheet.power, results[1].sheet.power) == (2000, 1060)


def test_the_round_limit_brings_no_rewards():
    bout = Bout().round({1: "Jab"})
    while not bout.run.outcome:
        bout.apply(Expiry())
    assert [(sheet.power, sheet.ki) for sheet in sheets(bout)] == [(1000, 1000), (1000, 900)]


def test_a_spar_and_a_voided_battle_change_no_sheet():
    assert settled(Bout(spar=True).round({1: "Finisher"})) == {}
    assert settled(beaten().apply(End(end="void"))) == {}


def test_a_server_can_set_the_shares_and_cap_a_gain_by_the_fighters_own_stat():
    def gained(**rewards):
        bout = Bout({"power": 1_200_000_000}, {"power": 3_200_000}, house={"rewards": rewards})
        both = settled(bout.round({1: "Jab"}).post(0, "take nothing"))
        return [each.gains["power"] for each in both.values()]

    assert gained() == [480_000, 36_000_000]
    assert gained(win=10, loss=1) == [320_000, 12_000_000]
    assert gained(cap=25) == [480_000, 800_000]


def test_wounds_are_counted_once_a_multiplied_ki_is_divided_again():
    gold = {"name": "Gold", "kind": "transformation", "effects": "power x50"}
    bout = Bout({"moves": ["Gold", "Spark"]}, created_moves=[gold])
    goku, _ = sheets(bout.round({0: "Gold", 1: "Spark"}).post(0, "take nothing"))
    assert goku.wounds == 50  # Spark cost 5% of 50,000.


def test_an_item_that_was_used_in_the_battle_is_gone_and_is_no_spoil():
    bout = Bout(GOKU, VEGETA, house={"items_in_battle": 1})
    bout.round({1: "Jab", 3: "Finisher"}, {2: "Senzu Bean"})
    with pytest.raises(Refused, match="Choose one of"):
        bout.post(0, "steal Senzu Bean")
    assert [sheet.items for sheet in sheets(bout.post(0, "take nothing"))] == [(), ()]
