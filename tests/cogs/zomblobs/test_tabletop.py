import re

import pytest

from tests.cogs.zomblobs.playing import offered, pick, skirmish
from tests.server import privately, text_of


def pools_in(text):
    return [[int(die) for die in re.findall(r"\d", pool)] for pool in re.findall(": (.*) →", text)]


async def test_a_roll_shows_both_pools_to_the_table_and_counts_the_damage(server):
    answer = await server.alice.slash(
        server.channel, "zomblobs roll", attack=20, defence=3, kind="ranged", flanked=True
    )
    attack, defence = pools_in(text_of(answer))
    damage = sum(die >= 3 for die in attack) - sum(die >= 3 for die in defence)
    assert not answer.response.ephemeral
    assert (len(attack), len(defence)) == (20, 2)
    assert (f"**{damage} damage.**" if damage > 0 else "Nothing") in text_of(answer)


async def test_one_pool_can_be_rolled_alone(server):
    text = text_of(await server.alice.slash(server.channel, "zomblobs roll", attack=4))
    assert len(re.findall(r"\d", text.partition("→")[0])) == 4


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        # One die each: the attacker's succeeds (2/3) and the defender's fails (1/3).
        ({"kind": "will", "flanked": True}, "succeeds **22.2%** (exactly 2/9)"),
        ({"flanked": True}, "damage **66.7%** (exactly 2/3) of the time, 0.67 on average"),
    ],
)
async def test_odds_are_exact_and_flanking_does_not_touch_will(server, options, shown):
    answer = await server.alice.slash(
        server.channel, "zomblobs odds", attack=1, defence=1, **options
    )
    assert shown in privately(answer)


async def test_a_card_comes_as_a_picture_and_in_words(server):
    answer = await server.alice.slash(server.channel, "zomblobs card", unit=" murmurer")
    assert answer.response.attachments
    assert "MDEF 2, RDEF 4, WILL 5" in privately(answer)
    assert "may not be delayed; may not be flanked" in privately(answer)
    other = await pick(server.alice, answer.response, "only", "Bloater")
    assert "Stench (Aura, always on): Enemies within 1: −1 MDEF" in text_of(other)


async def test_anyone_can_look_through_the_cards_in_a_match(server):
    await skirmish(server)
    answer = await server.carol.click(await server.last_post(), label="Cards")
    assert len(offered(answer.response)) == 6
    assert "learns Gore" in text_of(await pick(server.carol, answer.response, "only", "Rhino"))


async def test_the_rules_fit_one_message(server):
    answer = await server.alice.slash(server.channel, "zomblobs rules")
    assert "each 3 to 6 is a success" in privately(answer)
    assert not answer.followups
