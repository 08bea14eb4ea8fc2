"""Which tournament and which creature a command is about, and who is in charge of it."""

from functools import partial

from discord import app_commands

from bot.answers import TextField
from bot.client import Interaction
from bot.durations import now
from bot.markdown import escape
from bot.moderation import conflicts
from bot.moderation.moderators import REASON_LIMIT
from bot.referee.edit import MatchEdit
from cogs.base import suggest
from cogs.foes.messages import Tournament
from cogs.matches.finding import find_match, on_this_board, open_matches
from cogs.moderation.choices import REASON_OPTION, read_reason
from data.store import matches
from data.store.servers import Act
from rules.foes.game import HOST, Foes
from rules.foes.state import Creature
from rules.foes.wording import Wording
from rules.game import PLAIN
from rules.values import Refused
from rules.words import listed

TOURNAMENT_OPTION = "Which tournament. Leave it out in its own channel or thread"
REASON_BLANK = TextField("reason", "Reason", hint=REASON_OPTION, limit=REASON_LIMIT)
CREATURE_OPTION = "Its name, or its number in the table"

tournaments = open_matches("foes", anyones=True)


async def find_tournament(interaction: Interaction, match_id: int | None) -> Tournament:
    """Spectators have no seat, so the place counts for more than it does in a duel."""
    if match_id is not None:
        return await find_match(interaction, match_id, "foes")
    read, user_id, guild_id = interaction.client.db.read, interaction.user.id, interaction.guild_id

    def here(found: list[Tournament]) -> list[Tournament]:
        return [m for m in found if interaction.channel_id in (m.board_id, m.terms.channel_id)]

    found = here(await matches.open_on(read, guild_id, game="foes")) if guild_id else []
    found = [match for match in found if match.seat_of(user_id) == HOST] or found
    if len(found) > 1:
        numbers = listed([f"#{match.id}" for match in found], "or")
        raise Refused(f"That could be tournament {numbers}. Pick one with the match option.")
    found = found or await on_this_board(interaction, "foes")
    if not found:
        finished = here(await matches.finished_for(read, user_id, guild_id))
        found = [match for match in finished if match.terms.game == "foes"]
    if not found and not await matches.open_for(read, user_id, "foes", watched=True):
        raise Refused(
            "No tournament is running here. Start one with /foes start, "
            "or name one with the match option."
        )
    return found[0] if found else await find_match(interaction, None, "foes")


async def require_charge(interaction: Interaction, match: Tournament) -> None:
    """Refuse anyone but the host and that server's moderators who have no stake in it."""
    user, bot = interaction.user, interaction.client
    if match.seat_of(user.id) == HOST:
        return
    if not await bot.moderation.is_moderator(user, match.terms.guild_id):
        host = match.seats[HOST].name
        raise Refused(f"Only the host, {host}, or a moderator can do that.")
    if not match.over:
        await conflicts.check_matches(bot.db.read, user.id, [match.id])


def steps_in(interaction: Interaction, match: Tournament) -> bool:
    """Whether a member in charge is so as a moderator, and owes a reason."""
    return match.seat_of(interaction.user.id) != HOST


def log_act(
    interaction: Interaction, edit: MatchEdit[Foes], name: str, typed: str | None, detail: str = ""
) -> None:
    """Log a moderator's act, and give their reason on the board."""
    match, reason = edit.match, read_reason(typed)
    guild_id, user_id = match.terms.guild_id, interaction.user.id
    act = Act(guild_id, user_id, f"foes {name}", reason, now(), detail, match_id=match.id)
    edit.jobs.append(partial(interaction.client.moderation.log, act=act))
    edit.notices.append(f"Reason: {escape(reason)}")


async def standing_creatures(
    interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    return await _creatures(interaction, typed, fallen=False)


async def all_creatures(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return await _creatures(interaction, typed, fallen=True)


async def _creatures(
    interaction: Interaction, typed: str, *, fallen: bool
) -> list[app_commands.Choice[str]]:
    named = interaction.namespace.match
    try:
        match = await find_tournament(interaction, named if isinstance(named, int) else None)
    except Refused:
        return []
    state, content = match.state, match.game.content
    words = Wording(content, state, PLAIN)
    offered: list[Creature] = state.creatures if fallen else state.survivors
    # The stats are left out of the search, where a typed number means a place in the table.
    keys = {c.number: f"{c.name} {c.number} {content.types[c.kind].name}" for c in offered}
    return [
        app_commands.Choice(name=f"{words.name(n)} #{n} · {words.stats(n)}", value=f"#{n}")
        for n in (choice.value for choice in suggest(typed, keys))
    ]
