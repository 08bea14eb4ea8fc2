"""/match review, hints, and master under house rules."""

import pytest

from tests.cogs.blob.test_whole_matches import ROUND
from tests.cogs.house_rules.test_house_rules import upload
from tests.server import buttons_of, privately, text_of


async def play(server, actions):
    for action in actions:
        board = await server.last_post()
        await server.alice.click(board, label=action)
        await server.bob.click(board, label="No Action")


async def forfeit(server, member):
    asked = await member.slash(server.channel, "match forfeit")
    await member.click(asked.response, label="Forfeit")


async def test_a_review_waits_for_the_end_and_then_graphs_and_judges(server):
    match_id = await server.duel(first=server.alice)
    await play(server, ROUND)
    early = await server.bob.slash(server.channel, "match review", match=match_id)
    assert "isn't over" in privately(early)
    await forfeit(server, server.bob)
    assert "/match review" in text_of(await server.last_post())

    shown = await server.carol.slash(server.channel, "match review", match=match_id)
    assert "**Mistake** by Bob" in privately(shown) and "The match turned on round 1" in privately(
        shown
    )
    assert "49% as round 1 began, and 100% at the end" in shown.response.attachments[0].description


async def test_a_match_without_turns_or_of_another_game_has_no_review(server):
    for command, why in [("blob practice", "first turn"), ("brawl practice", "only Blob Fighter")]:
        await server.alice.slash(server.channel, command)
        await forfeit(server, server.alice)
        assert why in privately(await server.alice.slash(server.channel, "match review"))


async def test_a_hint_is_for_the_player_in_practice_and_plays_nothing(server):
    await server.alice.slash(server.channel, "blob practice", level="master")
    board = await server.last_post()
    assert "your chance of the match is 49%" in privately(
        await server.alice.click(board, label="Hint")
    )
    assert "aren't playing" in privately(await server.bob.click(board, label="Hint"))
    assert (await server.match()).state.pending[0] is None
    await server.alice.click(board, label="Block")
    assert "earlier turn" in privately(await server.alice.click(board, label="Hint"))


async def test_members_get_no_hint_even_from_a_button_that_asks_for_one(server, monkeypatch):
    await server.duel()
    assert "Hint" not in buttons_of(await server.last_post())
    monkeypatch.setattr("cogs.blob.messages.is_practice", lambda match: True)
    await play(server, ["Block"])
    pressed = await server.alice.click(await server.last_post(), label="Hint")
    assert "only for practice" in privately(pressed)


@pytest.mark.parametrize("how", ["practice", "rematch"])
async def test_under_house_rules_hard_stands_in_and_nothing_is_reviewed(server, how):
    await server.alice.slash(server.channel, "blob practice", level="master")
    await forfeit(server, server.alice)
    await upload(server, "blob", b"hp: 9")
    if how == "practice":
        said = text_of(await server.alice.slash(server.channel, "blob practice", level="master"))
        assert (await server.match()).seats[1].name == "Computer (hard)"
    else:
        await server.alice.click(await server.last_post(), label="Rematch")
        said = text_of(await server.last_post())
    assert "hard plays under these house rules" in said
    assert "Hint" not in buttons_of(await server.last_post())
    await server.alice.click(await server.last_post(), label="Block")
    await forfeit(server, server.alice)
    assert "House rules" in privately(await server.alice.slash(server.channel, "match review"))
