import hashlib
import hmac
from collections import Counter

import pytest

from rules.dice import ScriptedDice, SeededDice, commitment
from rules.values import Refused


def drawn(seed, counter):
    return int(hmac.new(seed.encode(), str(counter).encode(), hashlib.sha256).hexdigest()[:16], 16)


def test_rolls_follow_the_documented_method():
    dice = SeededDice("example")
    assert [dice.roll(6) for _ in range(50)] == [drawn("example", n) % 6 + 1 for n in range(50)]


def test_a_draw_that_would_favour_low_faces_is_thrown_away():
    sides = 2**63 + 1  # Only one whole run of faces fits, so about half the draws go.
    kept = [x + 1 for n in range(40) if (x := drawn("example", n)) < sides]
    dice = SeededDice("example")
    assert [dice.roll(sides) for _ in kept] == kept
    assert len(kept) < dice.used


def test_the_commitment_is_the_seeds_sha256():
    assert commitment("abc").startswith("ba7816bf8f01cfea")


def test_every_order_of_a_shuffle_comes_up_about_equally():
    dice = SeededDice("shuffle")
    seen = Counter(tuple(dice.shuffled("abc")) for _ in range(3000))
    assert len(seen) == 6
    assert all(420 < count < 580 for count in seen.values())


@pytest.mark.parametrize(
    ("results", "reason"), [([], "used up"), ([7], "not on a D6"), ([0], "D6")]
)
def test_written_dice_must_fit_the_roll(results, reason):
    with pytest.raises(Refused, match=reason):
        ScriptedDice(results).roll(6)
