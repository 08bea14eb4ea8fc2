"""Deleting a creature and changing its health, by command or by form."""

from typing import cast

from discord import app_commands

from bot.answers import TextField, filled_in, reply, show_form
from bot.client import Interaction
from bot.markdown import DISCORD, bold
from bot.posts import route_id
from bot.referee.edit import check_open
from bot.routing import command, route
from cogs.base import Cog
from cogs.foes.finding import (
    CREATURE_OPTION,
    REASON_BLANK,
    TOURNAMENT_OPTION,
    find_tournament,
    log_act,
    require_charge,
    standing_creatures,
    steps_in,
    tournaments,
)
from cogs.foes.messages import EDITS, Tournament
from cogs.matches.starting import entrant
from cogs.moderation.choices import Reason
from rules.foes.content import HEALTH_LIMIT
from rules.foes.game import HOST
from rules.foes.parse import Order, Verb, find, read_amount
from rules.inputs import Move
from rules.values import Refused

Amount = app_commands.Range[int, 1, HEALTH_LIMIT]

_AMOUNT_OPTION = "How much. Leave it out for 1"
_REASON_OPTION = "Why, for the moderation log. The host need not say"


class Edits(Cog):
    @command("delete", "Take a creature out of the tournament (host and moderators)")
    @app_commands.describe(creature=CREATURE_OPTION, reason=_REASON_OPTION, match=TOURNAMENT_OPTION)
    @app_commands.autocomplete(creature=standing_creatures)
    @app_commands.autocomplete(match=tournaments)
    async def delete(
        self,
        interaction: Interaction,
        creature: str,
        reason: Reason | None = None,
        match: int | None = None,
    ) -> None:
        await self._edit(interaction, match, "delete", creature, 1, reason)

    @command("add-health", "Give a creature health (host and moderators)")
    @app_commands.describe(
        creature=CREATURE_OPTION,
        amount=_AMOUNT_OPTION,
        reason=_REASON_OPTION,
        match=TOURNAMENT_OPTION,
    )
    @app_commands.autocomplete(creature=standing_creatures)
    @app_commands.autocomplete(match=tournaments)
    async def add_health(
        self,
        interaction: Interaction,
        creature: str,
        amount: Amount = 1,
        reason: Reason | None = None,
        match: int | None = None,
    ) -> None:
        await self._edit(interaction, match, "add", creature, amount, reason)

    @command("remove-health", "Take health from a creature (host and moderators)")
    @app_commands.describe(
        creature=CREATURE_OPTION,
        amount=_AMOUNT_OPTION,
        reason=_REASON_OPTION,
        match=TOURNAMENT_OPTION,
    )
    @app_commands.autocomplete(creature=standing_creatures)
    @app_commands.autocomplete(match=tournaments)
    async def remove_health(
        self,
        interaction: Interaction,
        creature: str,
        amount: Amount = 1,
        reason: Reason | None = None,
        match: int | None = None,
    ) -> None:
        await self._edit(interaction, match, "remove", creature, amount, reason)

    @route("foes.edit")
    async def open_form(self, interaction: Interaction, match_id: int, verb: str) -> None:
        match = await self.bot.referee.load(match_id)
        await require_charge(interaction, match)
        _check_editable(match)
        fields = [TextField("creature", "Creature", hint=CREATURE_OPTION, limit=100)]
        if verb != "delete":
            fields.append(TextField("amount", "Amount", placeholder="1", limit=10, required=False))
        if steps_in(interaction, match):
            fields.append(REASON_BLANK)
        await show_form(interaction, route_id("foes.edited", match_id, verb), EDITS[verb], fields)

    @route("foes.edited")
    async def submit_form(self, interaction: Interaction, match_id: int, verb: str) -> None:
        form = filled_in(interaction)
        amount = read_amount(form.get("amount", "").strip() or "1")
        await self._edit(
            interaction, match_id, cast(Verb, verb), form["creature"], amount, form.get("reason")
        )

    async def _edit(
        self,
        interaction: Interaction,
        match_id: int | None,
        verb: Verb,
        creature: str,
        amount: int,
        reason: str | None,
    ) -> None:
        found, editor = await find_tournament(interaction, match_id), entrant(interaction.user)
        await require_charge(interaction, found)
        async with self.bot.referee.edit(found.id) as edit:
            match = edit.match
            _check_editable(match)
            order = str(Order(verb, find(match.state, creature).number, amount))
            applied = edit.apply(Move(seat=HOST, do=order), editor.user_id)
            edit.notices.append(f"✏️ {bold(editor.name)} changed the field.")
            if steps_in(interaction, match):
                log_act(interaction, edit, "edit", reason, order)
        await reply(interaction, applied.narrate(match.game, DISCORD)[0])


def _check_editable(match: Tournament) -> None:
    if champion := match.state.champion:
        raise Refused(f"{champion.name} has won, so the creatures can't be changed any more.")
    check_open(match)
