"""What a moderator's options can mean, offered as suggestions and read back from what is typed."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping
from contextlib import suppress
from typing import Any

from discord import app_commands

from bot.client import Interaction
from bot.moderation.actions import check_authority, describe_ending
from bot.moderation.moderators import REASON_LIMIT
from cogs.base import guild_id_of, suggest
from cogs.matches.finding import match_label, tell_apart
from data.match import AnyMatch
from data.store import history, matches, rewinds
from rules.inputs import End
from rules.values import Refused, is_blank, one_line
from rules.words import clip, fold, listed

Reason = app_commands.Range[str, 1, REASON_LIMIT]
REASON_OPTION = "Why. It is logged, and shown to those it concerns"
OPTIONAL_REASON = "A note for the log, if you want one"
MATCH_OPTION = "Which match. Leave it out on the match's own board"

_UNDONE = "undone by rewind"

Labels = Callable[[Interaction, AnyMatch], Awaitable[Mapping[str, str]]]
Finder = Callable[[Interaction, int | None], Awaitable[AnyMatch]]
Suggester = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def optional_reason(typed: str | None) -> str:
    """For routine settings, grants and imports. It is empty if none was given."""
    return "" if is_blank(reason := one_line(typed or "")) else reason


def read_reason(typed: str | None) -> str:
    if not (reason := optional_reason(typed)):
        raise Refused("Give a reason. It goes in the moderation log.")
    return reason


async def moderated_match(interaction: Interaction, match_id: int | None) -> AnyMatch:
    """The match named, or else the only one on this board, if this moderator may act on it."""
    bot = interaction.client
    if match_id is None:
        found = await matches.open_in(bot.db.read, interaction.channel_id or 0)
        if len(found) != 1:
            many = "More than one match is" if found else "No match is"
            raise Refused(f"{many} being played here. Pick one with the match option.")
        match = found[0]
    else:
        match = await bot.referee.load(match_id)
    await check_authority(bot.db.read, match, interaction.guild_id, interaction.user.id)
    return match


async def server_matches(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    bot = interaction.client
    found = await matches.open_in(bot.db.read, interaction.channel_id or 0)
    found += await matches.open_on(bot.db.read, guild_id_of(interaction), 100)
    tell_apart(found)
    return suggest(str(typed), {match.id: match_label(bot, match) for match in found})


def suggesting(labels: Labels, find: Finder = moderated_match) -> Suggester:
    """Autocomplete for an option whose choices depend on the match."""

    async def suggester(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        named = interaction.namespace.match
        try:
            match = await find(interaction, named if isinstance(named, int) else None)
        except Refused:
            return []
        return suggest(typed, await labels(interaction, match))

    return suggester


def pick(typed: str, labels: Mapping[str, str], noun: str) -> str:
    """The choice that was picked or typed: its value, its label, or words found in one label."""
    if typed.strip() in labels:
        return typed.strip()
    if not labels:
        raise Refused(f"This match has no {noun} to choose just now.")
    words = fold(typed).split()
    # Phones sometimes submit a choice's label, cut to its limit, in place of its value.
    found = [value for value, label in labels.items() if fold(clip(label, 100)).split() == words]
    spelt = {value: _spellings(label) for value, label in labels.items()}
    # Words in their order come first: "turn 1" is not "Round 1, turn 2".
    for parts in ([" ".join(words)], words) if words else ():
        found = found or [v for v in labels if all(f" {part} " in spelt[v] for part in parts)]
    if len(found) == 1:
        return found[0]
    offered = listed([f"“{labels[value]}”" for value in (found or list(labels))[:8]], "or")
    raise Refused(f"I can't tell which {noun} “{clip(typed, 60)}” is. Pick one such as {offered}.")


def _spellings(label: str) -> str:
    """Both ways of reading a possessive, with a space on each side of every word."""
    parted = label.replace("'", " ")
    return f" {fold(label)} | {fold(parted)} "


def mentioned_seat(match: AnyMatch, typed: str) -> int | None:
    return next(
        (n for n, seat in enumerate(match.seats) if seat.user_id and str(seat.user_id) in typed),
        None,
    )


async def turns(interaction: Interaction, match: AnyMatch) -> dict[str, str]:
    """Those that lead to the present, each told by how far back it lies, and then the undone."""
    found = await history.turns(interaction.client.db.read, match.id)
    undone = await rewinds.undone_turns(interaction.client.db.read, match.id)
    standing = [turn for turn in found if turn not in undone]
    notes = {turn: f"{back} back" if back else "now" for back, turn in enumerate(standing)}
    notes |= {turn: f"{_UNDONE} {undone[turn]}" for turn in found if turn in undone}
    return {f"#{turn}": f"{found[turn]} ({note})" for turn, note in notes.items()}


async def pick_turn(interaction: Interaction, match: AnyMatch, typed: str) -> int:
    """An undone turn is meant only if no standing one fits."""
    labels = await turns(interaction, match)
    standing = {value: label for value, label in labels.items() if _UNDONE not in label}
    if typed.strip() not in labels:
        with suppress(Refused):
            return int(pick(typed, standing, "turn")[1:])
    return int(pick(typed, labels, "turn")[1:])


async def dials(interaction: Interaction, match: AnyMatch) -> dict[str, str]:
    return {
        dial.key: f"{dial.label}: {dial.value} ({dial.low} to {dial.high})"
        for dial in match.game.adjustables(match.state)
    }


async def seats(interaction: Interaction, match: AnyMatch) -> dict[str, str]:
    """By seat and not by member, since whoever is replaced has often left the server."""
    labels = {}
    for number, (entrant, player) in enumerate(zip(match.seats, match.game.players, strict=True)):
        plays = "" if player.name == entrant.name else f" as {player.name}"
        labels[f"#{number + 1}"] = f"Seat {number + 1}: {entrant.name}{plays}"
    return labels


def endings(interaction: Interaction, match: AnyMatch) -> dict[str, End]:
    void = {"void": End(end="void")}
    if not interaction.client.referee.adapters[match.terms.game].contested:
        return void
    wins = {
        f"#{number}": End(end="verdict", winners=side)
        for number, side in enumerate(match.game.sides(match.state), 1)
    }
    return wins | {"draw": End(end="verdict")} | void


async def results(interaction: Interaction, match: AnyMatch) -> dict[str, str]:
    labels = {}
    for value, ending in endings(interaction, match).items():
        label = describe_ending(match, ending)
        members = [match.seats[seat].name for seat in ending.winners]
        if members != [match.game.players[seat].name for seat in ending.winners]:
            label += f" ({listed(members)})"
        labels[value] = label[0].upper() + label[1:]
    return labels


async def pick_ending(interaction: Interaction, match: AnyMatch, typed: str) -> End:
    offered, seat = endings(interaction, match), mentioned_seat(match, typed)
    mentioned = next((each for each in offered.values() if seat in each.winners), None)
    return mentioned or offered[pick(typed, await results(interaction, match), "result")]
