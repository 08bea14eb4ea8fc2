"""What Discord is told about the slash commands, and what the host is told if it refuses."""

import discord
import pytest

from bot.delivery.command_sync import sync_commands
from data.store import meta
from rules.values import Refused
from tests.faults import http_error


async def test_a_command_that_discord_refuses_is_named(server, wire):
    tree = server.bot.tree
    blob = tree.get_command("blob")
    fault = {"description": {"_errors": [{"code": "BAD", "message": "Must be shorter."}]}}
    inner = {"options": {str(blob.commands.index(blob.get_command("act"))): fault}}
    body = {"code": 50035, "errors": {str(tree.get_commands().index(blob)): inner}}
    error = discord.HTTPException(http_error(400).response, body)
    wire.fail("/applications/*/commands", error, method="PUT")
    async with server.bot.db.transaction() as tx:
        meta.remember(tx, "commands", "those of another version")
    with pytest.raises(Refused) as refusal:
        await sync_commands(tree, server.bot.db)
    assert str(refusal.value) == (
        "Discord refused the slash commands: /blob, /blob act, description: Must be shorter."
    )


async def test_every_command_says_where_it_is_offered(server):
    (request,) = [r for r in server.env.http_requests if r.method == "PUT"]
    contexts = {command["name"]: command["contexts"] for command in request.json}
    assert (contexts["mod"], contexts["match"], contexts["blob"]) == ([0], [0, 1], [0, 1])
    assert all(where in ([0], [0, 1]) for where in contexts.values())
