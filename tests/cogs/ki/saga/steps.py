"""Steps that the tests of a saga share."""

from tests.cogs.hosting.steps import agree, host, ready


async def bring(server, text, name="cast.csv"):
    file = (name, text if isinstance(text, bytes) else text.encode())
    asked = await server.mod.slash(server.channel, "mod ki import", file=file, reason="A saga")
    return await agree(server.mod, asked)


async def raid(server, sides, members, **options):
    """Morgan hosts it, and the members press Ready."""
    card = await host(server, "ki", server.mod, sides=sides, **options)
    assert not card.ephemeral, card.content
    for member in members:
        await ready(member, card)
    return await server.match()


async def panel(server, member=None):
    member = member or server.mod
    return (await member.slash(await server.board(), "referee panel")).response


async def ask(server, label, member=None, **form):
    """Fill in one of the game master's forms. Seats are given as numbers."""
    member = member or server.mod
    if "seats" in form:
        form["seats"] = [str(seat) for seat in form["seats"]]
    opened = await member.click(await panel(server, member), label=label)
    return await member.submit_modal(opened, form)


async def rule(server, label, member=None, **form):
    await agree(member or server.mod, await ask(server, label, member, **form))
    return await server.match()
