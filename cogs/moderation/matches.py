"""/mod on a match."""

from functools import partial

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import MINUTE, now, read_duration
from bot.markdown import escape
from bot.moderation import actions
from bot.moderation.actions import ModAction, Unconfirmed
from bot.posts import route_id
from bot.referee.agreements import LONGEST_PAUSE
from bot.referee.edit import MatchEdit
from bot.routing import command, route
from cogs.base import Cog, confirmation, guild_id_of
from cogs.matches.finding import match_label
from cogs.matches.starting import entrant
from cogs.moderation import choices
from cogs.moderation.choices import (
    MATCH_OPTION,
    REASON_OPTION,
    Reason,
    moderated_match,
    pick,
    read_reason,
    server_matches,
    suggesting,
)
from data.match import AnyMatch
from data.store import drafts
from rules.values import Refused

_WARNINGS = {
    "skip": "Whoever has not moved is treated as out of time, which may decide the match.",
    "rewind": "The turns since then are taken back. The dice carry on from where they are.",
    "adjust": "This may start a new turn, or decide the match.",
    "replace": "The substitute gets the result, and a turn with a secret choice starts again.",
    "end": "This can't be undone.",
}


class OnMatches(Cog):
    @command("pause", "Stop a match and its clock until a moderator resumes it")
    @app_commands.describe(
        reason=REASON_OPTION, match=MATCH_OPTION, duration="Resume by itself after this"
    )
    @app_commands.autocomplete(match=server_matches)
    async def pause(
        self,
        interaction: Interaction,
        reason: Reason,
        match: int | None = None,
        duration: str | None = None,
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        seconds = read_duration(duration, MINUTE, LONGEST_PAUSE) if duration else None
        await self._do(
            interaction, actions.PauseMatch(match_id=found.id, reason=why, seconds=seconds)
        )

    @command("resume", "Restart a paused match")
    @app_commands.describe(reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=server_matches)
    async def resume(
        self, interaction: Interaction, reason: Reason, match: int | None = None
    ) -> None:
        found = await moderated_match(interaction, match)
        await self._do(
            interaction, actions.ResumeMatch(match_id=found.id, reason=read_reason(reason))
        )

    @command("extend", "Add time to the turn being played")
    @app_commands.describe(by="Such as 10m, 24h or 3d", reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=server_matches)
    async def extend(
        self, interaction: Interaction, by: str, reason: Reason, match: int | None = None
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        action = actions.ExtendClock(match_id=found.id, reason=why, seconds=read_duration(by))
        await self._do(interaction, action)

    @command("skip", "Run the clock out now")
    @app_commands.describe(reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=server_matches)
    async def skip(
        self, interaction: Interaction, reason: Reason, match: int | None = None
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        action = actions.SkipTurn(match_id=found.id, reason=why, turn=found.turn)
        await self._ask(interaction, found, Unconfirmed(order=action))

    @command("rewind", "Take a match back to the start of an earlier turn")
    @app_commands.describe(turn="The turn to play again", reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(turn=suggesting(choices.turns))
    @app_commands.autocomplete(match=server_matches)
    async def rewind(
        self, interaction: Interaction, turn: str, reason: Reason, match: int | None = None
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        chosen = await choices.pick_turn(interaction, found, turn)
        action = actions.RewindMatch(match_id=found.id, reason=why, turn=chosen)
        await self._ask(interaction, found, Unconfirmed(order=action))

    @command("adjust", "Set a number in a match, such as HP, ki or percent")
    @app_commands.describe(
        value="Which number", to="What it becomes", reason=REASON_OPTION, match=MATCH_OPTION
    )
    @app_commands.autocomplete(value=suggesting(choices.dials))
    @app_commands.autocomplete(match=server_matches)
    async def adjust(
        self,
        interaction: Interaction,
        value: str,
        to: int,
        reason: Reason,
        match: int | None = None,
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        key = pick(value, await choices.dials(interaction, found), "value")
        action = actions.AdjustValue(match_id=found.id, reason=why, turn=found.turn, key=key, to=to)
        await self._ask(interaction, found, Unconfirmed(order=action))

    @command("replace", "Give a player's seat to a substitute")
    @app_commands.describe(
        player="Who leaves", substitute="Who plays on", reason=REASON_OPTION, match=MATCH_OPTION
    )
    @app_commands.autocomplete(player=suggesting(choices.seats))
    @app_commands.autocomplete(match=server_matches)
    async def replace(
        self,
        interaction: Interaction,
        player: str,
        substitute: discord.Member,
        reason: Reason,
        match: int | None = None,
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        if substitute.bot:
            raise Refused("A bot can't be a substitute.")
        if (seat := choices.mentioned_seat(found, player)) is None:
            seat = int(pick(player, await choices.seats(interaction, found), "player")[1:]) - 1
        action = actions.ReplacePlayer(
            match_id=found.id,
            reason=why,
            seat=seat,
            leaver_id=found.seats[seat].user_id,
            substitute=entrant(substitute),
        )
        await self._ask(interaction, found, Unconfirmed(order=action))

    @command("end", "Name a match's winner, call it a draw, or void it")
    @app_commands.describe(
        result="The winner, draw or void", reason=REASON_OPTION, match=MATCH_OPTION
    )
    @app_commands.autocomplete(result=suggesting(choices.results))
    @app_commands.autocomplete(match=server_matches)
    async def end(
        self, interaction: Interaction, result: str, reason: Reason, match: int | None = None
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        ending = await choices.pick_ending(interaction, found, result)
        action = actions.EndMatch(match_id=found.id, reason=why, ending=ending)
        await self._ask(interaction, found, Unconfirmed(order=action))

    @route("mod.order")
    async def confirm(self, interaction: Interaction, draft_id: int) -> None:
        asked = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Unconfirmed)
        await self._do(interaction, asked.order, draft_id)

    async def _ask(self, interaction: Interaction, match: AnyMatch, asked: Unconfirmed) -> None:
        action, user_id, title = asked.order, interaction.user.id, match_label(self.bot, match)
        # A trial that is never saved refuses now what would be refused later. What it leads to
        # is not shown, since that could give away a secret choice or the next roll.
        trial = MatchEdit(match, None, self.bot.referee.origin_of(match))
        detail = await action.carry_out(self.bot, trial, guild_id_of(interaction), user_id)
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, user_id, asked, now())
        label = action.act.capitalize()
        question = f"**{label}: {escape(detail)}?**\n{escape(title)}\n{_WARNINGS[action.act]}"
        await reply(interaction, confirmation(question, label, route_id("mod.order", draft_id)))

    async def _do(self, interaction: Interaction, action: ModAction, draft_id: int = 0) -> None:
        user_id = interaction.user.id
        async with self.bot.referee.edit(action.match_id) as edit:
            if draft_id:
                take = partial(drafts.take, draft_id=draft_id, user_id=user_id, model=Unconfirmed)
                edit.jobs.append(take)
            await action.carry_out(self.bot, edit, guild_id_of(interaction), user_id)
        where = f"[match #{action.match_id}](<{edit.match.link}>)"
        await update(interaction, f"You {action.done}. It is logged, and announced in {where}.")
