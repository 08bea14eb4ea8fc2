"""The soak's matches that a moderator hosts: duels, raids against NPCs, and ordered Free-form."""

from tests.cogs.hosting.steps import agree, host, ready, versus
from tests.server import buttons_of

NPC = "Imp"


async def arrange(server, game, first, second, clock):
    """Everything short of the last Ready, which is returned."""
    options = {"sides": versus(first, second), "clock": clock}
    if game == "freeform":
        options |= {"mode": "ordered", "prompt": "On a bridge"}
    if game == "ki":
        for member in (first, second):
            await member.slash(server.channel, "ki create", name=member.name)
        if not await server.bot.db.read.value("SELECT 1 FROM profiles WHERE name = ?", (NPC,)):
            await make_npc(server)
        options["sides"] = f"{first.mention}, {second.mention} vs {NPC} x2"
    card = await host(server, game, server.mod, **options)
    await ready(first, card)
    return lambda: ready(second, card)


async def make_npc(server):
    file = "cast.csv", f"Name,Owner,Power\n{NPC},NPC,400".encode()
    await agree(server.mod, await server.mod.slash(server.channel, "mod ki import", file=file))


def is_raid(match):
    return match.terms.game == "ki" and match.origin == "hosted"


def is_ordered(match):
    return match.terms.game == "freeform" and not match.game.sealed


async def open_form(server, match, member):
    """The form for an ordered post. The match's status has its button, whatever the board holds."""
    shown = (await member.slash(server.channel, "match status", match=match.id)).response
    assert "Write my post" in buttons_of(shown)
    return await member.click(shown, label="Write my post")
