from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.brawl.parse import Choice, canonical, distinct_names
from rules.values import Refused
from tests.rules.brawl.tables import fight, fighter


def renamed(*names):
    written = fighter("Ann").model_dump()
    for move, name in zip([*written["attacks"], written["grapple"]], names, strict=False):
        move["name"] = name
    return type(fighter("Ann"))(**written)


def parse(text, me=None, others=("Bo",)):
    run = fight(me or fighter("Ann"), *map(fighter, others))
    return run.game.parse(run.state, 0, text)


@pytest.mark.parametrize(
    ("text", "move"),
    [
        *((text, 0) for text in ["Jab", " JAB! ", "**jab**", "use jab", "attack 1", "1", "jab bo"]),
        *((text, 1) for text in ["kick at Bo", "attack with Kick", "Attack 2", "kick on @Bo"]),
        *((text, 2) for text in ["grapple", "Hug", "grapple Bo", "grapple with hug at seat 1"]),
    ],
)
def test_a_move_is_read_as_people_type_it(text, move):
    assert canonical(parse(text).do) == Choice(move, 1)


@pytest.mark.parametrize("target", ["Dame Zoë", "dame zoe", "Zoe", "P3", "player 3", "seat 2"])
def test_a_target_is_a_name_a_word_of_it_or_a_number(target):
    assert parse(f"Jab at {target}", others=["Dame Bo", "Dame Zoë"]).do == "attack 1 at seat 2"


def test_fighters_with_one_name_are_told_apart_by_number():
    assert parse("Jab at Ann", others=["Bo", "Ann"]).do == "attack 1 at seat 2"
    assert parse("Jab at Bo (P3)", others=["Bo", "Bo"]).do == "attack 1 at seat 2"
    with pytest.raises(Refused, match=r"Bo \(P2\) or Bo \(P3\)"):
        parse("Jab at Bo", others=["Bo", "Bo"])


@pytest.mark.parametrize("mark", [": ", " | ", "\n", " - ", "—"])
@pytest.mark.parametrize("narration", ["Take *that*: ha!", "🔥"])
def test_narration_is_kept_beside_the_input(mark, narration):
    parsed = parse(f"Jab at Bo{mark}{narration}")
    assert (parsed.do, parsed.notes) == ("attack 1 at seat 1", {"narration": narration})


@pytest.mark.parametrize(
    ("names", "text", "move"),
    [
        (["Swing", "Swing at Bo"], "swing at bo", 1),
        (["Final", "Final: Smash"], "Final: Smash: bye", 1),
        (["Attack 2", "Kick"], "attack 2", 0),
        (["Attack 2", "Kick"], "attack 2 at seat 1", 1),
        (["🔥", "❄️"], "❄️", 1),
        (["🔥", "❄️"], "🔥 at Bo", 0),
        (["Jab", "Oom-Pah"], "oompah", 1),
        (["Jab", "Duck"], "duck", 1),
        (["Bo", "Kick"], "grapple Bo", 2),
        (["波動拳", "昇龍拳"], "昇龍拳", 1),
    ],
)
def test_awkward_move_names_still_work(names, text, move):
    assert canonical(parse(text, renamed(*names)).do).move == move


def test_a_target_may_be_named_in_emoji():
    assert parse("Jab at 🐸", others=["🐱", "🐸"]).do == "attack 1 at seat 2"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "Choose Jab, Kick or Hug"),
        ("attack", "Choose Jab, Kick or Hug"),
        ("dodge", "rolls itself"),
        ("Duck", "rolls itself"),
        ("Jab at Cy", 'Nobody here is called "Cy". You can attack Bo'),
        ("Jab: " + "a" * 301, "limit is 300"),
    ],
)
def test_a_refusal_says_what_to_do(text, reason):
    with pytest.raises(Refused, match=reason):
        parse(text)


def test_a_typo_is_suggested_and_never_played():
    with pytest.raises(Refused) as refusal:
        parse("kcik at Bo")
    assert refusal.value.suggestions == ("Kick at Bo",)


def test_two_moves_of_one_name_must_be_told_apart():
    with pytest.raises(Refused, match="attack 1 or attack 2"):
        parse("Jab", renamed("Jab", "jab"))


WORDS = st.sampled_from(["jab", "at", "Bo", "seat", "1", "2", "attack", "grapple", ":", "|", "\n"])


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(WORDS | st.text(max_size=6), max_size=6).map(" ".join))
def test_any_text_is_refused_or_gives_an_input_that_parses_to_itself(text):
    parsed = None
    with suppress(Refused):
        parsed = parse(text)
    if parsed:
        assert canonical(parsed.do)
        assert (
            parse(parsed.do, renamed("grapple at seat 1", "attack 1"), ["seat 0"]).do == parsed.do
        )


def test_a_grapple_is_never_read_as_an_attack():
    with pytest.raises(Refused, match="not one of your moves"):
        parse("grapple with Jab")


@pytest.mark.parametrize("target", ["Jab", "Duck"])
def test_an_opponent_may_be_named_like_one_of_your_moves(target):
    assert parse(f"grapple {target}", others=["Bo", target]).do == "grapple at seat 2"


def test_only_namesakes_are_numbered():
    names = distinct_names([fighter(name) for name in ("Bo", "Al", "bo", "Bo (P1)")])
    assert names == ("Bo (P1)", "Al", "bo (P3)", "Bo (P1) (P4)")
