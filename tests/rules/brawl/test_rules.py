"""Scripted dice. Unless a test says otherwise: Jab D8, Kick D6, Hug D10, Duck D4."""

import pytest

from data.replays import Replay, final_run
from rules.brawl.content import Options
from rules.brawl.game import Brawl
from rules.dice import ScriptedDice
from rules.inputs import Adjust, Expiry, Forfeit, Move
from rules.run import Run
from rules.values import Refused
from tests.rules.brawl.tables import CONTENT, fight, fighter, percents, play

A, B, C = fighter("A"), fighter("B"), fighter("C")
NIMBLE = (8, 6, 4, 10)
COUNTERER = fighter("B", second="counter attack")


def test_four_damage_takes_thirty_percent_to_seventy():
    run = fight(A, B, dice=[4, 1], percents=[0, 30])
    play(run, "Jab")
    assert percents(run) == [0, 70]
    assert run.waiting == (1,)


@pytest.mark.parametrize(("dodge", "percent"), [(2, 30), (3, 30), (4, 0)])
def test_a_dodge_must_roll_higher_so_a_tie_goes_to_the_attacker(dodge, percent):
    run = fight(A, B, dice=[3, dodge])
    play(run, "Jab")
    assert (percents(run), run.waiting) == ([0, percent], (1,))


@pytest.mark.parametrize(("roll", "percent", "out"), [(1, 290, 0), (2, 300, 1), (7, 350, 1)])
def test_three_hundred_or_more_is_a_knockout_and_percent_is_not_capped(roll, percent, out):
    run = fight(A, B, dice=[roll, 1], percents=[0, 280])
    play(run, "Jab")
    assert percents(run) == [0, percent]
    assert (run.outcome.winners == (0,)) if out else (run.outcome is None)


@pytest.mark.parametrize("roll", [1, 2, 3])
def test_the_first_turn_is_drawn_by_lot(roll):
    run, _ = Run.start(Brawl(CONTENT, Options(), [A, B, C]), ScriptedDice([roll]))
    assert run.waiting == (roll - 1,)


def test_naming_the_first_seat_uses_no_die():
    run, _ = Run.start(Brawl(CONTENT, Options(first=1), [A, B]), ScriptedDice([]))
    assert run.waiting == (1,)
    with pytest.raises(Refused, match="from 0 to 1"):
        Run.start(Brawl(CONTENT, Options(first=2), [A, B]), ScriptedDice([]))


def test_nobody_moves_out_of_turn():
    with pytest.raises(Refused, match="A's turn"):
        fight(A, B).apply(Move(seat=1, do="Jab"))


class TestParalysis:
    ZAP = fighter("A", "paralysis", "paralysis")

    @pytest.mark.parametrize(("check", "to_move"), [(1, 0), (2, 0), (3, 1), (4, 1)])
    def test_the_victim_needs_three_or_four_to_take_their_turn(self, check, to_move):
        run = fight(self.ZAP, B, dice=[5, 1, check])
        play(run, "Jab")
        assert (percents(run), run.waiting) == ([0, 50], (to_move,))

    def test_it_needs_the_attack_to_land(self):
        run = fight(self.ZAP, B, dice=[1, 2])
        play(run, "Jab")
        assert run.waiting == (1,)

    def test_it_is_checked_once(self):
        run = fight(fighter("A", "paralysis"), B, dice=[5, 1, 1, 2, 1])
        play(run, "Jab", "Kick")
        assert run.waiting == (1,)

    def test_two_paralysing_hits_make_one_check(self):
        run = fight(self.ZAP, B, dice=[9, 1, 2, 1, 2, 1, 3])
        play(run, "grapple")
        assert run.waiting == (1,)

    def test_the_check_waits_for_the_victims_turn_and_they_still_dodge(self):
        run = fight(self.ZAP, B, C, dice=[5, 1, 1, 2, 2])
        run.apply(Move(seat=0, do="Jab at C"))
        assert (run.dice.used, run.state.meters[2].paralysed) == (2, True)
        play(run, "Jab at C")
        assert (percents(run), run.waiting) == ([0, 0, 50], (0,))

    def test_a_knocked_out_victim_makes_no_check(self):
        run = fight(self.ZAP, B, C, dice=[5, 1], percents=[0, 250, 0])
        play(run, "Jab at B")
        assert run.waiting == (2,)


class TestCombo:
    CHAIN = fighter("A", second="combo")

    def test_a_top_roll_repeats_the_same_attack_and_can_chain(self):
        run = fight(self.CHAIN, B, dice=[6, 1, 6, 4, 5, 2])
        play(run, "Kick")
        assert (percents(run), run.waiting) == ([0, 170], (1,))

    def test_the_repeat_can_be_dodged(self):
        run = fight(self.CHAIN, B, dice=[6, 1, 1, 2])
        play(run, "Kick")
        assert percents(run) == [0, 60]

    def test_it_needs_the_attack_to_land(self):
        run = fight(self.CHAIN, fighter("B", dice=NIMBLE), dice=[6, 7])
        play(run, "Kick")
        assert percents(run) == [0, 0]

    def test_a_knockout_ends_the_chain(self):
        run = fight(self.CHAIN, B, dice=[6, 1] * 5)
        play(run, "Kick")
        assert (percents(run), run.outcome.winners) == ([0, 300], (0,))

    def test_it_belongs_to_its_own_attack(self):
        run = fight(self.CHAIN, B, dice=[8, 1])
        play(run, "Jab")
        assert percents(run) == [0, 80]


class TestUndodgeable:
    def test_no_dodge_is_rolled_so_nothing_can_counter(self):
        run = fight(fighter("A", "undodgeable"), COUNTERER, dice=[1])
        play(run, "Jab")
        assert percents(run) == [0, 10]

    def test_the_grapple_before_it_can_still_be_dodged(self):
        run = fight(fighter("A", "undodgeable", "undodgeable"), B, dice=[1, 2])
        play(run, "grapple")
        assert percents(run) == [0, 0]


class TestCritical:
    @pytest.mark.parametrize(
        ("before", "roll", "out"), [(110, 8, True), (100, 8, False), (110, 7, False)]
    )
    def test_it_needs_a_top_roll_and_over_a_hundred_before_the_hit(self, before, roll, out):
        run = fight(A, B, dice=[roll, 1], percents=[0, before])
        play(run, "Jab")
        assert percents(run) == [0, before + 10 * roll]
        assert bool(run.outcome) == out

    def test_it_needs_the_attack_to_land(self):
        run = fight(A, fighter("B", dice=NIMBLE), dice=[8, 9], percents=[0, 200])
        play(run, "Jab")
        assert (percents(run), run.outcome) == ([0, 200], None)

    def test_other_specials_do_not_knock_out(self):
        run = fight(fighter("A", "undodgeable"), B, dice=[8], percents=[0, 200])
        play(run, "Jab")
        assert run.outcome is None

    def test_a_grapples_first_attack_can_set_up_the_second(self):
        run = fight(A, B, dice=[5, 1, 2, 1, 6, 1], percents=[0, 90])
        play(run, "grapple")
        assert (percents(run), run.outcome.winners) == ([0, 170], (0,))


class TestCounterAttack:
    def test_a_top_dodge_strikes_back_undodged_and_keeps_the_dodgers_turn(self):
        run = fight(A, COUNTERER, dice=[2, 4, 5])
        play(run, "Jab")
        assert (percents(run), run.waiting) == ([50, 0], (1,))

    def test_it_follows_a_top_dodge_that_failed(self):
        run = fight(A, COUNTERER, dice=[7, 4, 5])
        play(run, "Jab")
        assert percents(run) == [50, 70]

    def test_a_lesser_dodge_does_not_trigger_it(self):
        run = fight(A, COUNTERER, dice=[2, 3])
        play(run, "Jab")
        assert percents(run) == [0, 0]

    def test_it_cannot_be_countered(self):
        run = fight(fighter("A", "counter attack"), COUNTERER, dice=[2, 4, 1])
        play(run, "Jab")
        assert percents(run) == [10, 0]

    def test_a_knocked_out_dodger_does_not_counter(self):
        run = fight(A, COUNTERER, dice=[7, 4], percents=[290, 290])
        play(run, "Jab")
        assert run.outcome.winners == (0,)

    @pytest.mark.parametrize("dice", [(10, 6, 8, 4), (6, 10, 8, 4)])
    def test_of_two_the_larger_die_is_used(self, dice):
        run = fight(A, fighter("B", "counter attack", "counter attack", dice), dice=[1, 4, 10])
        play(run, "Jab")
        assert percents(run) == [100, 0]

    def test_it_comes_before_the_combo_goes_on(self):
        run = fight(fighter("A", "combo"), COUNTERER, dice=[8, 4, 3, 5, 1])
        play(run, "Jab")
        assert percents(run) == [30, 130]

    def test_knocking_out_the_attacker_ends_their_combo(self):
        run = fight(fighter("A", "combo"), COUNTERER, dice=[8, 4, 3], percents=[270, 0])
        play(run, "Jab")
        assert (percents(run), run.outcome.winners) == ([300, 80], (1,))

    def test_it_answers_a_grapple_before_the_attacks_follow(self):
        run = fight(A, COUNTERER, dice=[9, 4, 6, 3, 1, 2, 4, 1])
        play(run, "grapple")
        assert percents(run) == [70, 30]

    def test_it_answers_a_dodged_grapple(self):
        run = fight(A, COUNTERER, dice=[3, 4, 6])
        play(run, "grapple")
        assert percents(run) == [60, 0]

    def test_knocking_out_the_grappler_ends_the_hold(self):
        run = fight(A, COUNTERER, C, dice=[9, 4, 6], percents=[240, 0, 0])
        play(run, "grapple at B")
        assert (run.state.standing, run.waiting) == ((1, 2), (1,))

    def test_a_fighter_who_was_just_paralysed_counters_before_their_check(self):
        run = fight(fighter("A", "paralysis"), COUNTERER, dice=[5, 4, 6, 1])
        play(run, "Jab")
        assert (percents(run), run.waiting) == ([60, 50], (0,))

    def test_on_its_owners_turn_it_is_an_ordinary_attack(self):
        run = fight(COUNTERER, A, dice=[2, 3])
        play(run, "Kick")
        assert percents(run) == [0, 0]


class TestGrapple:
    def test_a_higher_dodge_escapes_and_the_turn_passes(self):
        run = fight(A, B, dice=[2, 3])
        play(run, "grapple")
        assert (percents(run), run.waiting) == ([0, 0], (1,))

    def test_a_tie_holds_and_both_attacks_follow_in_profile_order(self):
        # Only the first attack's die has a 7, and the check itself does no damage.
        run = fight(A, B, dice=[3, 3, 7, 1, 2, 1])
        play(run, "grapple")
        assert percents(run) == [0, 90]

    def test_dodging_the_first_attack_does_not_stop_the_second(self):
        run = fight(A, B, dice=[9, 1, 1, 2, 5, 1])
        play(run, "grapple")
        assert percents(run) == [0, 50]

    def test_a_knockout_by_the_first_attack_ends_it(self):
        run = fight(A, B, dice=[9, 1, 5, 1], percents=[0, 250])
        play(run, "grapple")
        assert percents(run) == [0, 300]

    def test_a_combo_runs_out_before_the_second_attack_paralyses(self):
        run = fight(fighter("A", "combo", "paralysis"), B, dice=[9, 1, 8, 1, 7, 1, 3, 1, 2])
        play(run, "grapple")
        assert (percents(run), run.waiting) == ([0, 180], (0,))


class TestMoreThanTwo:
    def test_turns_skip_the_fallen_and_the_last_one_standing_wins(self):
        run = fight(A, B, C, dice=[1, 1, 1, 1], percents=[290, 290, 0])
        run.apply(Move(seat=0, do="Jab at B"))
        assert (run.outcome, run.waiting) == (None, (2,))
        play(run, "Jab")
        assert run.outcome.winners == (2,)

    @pytest.mark.parametrize(
        ("do", "reason"),
        [
            ("Jab", "Say who you are attacking: B or D"),
            ("Jab at A", "yourself"),
            ("Jab at C", "C is already out"),
            ("attack 1 at seat 7", "in this match"),
        ],
    )
    def test_an_attack_names_a_standing_opponent(self, do, reason):
        run = fight(A, B, C, fighter("D"))
        run.apply(Forfeit(forfeit=2))
        with pytest.raises(Refused, match=reason):
            run.apply(Move(seat=0, do=do))

    def test_a_bystanders_forfeit_leaves_the_turn_and_its_clock_alone(self):
        run = fight(A, B, C)
        assert not run.apply(Forfeit(forfeit=1)).step.new_turn
        assert run.waiting == (0,)
        with pytest.raises(Refused, match="already out"):
            run.apply(Forfeit(forfeit=1))

    def test_forfeiting_on_your_turn_passes_it(self):
        run = fight(A, B, C)
        assert run.apply(Forfeit(forfeit=0)).step.new_turn
        assert run.waiting == (1,)


class TestClock:
    def test_a_missed_turn_is_skipped_and_the_third_in_a_row_forfeits(self):
        run = fight(A, B, dice=[1, 2] * 2)
        for _ in range(2):
            run.apply(Expiry())
            run.apply(Move(seat=1, do="Jab"))
        assert run.outcome is None
        run.apply(Expiry())
        assert run.outcome.winners == (1,)

    def test_taking_a_turn_clears_the_count(self):
        run = fight(A, B, dice=[1, 2])
        for _ in range(4):
            run.apply(Expiry())
        play(run, "Jab")
        assert [meter.missed for meter in run.state.meters] == [0, 2]

    def test_a_turn_lost_to_paralysis_is_not_a_missed_turn(self):
        run = fight(fighter("A", "paralysis"), B, dice=[5, 1, 1])
        play(run, "Jab")
        assert run.state.meters[1].missed == 0


def test_a_moderator_can_set_a_percent_and_three_hundred_knocks_out():
    run = fight(A, B)
    run.apply(Adjust(adjust="percent:1", to=120))
    assert (percents(run), run.waiting) == ([0, 120], (0,))
    run.apply(Adjust(adjust="percent:0", to=300))
    assert run.outcome.winners == (1,)


def test_a_replay_file_needs_no_descriptions_and_takes_moves_as_typed():
    replay = Replay(
        game="brawl",
        options={"first": 1},
        players=[p.model_dump(exclude_defaults=True) for p in (A, B)],
        dice=[3, 1, 5, 1, 2, 1, 2, 1],
        inputs=[{"seat": 1, "do": "kick"}, {"seat": 0, "do": "grapple"}],
    )
    assert percents(final_run(replay)) == [30, 40]
