"""No numbers that a server may set crash or hang the engine, a computer player or the picture."""

from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bot.adapter import Update
from cogs.blob import messages
from data.match import Entrant, Match, Terms
from rules.blob.actions import ATTACKS
from rules.blob.computer.tricks import TRICKS
from rules.blob.game import BlobFighter
from rules.blob.limits import MOST_TURNS
from rules.dice import SeededDice
from rules.run import Run
from rules.values import Refused
from tests.cogs.strangers import accepted, assert_sendable
from tests.rules.blob.ring import CONTENT, ring

AMOUNTS = st.sampled_from([0, 1, 2, 99])
ATTACK = st.fixed_dictionaries(
    {"damage": AMOUNTS, "knockback": st.sampled_from([0, 1, 10]), "shield_damage": AMOUNTS}
)
NUMBERS = st.fixed_dictionaries(
    {
        "hp": st.sampled_from([1, 2, 99]),
        "shield": AMOUNTS,
        "turns": st.sampled_from([1, 2, 55, 500]),
        "rounds_to_win": st.sampled_from([1, 2, 5]),
        "block_damage": AMOUNTS,
        "attacks": st.fixed_dictionaries(dict.fromkeys(ATTACKS, ATTACK)),
    }
)
LEVELS = ["hard", "easy", "master", *TRICKS]


@settings(max_examples=25, derandomize=True, deadline=None)
@given(NUMBERS, st.integers(0, 99))
def test_any_accepted_numbers_play_to_an_end(numbers, seed):
    assume(content := accepted(BlobFighter, numbers))
    rng = Random(seed)
    run, applied = Run.start(ring(content=content).game, SeededDice(""))
    seats = [Entrant(user_id=n, name=name) for n, name in enumerate(["Ann", "Bob"], 1)]
    match = Match(1, Terms(game="blob", guild_id=1, channel_id=1), seats, run, "", 1, 0)
    assert_sendable(messages.rules(content))
    assert_sendable(messages.reveal(Update(match, [applied])), draw=True)
    while not run.outcome:
        thinks = rng.random() < 8 / (1 + run.state.turns_played)
        level = rng.choice(LEVELS) if thinks else "random"
        applied = run.apply(run.computer_move(run.waiting[0], level, rng))
        if thinks or run.outcome:
            assert_sendable(messages.reveal(Update(match, [applied])), draw=bool(run.outcome))
        assert run.state.turns_played <= MOST_TURNS


def test_a_match_that_could_drag_on_is_refused_with_the_limit():
    BlobFighter.check_house_rules(CONTENT.model_copy(update={"turns": 166}))
    with pytest.raises(Refused, match="at most 166"):
        BlobFighter.check_house_rules(CONTENT.model_copy(update={"turns": 167}))


def test_attacks_that_all_do_nothing_are_refused():
    harmless = {attack: {"damage": 0, "knockback": 0} for attack in ATTACKS}
    assert not accepted(BlobFighter, CONTENT.model_dump() | {"attacks": harmless})
