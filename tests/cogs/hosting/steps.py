"""Steps that the tests of hosted matches share."""

from tests.server import buttons_of, components_of


def versus(*members):
    return " vs ".join(f"<@{member.id}>" for member in members)


async def host(server, game="blob", by=None, **options):
    """Carol hosts Alice against Bob, unless told otherwise. Returns the answer."""
    options.setdefault("sides", versus(server.alice, server.bob))
    asked = await (by or server.carol).slash(server.channel, "host", game=game, **options)
    return asked.response


async def ready(member, card):
    """Press Ready, and bring the first thing that is offered."""
    pressed = await member.click(card, label="Ready")
    shown = pressed.response
    if shown.ephemeral and (menus := [c for c in components_of(shown) if "options" in c]):
        return await member.select(shown, [menus[0]["options"][0]["value"]])
    return pressed


async def hosted(server, game="blob", by=None, **options):
    """A hosted match that has started."""
    card = await host(server, game, by, **options)
    for member in (server.alice, server.bob):
        await ready(member, card)
    return await server.match()


async def agree(member, asked):
    return await member.click(asked.response, label=next(iter(buttons_of(asked.response))))
