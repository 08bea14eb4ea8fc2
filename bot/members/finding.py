"""Finding a server's members without the privileged intent that would list them all.

The gateway answers a search by ids, or by the start of a name, with up to 100 members.
"""

import asyncio
import string
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import groupby, takewhile
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from bot.delivery.failures import FAULTS
from bot.durations import MINUTE, now
from bot.members.rates import Counts
from rules.values import NAME_LIMIT, Refused, is_blank, one_line

_PAGE = 100
_NAME_SEARCHES = 600
"""For one roster. discord.py sends 110 a minute, and an answer to a command is due within 15."""
_NAMES_LAST = 10 * MINUTE
_FETCHES = 10
_SWEEPS = 3
"""For a second moderator, on one server in ten minutes. After that the last answer stands."""

_names: TTLCache[tuple[int, int], str] = TTLCache(10_000, _NAMES_LAST, now)
"""By server and member. A name is empty while it is being fetched, or if that failed."""
_sweeps = Counts(_NAMES_LAST)
_last_sweep: LRUCache[object, bool] = LRUCache(100)


def shown_name(member: discord.User | discord.Member) -> str:
    """The member's nickname, unless it is made of characters that show as nothing."""
    name = one_line(member.display_name)[:NAME_LIMIT]
    return member.name if is_blank(name) else name


async def _search(guild: discord.Guild, **what: Any) -> list[discord.Member]:
    try:
        return await guild.query_members(**what, limit=_PAGE, cache=False)
    except TimeoutError:
        raise Refused("Discord is not answering about members. Please try again.") from None


async def by_id(guild: discord.Guild, ids: Iterable[int]) -> dict[int, discord.Member]:
    wanted = sorted({user_id for user_id in ids if 0 < user_id < 2**63})
    found: dict[int, discord.Member] = {}
    for start in range(0, len(wanted), _PAGE):
        members = await _search(guild, user_ids=wanted[start : start + _PAGE])
        found |= {member.id: member for member in members if not member.bot}
    return found


async def by_name(guild: discord.Guild, names: Collection[str]) -> dict[str, int]:
    """The names that exactly one member has."""
    found = await bearers_of(guild, names)
    return {name: min(ids) for name, ids in found.items() if len(ids) == 1}


async def bearers_of(guild: discord.Guild, names: Collection[str]) -> dict[str, set[int]]:
    """The members who have each name as a username, display name or nickname.

    A name is missing from the answer if there were too many to search for it.
    """
    bearers = defaultdict[str, set[int]](set)
    # One search serves all the names that start alike, and is narrowed only if it overflows.
    searches = _by_start(sorted({name.lower() for name in names}), 1)
    searched: set[str] = set()
    for _ in range(_NAME_SEARCHES):
        if not searches:
            break
        group = searches.pop()
        start = _shared_start(group)
        members = await _search(guild, query=start)
        for member in members:
            for name in (member.name, member.global_name, member.nick):
                if name and not member.bot:
                    bearers[name.lower()].add(member.id)
        if len(members) < _PAGE or len(group) == 1:
            searched.update(group)
        else:
            searched.update({start} & {*group})
            searches += _by_start([name for name in group if name != start], len(start) + 1)
    return {name: bearers[name.lower()] for name in names if name.lower() in searched}


def _shared_start(names: list[str]) -> str:
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    return "".join(letters[0] for letters in alike)


def _by_start(names: list[str], length: int) -> list[list[str]]:
    return [list(group) for _, group in groupby(names, lambda name: name[:length])]


async def display_names(guild: discord.Guild, ids: Collection[int]) -> dict[int, str]:
    """As many as can be had in time for autocomplete.

    They are fetched one by one, since a roster's import may have used up the gateway's minute.
    """

    async def fetch(user_id: int) -> None:
        with suppress(*FAULTS):
            _names[guild.id, user_id] = (await guild.fetch_member(user_id)).display_name

    unknown = [user_id for user_id in ids if user_id > 0 and (guild.id, user_id) not in _names]
    if wanted := unknown[:_FETCHES]:
        _names.update({(guild.id, user_id): "" for user_id in wanted})
        # Not `wait_for`, which would cancel a request.
        await asyncio.wait([asyncio.create_task(fetch(user_id)) for user_id in wanted], timeout=1)
    return {user_id: name for user_id in ids if (name := _names.get((guild.id, user_id)))}


async def has_other_moderator(guild: discord.Guild, user_id: int, role_id: int | None) -> bool:
    """A server's owner is a moderator, so only the owner can be the only one."""
    if guild.owner_id != user_id:
        return True
    roles = [
        role
        for role in guild.roles
        if not role.is_bot_managed()
        and (role.id == role_id or role.permissions.manage_guild or role.permissions.administrator)
    ]
    key = guild.id, frozenset(role.id for role in roles)
    if _sweeps.add(key) <= _SWEEPS or key not in _last_sweep:
        _last_sweep[key] = bool(roles) and await _anyone_else_has(guild, user_id, roles)
    return _last_sweep[key]


async def _anyone_else_has(guild: discord.Guild, user_id: int, roles: list[discord.Role]) -> bool:
    # Every username starts with one of these.
    for start in string.ascii_lowercase + string.digits + "_.":
        members = await _search(guild, query=start)
        others = (member for member in members if member.id != user_id and not member.bot)
        # Where there are too many to look through, the role is taken to be in use.
        if len(members) == _PAGE or any(role in m.roles for m in others for role in roles):
            return True
    return False
