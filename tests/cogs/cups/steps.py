"""Holding a cup on the simulated server."""

import json

from tests.moderating import confirm, forfeit


async def create(server, format="single", by=None, **options):
    """Returns the card."""
    options = {"game": "blob", "name": "Spring Cup", "clock": "1h"} | options
    made = await (by or server.mod).slash(server.channel, "cup create", format=format, **options)
    return made.response


async def hold(server, format="single", size=3, **options):
    """Start a cup. Returns its members by name."""
    members = [server.alice, server.bob, server.carol][:size]
    members += [server.member(f"Guest {number}") for number in range(3, size)]
    card = await create(server, format, **options)
    for member in members:
        await member.click(card, label="Join")
    await server.mod.slash(server.channel, "cup start")
    return {member.name: member for member in members}


async def export(server):
    answer = await server.mod.slash(server.channel, "cup export")
    return json.loads(await answer.response.attachments[0].read())


async def playing(server):
    return [match for match in (await export(server))["matches"] if match["how"] == "playing"]


async def play_out(server, members):
    """The name that comes first in the alphabet wins each match. Returns the last export."""
    while matches := await playing(server):
        for match in matches:
            await forfeit(server, members[max(match["players"])], match["match"])
    return await export(server)


async def manage(server, act, **options):
    asked = await server.mod.slash(server.channel, f"cup {act}", reason="For a test", **options)
    return await confirm(server.mod, asked)


def news(server):
    return "\n".join(m.content for m in server.channel.history() if m.content.startswith("🏆"))
