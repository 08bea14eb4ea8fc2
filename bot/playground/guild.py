"""The simulated server: its members, its places, and what has changed in them."""

import asyncio
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from simcord._clock import Clock
from simcord.backend import Backend
from simcord.backend.models import Message, Overwrite
from simcord.enums import OverwriteType

from bot.playground.wire import Wire

PLAYERS = ("Alice", "Bob", "Carol")
MODERATORS = ("Moderator", "Moderator 2")


class _RealClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class WatchedBackend(Backend):
    """Counts the changes to each message. Gateway events would miss the private ones."""

    def __init__(self) -> None:
        super().__init__(clock=_RealClock())
        self.revisions: Counter[int] = Counter()
        self._watchers: set[asyncio.Event] = set()

    @contextmanager
    def watching(self) -> Iterator[asyncio.Event]:
        """An event that is set whenever something may have changed."""
        self._watchers.add(changed := asyncio.Event())
        try:
            yield changed
        finally:
            self._watchers.remove(changed)

    def wake(self) -> None:
        for changed in self._watchers:
            changed.set()

    def emit(self, event: str, payload: Mapping[str, Any]) -> None:
        if event.startswith("MESSAGE_REACTION"):
            self.revisions[int(payload["message_id"])] += 1
        self.wake()
        super().emit(event, payload)

    def commit_message(self, message: Message, *, broadcast: bool = True) -> Message:
        self.wake()
        return super().commit_message(message, broadcast=broadcast)

    def edit_message(self, channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        self._revise(channel_id, message_id)
        return super().edit_message(channel_id, message_id, fields)

    def delete_message(self, channel_id: int, message_id: int) -> None:
        self._revise(channel_id, message_id)
        super().delete_message(channel_id, message_id)

    def _revise(self, channel_id: int, message_id: int) -> None:
        """Replies change too, since they quote the message."""
        self.revisions[message_id] += 1
        for message in self.messages.get(channel_id, {}).values():
            if message.reference and int(message.reference["message_id"]) == message_id:
                self.revisions[message.id] += 1
        self.wake()


class Guild(Wire):
    backend: WatchedBackend

    def __init__(self) -> None:
        backend = WatchedBackend()
        backend.bot_user.name = "Battleboard"
        self.members = {name: backend.make_user(name).id for name in (*PLAYERS, *MODERATORS)}
        owner_id = self.members[MODERATORS[0]]
        super().__init__(backend, "Battleboard playground", owner_id)
        guild_id, view = self.guild.id, discord.Permissions.view_channel.flag
        powers = discord.Permissions(manage_guild=True, manage_messages=True)
        staff = backend.create_role(guild_id, "Moderators", permissions=powers.value)
        for name, user_id in self.members.items():
            if user_id != owner_id:
                backend.add_member(guild_id, user_id)
            if name in MODERATORS:
                backend.add_member_role(guild_id, user_id, staff.id)
        private = [
            Overwrite(guild_id, OverwriteType.ROLE, deny=view),
            Overwrite(staff.id, OverwriteType.ROLE, allow=view),
            Overwrite(backend.bot_user.id, OverwriteType.MEMBER, allow=view),
        ]
        self.log = backend.create_channel(guild_id, "mod-log", overwrites=private)
        self.start = self.channel
        """Where a page opens."""
        self.read_up_to: Counter[tuple[int, int]] = Counter()
        """The newest message that each member has seen in each channel."""

    def named(self, kind: OptionType) -> dict[int, str]:
        """The members, roles or channels that an option or a menu can hold, by id."""
        backend, guild = self.backend, self.guild
        if kind is OptionType.mentionable:
            return self.named(OptionType.user) | self.named(OptionType.role)
        if kind is OptionType.user:
            ids = (*self.members.values(), backend.bot_user.id)
            return {user_id: backend.users[user_id].name for user_id in ids}
        if kind is OptionType.role:
            return {r.id: r.name for r in guild.roles.values() if not r.managed}
        return {c.id: c.name or "" for c in backend.channels.values() if c.guild_id}

    def choices(self, kind: OptionType, channel_types: list[int] | None) -> dict[int, str]:
        """As `named`, with only the types of channel that the bot asked for."""
        return {
            key: name
            for key, name in self.named(kind).items()
            if not channel_types or self.backend.channels[key].type in channel_types
        }

    def with_mentions(self, text: str) -> str:
        """Turn `@Bob` and `#arena` into mentions, as Discord's message box does."""
        codes = {
            f"{sign}{name}".lower(): f"<{code}{key}>"
            for kind, sign, code in (
                (OptionType.role, "@", "@&"),
                (OptionType.user, "@", "@"),
                (OptionType.channel, "#", "#"),
            )
            for key, name in self.named(kind).items()
        }
        names = "|".join(map(re.escape, sorted(codes, key=len, reverse=True)))
        return re.sub(
            rf"(?i)(?<![\w\\])(?:{names})(?!\w)", lambda m: codes.get(m[0].lower(), m[0]), text
        )
