"""One post to one channel, in the best form that the channel takes."""

import logging
from dataclasses import dataclass

import discord

from bot.delivery.failures import MALFORMED, UNKNOWN_MESSAGE, is_about_the_place, is_passing
from bot.delivery.fitting import fit, without_embed
from bot.delivery.rendering import render
from bot.posts import Post
from data.db.database import Database
from data.store import outbox

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ChannelClosed:
    """The channel takes no posts from the bot."""

    code: int = 0


async def send(
    client: discord.Client,
    db: Database,
    channel_id: int,
    post: Post,
    nonce: str,
    parent_id: int | None = None,
) -> int | ChannelClosed | None:
    """The new message's id, or None if there is none to point at. A passing fault is raised."""
    allowed = permissions_in(client, channel_id, parent_id)
    if not allowed.send_messages:
        return ChannelClosed()
    bare = post.but(picture=None, file=None, thumbnail_file=None, portrait=None)
    post = post if allowed.attach_files else bare
    best = [post] if allowed.embed_links else fit(without_embed(post))
    try:
        return await _send_parts(client, db, channel_id, best, f"{nonce}a")
    except discord.HTTPException as error:
        settle(error, f"post in channel {channel_id}")
    # A portrait's link or a picture must not cost the players the words and the buttons.
    plain = fit(without_embed(bare))
    try:
        return (
            None if plain == best else await _send_parts(client, db, channel_id, plain, f"{nonce}b")
        )
    except discord.HTTPException as error:
        settle(error, f"post plain text in channel {channel_id}")
        return None


async def open_dm(client: discord.Client, db: Database, user_id: int) -> int | None:
    """The channel's id, which is stored, or None if Discord refuses."""
    try:
        channel = await client.create_dm(discord.Object(user_id))
    except discord.HTTPException as error:
        settle(error, f"open a DM with user {user_id}")
        return None
    async with db.transaction() as tx:
        if await outbox.needs_dms(tx, user_id):
            outbox.save_dm_address(tx, user_id, channel.id)
    return channel.id


def permissions_in(
    client: discord.Client, channel_id: int, parent_id: int | None = None
) -> discord.Permissions:
    """What the cache says that the bot may do, which saves a refusal. In doubt, everything.

    In a thread, `send_messages` stands for the permission that threads need.
    """
    known = client.get_channel(channel_id)
    if isinstance(known, discord.Thread):
        if known.locked:  # Players can't reply in a locked thread.
            return discord.Permissions(view_channel=True, read_message_history=True)
        parent_id = known.parent_id
    home = client.get_channel(parent_id or channel_id)
    if not isinstance(home, discord.abc.GuildChannel) or not home.guild.me:
        return discord.Permissions.all()
    allowed = home.permissions_for(home.guild.me)
    if home.id != channel_id:
        allowed.send_messages = allowed.send_messages_in_threads
    return allowed


def settle(error: discord.HTTPException, attempt: str) -> None:
    """Raise a passing fault again, and log a refusal."""
    if is_passing(error):
        raise error
    # A malformed post is a bug in the bot.
    level = logging.ERROR if error.code == MALFORMED else logging.INFO
    log.log(level, "Discord refused to %s: %s", attempt, error)


async def _send_parts(
    client: discord.Client, db: Database, channel_id: int, parts: list[Post], nonce: str
) -> int | ChannelClosed | None:
    channel, message_id = client.get_partial_messageable(channel_id), None
    for number, part in enumerate(parts):
        try:
            message = await render(part, reader=db.read)
            message_id = (await channel.send(**message, nonce=f"{nonce}{number}")).id
        except discord.HTTPException as error:
            if error.code == UNKNOWN_MESSAGE:
                continue  # An earlier try got through, and someone has deleted it since.
            if not is_about_the_place(error):
                raise
            settle(error, f"post in channel {channel_id}")
            return ChannelClosed(error.code)
    return message_id
