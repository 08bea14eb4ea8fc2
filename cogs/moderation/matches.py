"""/mod on a match."""

from typing import Annotated

import discord
from discord import app_commands
from pydantic import Field

from bot import confirm
from bot.adapter import Update
from bot.answers import reply, update
from bot.client import Battleboard, Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import MINUTE, read_duration
from bot.markdown import escape
from bot.moderation import actions, conflicts
from bot.moderation.actions import ModAction
from bot.moderation.seats import ReplacePlayer
from bot.referee.agreements import LONGEST_PAUSE
from bot.routing import command, route
from cogs.base import Cog, guild_id_of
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
from rules.values import Refused
from rules.words import listed

_WARNINGS = {
    "skip": "Whoever has not moved is treated as out of time, which may decide the match.",
    "rewind": "The turns since then are taken back. The dice carry on from where they are.",
    "adjust": "This may start a new turn, or decide the match.",
    "replace": "The substitute gets the result, and a turn with a secret choice starts again.",
    "end": "This can't be undone.",
}


class MatchOrder(Confirmable):
    """The preview leaves out what the act leads to, which could give away a secret or a roll."""

    kind = "match order"
    order: Annotated[
        actions.SkipTurn
        | actions.RewindMatch
        | actions.AdjustValue
        | ReplacePlayer
        | actions.EndMatch,
        Field(discriminator="act"),
    ]

    @staticmethod
    def asks_about(action: ModAction) -> bool:
        return action.act in _WARNINGS

    async def check(self, interaction: Interaction, match: AnyMatch) -> None:
        """Permission, for an order that is not only for moderators."""

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, action = interaction.client, self.order
        user_id = interaction.user.id
        impartial = not action.by_host and await conflicts.must_be_impartial(interaction)
        async with bot.referee.edit(action.match_id) as edit:
            match = edit.match
            await self.check(interaction, match)
            lines, facts = self._position(bot, match)
            detail = await action.carry_out(bot, edit, guild_id_of(interaction), user_id)
            if impartial:
                await conflicts.check_rivals_match(bot.db.read, user_id, match.id)
            if impartial and match.over and match.terms.rated:
                ending = Update(match, tuple(edit.applied_inputs))
                edit.jobs.append(lambda tx: conflicts.check_result(tx, user_id, ending))
            label = action.act.capitalize()
            lines = [f"**{label}: {escape(detail)}?**", *map(escape, lines), _WARNINGS[action.act]]
            await consent.require(edit, "\n".join(lines), label, facts)
        await update(interaction, _receipt(action, match))

    def _position(self, bot: Battleboard, match: AnyMatch) -> tuple[list[str], list[object]]:
        """What the act's effect depends on: as plain lines, and as the ids behind them."""
        lines = [match_label(bot, match)]
        facts: list[object] = [seat.user_id for seat in match.seats]
        if self.order.act in ("skip", "rewind", "adjust"):
            lines.append(f"Now: {match.game.turn_label(match.state)}")
            facts.append(match.turn)
        if self.order.act == "skip" and match.run.waiting:
            late = [match.game.players[seat].name for seat in match.run.waiting]
            lines.append(f"Waiting for: {listed(late)}")
        return lines, facts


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
        await carry_out(
            interaction, actions.PauseMatch(match_id=found.id, reason=why, seconds=seconds)
        )

    @command("resume", "Restart a paused match")
    @app_commands.describe(reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=server_matches)
    async def resume(
        self, interaction: Interaction, reason: Reason, match: int | None = None
    ) -> None:
        found = await moderated_match(interaction, match)
        await carry_out(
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
        await carry_out(interaction, action)

    @command("skip", "Run the clock out now")
    @app_commands.describe(reason=REASON_OPTION, match=MATCH_OPTION)
    @app_commands.autocomplete(match=server_matches)
    async def skip(
        self, interaction: Interaction, reason: Reason, match: int | None = None
    ) -> None:
        found, why = await moderated_match(interaction, match), read_reason(reason)
        action = actions.SkipTurn(match_id=found.id, reason=why)
        await confirm.ask(interaction, MatchOrder(order=action))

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
        await confirm.ask(interaction, MatchOrder(order=action))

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
        action = actions.AdjustValue(match_id=found.id, reason=why, key=key, to=to)
        await confirm.ask(interaction, MatchOrder(order=action))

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
        action = ReplacePlayer(
            match_id=found.id,
            reason=why,
            seat=seat,
            substitute=entrant(substitute),
        )
        await confirm.ask(interaction, MatchOrder(order=action))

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
        await confirm.ask(interaction, MatchOrder(order=action))

    @route("mod.order")
    async def press_order(self, interaction: Interaction, draft_id: int) -> None:
        await confirm.ask_again(interaction, draft_id, MatchOrder)


async def carry_out(interaction: Interaction, action: ModAction) -> None:
    """For an action that does not ask first."""
    bot = interaction.client
    async with bot.referee.edit(action.match_id) as edit:
        await action.carry_out(bot, edit, guild_id_of(interaction), interaction.user.id)
    await reply(interaction, _receipt(action, edit.match))


def _receipt(action: ModAction, match: AnyMatch) -> str:
    return f"You {action.done}. It is logged, and announced in [match #{match.id}](<{match.link}>)."
