import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from data.replays import Replay, final_run
from rules.ki.combat.preview import forecast
from rules.values import Refused
from tests.rules.ki.bouts import Bout


def answering():
    """A fast Vegeta owes 0-2 against two opponents, and Goku has fired at him."""
    bout = Bout({"name": "Son Goku"}, {"speed": 3500}, {}, {"name": "Mr. Nappa"})
    return bout.post(0, "1. Masenko at Vegeta").post(2, "wait")


def read(text, bout=None):
    bout = bout or Bout({"speed": 3500})
    return bout.run.game.parse(bout.state, bout.run.waiting[0], text)


KICK = "Kick, at seat 1"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("1. Chou Kamehameha at Vegeta", "Chou Kamehameha, at seat 1"),
        ("1.Charge Ultimate Blast and Fire.", "Ultimate Blast, at seat 1"),
        ("1. Charge Ultimate Blast", "charge: Ultimate Blast"),
        ("1. charging up my kame-hame-ha", "charge: Kamehameha"),
        ("1) punch x3", "Punch, x3, at seat 1"),
        ("1) Punch ×3", "Punch, x3, at seat 1"),
        ("1) punch (x 3)", "Punch, x3, at seat 1"),
        ("1) punchx3", "Punch, x3, at seat 1"),
        ("1) 3 punches", "Punch, x3, at seat 1"),
        ("1) 3x punch", "Punch, x3, at seat 1"),
        ("1) triple punch", "Punch, x3, at seat 1"),
        ("1) three punches", "Punch, x3, at seat 1"),
        ("1) punch three times", "Punch, x3, at seat 1"),
        ("1) speed punch x3", "Punch, x3, at seat 1"),
        ("1, kick", KICK),
        ("1st: kick", KICK),
        ("M1: kick", KICK),
        ("1, 2, 3, go!\n1. kick", KICK),
        ("1 more try\n1. kick", KICK),
        ("1) speed attack: kick", "Kick, x3, at seat 1"),
        ("1 - speed dodge + kick", f"speed dodge + {KICK}"),
        ("1 — Kick & Speed-Dodge", f"speed dodge + {KICK}"),
        ("1: speed dodge, then kick", f"speed dodge + {KICK}"),
        ("flee", "flee"),
        ("**1.** **KICK**", KICK),
        ("\n\n**1. kick**\r\n\r\n", KICK),
        ("> *1. kick*", KICK),
        ("- 1. kick", KICK),
        ("Move 1: I kick Vegeta", KICK),
        ("#1 kick", KICK),
        ("1\u00a0kick", KICK),
        ("1️⃣ kick", KICK),
        ("1.\nkick", KICK),
        ("1. “Kick” at “Vegeta”", KICK),
        ("1. kick @Vegeta", KICK),
        ("0. none 1. kick", KICK),
        ("0. n/a; 1. kick", KICK),
        ("0. -\n1. kick", KICK),
        ("wait\nkick", KICK),
        ("1. kick\n0. wait", KICK),
        ("0-1. wait", "wait"),
        ("１．ｋｉｃｋ", KICK),
        ("1. block the punch", "Block"),
        ("1. dodge the blast", "Dodge"),
        ("1. I try to flee", "flee"),
        ("1. Counter with a kick", KICK),
        ("1. charge Masenko to 15% and hold it", "charge: Masenko"),
    ],
)
def test_a_move_is_read_as_people_type_it(typed, move):
    assert read(typed).do == f"0. wait\n1. {move}"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Masenko at Goku, POWER STRUGGLE", "Masenko, at seat 0, power struggle"),
        ("Masenko at son goku (Power Struggle!)", "Masenko, at seat 0, power struggle"),
        ("POWER STRUGGLE with Masenko at Goku", "Masenko, at seat 0, power struggle"),
        ("Masenko at Goku *power struggle*", "Masenko, at seat 0, power struggle"),
        ("Masenko (15%) at Gohan", "Masenko, at seat 2"),
        ("Masenko at Goku, I am attempting a power struggle", "Masenko, at seat 0, power struggle"),
        ("kick – at Gohan", "Kick, at seat 2"),
        ("kick at Gohan’s head", "Kick, at seat 2"),
        ("intercept for Mr. Nappa", "intercept, for seat 3"),
        ("block for nappa", "intercept, for seat 3"),
        ("block Goku", "Block"),
        ("kick", "Kick"),
    ],
)
def test_targets_are_read_by_name(typed, move):
    assert read(f"1: {typed}\n2: wait", answering()).do.splitlines()[1] == f"1. {move}"


@pytest.mark.parametrize(
    ("typed", "story"),
    [
        ("kick - I flee from nobody, and punch the air", "I flee from nobody, and punch the air"),
        ("kick. Dodge this!", "Dodge this!"),
        ("kick! Wait!", "Wait!"),
        ("kick “Jump!”", "“Jump!”"),
        ("kick *spins*", "*spins*"),
        ("kick him in the shin", "kick him in the shin"),
        ("kick at his head", "kick at his head"),
        ("kick, laughing", "kick, laughing"),
        ("kick nothing but air", "kick nothing but air"),
        ("kick. I count to 0. Then go", "I count to 0. Then go"),
        ("kick\n100 times harder than before\nFlee!", "100 times harder than before\nFlee!"),
    ],
)
def test_narration_is_kept_and_changes_nothing(typed, story):
    parsed = read(f"The wind howls.\n1. {typed}")
    assert parsed.do == f"0. wait\n1. {KICK}"
    assert parsed.notes == {"intro": "The wind howls.", "1": story}


def test_narration_is_shown_under_its_move():
    assert Bout().post(0, "1. kick — Take that!").told[-2:] == ["1. Kick", "> Take that!"]


@pytest.mark.parametrize(
    ("typed", "reason", "meant"),
    [
        ("1. Masenco", "Move 1 (“Masenco”): “Masenco” is not a move.", "Masenko"),
        ("1. charge kamehamaha", "“kamehamaha” is not a move", "Kamehameha"),
        ("1. speed dodge + kik", "“kik” is not a move", "Kick"),
        ("1. speed dodge and kik", "“kik” is not a move", "Kick"),
        ("1. Masenko, power strugle", "is not a move", "power struggle"),
        ("1. charge Masenko and fier", "“fier” is not a move", "fire"),
        ("1. kick at Vegita", "Nobody here is called", None),
        ("0. wait", "Move 1: It is missing", None),
        ("wait a second", "To do nothing", None),
        ("1.", "Move 1: It is missing", None),
        ("1. 💥", "is not a move", None),
        ("1. kick\n2. kick", "Move 2 is not yours to post now", None),
        ("1. kick\n1. punch", "twice", None),
        ("1. fire", "Name the blast", None),
        ("1. punch x0", "at least one", None),
        ("  ", "empty", None),
        ("kick\nkick\nkick", "Give each its number", None),
    ],
)
def test_a_refusal_names_the_line_and_suggests_the_nearest_move(typed, reason, meant):
    with pytest.raises(Refused) as refusal:
        read(typed)
    assert reason in str(refusal.value)
    assert not meant or refusal.value.suggestions[0] == meant


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Kamehameha wave at Gohan", "Kamehameha at Gohan"),
        ("Masenko at Goku hoping for a power struggle", "Masenko, POWER STRUGGLE"),
    ],
)
def test_a_target_or_a_struggle_buried_in_narration_is_asked_about(typed, meant):
    with pytest.raises(Refused, match="can't tell the move from the narration") as refusal:
        read(f"1. {typed}\n2. wait", answering())
    assert refusal.value.suggestions == (meant,)


def test_a_first_move_may_lack_its_number():
    assert read("charge Masenko\n1. fire").do == "0. charge: Masenko\n1. Masenko, at seat 1"


def test_fighters_with_one_name_are_told_apart_by_seat():
    bout = Bout({}, {"name": "Saibaman"}, {}, {"name": "Saibaman"})
    with pytest.raises(Refused, match="“seat 1” for Saibaman or “seat 3”"):
        read("1. kick at saibaman", bout)
    assert read("1. kick at seat 3", bout).do.endswith("seat 3")


def test_a_created_name_may_hold_a_keyword():
    created = [
        {"name": name, "kind": "ki", "damage": 9} for name in ("Fire Ball", "Charge Masenko")
    ]
    bout = Bout({"moves": ("Fire Ball", "Charge Masenko", "Masenko")}, created_moves=created)
    assert read("1. charge fire ball", bout).do.endswith("charge: Fire Ball")
    assert read("1. charge: Masenko", bout).do.endswith("charge: Masenko")


WORDS = (
    "kick punch Masenko charge fire and at for Goku Gohan Nappa seat 0 x2 3 block intercept hold "
    "power struggle speed dodge Jump Focus copy wait flee disperse + , . - “ * \n 1. 2. the é 💥"
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split(" ")), max_size=6).map(" ".join) | st.text(max_size=30))
def test_any_text_is_refused_or_has_a_canonical_form_that_reads_as_itself(text):
    bout = answering()
    try:
        do = read(f"1. {text}\n2. wait", bout).do
    except Refused:
        return
    again = read(do, bout)
    assert (again.do, again.notes) == (do, {})


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.lists(st.sampled_from(["spare", "kill", "learn", "Jab", "Vegeta", "steal", "-", "money"]))
)
def test_any_decision_is_refused_or_reads_as_itself(words):
    bout = Bout({"moves": ["Finisher"]}, {"money": 5}).round({2: "Finisher"}, {1: "Jab"})
    try:
        do = read(" ".join(words), bout).do
    except Refused:
        return
    assert read(do, bout).do == do


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*WORDS.split(" "), "Counter", "'s", "(", "_", "龍"]), max_size=4))
def test_a_move_with_any_accepted_name_can_be_charged_and_fired(words):
    name = " ".join(" ".join(words).split())
    try:
        bout = Bout({"moves": [name]}, created_moves=[{"name": name, "kind": "ki", "damage": 30}])
    except ValidationError:
        return
    assert bout.round({0: f"charge: {name}", 1: name}).ki == [850, 700]


def preview(bout, text):
    game, seat = bout.run.game, bout.run.waiting[0]
    return forecast(game.setup, bout.state, seat, game.read_post(bout.state, seat, text))


def test_the_preview_shows_charge_damage_and_cost():
    charge, fire = preview(Bout(), "0. charge Ultimate Blast\n1. fire")
    assert (charge.charge, charge.cost, fire.damage, fire.cost) == (15, 0, 300, 150)
    assert fire.warnings == ("Fired at 30% of a full 40%.",)


def test_the_preview_warns_of_an_attack_without_a_target():
    assert "miss everyone" in preview(answering(), "1. block\n2. kick")[2].warnings[0]


@pytest.mark.parametrize(
    ("theirs", "mine", "warnings"),
    [
        ("Slam", "Jab", ["lose to their Slam", "you take 150 damage"]),
        ("Slam", "Spark", ["will cancel"]),
        ("Spark", "block", ["you take 50 damage"]),
        ("dodge", "Jab", ["will be dodged"]),
        ("Jab", "Slam", []),
    ],
)
def test_the_preview_says_how_an_answer_to_a_posted_move_fares(theirs, mine, warnings):
    answer = preview(Bout().post(0, f"1. {theirs}"), f"1. {mine}\n2. wait")[1]
    assert all(part in said for part, said in zip(warnings, answer.warnings, strict=True))


def test_a_hand_written_replay_needs_only_the_fixed_keys():
    stats = {"power": 1000, "speed": 100, "endurance": 2000, "intelligence": 10, "exp": 0}
    posts = ["0. Charge Nova\n1. Charge Nova", "1. wait\n2. wait", "2. Nova at B\n3. wait"]
    written = {
        "game": "ki",
        "options": {"created_moves": [{"name": "Nova", "kind": "ki", "damage": 40}]},
        "players": [{"name": name, **stats, "moves": ["nova"]} for name in "AB"],
        "inputs": [{"seat": n % 2, "do": do} for n, do in enumerate(posts)]
        + [{"clock": "expired"}] * 3,
    }
    run = final_run(Replay.model_validate_json(json.dumps(written)))
    view = run.game.view(run.state)
    assert (view["round"], [fighter["ki"] for fighter in view["fighters"]]) == (2, [900, 600])
