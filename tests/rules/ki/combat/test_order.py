import pytest

from rules.inputs import Adjust, End, Expiry, Forfeit, Join, Rewind
from rules.ki.combat.order import owed
from rules.ki.events import Report
from rules.values import Refused
from tests.rules.ki.bouts import Bout, player


def posts_of_a_round(bout):
    posts, number = [], bout.state.round
    while bout.state.round == number:
        seat, numbers = next(iter(owed(bout.state).items()))
        posts.append((seat, numbers[0], numbers[-1]))
        bout.post(seat, "wait")
    return posts


def test_a_round_is_posted_in_the_rulebooks_order_and_then_the_roles_swap():
    bout = Bout()
    assert posts_of_a_round(bout) == [
        (0, 0, 1),
        (1, 0, 2),
        (0, 2, 3),
        (1, 3, 4),
        (0, 4, 5),
        (1, 5, 5),
    ]
    assert posts_of_a_round(bout) == [
        (1, 0, 1),
        (0, 0, 2),
        (1, 2, 3),
        (0, 3, 4),
        (1, 4, 5),
        (0, 5, 5),
    ]
    assert bout.run.waiting == (0,)


def test_a_post_out_of_turn_is_refused_and_names_who_is_next():
    with pytest.raises(Refused, match=r"Next is Goku \(moves 0–1\)"):
        Bout().post(1, "1. punch\n2. punch")


def test_a_post_is_final():
    with pytest.raises(Refused, match="not your turn"):
        Bout().post(0, "1. punch").post(0, "1. kick")


def test_damage_is_figured_only_once_the_round_is_complete():
    bout = Bout().post(0, "1. Jab").post(1, "wait").post(0, "wait").post(1, "wait").post(0, "wait")
    assert bout.ki == [1000, 1000]
    assert bout.post(1, "wait").ki == [1000, 900]
    assert "Survivors: Goku 1,000/1,000 ki, Vegeta 900/1,000 ki." in bout.told


def test_a_fighter_alone_against_several_has_two_more_moves():
    bout = Bout({}, {}, {})
    assert posts_of_a_round(bout)[-4:] == [(0, 4, 5), (2, 4, 5), (1, 5, 6), (1, 7, 7)]
    assert posts_of_a_round(bout)[-4:] == [(1, 4, 5), (0, 5, 5), (2, 5, 5), (1, 6, 7)]


def test_nobody_has_more_moves_in_two_against_two():
    assert max(last for _, _, last in posts_of_a_round(Bout({}, {}, {}, {}))) == 5


def test_allies_post_in_any_order_on_one_clock():
    bout = Bout({}, {}, {}).post(2, "wait")
    assert (bout.run.waiting, bout.applied.step.new_turn) == ((0,), False)
    assert bout.post(0, "wait").applied.step.new_turn


def test_a_missed_deadline_posts_wait():
    bout = Bout().apply(Expiry())
    assert bout.told[-3:] == ["Goku missed the deadline:", "0. Wait", "1. Wait"]
    assert bout.run.waiting == (1,)


def test_a_helper_enters_only_after_the_round():
    bout = Bout().post(0, "wait").join(0)
    with pytest.raises(Refused, match="when this round is over"):
        bout.post(2, "wait")
    assert max(last for _, _, last in posts_of_a_round(bout)) == 5
    assert bout.state.standing(0) == (0, 2)
    assert bout.state.fighters[1].moves == 7


def test_joining_against_the_outnumbered_is_accepted_without_honour():
    assert "honour" not in Bout().join(0).text
    assert "honour" not in Bout({}, {}, {}).join(1).text
    assert "no honour" in Bout({}, {}, {}).join(0).text


def test_a_battle_holds_twelve_fighters():
    bout = Bout(*[{}] * 6)
    for seat in range(6, 12):
        bout.apply(Join(seat=seat, join="help seat 0"), player(0))
    with pytest.raises(Refused, match="2 to 12"):
        bout.apply(Join(seat=12, join="help seat 0"), player(0))


def test_a_helper_who_never_entered_is_no_winner():
    bout = Bout(spar=True).join(0).round({1: "Finisher"})
    assert bout.run.outcome.winners == (0,)


def test_a_fighter_at_0_makes_no_later_move():
    assert Bout().round({1: "Finisher"}, {2: "Jab"}).ki == [1000, 0]


def test_twenty_undecided_rounds_are_a_draw():
    bout = Bout()
    for _ in range(19):
        bout.round()
    assert not bout.run.outcome
    assert bout.round().run.outcome.winners == ()


@pytest.mark.parametrize(
    ("flight", "hit", "gone"),
    [(1, 1, False), (1, 2, True), (2, 2, False), (2, 3, False), (2, 4, True), (4, 5, False)],
)
def test_a_runner_is_stopped_only_by_damage_within_the_defenders_chance(flight, hit, gone):
    bout = Bout().round({flight: "flee"}, {hit: "Jab"})
    assert bool(bout.run.outcome) == gone
    assert bout.ki == [1000 if gone else 900, 1000]


def test_an_escape_is_a_draw_and_a_blocked_blow_does_not_stop_it():
    assert Bout().round({2: "flee", 3: "block"}, {3: "Jab"}).run.outcome.winners == ()


def test_only_the_attacking_side_flees_and_at_move_0_only_where_the_house_allows():
    with pytest.raises(Refused, match="Only the attacking side"):
        Bout().round({}, {1: "flee"})
    with pytest.raises(Refused, match="move 0"):
        Bout(house={"fleeing": {}}).round({0: "flee"})


def test_the_battle_goes_on_when_one_of_a_party_flees():
    bout = Bout({}, {}, {}).round({1: "flee"}, {2: "Jab at Goku"})
    assert (bout.state.standing(), bout.ki[0], bout.run.outcome) == ((1, 2), 1000, None)


def test_a_forfeit_is_a_knockout_and_the_victor_still_decides():
    bout = Bout().apply(Forfeit(forfeit=0))
    assert (bout.ki, bout.run.waiting) == ([0, 1000], (1,))


def test_an_allys_forfeit_does_not_hold_up_the_round():
    bout = Bout({}, {}, {}).post(0, "wait").apply(Forfeit(forfeit=2))
    assert bout.run.waiting == (1,)


def test_a_moderator_may_set_ki_and_0_knocks_out():
    assert Bout().apply(Adjust(adjust="ki 1", to=70)).ki == [1000, 70]
    assert Bout(spar=True).apply(Adjust(adjust="ki 1", to=0)).run.outcome.winners == (0,)


def test_a_verdict_goes_to_a_whole_side():
    assert Bout({}, {}, {}).apply(End(end="verdict", winners=(2,))).run.outcome.winners == (0, 2)
    with pytest.raises(Refused, match="one side"):
        Bout().apply(End(end="verdict", winners=(0, 1)))


def test_a_rewind_is_possible_until_the_sheets_change():
    bout = Bout().round({1: "Finisher"})
    assert bout.apply(Rewind(rewind=1)).ki == [1000, 1000]
    bout.round({1: "Finisher"}).post(0, "kill")
    assert not bout.run.game.may_rewind(bout.state)


def test_a_report_carries_each_fighters_moves():
    bout = Bout().round({1: "kick"}, {2: "punch"})
    (report,) = (event for event in bout.applied.step.events if isinstance(event, Report))
    assert [[action.move for action in moves] for moves in report.posted] == [
        ["", "Kick", "", "", "", ""],
        ["", "", "Punch", "", "", ""],
    ]
