"""Talking, asking, editing and writing on a Ki board."""

from datetime import timedelta

import pytest

from data.store import servers
from tests.cogs.ki.dojo import amend, duel, play_round, say
from tests.server import text_of

pytestmark = pytest.mark.parametrize("config", [{"message_content": True}])


async def inputs(server):
    return (await server.match()).input_count


async def test_chat_gets_nothing_in_turn_or_out_of_it_or_in_a_reply(server):
    await duel(server)
    board = await server.board()
    prompt = board.last_message
    for member, text in [(server.alice, "kick?"), (server.bob, "((take your time))")]:
        assert (await say(server, member, text)).content.endswith(text)
        await member.send(board, text, reply_to=prompt)
        assert board.last_message.content == text
    assert await inputs(server) == 0


async def test_a_read_back_that_the_match_has_passed_is_cleared_after_a_restart(server):
    await duel(server)
    shown = await say(server, server.alice, "wait")
    await server.restart()
    await say(server, server.alice, "1. kick")
    await say(server, server.bob, "1. block\n2. kick")
    assert await inputs(server) == 2
    assert shown.id not in [message.id for message in (await server.board()).history()]


async def test_a_typed_kill_asks_first_and_the_victors_talk_does_nothing(server):
    await duel(server, vegeta={"wounds": 990, "money": 40})
    await play_round(server, {1: "kick"})
    for talk in ("kill you? no way, you are my friend", "nothing personal, good fight"):
        assert (await say(server, server.alice, talk)).content.endswith(talk)
    await server.alice.click(await say(server, server.alice, "kill"), label="Cancel")
    assert (await server.match()).state.fighters[1].fate is None
    await server.alice.click(await say(server, server.alice, "kill Vegeta"), label="Kill")
    assert (await server.match()).state.fighters[1].status == "killed"


async def test_a_typed_forfeit_asks_first(server):
    await duel(server)
    question = await say(server, server.bob, "I give up")
    assert not (await server.match()).run.decided
    await server.bob.click(question, label="Forfeit")
    assert (await server.match()).run.decided.winners == (0,)


async def test_an_edit_made_during_an_outage_is_read(server):
    await duel(server)
    post = await server.alice.send(await server.board(), "1. Masenco")
    await server.env.advance_time(3600)
    async with server.offline(60):
        await server.alice.edit(post, "1. Masenko")
    assert await inputs(server) == 1


async def test_old_chat_that_is_edited_into_a_post_is_not_played_in_a_later_turn(server):
    await duel(server)
    board = await server.board()
    chat = await server.bob.send(board, "good luck")
    await server.env.advance_time(5)
    await say(server, server.alice, "1. kick")
    await server.bob.edit(chat, "good luck!")
    assert "moved on" not in board.last_message.content
    await server.bob.edit(chat, "1. block\n2. kick")
    assert "wasn't played" in board.last_message.content and await inputs(server) == 1


async def test_a_long_post_is_read_from_its_file_and_a_longer_one_refused(server):
    await duel(server)
    board, prose = await server.board(), "The wind rose over the ring. " * 300
    await server.alice.send(board, attachments=[("message.txt", prose.encode() * 2)])
    assert "limit of 16,000" in text_of(board.last_message)
    await server.alice.send(board, attachments=[("message.txt", f"{prose}\r\n1. kick".encode())])
    assert await inputs(server) == 1
    assert prose.strip() in await server.bot.db.read.value("SELECT notes FROM inputs")


async def test_the_bots_role_counts_as_the_bot(server):
    await duel(server)
    role = server.bot.get_guild(server.guild.id).me.top_role
    await server.alice.send(await server.board(), f"{role.mention} 1. kick")
    assert str(role.id) not in await server.bot.db.read.value("SELECT notes FROM inputs")


async def test_a_post_beside_the_thread_is_pointed_to_it_and_played_once_it_is_gone(server):
    await duel(server)
    board, post = await server.board(), f"{server.bot.user.mention} 1. kick"
    await server.alice.send(server.channel, post)
    assert board.mention in server.channel.last_message.content and await inputs(server) == 0
    server.env.backend.delete_channel(board.id)
    await server.alice.send(server.channel, post)
    assert "Vegeta owes" in text_of(server.channel.last_message)


async def test_each_typed_post_draws_one_message_that_does_not_quote_it(server):
    await duel(server)
    board = await server.board()
    before, prose = len(board.history()), "The dust settles. " * 100
    await say(server, server.alice, f"{prose}\n1. kick")
    await say(server, server.bob, f"{prose}\n1. block\n2. kick")
    assert len(board.history()) - before == 4
    assert "dust" not in text_of(board.last_message)
    alt = board.last_message.attachments[0].description
    assert "Move 1: Kick against Block." in alt and "Next: Goku, moves 2–3" in alt


async def test_a_post_by_form_shows_its_character_as_they_are_now_and_keeps_its_writing(server):
    await duel(server)
    await amend(server, server.alice, portrait="https://example.com/new.png")
    await server.alice.slash(server.channel, "ki rename", name="Kakarot")
    form = await server.alice.click(await server.last_post(), label="Post moves")
    written = "kick - *Hah!* ||A twist||\n\n<:fire:123> @everyone"
    preview = await server.alice.submit_modal(form, {"0": "", "1": written})
    await server.alice.click(preview.response, label="Post")
    (embed,) = (await server.last_post()).embeds
    assert (embed.title, embed.thumbnail.url) == (
        "Kakarot · Ki Battle #1",
        "https://example.com/new.png",
    )
    assert "> *Hah!* ||A twist||\n> \n> <:fire:123> @\u200beveryone" in embed.description


async def test_a_timed_out_member_can_move_from_a_dm_but_not_write(server):
    await duel(server)
    member = await server.bot.get_guild(server.guild.id).fetch_member(server.alice.id)
    until = server.env.now() + timedelta(hours=1)
    server.env.backend.get_member(server.guild.id, member.id).timed_out_until = until.isoformat()
    alice = server.alice.user
    preview = await alice.slash("ki post", move="kick - rude words")
    assert "timed out" in text_of(await alice.click(preview.response, label="Post"))
    assert await inputs(server) == 0
    await alice.click((await alice.slash("ki post", move="kick")).response, label="Post")
    assert await inputs(server) == 1


@pytest.mark.parametrize(
    ("setting", "left"),
    [("fighters", ["Bob"]), ("anyone", ["Bob", "Carol"]), ("nobody", [])],
)
async def test_the_server_says_who_may_talk_out_of_character(server, setting, left):
    async with server.bot.db.transaction() as tx:
        servers.save_settings(tx, server.guild.id, servers.Settings(ooc=setting))
    await duel(server)
    board = await server.board()
    for member in (server.bob, server.carol):
        await member.send(board, "((good luck))")
        await member.send(board, "A cheer goes up.")
    said = [(m.author.name, m.content) for m in board.history() if not m.author.bot]
    assert [name for name, text in said if "luck" in text] == left
    assert [name for name, text in said if "cheer" in text] == ["Bob"]
