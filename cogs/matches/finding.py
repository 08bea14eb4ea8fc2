"""Which match a command is about. Only one that the member may see is found or suggested."""

from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.client import Battleboard, Interaction
from bot.members.visibility import Viewer
from cogs.base import suggest
from data.match import AnyMatch
from data.namesakes import told_apart
from data.store import matches
from rules.values import Refused
from rules.words import listed

MATCH_OPTION = "Which match. Leave it out on the match's own board, or if you are in only one"
FINISHED_OPTION = "Which match. Leave it out on the match's own board, or for your latest"

Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[int]]]]


def match_label(bot: Battleboard, match: AnyMatch) -> str:
    return (
        f"#{match.id} {match.game.title}: {bot.referee.adapters[match.terms.game].heading(match)}"
    )


def tell_apart(found: Sequence[AnyMatch]) -> None:
    """For a list, in which two members of one name may be in different matches."""
    names = told_apart(person for match in found for person in match.people)
    for match in found:
        match.tell_apart(names)


async def find_match(
    interaction: Interaction, match_id: int | None, game: str | None = None
) -> AnyMatch:
    """The match named, or else this board's, or else the member's only one, played or watched."""
    if match_id is not None:
        return await _numbered(interaction, match_id, game)
    found = await on_this_board(interaction, game) or await _own(interaction, game)
    if not found and interaction.guild_id:
        here = await matches.open_on(interaction.client.db.read, interaction.guild_id)
        found = [m for m in here if m.board_id == interaction.channel_id and _is(m, game)]
    found = found or await _own(interaction, game, watched=True)
    if not found:
        raise Refused(
            "You have no such match open. To name one, use the match option. /match list shows "
            "yours."
        )
    if len(found) > 1:
        numbers = listed([f"#{match.id}" for match in found], "or")
        raise Refused(f"That could be match {numbers}. Pick one with the match option.")
    return found[0]


async def on_this_board(interaction: Interaction, game: str | None) -> list[AnyMatch]:
    """The match whose thread this is, or those that the member plays in a shared channel.

    A thread still means its match once that is over. Otherwise a move sent a moment too late
    would be played in another.
    """
    bot, channel, user_id = interaction.client, interaction.channel, interaction.user.id
    found = await matches.at_board(bot.db.read, interaction.channel_id or 0, user_id, game)
    ours = bot.user and isinstance(channel, discord.Thread) and channel.owner_id == bot.user.id
    if ours and not found:
        found = await matches.ended_in(
            bot.db.read, interaction.guild_id or 0, interaction.channel_id or 0
        )
    return [m for m in found if _is(m, game) and (m.in_thread or user_id in m.playing_members)]


async def find_finished(interaction: Interaction, match_id: int | None) -> AnyMatch:
    """The finished match named, or else this board's, or else the member's latest."""
    if match_id is None and (here := await on_this_board(interaction, None)):
        if not here[0].in_thread:
            raise Refused(
                f"Match #{here[0].id} isn't over. For an earlier one, use the match option."
            )
        match_id = here[0].id
    if match_id is None:
        latest = await _finished(interaction)
        if not latest:
            raise Refused(
                "You have no finished match here. To name one, use the match option, or start one "
                "from /help."
            )
        return latest[0]
    match = await _numbered(interaction, match_id, None, past=True)
    if not match.over:
        raise Refused(f"Match #{match.id} isn't over, and its record stays secret until it is.")
    return match


def open_matches(game: str | None = None, *, anyones: bool = False) -> Suggester:
    """Autocomplete for `find_match`: the member's own, then with `anyones` the server's."""

    async def suggester(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
        found = await _own(interaction, game)
        if anyones and interaction.guild_id:
            others = await matches.open_on(interaction.client.db.read, interaction.guild_id)
            found += await Viewer(interaction).matches(others)
        return _choices(interaction, typed, [match for match in found if _is(match, game)])

    return suggester


async def finished_matches(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    return _choices(interaction, typed, await _finished(interaction))


async def _finished(interaction: Interaction) -> list[AnyMatch]:
    """Those that the member has lately played in or hosted, the last to end first."""
    read, user_id, guild_id = interaction.client.db.read, interaction.user.id, interaction.guild_id
    found = await matches.finished_for(read, user_id, guild_id)
    found += await matches.hosted_by(read, user_id, guild_id, over=True)
    return sorted(found, key=lambda match: (match.ended_at, match.id), reverse=True)


async def _numbered(
    interaction: Interaction, match_id: int, game: str | None, *, past: bool = False
) -> AnyMatch:
    await Viewer(interaction).require_match(match_id, past=past)
    match = await interaction.client.referee.load(match_id)
    if not _is(match, game):
        raise Refused(f"Match #{match_id} is a game of {match.game.title}.")
    return match


async def _own(
    interaction: Interaction, game: str | None, *, watched: bool = False
) -> list[AnyMatch]:
    """On this server, or from a DM on any."""
    read, user_id = interaction.client.db.read, interaction.user.id
    found = await matches.open_for(read, user_id, game, watched=watched)
    return [m for m in found if interaction.guild_id in (None, m.terms.guild_id)]


def _is(match: AnyMatch, game: str | None) -> bool:
    return game in (None, match.terms.game)


def _choices(
    interaction: Interaction, typed: str, found: Sequence[AnyMatch]
) -> list[app_commands.Choice[int]]:
    tell_apart(found)
    return suggest(str(typed), {m.id: match_label(interaction.client, m) for m in found})
