"""/referee: the moderators' acts on a match, for the member who hosts it."""

from discord import app_commands

from bot import confirm
from bot.client import Battleboard, Interaction
from bot.durations import HOUR, MINUTE, read_duration
from bot.hosting.actions import TakeOver
from bot.hosting.authority import acts_as_host
from bot.members.rates import Counts
from bot.members.visibility import Viewer
from bot.moderation import actions
from bot.moderation.actions import ModAction, check_authority
from bot.moderation.moderators import REASON_LIMIT
from bot.referee.agreements import LONGEST_PAUSE
from bot.routing import command
from cogs.base import Cog, guild_id_of, suggest
from cogs.matches import finding
from cogs.moderation import choices
from cogs.moderation.matches import MatchOrder, carry_out
from data.match import AnyMatch
from data.store import hosting, matches
from rules.values import Refused

MATCH_OPTION = "Which match. Leave it out on its board, or if you host only one"
REASON_OPTION = "Why. It is logged, and shown to the players"
ACTS_AN_HOUR = 20
"""By a host who is no moderator, in one match. Each act posts the board and pings its players."""

Reason = app_commands.Range[str, 0, REASON_LIMIT]


class HostsOrder(MatchOrder):
    kind = "host's order"
    for_moderators = False

    async def check(self, interaction: Interaction, match: AnyMatch) -> None:
        if await acts_as_host(interaction, match.terms) != self.order.by_host:
            raise Refused("Your rank has changed since you asked. Please start again.")


async def refereed_match(interaction: Interaction, match_id: int | None) -> AnyMatch:
    """The match named, this board's or the member's only one, if they may referee it."""
    bot, user_id = interaction.client, interaction.user.id
    if match_id is None:
        here = await matches.open_in(bot.db.read, interaction.channel_id or 0)
        own = await hosting.running(bot.db.read, guild_id_of(interaction), user_id)
        found = [m.id for m in here if m.in_thread] or own or [m.id for m in here]
        if len(found) != 1:
            raise Refused("I can't tell which match you mean. Pick one with the match option.")
        match_id = found[0]
    await Viewer(interaction).require_match(match_id)
    match = await bot.referee.load(match_id)
    by_host = await acts_as_host(interaction, match.terms)
    await check_authority(bot.db.read, match, interaction.guild_id, user_id, by_host=by_host)
    return match


async def hosted_matches(interaction: Interaction, typed: str) -> list[app_commands.Choice[int]]:
    bot = interaction.client
    if await bot.moderation.is_moderator(interaction.user, interaction.guild_id):
        return await choices.server_matches(interaction, typed)
    own = await hosting.running(bot.db.read, interaction.guild_id or 0, interaction.user.id)
    return suggest(
        str(typed), {n: finding.match_label(bot, await bot.referee.load(n)) for n in own}
    )


class Refereeing(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._acts = Counts(HOUR)

    async def order(self, interaction: Interaction, match: AnyMatch, action: ModAction) -> None:
        """Carry out an action as the match's host or a moderator. A weighty one asks first."""
        by_host = await acts_as_host(interaction, match.terms)
        if by_host and self._acts.add((match.id, interaction.user.id)) > ACTS_AN_HOUR:
            raise Refused(f"A host can step into a match {ACTS_AN_HOUR} times in an hour.")
        reason = choices.optional_reason(action.reason)
        action = action.model_copy(update={"by_host": by_host, "reason": reason})
        if MatchOrder.asks_about(action):
            await confirm.ask(interaction, HostsOrder.model_validate({"order": action}))
        else:
            await carry_out(interaction, action)

    @command("pause", "Stop a match that you host, and its clock")
    @app_commands.describe(
        duration="Resume by itself after this", reason=REASON_OPTION, match=MATCH_OPTION
    )
    @app_commands.autocomplete(match=hosted_matches)
    async def pause(
        self,
        interaction: Interaction,
        duration: str | None = None,
        reason: Reason = "",
        match: int | None = None,
    ) -> None:
        found = await refereed_match(interaction, match)
        seconds = read_duration(duration, MINUTE, LONGEST_PAUSE) if duration else None
        action = actions.PauseMatch(match_id=found.id, reason=reason, seconds=seconds)
        await self.order(interaction, found, action)

    @command("resume", "Restart a paused match that you host")
    @app_commands.describe(reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=hosted_matches)
    async def resume(
        self, interaction: Interaction, reason: Reason = "", match: int | None = None
    ) -> None:
        found = await refereed_match(interaction, match)
        await self.order(interaction, found, actions.ResumeMatch(match_id=found.id, reason=reason))

    @command("extend", "Add time to the turn of a match that you host")
    @app_commands.describe(by="Such as 10m, 24h or 3d", reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=hosted_matches)
    async def extend(
        self, interaction: Interaction, by: str, reason: Reason = "", match: int | None = None
    ) -> None:
        found = await refereed_match(interaction, match)
        action = actions.ExtendClock(match_id=found.id, reason=reason, seconds=read_duration(by))
        await self.order(interaction, found, action)

    @command("end", "Name the winner of a match that you host, call it a draw, or void it")
    @app_commands.describe(
        result="The winner, draw or void", reason=REASON_OPTION, match=MATCH_OPTION
    )
    @app_commands.autocomplete(result=choices.suggesting(choices.results, refereed_match))
    @app_commands.autocomplete(match=hosted_matches)
    async def end(
        self, interaction: Interaction, result: str, reason: Reason = "", match: int | None = None
    ) -> None:
        found = await refereed_match(interaction, match)
        ending = await choices.pick_ending(interaction, found, result)
        action = actions.EndMatch(match_id=found.id, reason=reason, ending=ending)
        await self.order(interaction, found, action)

    @command("takeover", "For a moderator: become the host of a match whose host is missing")
    @app_commands.describe(reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=hosted_matches)
    async def takeover(
        self, interaction: Interaction, reason: Reason = "", match: int | None = None
    ) -> None:
        found = await refereed_match(interaction, match)
        await self.order(interaction, found, TakeOver(match_id=found.id, reason=reason))
