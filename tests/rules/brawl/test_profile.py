from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from data.files.documents import BadDocument, dump_yaml, read_yaml
from rules.brawl.game import Brawl
from rules.brawl.profile import DICE, Profile, Special
from tests.rules.brawl.tables import CONTENT, fighter

SAVED = """\
name: Moth
game: Lamp Quest
attacks:
  - name: Dust
    die: 8
    special: counter attack
    description: A faceful.
  - name: Bonk
    die: 6
    special: combo
    description: Again and again.
grapple: {name: Cocoon, die: 10, description: Snug.}
dodge: {name: Flit, die: 4, description: Erratic.}
"""


def read(old="", new=""):
    assert old in SAVED
    return read_yaml(SAVED.replace(old, new).encode(), Profile, "moth.yaml")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("die: 8", f"die: {die}") for die in ["d8", "D8", "'8'", "1d8", "D 8", "8.0"]),
        *(
            ("counter attack", special)
            for special in ["Counter-Attack", "counter_attack", "COUNTERATTACK", "Counter"]
        ),
        ("name:", "Name:"),
        ("attacks:", "ATTACKS:"),
        ("\n", "\r\n"),
        ("name: Moth", "\ufeffname: ' Moth '"),
        ("attacks:", "portrait:\nattacks:"),
        ("attacks:", "portrait: ''\nattacks:"),
        ("Again and again.", "|\n      Again\n      and again."),
    ],
)
def test_a_file_as_people_save_it_is_the_same_profile(old, new):
    assert read(old, new) == read()
    assert (read().attacks[0].die, read().attacks[0].special) == (8, Special.COUNTER)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("die: 8", "die: d12", r"attacks > entry 1 \(Dust\) > die: should be D4, D6, D8 or D10"),
        ("die: 8", "die: 2d8", "die: should be"),
        ("die: 8", "die: -8", "die: should be"),
        ("die: 4", "die: true", "dodge > die: should be"),
        ("dodge: {name: Flit, die: 4", "Dodge: {Name: Flit, Die: 5", "dodge > die: should be"),
        ("die: 4", "die: 8", "attack 1 and dodge share the D8.*give one of them the D4"),
        ("combo", "poison", r"\(Bonk\) > special: should be paralysis, combo"),
        ("    special: combo\n", "", "special: is missing"),
        ("game: Lamp Quest\n", "", "game: is missing"),
        (", description: Snug.", "", "description: is missing for grapple"),
        ("Snug.", "x" * 201, "grapple > description: .*200"),
        ("grapple:", "grapel:", 'did you mean "grapple"'),
        ("grapple:", "  - {name: Third}\ngrapple:", "attacks: .*exactly two"),
        ("game:", "Name: Other\ngame:", "same key twice"),
        *(
            ("attacks:", f"portrait: {link}\nattacks:", "portrait: should be a link")
            for link in ["moth.png", "javascript:alert(1)", "http://moth", "https://a:b@x.example"]
        ),
    ],
)
def test_a_bad_file_names_the_field(old, new, message):
    with pytest.raises(BadDocument, match=message):
        read(old, new)


def test_a_portrait_link_is_kept_in_a_form_that_discord_takes():
    profile = read("attacks:", "portrait: <HTTPS://Example.com/my moth.png>\nattacks:")
    assert profile.portrait == "https://example.com/my%20moth.png"


def test_exactly_the_profiles_that_use_each_die_once_are_legal():
    for dice in product(DICE, repeat=4):
        if sorted(dice) == [4, 6, 8, 10]:
            assert tuple(move.die for move in fighter("A", dice=dice).moves) == dice
        else:
            with pytest.raises(ValueError, match="Each die is used once"):
                fighter("A", dice=dice)


def test_the_ready_made_fighters_show_every_special():
    assert {a.special for f in CONTENT.fighters for a in f.attacks} == set(Special)


def test_erasing_a_fighter_leaves_only_dice_and_specials():
    erased = Brawl.anonymous(read("attacks:", "portrait: https://x.example/p\nattacks:"), 0)
    for word in ["Moth", "Lamp", "Dust", "faceful", "Bonk", "Cocoon", "Snug", "Flit", "example"]:
        assert word not in erased.model_dump_json()
    assert [move.die for move in erased.moves] == [8, 6, 10, 4]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(
    st.sampled_from(["name", "game", "portrait", "attacks", "grapple"]),
    st.recursive(
        st.none() | st.integers() | st.text(max_size=20),
        lambda inner: (
            st.lists(inner, max_size=2)
            | st.dictionaries(st.sampled_from(["name", "die", "special"]), inner)
        ),
        max_leaves=5,
    ),
)
def test_any_value_is_refused_by_name_or_survives_an_export(key, value):
    written = dump_yaml(read().model_dump(mode="json") | {key: value})
    try:
        profile = read_yaml(written.encode(), Profile, "file")
    except BadDocument as refusal:
        assert key in str(refusal)
    else:
        exported = dump_yaml(profile.model_dump(mode="json"))
        assert read_yaml(exported.encode(), Profile, "file") == profile
