"""Inputs as people type them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.foes.parse import find, read
from rules.foes.state import Creature, State
from rules.values import Refused

NAMES = ["Agatha", "Agatha II", "Éowyn", "Joan of Arc", "Ford"]
STATE = State(tuple(Creature(n, name, 0, 50, 50) for n, name in enumerate(NAMES, 1)))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Roll the Dice", "roll"),
        ("**Process Power**", "power"),
        (" FIGHT! ", "fight"),
        ("delete agatha", "delete #1"),
        ("Delete creature Agatha II.", "delete #2"),
        ("delete Ford #5", "delete #5"),
        ("back Joan of Arc the witch", "back #4"),
        ("delete 3", "delete #3"),
        ("back eowyn", "back #3"),
        ("back ＃４", "back #4"),
        ("add health Ford", "add 1 health to #5"),
        ("add 5 to 2", "add 5 health to #2"),
        ("add +5 hp to Joan of Arc", "add 5 health to #4"),
        ("add health to Agatha by 1,000", "add 1000 health to #1"),
        ("add health #2 7", "add 7 health to #2"),
        ("remove health from 2", "remove 1 health from #2"),
        ("remove 12 from Ford", "remove 12 health from #5"),
    ],
)
def test_typed_input_has_one_canonical_form(typed, meant):
    assert str(read(STATE, typed)) == meant


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "not something you can do"),
        ("delete", "Say which creature"),
        ("add 5", "Say which creature"),
        ("add 2 5", "too many numbers"),
        ("delete #1 #2", "too many numbers"),
        ("delete Agatha 2", "too many numbers"),
        ("delete #0", "from 1 to 5"),
        ("delete 6", "from 1 to 5"),
        ("delete #10000000001", "from 1 to 5"),
        ("delete Frod", 'called "frod". Did you mean Ford'),
        ("remove Ford", "delete Ford, or remove health"),
        ("add -5 to Ford", "whole number from 1 to 9,999"),
        ("add 1.5 to Ford", "whole number"),
        ("add five health to #5", 'is Ford, so what is "five"'),
        ("delete Agatha #5", "#5 is Ford"),
        ("add 0 to Ford", "whole number"),
        (f"add {'9' * 5000} to Ford", "whole number"),
    ],
    ids=lambda value: value[:30],
)
def test_unclear_input_is_refused_with_the_cause(typed, reason):
    with pytest.raises(Refused, match=reason):
        read(STATE, typed)


def test_a_misspelt_stage_is_suggested():
    with pytest.raises(Refused) as refusal:
        read(STATE, "figth")
    assert refusal.value.suggestions == ("fight",)


def test_a_name_that_two_creatures_share_asks_for_the_number():
    twins = State((*STATE.creatures, Creature(6, "Agatha II", 1, 50, 50)))
    with pytest.raises(Refused, match="#2 or #6"):
        find(twins, "Agatha II")


WORDS = ["add", "remove", "delete", "back", "roll", "health", "to", "from", "#", "-", ",", *NAMES]
pieces = st.sampled_from(WORDS) | st.integers(0, 12).map(str) | st.text(max_size=4)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.sampled_from(WORDS[:5]), st.lists(pieces, max_size=4))
def test_any_text_is_refused_or_reads_to_a_form_that_reads_to_itself(verb, rest):
    try:
        order = read(STATE, " ".join([verb, *rest]))
    except Refused:
        return
    assert read(STATE, str(order)) == order
