"""Members change their names, and their messages, in the middle of a match."""

import pytest

from rules.catalog import GAMES
from tests import playing
from tests.moderating import win
from tests.server import buttons_of, privately, text_of


def rename(server, member, nick):
    server.env.backend.get_member(server.guild.id, member.id).nick = nick


@pytest.mark.parametrize("game", GAMES)
async def test_a_new_nickname_shows_from_the_members_next_command(server, game):
    before = await playing.start(server, game)
    rename(server, server.alice, "Alicia")
    await server.alice.slash(server.channel, "match status")
    match = await server.match()
    # A Ki character and a Brawl fighter have names of their own.
    name = before.game.players[0].name if game in ("ki", "brawl") else "Alicia"
    assert (match.seats[0].name, match.game.players[0].name) == ("Alicia", name)
    await server.assert_replays()


async def test_records_show_the_new_name_too(server):
    await win(server, server.alice, server.bob)
    rename(server, server.alice, "Alicia")
    assert "Alicia" in privately(await server.alice.slash(server.channel, "match history"))
    assert "Alicia" in text_of(await server.bob.slash(server.channel, "leaderboard"))


async def test_an_edited_dm_changes_the_choice_until_the_reveal(server):
    await server.duel()
    dm = await server.alice.send_dm("blcok")
    for text, action in [("block", "block"), ("grab", "grab attack")]:
        await server.alice.user.edit(dm, text)
        assert (await server.match()).state.pending[0] == action
    await server.bob.send_dm("block")
    await server.alice.user.edit(dm, "heavy")
    assert "the edit changes nothing" in server.alice.user.dm_channel.last_message.content
    assert (await server.match()).state.pending[0] is None


async def test_in_a_dm_anything_but_an_action_gets_the_buttons_and_giving_up_asks(server):
    await server.duel()
    channel = server.alice.user.dm_channel
    await server.alice.send_dm("im back")
    offered = list(buttons_of(channel.last_message))
    assert (offered[0], len(offered)) == ("Walk Backward", 10)
    assert (await server.match()).state.pending[0] is None
    await server.alice.send_dm("I resign")
    assert list(buttons_of(channel.last_message)) == ["Forfeit", "Cancel"]
    await server.alice.user.click(channel.last_message, label="Forfeit")
    assert (await server.match()).run.outcome.winners == (1,)
