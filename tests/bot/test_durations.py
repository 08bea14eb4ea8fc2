import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.durations import LONGEST_CLOCK, SHORTEST_CLOCK, read_duration, spell
from rules.values import Refused


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("60s", 60),
        ("10m", 600),
        (" 10 Min ", 600),
        ("24H", 86400),
        ("3d", 259200),
        ("1h30m", 5400),
        ("1 hour, 30 minutes", 5400),
        ("1 hour and 30 mins.", 5400),
        ("1.5h", 5400),
        ("1,5 h", 5400),
        ("1 week", 604800),
    ],
)
def test_lengths_of_time_as_people_type_them(typed, seconds):
    assert read_duration(typed) == seconds


@pytest.mark.parametrize(
    "typed", ["", "soon", "10", "-5m", "0s", "1 month", "15d", "1h30", "1,000s", "9" * 5000 + "s"]
)
def test_nonsense_and_doubtful_lengths_are_refused(typed):
    with pytest.raises(Refused):
        read_duration(typed)


@given(st.integers(SHORTEST_CLOCK, LONGEST_CLOCK))
def test_what_the_bot_spells_it_can_read(seconds):
    assert read_duration(spell(seconds)) == seconds


@given(st.text() | st.text("0123456789 .,smhdw-"))
def test_any_text_is_a_clock_within_the_limits_or_is_refused(typed):
    try:
        assert SHORTEST_CLOCK <= read_duration(typed) <= LONGEST_CLOCK
    except Refused as refusal:
        assert str(refusal)
