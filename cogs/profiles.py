"""Choosing, exporting and importing profiles, the same way in every game that has them."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

import discord
from discord import app_commands

from bot.client import Interaction
from bot.members.finding import display_names
from bot.posts import TextFile
from bot.workers import off_loop
from cogs.base import guild_id_of, suggest
from data.files.documents import UPLOAD_LIMIT, check_size
from data.files.read_tables import SPREADSHEETS
from data.namesakes import shared, spelling, with_owner
from data.profiles import UNCLAIMED, M, Profile, ProfileStore, id_in, read_export, write_export
from rules.game import Player
from rules.values import Refused
from rules.words import clip, fold, listed, nearest

T = TypeVar("T")

_FEW_NAMES = 200
_SEARCHES = -1
"""At the worker all searches count as one member's, so that they can't crowd out the pictures."""


def profile_label(profile_id: int, name: str, owner: str = "") -> str:
    """The number tells apart two profiles of one name."""
    return f"{with_owner(name, owner) if owner else clip(name, 70)} · #{profile_id}"


async def suggest_profiles(
    interaction: Interaction,
    store: ProfileStore[M],
    typed: str,
    *,
    anyones: bool = False,
    extra: Mapping[str, str] | None = None,
) -> list[app_commands.Choice[str]]:
    """Autocomplete for `find_profile`. `extra` adds choices, by value, that are not stored."""
    owner_id = None if anyones else interaction.user.id
    names = await store.names(interaction.client.db.read, interaction.guild_id or 0, owner_id)
    choices = await suggest_named(typed, names, extra)
    shown = {n: names[n] for choice in choices if (n := id_in(choice.value) or 0) in names}
    repeated = shared(shown.values())
    namesakes = [number for number, name in shown.items() if spelling(name) in repeated]
    owners = await _owner_names(interaction, store, namesakes) if anyones and namesakes else {}
    for choice in choices:
        if (number := id_in(choice.value) or 0) in owners:
            choice.name = profile_label(number, names[number], owners[number])
    return choices


async def suggest_named(
    typed: str, names: Mapping[int, str], extra: Mapping[str, str] | None = None
) -> list[app_commands.Choice[str]]:
    return await _search(names, partial(_best, typed, names, extra or {}))


def _best(
    typed: str, names: Mapping[int, str], extra: Mapping[str, str]
) -> list[app_commands.Choice[str]]:
    labels = {f"#{number}": profile_label(number, name) for number, name in names.items()}
    return suggest(typed, {**labels, **extra})


async def _search(names: Mapping[int, str], search: Callable[[], T]) -> T:
    """A server may have thousands of names. A few are quicker to search than to send away."""
    return search() if len(names) <= _FEW_NAMES else await off_loop(_SEARCHES, search, quick=True)


async def _owner_names(
    interaction: Interaction, store: ProfileStore[M], profile_ids: Sequence[int]
) -> dict[int, str]:
    """By profile, for those whose owner could be named."""
    assert interaction.guild
    owners = await store.owners(interaction.client.db.read, profile_ids)
    names = {UNCLAIMED: "unclaimed"} | await display_names(interaction.guild, set(owners.values()))
    return {number: names[owner] for number, owner in owners.items() if owner in names}


async def find_profile(
    interaction: Interaction,
    store: ProfileStore[M],
    typed: str | None,
    *,
    anyones: bool = False,
    first: int | None = None,
) -> Profile[M]:
    """The profile that a member means: by ref, label or name, or else their active one.

    It is one of their own, unless `anyones` widens that to the whole server. Of several with
    one name, those of the owner `first` are meant.
    """
    read, guild_id, user_id = (
        interaction.client.db.read,
        guild_id_of(interaction),
        interaction.user.id,
    )
    if typed is None:
        owned = await store.owned(read, guild_id, user_id)
        if not owned:
            raise Refused(f"You have no {store.noun} on this server yet.")
        return next((profile for profile in owned if profile.active), owned[0])
    # Phones sometimes submit a choice's label in place of its value.
    number = id_in(typed.strip().rpartition(" · ")[2])
    if number is None:
        names = await store.names(read, guild_id, None if anyones else user_id)
        found = await _search(names, partial(_named, typed, names, store.noun))
        if first is not None:
            owned_by = await store.owners(read, found)
            found = [n for n in found if owned_by.get(n) == first] or found
        number, *more = found
        if more:
            found = found[:10]
            owners = await _owner_names(interaction, store, found) if anyones else {}
            refs = listed([f"#{n} ({owners[n]})" if n in owners else f"#{n}" for n in found], "or")
            raise Refused(
                f"More than one {store.noun} has that name. Pick from the list, or type {refs}."
            )
    profile = await store.get(read, number)
    if profile is None or profile.guild_id != guild_id:
        raise Refused(f"There is no {store.noun} #{number} on this server.")
    if not anyones and profile.owner_id != user_id:
        raise Refused(f"That {store.noun} belongs to someone else.")
    return profile


def _named(typed: str, names: Mapping[int, str], noun: str) -> list[int]:
    wanted = spelling(typed)
    found = [number for number, name in names.items() if spelling(name) == wanted]
    if not found:
        close = nearest(typed, set(names.values()))
        hint = f"Did you mean {listed(close, 'or')}?" if close else "Pick one from the list."
        raise Refused(f"I found no {noun} called “{clip(typed, 80)}”. {hint}")
    return found


def export_file(store: ProfileStore[M], body: Player) -> TextFile:
    stem = re.sub("[^a-z0-9]+", "-", fold(body.name)).strip("-")[:40] or store.noun
    return TextFile(name=f"{store.game}-{stem}.yaml", text=write_export(store.game, body))


async def read_upload(file: discord.Attachment, game: str, model: type[M], user_id: int) -> M:
    if file.filename.lower().endswith(SPREADSHEETS):
        raise Refused(
            "That is a spreadsheet. This takes a YAML file, like the one an export gives."
        )
    raw = await download(file, UPLOAD_LIMIT)
    return await off_loop(user_id, partial(read_export, raw, game, model, clip(file.filename, 80)))


async def download(file: discord.Attachment, limit: int) -> bytes:
    check_size(file.size, clip(file.filename, 80), limit)
    try:
        return await file.read()
    except discord.HTTPException:
        raise Refused("Discord would not give me that file. Please attach it again.") from None
