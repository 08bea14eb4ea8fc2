"""The limits that a server's admins put on commands, under Server Settings → Integrations.

Discord applies them to a typed command only, so a button that stands for a command asks here.
"""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from cachetools import TTLCache

from bot.delivery.access import home_channel_id
from bot.delivery.failures import FAULTS
from bot.durations import HOUR, now
from rules.values import Refused

log = logging.getLogger(__name__)

Allowed = Mapping[int, bool]
"""By the id of a member, role or channel. A server's id is everyone, and one less all channels."""


class Overrides:
    def __init__(self, tree: discord.app_commands.CommandTree[Any]) -> None:
        self._tree = tree
        self._command_ids: dict[str, int] = {}
        self._known: TTLCache[tuple[int, int], Allowed] = TTLCache(50_000, HOUR, now)

    def forget(self, guild_id: int, command_id: int) -> None:
        self._known.pop((guild_id, command_id), None)

    async def require(self, interaction: discord.Interaction[Any], command: str) -> None:
        """Refuse if the admins have kept this top-level command from the member or the channel."""
        member = interaction.user
        if not isinstance(member, discord.Member) or interaction.permissions.administrator:
            return
        guild_id = member.guild.id
        try:
            if not self._command_ids:
                self._command_ids = {c.name: c.id for c in await self._tree.fetch_commands()}
            # A command's own entries outrank those of the whole application.
            ids = filter(None, [self._command_ids.get(command), interaction.application_id])
            levels = [await self._fetch(interaction.application_id, guild_id, i) for i in ids]
        except FAULTS as error:
            log.warning("Server %d's command permissions can't be read: %r", guild_id, error)
            return
        roles = [role.id for role in member.roles if role.id != guild_id]
        if not _allows(levels, [home_channel_id(interaction)], [guild_id - 1]):
            raise Refused(f"This server's admins don't allow “{command}” commands in this channel.")
        if not _allows(levels, [member.id], roles, [guild_id]):
            raise Refused(f"This server's admins don't allow you to use “{command}” commands.")

    async def _fetch(self, application_id: int, guild_id: int, command_id: int) -> Allowed:
        if (allowed := self._known.get((guild_id, command_id))) is None:
            fetch = self._tree.client.http.get_application_command_permissions
            try:
                entries = (await fetch(application_id, guild_id, command_id))["permissions"]
            except discord.NotFound:  # The admins have set none.
                entries = []
            allowed = {int(entry["id"]): entry["permission"] for entry in entries}
            self._known[guild_id, command_id] = allowed
        return allowed


def _allows(levels: Sequence[Allowed], *ranks: Sequence[int]) -> bool:
    """The first rank that has an entry decides, and within it one that allows is enough."""
    for allowed in levels:
        for ids in ranks:
            if found := [allowed[each] for each in ids if each in allowed]:
                return any(found)
    return True
