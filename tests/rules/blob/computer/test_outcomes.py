from itertools import product
from random import Random

import pytest

from rules.blob.computer.outcomes import outcomes
from rules.blob.state import Fighter
from rules.blob.turn import resolve
from tests.rules.blob.ring import CONTENT


@pytest.mark.parametrize("content", [CONTENT, CONTENT.model_copy(update={"block_damage": 7})])
def test_the_remembered_outcome_is_the_engines(content):
    rng, after = Random(1), outcomes(content)
    for _ in range(150):
        left = rng.randrange(10)
        spaces = left, min(10, left + rng.choice([1, 1, 2, 3]))
        fighters = tuple(Fighter(at, rng.randint(1, 10), rng.randrange(5)) for at in spaces)
        for actions in product(*(fighter.legal for fighter in fighters)):
            assert after(fighters, actions) == resolve(content, fighters, actions)[0]
