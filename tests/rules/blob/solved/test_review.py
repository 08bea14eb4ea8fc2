import json

import pytest

from bot.cli import main
from rules.blob.solved.review import Review
from rules.blob.solved.wording import Reviewer
from rules.game import Step
from rules.inputs import Expiry
from tests.rules.blob.ring import CONTENT, ring, submit, turn

# Against someone who stands still, these win a round by a ring-out.
ROUND = ["wf", "grab", "df", "grab", "df", "grab"]


def inputs(actions):
    return [i for do in actions for i in ({"seat": 0, "do": do}, {"seat": 1, "do": "pass"})]


@pytest.fixture
def reviewed(tmp_path, capsys):
    def run(given, *flags, **keys):
        file = {"game": "blob", "players": [{"name": "A"}, {"name": "B"}], "inputs": given}
        (path := tmp_path / "match.json").write_text(json.dumps(file | keys))
        status = main(["replay", "--review", *flags, str(path)])
        printed = capsys.readouterr()
        return printed.err if status else json.loads(printed.out) if flags else printed.out

    return run


def told(played):
    return Reviewer(Review([played], played.after, None), ring().game.players).turn(played)


def judged(run, ann, bob):
    before = Step(run.state)
    (only,) = Review.of(CONTENT, [before, turn(run, ann, bob).step], run.outcome).turns
    return only


def test_the_chance_is_that_of_the_position_reached(reviewed):
    assert reviewed(inputs(ROUND), "--json")["chance"] == pytest.approx(0.750, abs=0.005)
    assert reviewed(inputs(ROUND * 2), "--json")["chance"] == 1
    assert reviewed([{"forfeit": 0}], "--json")["chance"] == 0


def test_a_pending_choice_does_not_move_the_chance(reviewed):
    assert (
        reviewed([{"seat": 0, "do": "heavy"}], "--json")["chance"]
        == reviewed([], "--json")["chance"]
    )


def test_turns_that_were_rewound_are_left_out(reviewed):
    given = [*inputs(ROUND[:3]), {"rewind": 2}, *inputs(["light"])]
    turns = reviewed(given, "--json")["turns"]
    assert [t["seats"][0]["action"] for t in turns] == ["walk forward", "light attack"]


def test_a_review_opens_with_the_turn_that_did_most_for_the_winner(reviewed):
    review = reviewed(inputs(ROUND * 2), "--json")
    best = max(review["turns"], key=lambda turn: turn["after"] - turn["before"])
    where = f"round {best['round']}, turn {best['turn']}"
    assert review["summary"][0].startswith(f"== Review: The match turned on {where}, when A's")
    assert review["summary"][0].endswith(f"from {best['before']:.0%} to {best['after']:.0%}.")
    assert where.capitalize() in review["summary"]
    printed = reviewed(inputs(ROUND * 2)).partition("== Review")[2]
    assert "Mistake by B" in printed and "A's Grab Attack hits: B takes 2" in printed
    assert "mix" not in printed and "points" not in printed


def test_a_leader_who_forfeits_is_not_said_to_have_been_outplayed(reviewed):
    opening = reviewed([*inputs(ROUND), {"forfeit": 0}], "--json")["summary"][0]
    assert "B was given the match" in opening and "25%" in opening


def test_house_rules_get_no_review(reviewed):
    content = CONTENT.model_dump(mode="json") | {"hp": 9}
    assert "House rules" in reviewed([], "--json", content=content)


def last_turn():
    """Bob takes the match unless Ann ends this turn ahead, so each has to guess."""
    return ring("EF", (5, 5), wins=(1, 1), turn=50)


def test_a_sound_action_that_meets_its_answer_is_a_lost_guess():
    played = judged(last_turn(), "dash attack", "block")  # Nothing else catches a retreat.
    assert [seat.verdict for seat in played.seats] == ["lost guess", "sound"]
    assert 0 < played.before < 1 and played.after == 0
    assert "Dash Attack was a fair choice, but it met Block" in told(played)[2]
    assert "Grab Attack (good against Block)" in told(played)[2]


def test_an_action_that_could_never_win_is_a_mistake():
    played = judged(last_turn(), "no action", "block")
    assert played.seats[0].verdict == "mistake"
    assert played.seats[0].cost == pytest.approx(played.before, abs=0.001)


def test_a_needless_risk_is_a_mistake_even_when_it_goes_unpunished():
    # Walking back is out of every attack's reach, and wins on HP. Dash Attack hits a Grab.
    played = judged(ring("EG", (5, 4), wins=(1, 1), turn=50), "grab", "no action")
    assert (played.before, played.after, played.seats[0].verdict) == (1, 1, "mistake")
    assert "unpunished" in told(played)[2]


def test_running_out_of_time_is_called_that():
    run = last_turn()
    steps = [submit(run, 1, "block").step, run.apply(Expiry()).step]
    (played,) = Review.of(CONTENT, steps, run.outcome).turns
    assert "Running out of time" in told(played)[2]
