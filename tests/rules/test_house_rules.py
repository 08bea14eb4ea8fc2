"""Merging a server's differences, and reading cells as people write them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.house_rules.differences import between, merge, pieces
from rules.tables import cells
from rules.values import Refused

BASE = {"hp": 5, "start": ["A"], "moves": [{"name": "Jab", "hit": 1}, {"name": "Hook", "hit": 2}]}


@pytest.mark.parametrize(
    ("change", "moves"),
    [
        ([{"name": "Chop", "hit": 3}], [("Jab", 1), ("Hook", 2), ("Chop", 3)]),
        ([{"Name": "HOOK", "Hit": 9}], [("Jab", 1), ("Hook", 9)]),
        ([{"name": "jab", "remove": True}], [("Hook", 2)]),
        ([{"name": "Hook"}, {"name": "Jab"}], [("Hook", 2), ("Jab", 1)]),
        ([], [("Jab", 1), ("Hook", 2)]),
    ],
)
def test_lists_merge_by_name(change, moves):
    merged = merge(BASE, {"moves": change})
    assert merged == BASE | {"moves": [{"name": name, "hit": hit} for name, hit in moves]}


def test_a_list_without_names_is_replaced():
    assert merge(BASE, {"Start": ["B"]})["start"] == ["B"]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ([{"hit": 1}], 'entry 1 needs a "name"'),
        (["Jab"], 'entry 1 needs a "name"'),
        ([{"name": "Jab"}, {"name": "jab"}], "jab is there twice"),
        ([{"name": "Jab", "remove": "please"}], "should be true"),
    ],
)
def test_an_unclear_entry_is_refused(change, said):
    with pytest.raises(Refused, match=said):
        merge(BASE, {"moves": change})


def entries(**fields):
    entry = st.fixed_dictionaries({"name": st.sampled_from("abcde"), **fields})
    return st.lists(entry, unique_by=lambda e: e["name"])


CONTENTS = st.fixed_dictionaries(
    {
        "n": st.integers(0, 2),
        "walls": st.lists(st.sampled_from("xy"), max_size=2),
        "breeds": entries(
            cost=st.none() | st.fixed_dictionaries({"ki": st.integers(0, 1)}),
            units=entries(hp=st.integers(0, 1)),
        ),
    }
)


@given(CONTENTS, CONTENTS)
def test_the_differences_between_two_contents_lead_from_one_to_the_other(old, new):
    differences = between(old, new, new)
    assert merge(old, differences) == new
    assert merge(new, differences) == new
    assert bool(list(pieces(differences))) == (old != new)


@pytest.mark.parametrize(
    "text",
    [
        *("12000", "12,000", "12 000", "12\u202f000", "12'000", "12000.0", "12,000.00"),
        *("12.000,00", "12000,0", "12k", "0.012 million", "$12,000", "12,000 zeni", "12000z"),
        *("１２０００", " 012000", "1.2000E+04"),
    ],
)
def test_a_number_is_read_as_people_write_it(text):
    assert cells.whole_number(text) == 12000


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("12.000", "could be a decimal or 12000"),
        ("1.23E+17", "has been rounded"),
        ("12,5", "not a whole number"),
        ("1,2,3", "not a whole number"),
        ("over 9000", "not a whole number"),
        ("#REF!", "not a whole number"),
    ],
)
def test_an_unclear_number_is_not_guessed_at(text, said):
    with pytest.raises(ValueError, match=said):
        cells.whole_number(text)


@pytest.mark.parametrize("text", ["Box x2", "Box ×2", "2x Box", "2 Box", "Box (2)", "Box: 2"])
def test_a_count_may_stand_before_or_after(text):
    assert cells.counted(text) == ("Box", 2)
