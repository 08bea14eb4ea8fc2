"""A match is as private as its channel. This is the one check of who may see a match or a cup.

Its players may, and so may its server's moderators and anyone who can see its channel. Once the
channel is deleted, or if Discord won't say who can see it, only the first two are left.
"""

from typing import Any

import discord
from cachetools import TTLCache

from bot.delivery.failures import FAULTS
from bot.durations import MINUTE, now
from data.db.database import paced
from data.match import AnyMatch, Terms
from data.store import cups, places
from data.store.cups import Cup
from data.store.places import Place
from rules.values import Refused

_fetched: TTLCache[tuple[discord.Client, int], object] = TTLCache(10_000, MINUTE, now)
"""Channels that discord.py does not keep, such as archived threads. None stands for one that is
gone. Without this, each letter typed into an option would ask Discord for them again."""


class Viewer:
    """What the member behind one interaction may see."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._interaction = interaction
        self._read = interaction.client.db.read
        self._user = interaction.user
        self._permissions: dict[int, discord.Permissions] = {}
        self._moderates: bool | None = None

    async def sees_channel(self, terms: Terms) -> bool:
        """Whether the member could follow a match there. Being a moderator does not count."""
        here = terms.guild_id == self._interaction.guild_id
        return here and (await self._permissions_in(terms.channel_id)).view_channel

    async def sees_match(self, match: AnyMatch) -> bool:
        seated = match.seat_of(self._user.id) is not None
        return await self._sees(Place(match.terms.guild_id, match.terms.channel_id, seated))

    async def sees_cup(self, cup: Cup) -> bool:
        place = await places.of_cup(self._read, cup.id, self._user.id)
        return place is not None and await self._sees(place)

    async def matches(self, found: list[AnyMatch]) -> list[AnyMatch]:
        return [match for match in found if await self.sees_match(match)]

    async def cups(self) -> list[Cup]:
        """This server's, in the order of `cups.on_server`."""
        found = await cups.on_server(self._read, self._interaction.guild_id or 0)
        return [cup for cup in found if await self.sees_cup(cup)]

    async def finished_by(self, user_id: int, game: str | None) -> list[int]:
        """The numbers of a member's finished matches, the last to end first."""
        guild_id = self._interaction.guild_id
        found = await places.of_finished(self._read, user_id, guild_id, game, self._user.id)
        return [match_id async for match_id, place in paced(found) if await self._sees(place)]

    async def require_match(self, match_id: int, *, past: bool = False) -> None:
        """Its `past`, which is its writing and its record, also takes Read Message History.

        A number that belongs to no match passes, and is for the caller to refuse.
        """
        place = await places.of_match(self._read, match_id, self._user.id)
        if place is None or await self._sees(place, past=past):
            return
        if place.guild_id != self._interaction.guild_id:
            raise Refused(f"There is no match #{match_id}.")
        raise Refused(f"Match #{match_id} is private to a channel that you can't read.")

    async def require_cup(self, cup_id: int) -> None:
        place = await places.of_cup(self._read, cup_id, self._user.id)
        if place is not None and not await self._sees(place):
            raise Refused("There is no such cup in the channels that you can see here.")

    async def _sees(self, place: Place, *, past: bool = False) -> bool:
        if place.takes_part:
            return True
        if place.guild_id != self._interaction.guild_id:
            return False
        if self._moderates is None:
            moderation = self._interaction.client.moderation
            self._moderates = await moderation.is_moderator(self._user, place.guild_id)
        if self._moderates:
            return True
        held = await self._permissions_in(place.channel_id)
        return held.view_channel and (held.read_message_history or not past)

    async def _permissions_in(self, channel_id: int) -> discord.Permissions:
        if channel_id == self._interaction.channel_id:
            return self._interaction.permissions
        if channel_id not in self._permissions:
            self._permissions[channel_id] = await self._look_up(channel_id)
        return self._permissions[channel_id]

    async def _look_up(self, channel_id: int) -> discord.Permissions:
        client, nothing = self._interaction.client, discord.Permissions.none()
        try:
            channel = client.get_channel(channel_id) or await _fetch(client, channel_id)
            if isinstance(channel, discord.Thread):
                held = await self._permissions_in(channel.parent_id)
                if channel.is_private() and held.view_channel and not held.manage_threads:
                    await channel.fetch_member(self._user.id)  # This fails for an outsider.
                return held
        except FAULTS:
            return nothing
        if isinstance(channel, discord.abc.GuildChannel) and isinstance(self._user, discord.Member):
            return channel.permissions_for(self._user)
        return nothing


async def _fetch(client: discord.Client, channel_id: int) -> object:
    key = client, channel_id
    if key not in _fetched:
        try:
            _fetched[key] = await client.fetch_channel(channel_id)
        except (discord.NotFound, discord.Forbidden):
            _fetched[key] = None
    return _fetched.get(key)
