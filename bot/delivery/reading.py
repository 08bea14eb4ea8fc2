"""Reading back what members typed while the bot was not listening."""

import logging
from dataclasses import dataclass
from datetime import UTC, datetime

import discord

from bot.delivery.failures import FAULTS
from bot.delivery.rendering import render
from bot.delivery.sending import permissions_in, settle
from bot.posts import Button, Post, route_id

log = logging.getLogger(__name__)

HISTORY_LIMIT = 500
_UNSAVED = "unsaved"

NOT_SAVED = "I couldn't save that, so nothing has changed. Please try again in a moment."


@dataclass(frozen=True)
class Backlog:
    messages: list[discord.Message]
    whole: bool
    """False if the bot may not read the channel, or there was more than it reads."""


def is_typed(message: discord.Message) -> bool:
    return not (message.author.bot or message.is_system())


def is_proxied(message: discord.Message) -> bool:
    """Whether it may be a member's words, posted for them by a bot such as Tupperbox."""
    # Answers to slash commands come through webhooks too.
    answers = message.interaction_metadata or message.webhook_id == message.application_id
    return message.webhook_id is not None and not answers and not message.is_system()


def in_dm(message: discord.Message) -> bool:
    # `guild` is None on a server too, while Discord has that server marked as unavailable.
    return message.guild is None and getattr(message.channel, "guild_id", None) is None


def snowflake(when: float) -> int:
    return discord.utils.time_snowflake(datetime.fromtimestamp(when, UTC))


async def say_unsaved(message: discord.Message) -> None:
    """The outbox is on the disk that has just refused, so this one answer goes without it.

    Its button's id is the only record that the message was turned down: `backlog` looks for it.
    """
    mark = Button(label="Not played", id=route_id(_UNSAVED, message.id), disabled=True)
    post = Post(content=f"{NOT_SAVED} {message.jump_url}", rows=((mark,),))
    try:
        await message.channel.send(**await render(post))
    except FAULTS as error:
        log.warning("The author of an unsaved message could not be told: %r", error)


async def backlog(
    client: discord.Client,
    channel_id: int,
    since: float,
    guild_id: int | None = None,
    parent_id: int | None = None,
) -> Backlog:
    """Members' messages since a time, proxied ones included. A passing fault is raised.

    Never put a timeout around this. A request that is cancelled while it waits out the global
    rate limit leaves discord.py's gate shut, and every later request hangs.
    """
    # Without the permission Discord gives an empty history, and no error.
    if not permissions_in(client, channel_id, parent_id).read_message_history:
        return Backlog([], whole=False)
    # Archived threads and DMs are never in the cache, so don't rely on it.
    channel = client.get_partial_messageable(channel_id, guild_id=guild_id)
    after = discord.Object(snowflake(since) - 1)
    try:
        found = [message async for message in channel.history(limit=HISTORY_LIMIT, after=after)]
    except discord.HTTPException as error:
        settle(error, f"show channel {channel_id}'s history")
        return Backlog([], whole=False)
    turned_down = {
        getattr(component, "custom_id", None)
        for message in found
        if message.author == client.user
        for row in message.components
        for component in getattr(row, "children", ())
    }
    typed = [
        m
        for m in found
        if (is_typed(m) or is_proxied(m)) and route_id(_UNSAVED, m.id) not in turned_down
    ]
    return Backlog(typed, whole=len(found) < HISTORY_LIMIT)
