import re

from data.contents import released_content
from rules.brawl.game import Brawl
from rules.game import Voice
from rules.inputs import Expiry
from tests.rules.brawl.tables import fight, fighter, play

PIP, DAME, TUBA, *_ = released_content(Brawl, 1).fighters


def test_a_turn_shows_each_die_what_it_faced_and_what_followed():
    run = fight(fighter("A"), fighter("B"), dice=[4, 4], percents=[0, 30])
    assert play(run, "Jab: Have at you").narrate(run.game) == [
        "> 💬 Have at you",
        "⚔️ A attacks B with Jab.",
        "🎲 D8 rolls 4 against the dodge's 4 on a D4: a hit (ties go to the attacker).",
        "💥 B takes 40%: 30% → 70%",
    ]


def test_every_die_of_a_long_turn_is_told_in_order_and_each_move_is_described_once():
    dice = [4, 3, 7, 8, 2, 6, 1, 6, 5, 1, 2]
    run = fight(PIP, DAME, dice=dice)
    story = "\n".join(play(run, "grapple").narrate(run.game))
    assert [int(roll) for roll in re.findall(r"(?:rolls|dodge's) (\d+)", story)] == dice
    for move in (*PIP.moves[:3], DAME.dodge, DAME.attacks[1]):
        assert story.count(move.description) == 1


def test_paralysis_and_its_check_are_explained():
    run = fight(PIP, TUBA, dice=[5, 1, 2])
    assert play(run, "Static Cling").narrate(run.game)[-2:] == [
        "⚡ Big Tuba is paralysed.",
        "🎲 Paralysis check: D4 rolls 2, needing 3 or 4. Big Tuba loses the turn.",
    ]


def test_a_missed_turn_warns_of_the_forfeit():
    run = fight(PIP, PIP)
    (line,) = run.apply(Expiry()).narrate(run.game)
    assert "Pip Voltaire (P1)" in line
    assert "1 in a row; 3 is a forfeit" in line


def test_everything_a_member_wrote_passes_through_the_voice():
    run = fight(PIP, DAME, dice=[4, 8, 1])
    hidden = Voice(text=lambda _: "?", strong=lambda _: "?")
    story = "\n".join(play(run, "grapple: boo").narrate(run.game, hidden))
    written = [text for m in (*PIP.moves, *DAME.moves) for text in (m.name, m.description)]
    assert not [text for text in [*written, "boo"] if text in story]
