"""Whether a message is an order, chat or unclear. `tests/typed/__init__.py` has the scenes."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.intent import Chat, GivingUp, Order, Unclear
from rules.typed.decide import AS_TYPED
from rules.values import Refused
from tests.typed import SETS, scene, score, taken_as

CHAT = {
    "opening": [
        "Kick is 6% right?",
        "kick?",
        "(( Masenko or kick, hmm ))",
        "> 1. kick",
        "```\n1. kick\n```",
        "`1. kick`",
        "do I type `1. kick` here",
        '"1. kick"',
        "~~1. kick~~",
        "3... 2... 1...",
        "OOC: 1. kick",
        "// kick",
        "(kick)",
        "should I do 1. kick",
        "I was going to go 1. Masenko but eh",
        "example: 1. kick",
        "1. kick is better\n2. block is broken",
        "1 more kick and he's down",
        "wait...",
        "wait a second",
        "hold on",
        "hold",
        "fire",
        "that was fire",
        "Dodge this!",
        "block me then",
        "kick... no",
        "I love Masenko",
        "nice kick",
        "pk;edit 1. kick",
        "tul!edit 1. kick",
        "don't give up",
        "Masenko is 20%",
        "my phone needs a charge",
    ],
    "waiting": ["((take your time))", "3... 2... 1...", "wait", "your turn", "1. eggs\n2. milk"],
    "victor": [
        "kill you? no way, you are my friend",
        "nothing personal, good fight",
        "I won't kill you",
        "take care",
        "take that!",
        "live and learn",
        "money well spent",
        "mercy is for the weak",
        "spare me the speech",
        "kill or spare, hmm",
        "none of that was easy",
        "> kill",
    ],
    "dm": ["gg", "thanks!", "should I grab?", "grab?", "((block))", "nice block", "`grab`"],
}


@pytest.mark.parametrize(("name", "text"), [(n, text) for n in CHAT for text in CHAT[n]])
def test_chat_is_left_alone(name, text):
    assert taken_as(name, text) == Chat()


@pytest.mark.parametrize(
    ("text", "move", "narration"),
    [
        ("1. Pan throws a punch at Uub", "punch", "Pan throws a punch at Uub"),
        ("1. *kicks Uub in the face*", "kick", "*kicks Uub in the face*"),
        ("*Pan kicks Uub*", "kick", "*Pan kicks Uub*"),
        ("1. She kicked high, grinning.", "kick", "She kicked high, grinning."),
        ("1. jumps back and blocks", "block", "jumps back and blocks"),
        ("1. Nothing beats a kick", "kick", "Nothing beats a kick"),
        ("1. Pan doesn't dodge, and punches", "punch", "Pan doesn't dodge, and punches"),
        ("1. Pan ducks Uub's punch and kicks", "kick", "Pan ducks Uub's punch and kicks"),
        ("1. Pan begins charging Masenko", "charge Masenko", "Pan begins charging Masenko"),
        ('1. "Dodge this!" Pan kicks.', "kick", '"Dodge this!" Pan kicks.'),
        ("1. Pan uses Jump and kicks", "jump + kick", "Pan uses Jump and kicks"),
        ("kick - Take that!", "kick", "Take that!"),
        ("1. kick - Ready for this?", "kick", "Ready for this?"),
        ("1. kick - ||a ruse|| <:ha:12>", "kick", "||a ruse|| <:ha:12>"),
        ("||1. kick - secret||", "kick", "||secret||"),
        ("1. kick\nOne.\n\n\n**Two**.", "kick", "One.\n\n**Two**."),
        ("1. ~~punch~~ kick ((sorry, late))", "kick", None),
        ("> 1. Masenko\n1. kick", "kick", None),
        ("pan: 1. kick", "kick", None),
        ("p>kick", "kick", None),
        ("[1. kick]", "kick", None),
        ("1. kick -p", "kick", None),
        ("🍊1. kick", "kick", None),
        ("\\1. kick", "kick", None),
        ("1. wait", "wait", None),
    ],
)
def test_an_order_is_played_with_its_narration_whole(text, move, narration):
    game, state, seat = scene("opening")
    order = taken_as("opening", text)
    assert order.do == game.parse(state, seat, f"1. {move}").do
    assert order.notes.get("1") == narration


@pytest.mark.parametrize(
    ("name", "text", "buttons", "then"),
    [
        ("opening", "wait", ["Do nothing"], "1. wait"),
        ("opening", "1. kick?", ["Post it"], "1. kick"),
        ("opening", "*kicks the dirt*", ["Post it"], "1. kick"),
        ("opening", "MASENKOOOO!!", ["Post it"], "1. Masenko"),
        ("opening", "1. Pan blocks high, then kicks", ["Block", "Kick"], "1. kick"),
        ("brawl", "1. kick", ["Uub", "Nappa"], "1. kick at Nappa"),
        ("victor", "kill", ["Kill"], "kill"),
        ("victor", "*Pan kills Uub without a word*", ["Kill"], "kill"),
        ("victor", "nothing: seat 1", ["Take nothing"], "take nothing"),
        ("victor", "take nothing", ["Take nothing"], "take nothing"),
    ],
)
def test_an_unclear_message_is_played_only_once_it_is_answered(name, text, buttons, then):
    game, state, seat = scene(name)
    question = taken_as(name, text)
    assert list(question.answers) == buttons
    assert (
        taken_as(name, text, question.answers[buttons[-1]]).do == game.parse(state, seat, then).do
    )


def test_a_shouted_move_that_is_not_known_is_asked_about_and_then_refused():
    question = taken_as("opening", "FINAL FLASH!!!")
    assert "don't know Final Flash" in question.question
    assert isinstance(taken_as("opening", "FINAL FLASH!!!", *question.answers.values()), Refused)


@pytest.mark.parametrize("name", ["opening", "waiting", "dm"])
def test_giving_up_asks_first(name):
    assert taken_as(name, "I give up").final
    assert taken_as(name, "I give up", "yes") == GivingUp()


@pytest.mark.parametrize("text", ["wait", "kick his butt", "I'll kick", "I give up", "1. eggs"])
def test_in_a_shared_channel_only_a_plain_post_counts_unless_it_is_addressed(text):
    assert taken_as("opening", text, place="channel", addressed=False) == Chat()


def test_asides_stay_out_of_the_story_and_quotations_stay_in():
    order = taken_as("opening", "> You can't win\nWatch me.\n1. kick ((brb))")
    assert order.notes[AS_TYPED] == "> You can't win\nWatch me.\n1. kick"


def test_a_refusal_uncovers_no_spoiler():
    assert "twist" not in str(taken_as("opening", "1. Masenco - ||the twist||"))


@pytest.mark.parametrize("name", SETS)
def test_of_the_labelled_messages_no_chat_is_played_and_most_orders_are(name):
    counts = score(name)
    assert sum(each.total() for each in counts.values()) >= 300
    assert (counts["chat"]["played"], counts["unclear"]["played"]) == (0, 0)
    assert counts["order"]["misplayed"] <= 1  # A "leap" is taken for narration, and not for Jump.
    assert counts["order"]["played"] >= 0.92 * counts["order"].total()  # A misspelling is refused.


WORDS = "1. 2. 3) kick kicks Masenko charge fire Uub Nappa at kill take "
WORDS += '|| * ** (( )) > ` ? " - \n <:a1:2> pan:'


@given(
    st.sampled_from(["opening", "answer", "brawl", "victor", "waiting", "dm"]),
    st.lists(st.sampled_from(WORDS.split(" ")), max_size=8).map(" ".join) | st.text(max_size=40),
)
def test_any_message_is_decided_and_any_order_is_one_that_the_rules_read(name, text):
    game, state, seat = scene(name)
    intent = taken_as(name, text)
    if isinstance(intent, Unclear):
        intent = taken_as(name, text, next(iter(intent.answers.values())))
    assert isinstance(intent, Chat | Unclear | Refused | GivingUp | Order)
    if isinstance(intent, Order):
        assert game.parse(state, seat, intent.do).do == intent.do
