"""Whether a message is played, read back or left alone. `__init__.py` has the scenes."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.intent import Chat, GivingUp, Order, ReadBack, Typed, Unclear
from rules.ki.combat.legality import NextMove
from rules.ki.state import WAIT
from rules.ki.text.phrase import canonical
from rules.typed.decide import AS_TYPED, decide
from rules.values import Refused
from tests.rules.ki.bouts import EVERYTHING, Bout
from tests.typed import SETS, messages, outcome, scene, taken_as


def do(name, text):
    game, state, seat = scene(name)
    return game.parse(state, seat, text).do


@pytest.mark.parametrize("name", SETS)
def test_each_labelled_message_has_its_outcome_and_none_is_played_as_something_else(name):
    for message in messages(name):
        what, right = outcome(message)
        assert what == message["label"], message
        assert right or what != "played", message
        if isinstance(message.get("means"), dict):
            assert what != "left alone", message


@pytest.mark.parametrize(
    ("name", "text", "moves"),
    [
        ("opening", "1. Kamehameha at Uub", "1. Kamehameha"),
        ("opening", "0. charge Masenko\n1. fire", "0. charge Masenko\n1. Masenko"),
        ("opening", "1.Charge Kamehameha and Fire.", "1. Kamehameha"),
        ("opening", "1 - jump + kick", "1. jump + kick"),
        ("opening", "1. kame-hame-ha!", "1. Kamehameha"),
        ("opening", "0.Charge Masenko.1.Fire.", "0. charge Masenko\n1. Masenko"),
        ("answer", "1. Block!2. Kick!", "1. block\n2. kick"),
        ("opening", "1. flee", "1. flee"),
        ("opening", "1. wait", "1. wait"),
        ("opening", "/me grins\n1\xa0- Kick.She means it.", "1. kick"),
        ("opening", "1. ~~punch~~ kick ((sorry, late))", "1. kick"),
        ("opening", "1. `kick` 💥 <:ha:12>", "1. kick"),
        ("opening", "1. kick. I count to 0. Then go", "1. kick"),
        ("answer", "1: Masenko, POWER STRUGGLE\n2: disperse + block", None),
        ("answer", "1. block, 2. kick", "1. block\n2. kick"),
        ("brawl", "1. intercept for Gohan", None),
        ("brawl", "1. kick at seat 3. Ha", "1. kick at Nappa"),
        *(
            ("opening", tagged, "1. kick")
            for tagged in ("g: 1. kick", "p>1. kick", "[1. kick]", "1. kick -p", "🍊1. kick")
        ),
        *(("opening", t, "1. kick") for t in ("\\1. kick", "**Pan:** 1. kick", "saiyan: 1. kick")),
    ],
)
def test_the_exact_form_is_played_without_a_mention(name, text, moves):
    assert taken_as(name, text, addressed=False).do == do(name, moves or text)


@pytest.mark.parametrize(
    ("line", "move"),
    [
        ("punch x3", "Punch, x3, at seat 1"),
        ("speed dodge + kick", "speed dodge + Kick, at seat 1"),
        ("copy Masenko", "Masenko, at seat 1"),
        ("Chou Kamehameha at Nappa", "Chou Kamehameha, at seat 1"),
        ("kick at Mr. Nappa. Ha", "Kick, at seat 1"),
        ("B.B.A. - boom", "Nova, at seat 1"),
    ],
)
def test_speed_copying_aliases_and_punctuated_names_are_exact(line, move):
    nova = {"name": "Nova", "kind": "ki", "damage": 9, "aliases": ["B.B.A."]}
    fast = {"speed": 3500, "moves": (*EVERYTHING, "Nova")}
    bout = Bout(fast, {"name": "Mr. Nappa"}, created_moves=[nova])
    assert decide(bout.run.game, bout.state, 0, Typed(f"1. {line}")).do == f"0. wait\n1. {move}"


@pytest.mark.parametrize("name", ["brawl", "last"])
def test_every_legal_move_has_an_exact_form_and_a_place_in_the_menus(name):
    game, state, seat = scene(name)
    turn = NextMove(game.setup, state, seat)
    turn = turn if turn.number else turn.then(WAIT)
    menus = taken_as(name, "?", preview=True).pickers
    for action in turn.choices():
        line = f"{turn.number}. {canonical(action)}"
        assert taken_as(name, line).do.endswith(line)
        assert any(line.replace(".", "", 1) in menu.options for menu in menus)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("opening", "> 1. kick"),
        ("opening", "```\n1. kick\n```"),
        ("opening", "`1. kick`"),
        ("opening", "-# 1. kick"),
        ("opening", "example: 1. kick"),
        ("opening", "uub: 1. kick"),
        ("opening", "1 kick"),
        ("opening", "1. Masenco"),
        ("opening", "1. Ki. Blast it, she thinks"),
        ("opening", "1. kick\n2. kick"),
        ("brawl", "1. kick"),
        ("brawl", "1. block (for Gohan)"),
        ("brawl", "1. intercept for Uub"),
        ("opening", "1. Dodge and fire"),
        ("opening", "1st. kick"),
        ("opening", "[[Pan grins.\n1. kick]]"),
        ("opening", "1. Charge Masenko - and fire"),
        ("answer", "1. block at v1.2. Kick"),
        ("answer", "2. kick"),
    ],
)
def test_any_other_line_with_an_owed_number_is_read_back(name, text):
    assert isinstance(taken_as(name, text, addressed=False), ReadBack)


def test_a_move_without_a_number_is_read_back_only_if_the_bot_is_addressed():
    for text in ("*Pan kicks Uub*", "kick", "wait"):
        assert taken_as("opening", text, addressed=False) == Chat()
        assert taken_as("opening", text).order
    for text in (
        "hold on",
        "wait a second",
        "kick?",
        "// kick",
        "[[1 sec]]",
        "~~1. kick~~",
        "tul!edit 1. kick",
    ):
        assert taken_as("opening", text) == Chat()


def test_a_read_back_cannot_be_posted_until_the_menus_have_filled_its_gaps():
    text = "1. Pan does something clever"
    assert taken_as("brawl", text).order is None
    aimless = taken_as("brawl", "1. kick")
    assert aimless.order is None
    assert [*aimless.pickers[-1].options.values()] == [
        "Move 1: Kick at Uub",
        "Move 1: Kick at Nappa",
    ]
    picked = taken_as("brawl", text, "1 Block", [*aimless.pickers[-1].options][-1])
    assert picked.order.do == do("brawl", "1. kick at Nappa")
    assert picked.order.notes["1"] == "Pan does something clever"


def test_an_exact_post_that_breaks_a_rule_or_comes_out_of_turn_is_refused():
    assert "can't be an attack" in str(taken_as("opening", "0. kick\n1. kick"))
    assert "Move 2 is not yours" in str(taken_as("opening", "2. kick"))
    assert "not your turn" in str(taken_as("waiting", "1. block"))


def test_what_was_written_is_stored_as_it_was_written():
    text = "pan: HP: 90\nI/we strike ((brb))\n||1. kick - *Hah!*||\n\n-# small print"
    assert taken_as("opening", text).notes == {
        "intro": "pan: HP: 90\nI/we strike ((brb))",
        "1": "||*Hah!*||\n\n-# small print",
        AS_TYPED: text,
    }
    assert taken_as("answer", "**1.** **Block**, **2. Kick.**").notes.keys() == {AS_TYPED}


def test_no_answer_uncovers_a_spoiler():
    for text in ("1. Masenco - ||the twist||", "1. Galick Gun - ||the twist||"):
        answer = taken_as("opening", text)
        assert "twist" not in str(getattr(answer, "lines", answer))


@pytest.mark.parametrize(
    "text",
    [
        "spare",
        "Kill Uub.",
        "learn galick gun",
        "steal Senzu Bean",
        "take money",
        "pan: take nothing",
    ],
)
def test_a_victors_exact_words_ask_first(text):
    question = taken_as("victor", text)
    assert question.final
    order = taken_as("victor", text, *question.answers.values())
    assert order.do == do("victor", text.removeprefix("pan: "))


@pytest.mark.parametrize("name", ["opening", "waiting", "dm"])
def test_giving_up_asks_first(name):
    assert taken_as(name, "I give up").final
    assert taken_as(name, "I give up", "yes") == GivingUp()
    assert taken_as("opening", "I give up", place="channel", addressed=False) == Chat()


WORDS = "1. 2. 3) kick kicks Masenko charge fire Uub Nappa at kill take "
WORDS += '|| * ** (( )) > ` ? " - \n <:a1:2> pan:'


@settings(derandomize=True, deadline=None)
@given(
    st.sampled_from(["opening", "answer", "brawl", "victor", "waiting", "dm"]),
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=8).map(" ".join) | st.text(max_size=40),
    st.booleans(),
)
def test_any_message_is_decided_and_any_order_is_one_that_the_rules_read(name, text, preview):
    intent = taken_as(name, text, preview=preview)
    assert isinstance(intent, Chat | Unclear | Refused | GivingUp | Order | ReadBack)
    order = intent.order if isinstance(intent, ReadBack) else intent
    if isinstance(order, Order):
        assert do(name, order.do) == order.do
    if isinstance(intent, Order) and name != "dm":
        assert re.search(r"\d", text) and not preview


@pytest.mark.parametrize(
    ("name", "text", "moves"),
    [
        ("answer", "1. Masenko\nPOWER STRUGGLE!\n2. hold", "1. Masenko, power struggle\n2. hold"),
        ("opening", "1. Charge Masenko\n\nand fire", "1. Masenko"),
        ("crowd", "1. Kick\nat Gohan", "1. Kick at Gohan"),
    ],
)
def test_a_detail_alone_on_the_next_line_is_read_back_as_part_of_the_move(name, text, moves):
    shown = taken_as(name, text)
    assert isinstance(shown, ReadBack) and shown.order.do == do(name, moves)


def test_a_cry_on_the_next_line_is_writing():
    assert taken_as("brawl", "1. Kick at Uub\nFor Gohan!").do == do("brawl", "1. Kick at Uub")
