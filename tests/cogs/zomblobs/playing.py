"""Starting and steering skirmishes through Discord."""

import asyncio
from dataclasses import replace
from random import Random

from rules.zomblobs.computer import tactical_order
from tests.server import components_of


def menus_of(message):
    """The panel's or builder's menus, by the part of the choice that each one sets."""
    menus = [c for c in components_of(message) if c["type"] == 3]
    parts = ("to", "facing", "action", "target", "breed", "add", "remove", "saved")
    return {next((p for p in m["custom_id"].split(":") if p in parts), "only"): m for m in menus}


def offered(message, part="only"):
    return [option["value"] for option in menus_of(message)[part]["options"]]


async def pick(member, message, part, value):
    custom_id = menus_of(message)[part]["custom_id"]
    return (await member.select(message, [value], custom_id=custom_id)).response


async def skirmish(server, army="Feral", against="Zomblob", **options):
    """Alice challenges, and Bob accepts with a breed or an army's ref."""
    posted = await server.alice.slash(
        server.channel, "zomblobs challenge", opponent=server.bob, army=army, **options
    )
    asked = await server.bob.click(posted.response, label="Accept")
    await pick(server.bob, asked.response, "only", against)
    return await server.match()


async def arrange(server, changes):
    """Rearrange units, by place in the state, and give Alice's first unit the turn."""
    async with server.bot.referee.edit(await server.latest_id()) as edit:
        run = edit.match.run
        first, *others = run.state.units
        level = enumerate((replace(first, time=min(u.time for u in run.state.units)), *others))
        units = (replace(unit, **changes.get(n, {})) for n, unit in level)
        run.state = replace(run.state, units=tuple(units), next_tie=0)
        edit.jobs.append(lambda _: asyncio.sleep(0))  # An empty edit would not be saved.


def mover(server, match):
    return (server.alice, server.bob)[match.run.waiting[0]]


def best_order(match):
    return tactical_order(match.game.position(match.state), Random(match.turn))


async def act(server, member, order):
    return await member.slash(server.channel, "zomblobs act", order=order)


async def open_panel(server, member):
    return (await member.click(await server.last_post(), label="Take turn")).response


async def forfeit(server, member):
    asked = await member.slash(server.channel, "match forfeit")
    await member.click(asked.response, label="Forfeit")
