"""Read-backs, Take back and "Post as my moves"."""

import pytest

from data.store import servers
from tests.cogs.ki.battle.test_posting import INTENT, posted
from tests.cogs.ki.battle.test_proxies import Proxy
from tests.cogs.ki.dojo import create, duel, play_round, say
from tests.moderating import order
from tests.server import buttons_of, components_of, privately, text_of

KICK, BLOCK = ["wait", "Kick, at seat 1"], ["wait", "Block"]
MENU = "Post as my moves"


async def pick(member, message, menu, label):
    found = next(c for c in components_of(message) if c.get("placeholder") == menu)
    value = next(option["value"] for option in found["options"] if option["label"] == label)
    return await member.select(message, [value], custom_id=found["custom_id"])


def read_backs(board):
    return [message for message in board.history() if "Cancel" in buttons_of(message)]


async def test_prose_has_no_effect_until_its_author_posts_it_and_leaves_no_clutter(server):
    await duel(server)
    board, prose = await server.board(), "1. The kick comes in high. Goku blocks it."
    shown = await say(server, server.alice, prose)
    assert "1. Kick" in shown.content and list(buttons_of(shown)) == ["Post", "Cancel"]
    assert "someone else's" in privately(await server.bob.click(shown, label="Post"))
    assert "someone else's" in privately(await pick(server.bob, shown, "Move 1", "Block"))
    await server.restart()
    await pick(server.alice, shown, "Move 1", "Block")
    assert "1. Block" in board.last_message.content and await posted(server) == []
    await server.alice.click(board.last_message, label="Post")
    assert (await posted(server), read_backs(board)) == (BLOCK, [])
    assert prose in await server.bot.db.read.value("SELECT notes FROM inputs")


async def test_a_read_back_goes_when_it_is_cancelled_edited_or_overtaken(server):
    await duel(server)
    board, me = await server.board(), server.bot.user.mention
    await server.alice.click(await say(server, server.alice, "1 sec"), label="Cancel")
    assert read_backs(board) == []
    message = await server.alice.send(board, f"{me} 1. Goku punches")
    await server.alice.edit(message, f"{me} 1. Goku dodges")
    (shown,) = read_backs(board)
    assert "1. Dodge" in shown.content
    await server.alice.edit(message, f"{me} never mind")
    assert "edited" in privately(await server.alice.click(shown, label="Post"))
    await pick(server.alice, await say(server, server.alice, "1. Goku punches"), "Move 1", "Block")
    await server.restart()
    await say(server, server.alice, "1. kick")
    assert (await posted(server), read_backs(board)) == (KICK, [])
    assert await server.bot.db.read.value("SELECT count(*) FROM drafts") == 0


async def test_a_substitute_cannot_take_back_the_post_of_the_member_whom_they_replace(server):
    await duel(server, spar=True)
    after = await say(server, server.alice, "1. kick")
    await order(server, "replace", match=1, player="#1", substitute=server.carol)
    assert (await server.match()).seats[0].user_id == server.carol.id
    assert "no post to take back" in privately(await server.carol.click(after, label="Take back"))
    assert await posted(server) == KICK


async def test_a_forms_preview_has_the_menus_and_keeps_its_writing_through_edit(server):
    blasts = ("Masenko", "Kamehameha", "Galick Gun", "Final Flash", "Spirit Bomb", "Ki Blast")
    await duel(server, goku={"moves": (*blasts, "Jump", "Focus")})
    form = await server.alice.click(await server.last_post(), label="Post moves")
    written = {"0": "", "1": "HP: 90\n1. Masenco - Eat this\n-# sorry"}
    preview = await server.alice.submit_modal(form, written)
    assert "**1.** Masenko" in privately(preview)
    again = await server.alice.click(preview.response, label="Edit")
    assert again.modal["components"][1]["component"]["value"] == written["1"]
    paged = await pick(server.alice, preview.response, "Move 1", "More…")
    changed = await pick(server.alice, paged.response, "Move 1", "Focus + Block")
    await server.alice.click(changed.response, label="Post")
    assert await posted(server) == ["wait", "Focus + Block"]
    told = text_of(await server.last_post())
    assert all(words in told for words in ("HP: 90", "Eat this", "sorry"))


async def test_take_back_is_the_authors_restores_the_clock_and_replays(server):
    await duel(server, clock="1h")
    await server.env.advance_time(3000)
    after = await say(server, server.alice, "1. punch - " + "A first try. " * 4)
    await server.env.advance_time(100)
    await server.restart()
    assert "only by its author" in privately(await server.bob.click(after, label="Take back"))
    await server.alice.click(after, label="Take back")
    assert await posted(server) == []
    left = (await server.match()).deadline - server.env.now().timestamp()
    assert left == pytest.approx(600, abs=10)
    assert "Goku owes moves 0–1" in text_of(await server.last_post())
    assert "no post to take back" in privately(await server.alice.click(after, label="Take back"))
    second = await say(server, server.alice, "1. kick")
    assert "newest" in privately(await server.alice.click(after, label="Take back"))
    await say(server, server.bob, "1. block\n2. kick")
    await server.alice.click(second, label="Take back")
    assert await posted(server) == KICK
    await server.assert_replays()


async def test_a_board_that_is_shown_again_has_take_back_while_the_post_is_open(server):
    alice = server.alice
    await duel(server)
    await say(server, alice, "1. kick")
    status = await alice.slash(server.channel, "match status")
    await alice.click(status.response, label="Take back")
    assert await posted(server) == []
    status = await alice.slash(server.channel, "match status")
    assert "Take back" not in buttons_of(status.response)

    await say(server, alice, "1. punch")
    await order(server, "pause", match=1)
    assert "Take back" not in buttons_of(await server.last_post())
    await order(server, "resume", match=1)
    await alice.click(await server.last_post(), label="Take back")
    assert await posted(server) == []
    await server.assert_replays()


async def test_a_rounds_last_post_can_be_taken_back_unless_it_ended_the_battle(server):
    await duel(server, vegeta={"wounds": 900})
    await play_round(server, {1: "kick"})
    await server.bob.click(await server.last_post(), label="Take back")
    state = (await server.match()).state
    assert (state.round, state.fighters[1].ki) == (1, 100)
    await play_round(server)
    await play_round(server, {1: "kick"})
    assert "Take back" not in buttons_of(await server.last_post())
    await server.assert_replays()


async def test_an_ally_takes_back_their_own_post_and_the_clock_runs_on(server):
    await duel(server, clock="1h")
    await create(server, server.carol, "Nappa")
    sides = await server.carol.click(await server.last_post(), label="Join")
    await server.carol.click(sides.response, label="Help Vegeta")
    await play_round(server)
    deadline = (await server.match()).deadline
    after = await say(server, server.carol, "1. punch")
    await server.env.advance_time(600)
    await server.carol.click(after, label="Take back")
    assert await posted(server, 2) == []
    assert (await server.match()).deadline == pytest.approx(deadline, abs=5)
    await say(server, server.carol, "1. punch")
    await server.bob.click(await say(server, server.bob, "1. kick"), label="Take back")
    assert (await posted(server, 1), len(await posted(server, 2))) == ([], 2)
    await server.assert_replays()


async def test_a_server_can_turn_take_back_off(server):
    await duel(server)
    after = await say(server, server.alice, "1. kick")
    await server.mod.slash(server.channel, "mod settings", take_back=False, reason="Old school")
    assert not (await servers.settings(server.bot.db.read, server.guild.id)).take_back
    assert "doesn't allow" in privately(await server.alice.click(after, label="Take back"))
    assert "Take back" not in buttons_of(await say(server, server.bob, "1. block\n2. kick"))


@INTENT
async def test_an_edit_takes_the_post_back_and_posts_again_until_it_is_answered(server):
    await duel(server)
    board = await server.board()
    message = await server.alice.send(board, "1. kick - Tkae that")
    await server.env.advance_time(5)
    count = len(board.history())
    await server.alice.edit(message, "1. kick - Take that")
    assert ((await server.match()).input_count, len(board.history())) == (1, count)
    assert "Take that" in await server.bot.db.read.value("SELECT notes FROM inputs")
    await server.alice.edit(message, "1. block")
    assert (await posted(server), len(board.history())) == (BLOCK, count + 1)
    await server.alice.edit(message, "1. Goku thinks again, and punches")
    assert await posted(server) == []
    await server.alice.click(board.last_message, label="Post")
    await server.alice.click(board.last_message, label="Take back")
    await server.alice.edit(message, "1. kick")
    await server.bob.send(board, "1. block\n2. kick")
    for text in ("1. punch", "1. dodge"):
        await server.alice.edit(message, text)
    answers = [m for m in board.history() if "the edit changes nothing" in m.content]
    assert (len(answers), await posted(server)) == (1, KICK)
    await server.assert_replays()


async def test_the_message_menu_posts_what_the_bot_could_not_read(server):
    await duel(server)
    board = await server.board()
    message = await server.alice.send(board, "Goku grins.\n1. kick")
    assert MENU in board.last_message.content
    assert "your own" in privately(await server.bob.context_menu(board, MENU, message))
    await server.alice.context_menu(board, MENU, message)
    assert await posted(server) == KICK
    assert "played already" in privately(await server.alice.context_menu(board, MENU, message))
    await server.alice.edit(message, "Goku grins!\n1. kick")
    assert await posted(server) == KICK

    await Proxy(server, board).copy("Vegeta", "Vegeta blocks. Then he kicks Goku.")
    copy = board.last_message
    assert "another fighter's" in privately(await server.alice.context_menu(board, MENU, copy))
    shown = await server.bob.context_menu(board, MENU, copy)
    assert "1. Block\n2. Kick" in privately(shown) and await posted(server, 1) == []
    await server.bob.click(shown.response, label="Post")
    assert await posted(server, 1) == [*BLOCK, "Kick, at seat 0"]


async def test_a_copy_that_might_be_a_fighters_is_never_removed(server):
    await duel(server)
    board = await server.board()
    prompt, proxy = board.last_message, Proxy(server, board)
    await server.carol.send(board, "good luck")
    await server.alice.send(board, f"{server.bot.user.mention} g: 1. kick", reply_to=prompt)
    copy = await proxy.copy("Kakarot", "1. kick")
    assert copy.id in [message.id for message in board.history()]
    assert await posted(server) == KICK


@INTENT
async def test_a_mention_before_the_tag_and_a_proxy_bots_command_draw_no_answer(server):
    async with server.bot.db.transaction() as tx:
        servers.save_settings(tx, server.guild.id, servers.Settings(ooc="nobody"))
    await duel(server)
    board, me = await server.board(), server.bot.user.mention
    await Proxy(server, board).speak(server.alice, "Kakarot", f"{me} g: 1. kick", f"{me} 1. kick")
    await server.alice.send(board, "pk;e 1. kick - Ha!")
    assert [m.content for m in board.history()[-2:]] == [f"{me} 1. kick", "pk;e 1. kick - Ha!"]


async def test_each_of_a_victors_choices_asks_first_and_keeps_its_narration(server):
    await duel(server, vegeta={"wounds": 990, "money": 40})
    await play_round(server, {1: "kick"})
    asked = await server.alice.click(await server.last_post(), label="Spare Vegeta")
    assert (await server.match()).state.fighters[1].fate is None
    spoils = await server.alice.click(asked.response, label="Spare")
    await server.alice.select(spoils.response, ["rob: seat 1"])
    assert (await server.match()).state.fighters[1].fate.kind == "spare"
    asked = await server.alice.slash(server.channel, "ki post", move="take money - Bus fare.")
    await server.alice.click(asked.response, label="Take money")
    assert (await server.match()).state.fighters[1].fate.kind == "rob"
    assert any("Bus fare." in text_of(m) for m in (await server.board()).history())
