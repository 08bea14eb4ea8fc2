"""What a message says: its words or its file, with mentions as names."""

import re
from dataclasses import replace
from functools import partial
from zlib import crc32

import discord

from bot.delivery.failures import FAULTS
from bot.delivery.reading import in_dm
from bot.workers import off_loop
from data.files.documents import text_of
from data.match import AnyMatch
from rules.intent import Intent, Typed
from rules.typed.decide import decide
from rules.values import Refused

POST_LIMIT = 16_000
"""Characters. Discord sends a message that is too long for it as a file."""
_LONG_MESSAGE = "message.txt"
_QUICK = 400
"""Characters that can be read without holding up the event loop."""
_MENTION = re.compile(r"<(?:@[!&]?|#)(\d+)>")
_TOO_LONG = f"That post is longer than the limit of {POST_LIMIT:,} characters, so I didn't read it."


def digest(message: discord.Message) -> int:
    return crc32(message.content.encode(errors="replace"))


def names_bots_role(message: discord.Message) -> bool:
    """The @ list offers the bot's role under the bot's own name."""
    named = {*message.raw_role_mentions, *(role.id for role in message.role_mentions)}
    return bool(named and named & _bots_roles(message))


def _bots_roles(message: discord.Message) -> set[int]:
    me = message.guild and message.guild.me
    held = me.roles if me else []
    return {role.id for role in held if role.managed or (me and role.name == me.display_name)}


def is_readable(message: discord.Message) -> bool:
    """Without the intent, Discord empties a message that does not mention the bot."""
    return bool(message.content or _file_of(message))


async def read(client: discord.Client, message: discord.Message, match: AnyMatch) -> Typed:
    text = message.content
    if file := _file_of(message):
        if file.size > 4 * POST_LIMIT:
            raise Refused(_TOO_LONG)
        try:
            text += "\n" + text_of(await file.read(), file.filename)
        except FAULTS:
            raise Refused("Discord would not give me that file. Please send it again.") from None
        if len(text) > POST_LIMIT:
            raise Refused(_TOO_LONG)
    own_board = match.in_thread and message.channel.id == match.board_id
    return Typed(
        _with_names(client, message, match, "\n".join(text.splitlines())),
        "dm" if in_dm(message) else "board" if own_board else "channel",
        addressed=client.user in message.mentions or names_bots_role(message),
    )


async def intent_of(match: AnyMatch, seat: int, typed: Typed) -> Intent:
    """Raises `Refused` for an order that can't be played."""
    if controller_id := match.seats[seat].controller_id:
        typed = replace(typed, seats=match.seats_of(controller_id))
    work = partial(decide, match.game, match.state, seat, typed)
    return (
        work()
        if len(typed.text) <= _QUICK
        else await off_loop(match.seats[seat].played_by or 0, work, quick=True)
    )


def _file_of(message: discord.Message) -> discord.Attachment | None:
    return next((file for file in message.attachments if file.filename == _LONG_MESSAGE), None)


def _with_names(
    client: discord.Client, message: discord.Message, match: AnyMatch, text: str
) -> str:
    """A player's mention becomes their character's name, and the bot's own is dropped."""
    names = {user.id: f"@{user.display_name}" for user in message.mentions}
    names |= {role.id: f"@{role.name}" for role in message.role_mentions}
    names |= {channel.id: f"#{channel.name}" for channel in message.channel_mentions}
    for entrant, player in zip(match.seats, match.game.players, strict=True):
        names[entrant.user_id or 0] = player.name
    names |= dict.fromkeys([client.user.id if client.user else 0, *_bots_roles(message)], "")
    return _MENTION.sub(lambda found: names.get(int(found[1]), "@someone"), text).strip()
