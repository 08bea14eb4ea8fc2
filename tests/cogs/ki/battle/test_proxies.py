"""Tupperbox and PluralKit: the member's message, then its copy, then the deletion."""

import pytest

from tests.cogs.ki.dojo import duel
from tests.server import buttons_of, privately

pytestmark = pytest.mark.parametrize("config", [{"message_content": True}])
MINE = "It's mine: play it"


class Proxy:
    def __init__(self, server, board):
        self.server, self.board = server, board
        self.hook = server.env.backend.get_webhook(server.guild.create_webhook(server.channel).id)

    async def copy(self, name, text):
        copy = self.server.env.backend.create_message(
            self.board.id,
            self.hook.webhook_user_id,
            text,
            webhook_id=self.hook.id,
            author_name=name,
        )
        await self.server.env.settle()
        return copy

    async def speak(self, member, name, typed, shown):
        original = await member.send(self.board, typed)
        copy = await self.copy(name, shown)
        if original.id in [message.id for message in self.board.history()]:
            self.server.env.backend.delete_message(self.board.id, original.id)
        return copy

    def questions(self):
        return [message for message in self.board.history() if MINE in buttons_of(message)]


@pytest.fixture
async def proxy(server):
    await duel(server)
    return Proxy(server, await server.board())


async def inputs(server):
    return (await server.match()).input_count


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("goku: 1. kick", "1. kick"),
        ("[1. kick]", "1. kick"),
        ("[1. kick]", "[1. kick]"),
        ("g:1. kick", "> [Reply to](<https://discord.com/x>): Vegeta\n> Come on\n1. kick"),
        ("saiyan: 1. kick\nnarrator: The crowd roars.", "1. kick"),
    ],
)
async def test_a_proxied_post_is_played_once_and_its_copy_stays(server, proxy, typed, shown):
    await proxy.speak(server.alice, "Son Goku", typed, shown)
    assert (await inputs(server), proxy.questions()) == (1, [])
    assert proxy.board.last_message.content == shown


async def test_tags_that_hide_the_post_are_seen_through_by_its_copy(server, proxy):
    await proxy.speak(server.alice, "Goku", "saiyan says 1. kick", "1. kick")
    await server.alice.click(proxy.questions()[0], label=MINE)
    assert await inputs(server) == 1


async def test_nobody_moves_for_another_member_through_a_webhook(server, proxy):
    await proxy.speak(server.bob, "Goku", "1. wait", "1. wait")
    assert proxy.questions() == []
    await server.env.advance_time(120)
    await proxy.copy("Goku", "1. wait")
    assert "someone else" in privately(await server.bob.click(proxy.questions()[0], label=MINE))
    assert await inputs(server) == 0


async def test_posts_proxied_during_an_outage_are_each_confirmed_in_turn(server, proxy):
    async with server.offline(60):
        await proxy.speak(server.alice, "Goku", "g: 1. kick", "1. kick")
        await proxy.speak(server.alice, "Goku", "g: Your turn.", "Your turn.")
        await proxy.speak(server.bob, "Vegeta", "v: 1. block\n2. kick", "1. block\n2. kick")
    for member in (server.alice, server.bob):
        (question,) = proxy.questions()
        await member.click(question, label=MINE)
    assert (await inputs(server), proxy.questions()) == (2, [])


async def test_a_copy_that_comes_after_a_crash_is_not_asked_about(server, proxy):
    await server.alice.send(proxy.board, "g: 1. kick")
    async with server.offline(5):
        await proxy.copy("Some name", "1. kick")
    assert (await inputs(server), proxy.questions()) == (1, [])


async def test_an_edit_through_the_proxy_bot_is_asked_about_or_answered(server, proxy):
    async def edit(text):
        server.env.backend.edit_message(proxy.board.id, copy.id, {"content": text})
        await server.env.settle()

    copy = await proxy.speak(server.alice, "Goku", "g: 1. Masenco", "1. Masenco")
    await edit("1. Masenko")
    await server.alice.click(proxy.questions()[0], label=MINE)
    await edit("1. kick")
    assert "the edit changes nothing" in proxy.board.last_message.content
    assert await inputs(server) == 1


async def test_an_outsiders_copy_is_removed_with_their_message(server, proxy):
    await proxy.speak(server.carol, "Bulma", "b: Go Goku!", "Go Goku!")
    assert not any("Go Goku" in message.content for message in proxy.board.history())
