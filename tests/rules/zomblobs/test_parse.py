import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.values import Refused
from rules.zomblobs.keywords import KEYWORDS
from tests.rules.zomblobs.scenes import BITE, SHOOT, Scene, card, will

WITCH = card("Witch", BITE, SHOOT, will("Evil Eye", heat=2))
SCENE = Scene([("Witch", "E6"), ("Pawn", "F6")], [("Dummy", "E3"), ("Pawn", "H4")], [WITCH])


def read(text):
    return SCENE.game.parse(SCENE.run.state, 0, text).do


@pytest.mark.parametrize(
    "text",
    [
        "move E4 face NE use Bite at E3",
        "e4 ne bite e3",
        "E4, north-east, bite",
        "**Witch** moves to e 4, facing NorthEast, and uses BITE on the enemy Dummy!",
        "bite dummy, move to e4, face ne",
        "move Ｅ４\nface NE\ttarget E3 with bite",
        "e4 ↗️ bite",
        "e4 face N.E. bite",
        "e6 -> e4 ne bite",
        "● Witch on E6 moves from E6 to E4 and faces north-east. Witch uses Bite on ■ Dummy at E3.",
        "I'll move to e4, face ne and attack the dummy with bite",
        "bite it from e4, facing ne",
        "e4 ne bite e3 with my witch",
    ],
)
def test_an_order_reads_the_same_however_it_is_typed(text):
    assert read(text) == "move E4 face NE use Bite at E3"


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("recover", "stay face N use Recover"),
        ("stay on e6 and recover", "stay face N use Recover"),
        ("stay s recover", "stay face S use Recover"),
        ("g5 bite", "move G5 face NE use Bite at H4"),
        ("shoot pawn", "stay face NE use Shoot at H4"),
        ("stay, evil eye my pawn", "stay face N use Evil Eye at F6"),
        ("evil-eye their pawn", "stay face NE use Evil Eye at H4"),
        ("e7 evil eye self", "move E7 face N use Evil Eye at E7"),
        ("⬇️ recover", "stay face S use Recover"),
        ("evil eye ● Pawn", "stay face N use Evil Eye at F6"),
        ("stay, target e3 with shoot", "stay face N use Shoot at E3"),
        ("target e6 with evil eye", "stay face N use Evil Eye at E6"),
    ],
)
def test_what_is_left_out_is_filled_in_where_only_one_thing_can_be_meant(text, order):
    assert read(text) == order


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "Say which Action"),
        ("move e5", "Say which Action"),
        ("shoot", "■ Dummy on E3 or ■ Pawn on H4"),
        ("evil eye pawn", "Name the target by its hex"),
        ("bite", "no target in range"),
        ("e5 e4 bite", "ends on one hex"),
        ("shoot dummy at h4", "The unit on H4 is ■ Pawn"),
        ("evil eye enemy f6", "The unit on F6 is ● Pawn"),
        ("evil eye self e3", "has one target"),
        ("e5 face e3 recover", "side of its hex"),
        ("e5 face dummy recover", "side of its hex"),
        ("e5 e6 recover", "ends on one hex"),
        ("bite dummy", "E3 is 3 hexes away"),
        ("shoot e3 then move to e7", "moves before it acts"),
        ("bite shoot", "takes one Action"),
        ("recover e5", "takes no target"),
        ("face east recover", "side of its hex"),
        ("move north recover", "Move to a hex"),
        ("move b9 recover", "no hex B9"),
        ("move f6 recover", "taken by ● Pawn"),
        ("pawn recover", "It is Witch on E6 that acts"),
        ("gore e3", "Gore is not one of this unit's Actions"),
        ("roll defence", "No attack is waiting"),
        ("bite " * 41, "more than 40 words"),
    ],
)
def test_an_unclear_order_is_refused_with_the_cause(text, why):
    with pytest.raises(Refused, match=why):
        read(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("e4 bitte e3", "e4 bite e3"),
        ("evil eey e3", "evil eye e3"),
        ("evileye e3", "evil eye e3"),
        ("evil e3", "evil eye e3"),
    ],
)
def test_a_typo_is_answered_with_the_whole_order_put_right(text, meant):
    with pytest.raises(Refused) as refusal:
        read(text)
    assert refusal.value.suggestions == (meant,)


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("witch on e6 uses evil eye", "E3"),
        ("move me to e5 and evil eye", "E3"),
        ("evil eye ally", "E6"),
    ],
)
def test_an_action_for_either_side_lands_on_the_side_that_was_meant(text, target):
    scene = Scene([("Witch", "E6")], [("Dummy", "E3")], [WITCH])
    assert scene.game.parse(scene.run.state, 0, text).do.endswith(f"at {target}")


WORDS = (
    st.sampled_from(["bite", "shoot", "evil eye", "recover", "absorb", "dummy", "pawn"])
    | st.sampled_from(["e3", "e4", "e6", "h4", "m99", "a0"])
    | st.sampled_from(sorted(KEYWORDS))
    | st.text(max_size=3)
)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(WORDS, max_size=5))
def test_any_text_is_refused_or_gives_an_order_that_parses_to_itself(words):
    try:
        order = read(" ".join(words))
    except Refused:
        return
    assert read(order) == order
