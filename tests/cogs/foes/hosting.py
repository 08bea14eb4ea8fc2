"""Alice hosts."""

from rules.foes.parse import STAGES
from tests.server import buttons_of


async def start(server, **options):
    """Returns the tournament's board."""
    await server.alice.slash(server.channel, "foes start", **options)
    return await server.board()


async def advance(server):
    """Press the one stage button on the newest post, and return its label."""
    post = await server.last_post()
    (label,) = (label for label in buttons_of(post) if label in STAGES.values())
    await server.alice.click(post, label=label)
    return label


async def state_of(server):
    return (await server.match()).state
