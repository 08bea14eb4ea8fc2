import pytest

from rules.blob.actions import Action
from rules.blob.narrator import action_table
from rules.inputs import Expiry, Forfeit
from tests.rules.blob.ring import CONTENT, ring, told, turn


def test_a_reveal_gives_both_actions_then_what_happened_in_priority_order():
    assert told(ring(), "da", "medium") == [
        "Ann: Dash Attack vs Bob: Medium Attack",
        "[5] Ann dashes forward from E to F.",
        "[6] Bob's Medium Attack hits: Ann takes 2 (13 HP left) and is knocked back to E.",
        "[7] Ann was hit first, so their Dash Attack is cancelled.",
    ]


@pytest.mark.parametrize(
    ("start", "ann", "bob", "why"),
    [
        ("AC", "wb", "no action", "stays on A: the stage ends there"),
        ("EF", "wf", "block", "stays on E: Bob's Block stops the push"),
        ("IJ", "df", "no action", "pushing Bob to K, and no further: Bob can't be pushed off"),
        ("EG", "wf", "wf", "neither moves"),
        ("DH", "df", "df", "Ann to E and Bob to G. There is no room for a second step"),
        ("EF", "grab", "block", "Grab Attack goes through the Block"),
        ("EF", "heavy", "light", "Heavy Attack goes through the Light Attack"),
        ("EF", "heavy", "block", "Ann takes 2 (13 HP left). Bob loses 1 more Shield (6 left)"),
        ("EF", "light", "light", "trade"),
        ("EF", "light", "da", "Dash Attack is cancelled"),
        ("EG", "medium", "wb", "misses from 3 spaces away, so they can't attack next turn"),
        ("EG", "heavy", "block", "so they can't act next turn"),
        ("EG", "heavy", "heavy", "no penalty"),
        ("JK", "grab", "wb", "Bob is out of bounds! Ann wins round 1"),
    ],
)
def test_each_surprise_is_explained_once(start, ann, bob, why):
    assert "\n".join(told(ring(start), ann, bob)).count(why) == 1


def test_no_action_says_whether_it_was_the_clock_or_a_penalty():
    run = ring()
    turn(run, "heavy", "no action")
    assert run.apply(Expiry()).narrate(run.game) == [
        "Ann: No Action (can't act) vs Bob: No Action (out of time)"
    ]


def test_a_round_on_time_gives_the_hp_and_opens_the_next():
    *_, ending, opening = told(ring(hp=(4, 6), turn=50), "block", "block")
    assert "Ann on 4 HP and Bob on 6 HP. Bob wins round 1" in ending
    assert opening.startswith("Round 2: Ann starts on E and Bob on G")


def test_the_tie_break_is_explained():
    *_, ending, result = told(ring("EF", (1, 1), wins=(1, 1), round=3), "light", "light")
    assert "Both win round 3" in ending
    assert result == "At 2–2 the tie goes to the challenged player: Bob wins the match!"


def test_a_forfeit_names_the_winner():
    run = ring()
    assert run.apply(Forfeit(forfeit=1)).narrate(run.game) == ["Bob forfeits. Ann wins the match!"]


def test_the_action_table_has_the_rulebook_s_priorities_and_numbers():
    table = action_table(CONTENT)
    assert [priority for _, priority, _ in table] == [*"01234", "5/7", "6", "8", "9", "10"]
    effects = {action: effect for action, _, effect in table}
    assert effects[Action.HEAVY_ATTACK].startswith("4 damage, 2 knockback.")
    assert effects[Action.MEDIUM_ATTACK].endswith("Miss: can't attack next turn.")
