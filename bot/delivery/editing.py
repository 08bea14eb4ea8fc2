"""Changing a message that the bot posted earlier, such as a challenge's card."""

import logging

import discord

from bot.delivery.failures import FAULTS
from bot.delivery.fitting import fit
from bot.delivery.rendering import render
from bot.posts import Post

log = logging.getLogger(__name__)


async def edit_message(client: discord.Client, place: tuple[int, int] | None, post: Post) -> None:
    """`place` holds the ids of the channel and the message. A failure is only logged."""
    if place is None:
        return
    message = await render(fit(post)[0])
    del message["files"]
    try:
        await client.get_partial_messageable(place[0]).get_partial_message(place[1]).edit(**message)
    except FAULTS as error:
        log.info("A message keeps its old text: %r", error)
