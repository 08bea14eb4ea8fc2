"""Starting up, and what surrounds every command."""

from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from data.contents import SHIPPED
from data.store import meta
from tests.server import privately


def syncs(server):
    return [r.path for r in server.env.http_requests if r.method == "PUT" and "commands" in r.path]


async def test_commands_are_synced_only_when_they_changed(server):
    await server.restart()
    assert len(syncs(server)) == 1
    async with server.bot.db.transaction() as tx:
        meta.remember(tx, "commands", "those of another version")
    await server.restart()
    assert len(syncs(server)) == 2


async def test_commands_that_were_wiped_on_discord_come_back(server):
    await server.bot.http.bulk_upsert_global_commands(server.bot.application_id, [])
    await server.restart()
    assert "Grab Attack" in privately(await server.alice.slash(server.channel, "blob rules"))


async def test_the_invite_link_asks_for_exactly_the_permissions_used(server, caplog):
    caplog.set_level("INFO")
    await server.restart()
    assert server.bot.invite_link in caplog.text
    query = parse_qs(urlsplit(server.bot.invite_link).query)
    asked = discord.Permissions(int(query["permissions"][0]))
    # The bits in Discord's own table: view, send, manage messages, embed, attach, read history,
    # create public threads and send in threads.
    assert asked.value == sum(1 << bit for bit in (10, 11, 13, 14, 15, 16, 35, 38))
    assert not asked.administrator
    assert query["scope"] == ["bot applications.commands"]


async def test_no_privileged_intent_is_needed(server):
    intents = server.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)


async def test_an_unexpected_error_is_logged_told_and_changes_nothing(server, monkeypatch, caplog):
    await server.duel()
    server.expects_errors = True
    monkeypatch.setattr(type(server.bot.referee.adapters["blob"]), "posts", lambda *_: 1 / 0)
    answers = [
        privately(await server.alice.click(await server.last_post(), label="Block")),
        privately(await server.alice.slash(server.channel, "blob act", action="block")),
    ]
    await server.alice.send_dm("block")
    answers.append(server.alice.user.dm_channel.last_message.content)
    assert all("Something went wrong" in answer for answer in answers)
    assert caplog.text.count("ZeroDivisionError: division by zero") >= 3
    assert (await server.match()).input_count == 0


@pytest.mark.parametrize("config", [{"commands_per_minute": 2}])
async def test_the_rate_limit_is_per_member_and_lifts_after_a_minute(server):
    async def refused(member):
        return "in a minute" in privately(await member.slash(server.channel, "blob rules"))

    assert [await refused(server.alice) for _ in range(3)] == [False, False, True]
    assert not await refused(server.bob)
    await server.env.advance_time(60)
    assert not await refused(server.alice)


async def test_a_running_match_keeps_the_content_that_it_started_with(server, tmp_path):
    old = await server.duel()
    tougher = (SHIPPED / "blob.yaml").read_text().replace("hp: 15", "hp: 20")
    (tmp_path / "mine.yaml").write_text(tougher)
    server.config_path.write_text("content: {blob: mine.yaml}")
    await server.restart()
    new = await server.duel()
    assert (await server.match(old)).game.content.hp == 15
    assert (await server.match(new)).state.fighters[0].hp == 20
    await server.assert_replays(old)
    await server.assert_replays(new)
