"""Keeping names as they are now. Without the members intent, Discord tells the bot of a new
nickname only when its member next uses the bot or types on a board."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache

from bot.members.finding import shown_name
from bot.referee.referee import Referee
from data.db.database import Database, StoreFailed
from data.match import AnyMatch
from data.namesakes import is_called
from data.profiles import Profile, id_in
from data.store import matches, names
from rules.values import Refused

_REMEMBERED = 50_000


class Names:
    def __init__(self, db: Database, referee: Referee) -> None:
        self._db = db
        self._referee = referee
        self._known: LRUCache[tuple[int, int], str] = LRUCache(_REMEMBERED)

    async def follow(self, member: discord.User | discord.Member) -> None:
        """Call this before acting for a member. It costs nothing while their name stays."""
        if not isinstance(member, discord.Member) or member.guild is None:  # An uncached server.
            return
        name, key = shown_name(member), (member.guild.id, member.id)
        if self._known.get(key) == name:
            return
        with suppress(StoreFailed):  # The old name will do until the disk is back.
            if await names.is_outdated(self._db.read, *key, name):
                await self._rename_member(*key, name)
            self._known[key] = name

    async def follow_profile(self, game: str, before: Profile[Any], name: str) -> None:
        """Call this once a renamed profile is saved. A match keeps the numbers it began with."""
        for found in await matches.open_for(self._db.read, before.owner_id, game):
            async with self._referee.edit(found.id) as edit:
                match = edit.match
                for seat, entrant in enumerate(match.seats):
                    own = entrant.user_id == before.owner_id and entrant.ref == before.ref
                    player, old = match.game.players[seat], before.body.name
                    if own and old != name and is_called(player.name, old):
                        match.name_character(seat, name)
                        edit.jobs.append(partial(matches.save_seats, match=match, numbers=[seat]))

    async def _rename_member(self, guild_id: int, user_id: int, name: str) -> None:
        for found in await matches.open_for(self._db.read, user_id, watched=True):
            if found.terms.guild_id == guild_id:
                with suppress(Refused):
                    async with self._referee.edit(found.id) as edit:
                        if (seat := edit.match.own_seat(user_id)) is not None:
                            await self._reseat(edit.match, seat, name)
                            save = partial(matches.save_seats, match=edit.match, numbers=[seat])
                            edit.jobs.append(save)
        async with self._db.transaction() as tx:
            names.rename_in_records(tx, guild_id, user_id, name)

    async def _reseat(self, match: AnyMatch, seat: int, name: str) -> None:
        entrant, player = match.seats[seat], match.game.players[seat]
        profile_name = await names.of_profile(self._db.read, id_in(entrant.ref))
        if profile_name != player.name == entrant.name:  # A character keeps its own name.
            player = player.model_copy(update={"name": name})
        match.reseat(seat, entrant.model_copy(update={"name": name}), player)
