"""The three ways to post, and the policing of the board."""

import pytest

from data.store import servers
from tests.cogs.ki.dojo import duel, play_round, say
from tests.server import buttons_of, privately, text_of

INTENT = pytest.mark.parametrize("config", [{"message_content": True}])
SHARED = pytest.mark.parametrize("config", [{"message_content": True, "threads": False}])


async def posted(server, seat=0):
    match = await server.match()
    return match.game.view(match.state)["fighters"][seat]["posted"]


async def test_the_opening_shows_outclassing_and_pings_who_is_next(server):
    await duel(server, goku={"power": 2000})
    opening = await server.last_post()
    assert "Goku against Vegeta: outclasses in power (OC1)" in text_of(opening)
    assert "Goku owes moves 0–1" in text_of(opening)
    assert [user.id for user in opening.mentions] == [server.alice.id]


async def test_each_owed_move_is_named_beside_the_move_it_answers_for_one_request(server):
    await duel(server)
    before = len(server.counted_requests())
    board = await say(server, server.alice, "1. Masenko - Take *this*, @everyone!")
    assert "**1.** answers Goku's Masenko (150 damage)\n**2.** you lead" in text_of(board)
    assert "**1.** Masenko" in text_of(board) and "Take" not in text_of(board)
    assert [user.id for user in board.mentions] == [server.bob.id]
    assert len(server.counted_requests()) - before == 1


async def test_the_form_has_a_field_for_each_move_and_previews_before_it_posts(server):
    await duel(server)
    form = await server.alice.click(await server.last_post(), label="Post moves")
    assert [field["label"] for field in form.modal["components"]] == ["Move 0", "Move 1"]
    await server.restart()
    preview = await server.alice.submit_modal(form, {"0": "charge Kamehameha", "1": "1. fire"})
    assert "Kamehameha · 300 damage · costs 130 ki" in privately(preview)
    assert await posted(server) == []
    await server.restart()
    await server.alice.click(preview.response, label="Post")
    assert await posted(server) == ["charge: Kamehameha", "Kamehameha, at seat 1"]


async def test_a_refused_form_gives_the_text_back_to_edit(server):
    await duel(server)
    form = await server.alice.click(await server.last_post(), label="Post moves")
    refused = await server.alice.submit_modal(form, {"0": "focus", "1": "Galick Gun - Eat this"})
    assert "You don't know Galick Gun" in privately(refused)
    assert "```\n0. focus\n1. Galick Gun - Eat this\n```" in privately(refused)
    again = await server.alice.click(refused.response, label="Edit")
    assert [f["component"]["value"] for f in again.modal["components"]] == [
        "focus",
        "Galick Gun - Eat this",
    ]
    fixed = await server.alice.submit_modal(again, {"0": "focus", "1": "Masenko"})
    assert "Post" in buttons_of(fixed.response)


async def test_the_form_is_only_for_whoever_is_next_and_a_stale_preview_posts_nothing(server):
    await duel(server)
    assert "not your turn" in privately(
        await server.bob.click(await server.last_post(), label="Post moves")
    )
    preview = await server.alice.slash(server.channel, "ki post", move="punch")
    await say(server, server.alice, "1. kick")
    await say(server, server.bob, "1. wait\n2. wait")
    assert "earlier turn" in privately(await server.alice.click(preview.response, label="Post"))
    assert len(await posted(server)) == 2


@pytest.mark.parametrize(
    "options", [{"move": "block", "then": "kick"}, {"move": "1. block 2. kick"}]
)
async def test_the_command_takes_moves_apart_or_together(server, options):
    await duel(server)
    await say(server, server.alice, "1. kick")
    preview = await server.bob.slash(server.channel, "ki post", **options)
    await server.bob.click(preview.response, label="Post")
    assert await posted(server, 1) == ["wait", "Block", "Kick, at seat 0"]


async def test_wait_alone_fills_the_commands_whole_post(server):
    await duel(server)
    await say(server, server.alice, "1. kick")
    preview = await server.bob.slash(server.channel, "ki post", move="wait")
    await server.bob.click(preview.response, label="Post")
    assert await posted(server, 1) == ["wait"] * 3


async def test_autocomplete_offers_only_what_is_legal(server):
    await duel(server)
    await say(server, server.alice, "1. Masenko")

    async def offered(option, typed="", **filled):
        found = await server.bob.autocomplete(server.channel, "ki post", option, typed, **filled)
        return [choice["value"] for choice in found]

    assert "Masenko, POWER STRUGGLE" in await offered("move", "strug")
    assert "Flee" not in await offered("move", "flee")
    assert "Kick" not in await offered("move0")
    assert "Dodge" not in await offered("then", "dodge", move="dodge")
    assert "Hold" in await offered("then", "hold", move="Masenko, POWER STRUGGLE")


async def test_a_victor_can_decide_by_command(server):
    await duel(server, vegeta={"wounds": 990, "money": 40})
    await play_round(server, {1: "kick"})
    choices = await server.alice.autocomplete(server.channel, "ki post", "move", "money")
    asked = await server.alice.slash(server.channel, "ki post", move=choices[0]["name"])
    await server.alice.click(asked.response, label="Take money")
    assert (await server.match()).state.fighters[1].fate.kind == "rob"


async def test_a_refused_message_is_returned_with_the_rule(server):
    await duel(server)
    answer = await say(server, server.alice, "0. kick\n1. kick")
    assert "Move 0 (“kick”): Move 0 comes before the fighting" in text_of(answer)
    assert "someone else's" in privately(await server.bob.click(answer, label="Edit"))
    assert (await server.alice.click(answer, label="Edit")).modal


async def test_a_target_may_be_a_mention(server):
    await duel(server)
    await say(server, server.alice, f"1. kick at <@{server.bob.id}>")
    assert (await posted(server))[1] == "Kick, at seat 1"


async def test_without_the_intent_a_post_must_mention_the_bot(server):
    await duel(server)
    board = await server.board()
    for member in (server.alice, server.alice, server.bob):
        await member.send(board, "1. kick")
    assert await posted(server) == []
    hints = [m for m in board.history() if "only messages that mention me" in m.content]
    assert [user.id for hint in hints for user in hint.mentions] == [server.alice.id]


async def test_a_post_that_was_asked_for_again_is_answered_once_if_it_holds_no_move(server):
    await duel(server)
    await server.alice.send(await server.board(), "Pan glares.")
    answer = await say(server, server.alice, "brb, dinner")
    assert "saw no move in it" in text_of(answer) and not answer.mentions
    assert not (await say(server, server.alice, "back now")).author.bot


@INTENT
async def test_with_the_intent_it_need_not(server):
    await duel(server)
    await server.alice.send(await server.board(), "**1.** Kick")
    assert len(await posted(server)) == 2


async def test_a_post_typed_while_the_bot_was_down_is_played(server):
    await duel(server)
    board, me = await server.board(), server.bot.user.id
    async with server.offline(60):
        await server.alice.send(board, f"<@{me}> 1. kick")
        await server.mod.send(board, "Keep it clean.")
    assert len(await posted(server)) == 2
    assert "Keep it clean." in [message.content for message in board.history()]


@SHARED
async def test_a_shared_channel_is_not_policed_and_chat_is_no_post(server):
    await duel(server)
    chat = [(server.carol, "go Goku"), (server.alice, "wait"), (server.alice, "kick his butt, me")]
    for member, text in chat:
        await member.send(server.channel, text)
    assert [m.content for m in server.channel.history()[-3:]] == [text for _, text in chat]
    await server.alice.send(server.channel, "1. kick")
    assert len(await posted(server)) == 2


async def test_an_outsider_is_removed_warned_and_on_the_third_time_reported(server):
    log = server.guild.create_text_channel("log")
    async with server.bot.db.transaction() as tx:
        servers.save_settings(tx, server.guild.id, servers.Settings(log_channel_id=log.id))
    await duel(server)
    board = await server.board()
    for count in (1, 2, 3):
        await server.carol.send(board, "go Goku")
        assert f"warning {count} and your post has been removed" in board.last_message.content
        assert ("Warned 3 times" in log.last_message.content) == (count == 3)
    assert "go Goku" not in [message.content for message in board.history()]


async def test_a_moderator_may_post(server):
    await duel(server)
    await server.mod.send(await server.board(), "Keep it clean.")
    assert (await server.last_post()).content == "Keep it clean."


async def test_without_permission_to_delete_the_bot_only_warns(server):
    await duel(server)
    board = await server.board()
    server.env.inject_error("DELETE", f"/channels/{board.id}/messages/*", status=403, code=50013)
    await server.carol.send(board, "go Goku")
    said, warning = board.history()[-2:]
    assert (said.content, "warning 1." in warning.content) == ("go Goku", True)


async def test_status_shows_the_round_so_far_and_my_moves_their_costs(server):
    await duel(server)
    await say(server, server.alice, "1. kick")
    status = await server.bob.slash(server.channel, "match status")
    assert "**1.** Kick" in privately(status)
    moves = await server.bob.click(status.response, label="My moves")
    assert "**Kamehameha**: 30% damage, costs 13%, full in 2 moves" in privately(moves)
