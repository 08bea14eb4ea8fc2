import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.blob.actions import Action
from rules.blob.parse import read_action
from rules.values import Refused


def refusal(text):
    with pytest.raises(Refused) as caught:
        read_action(text)
    return caught.value


@pytest.mark.parametrize(
    ("action", "spellings"),
    [
        ("no action", ["pass", "Do nothing.", "N/A", "[0] No Action"]),
        ("block", ["BLOCK", "guard", "I block", "||block||", "block 🛡️", "block please"]),
        ("walk backward", ["wb", "walk back", "Walk backwards", "back", "walk-back"]),
        ("walk forward", ["WF", "walk fwd", "walk forwards", "walkforward"]),
        ("light attack", ["light", "la", "Light atk", "I’ll use light attack"]),
        ("dash attack", ["da", "d.a.", "dash_attack", "[5/7] Dash Attack"]),
        ("medium attack", ["med", "ma", "medium\nattack"]),
        ("dash forward", ["df", "dash fwd", "**Dash Forward**"]),
        ("grab attack", ["grab", "Grab Attack", " GRAB! ", "ｇｒａｂ", "`grab`", "/grab"]),
        ("heavy attack", ["heavy", "HA", "heavy\u00a0attack!!!"]),
    ],
)
def test_actions_are_read_as_people_type_them(action, spellings):
    assert {read_action(text) for text in [action, *spellings]} == {action}


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("dash", ("dash attack", "dash forward")),
        ("Walk!", ("walk backward", "walk forward")),
        ("left", ("walk backward", "walk forward")),
        ("forwards", ("walk forward", "dash forward")),
        ("b", ("block", "walk backward")),
        ("attack", ("light attack", "dash attack", "medium attack", "grab attack", "heavy attack")),
    ],
)
def test_an_ambiguous_word_gets_a_question(text, meant):
    assert refusal(text).suggestions == meant
    assert "Which do you mean?" in str(refusal(text))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("grba", "grab attack"),
        ("blokc", "block"),
        ("hevy atack", "heavy attack"),
        ("walk foward", "walk forward"),
        ("don't block", "block"),
        ("dash back", "walk backward"),
    ],
)
def test_a_typo_gets_a_suggestion_and_never_a_guess(text, meant):
    assert refusal(text).suggestions[0] == meant


def test_two_actions_at_once_are_both_offered():
    assert set(refusal("grab or block").suggestions) == {"grab attack", "block"}


@pytest.mark.parametrize("text", ["", "🤔", "xyzzy", "z" * 6000])
def test_anything_else_gets_the_list_of_actions(text):
    said = str(refusal(text))
    assert all(action.label in said for action in Action)
    assert len(said) < 300


@settings(derandomize=True)
@given(st.text() | st.lists(st.sampled_from(["dash", "walk", "i", "back", "[1]"])).map(" ".join))
def test_any_text_is_an_action_or_a_refusal_with_canonical_suggestions(text):
    try:
        found = [read_action(text)]
    except Refused as refused:
        found = refused.suggestions
    assert len(found) <= 5
    assert all(read_action(value) == value for value in found)


@settings(derandomize=True)
@given(st.sampled_from(Action), st.text(" \t\n*_!.\"'"), st.sampled_from([str.upper, str.title]))
def test_case_and_punctuation_never_change_the_action(action, noise, case):
    assert read_action(f"{noise}{case(action)}{noise}") is action
