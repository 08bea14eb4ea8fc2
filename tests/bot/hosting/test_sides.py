import pytest

from bot.hosting.sides import split
from rules.values import Refused

A, B, C = "<@1>", "<@!2>", "<@3>"


@pytest.mark.parametrize(
    ("typed", "sides"),
    [
        (f"{A} vs {B}", [[A], [B]]),
        (f"{A}VS.{B}", [[A], [B]]),
        (f" {A}  v {B} versus {C}", [[A], [B], [C]]),
        (f"{A} and {B} vs {C}", [[A, B], [C]]),
        (f"{A} {B}, and {C}", [[A], [B], [C]]),
        ("Tarro, Radda vs Glacier, Imp x2", [["Tarro", "Radda"], ["Glacier", "Imp x2"]]),
        ("Mark V vs Vsevolod and Son,", [["Mark V"], ["Vsevolod and Son"]]),
    ],
)
def test_vs_parts_sides_and_commas_part_allies(typed, sides):
    assert split(typed) == sides


@pytest.mark.parametrize("typed", [f"{A} vs", f"vs {A}", "a vs vs b", ",", "a," * 40, "a" * 1001])
def test_an_empty_side_or_too_much_is_refused(typed):
    with pytest.raises(Refused):
        split(typed)
