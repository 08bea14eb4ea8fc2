"""Steps that Free-form's tests share. Carol hosts, unless told otherwise."""

from tests.cogs.hosting.steps import agree, hosted
from tests.server import buttons_of, text_of


async def sealed(server, by=None, **options):
    return await hosted(server, "freeform", by, mode="sealed", **options)


async def rule(server, label, fields=None, by=None):
    """Press a button of the host's desk, fill in its form, and agree if it asks."""
    host, board = by or server.carol, await server.board()
    post = next(m for m in reversed(board.history()) if "Host's desk" in buttons_of(m))
    result = await host.click((await host.click(post, label="Host's desk")).response, label=label)
    if fields is not None:
        result = await host.submit_modal(result, fields)
    return await agree(host, result) if "Cancel" in buttons_of(result.response) else result


async def write(server, member, text):
    post = await server.last_post()
    label = "Answer" if "Answer" in buttons_of(post) else "Write my post"
    return await member.submit_modal(await member.click(post, label=label), {"text": text})


async def board_text(server):
    return "\n".join(text_of(post) for post in (await server.board()).history())


def dm_text(member):
    return "\n".join(text_of(post) for post in member.user.dm_channel.history())


async def file_of(server, member, command, **options):
    answer = await member.slash(server.channel, command, **options)
    return (await answer.response.attachments[0].read()).decode()
