"""What a cup's organiser and the moderators can do to it."""

from typing import Literal

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.cups import entries, results
from bot.durations import now
from bot.markdown import bold, escape, mention
from bot.posts import route_id
from bot.routing import command, route
from cogs.base import Cog, confirmation
from cogs.cups.finding import CUP_OPTION, cups, entrants, find_cup, find_entrant
from cogs.cups.following import closed_card
from cogs.matches.starting import agree_terms, entrant
from cogs.moderation.choices import REASON_OPTION, Reason, read_reason
from data.db.database import Transaction
from data.match import Entrant
from data.store import cups as stored_cups
from data.store import drafts
from data.store.cups import Cup, CupEntrant
from data.store.servers import Act
from rules.values import Frozen, Refused


class CupOrder(Frozen):
    """An act that waits to be confirmed."""

    act: Literal["drop", "replace", "cancel"]
    cup_id: int
    reason: str
    entrant_id: int | None = None
    leaver_id: int | None = None
    substitute: Entrant | None = None


class ManagingCups(Cog):
    @command("start", "Start a cup now. For its organiser and moderators")
    @app_commands.describe(cup=CUP_OPTION)
    @app_commands.autocomplete(cup=cups)
    async def start(self, interaction: Interaction, cup: str | None = None) -> None:
        await self.press_start(interaction, (await find_cup(interaction, cup, ("open",))).id)

    @route("cup.start")
    async def press_start(self, interaction: Interaction, cup_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            cup = await entries.load(tx, cup_id, interaction.guild_id)
            entries.check_open(cup)
            await self._require_say(interaction, cup)
            await entries.start(self.bot, tx, cup)
        await update(interaction, closed_card(cup))

    @command("drop", "Put an entrant out of a cup. For moderators")
    @app_commands.describe(entrant="Who", reason=REASON_OPTION, cup=CUP_OPTION)
    @app_commands.autocomplete(entrant=entrants, cup=cups)
    async def drop(
        self, interaction: Interaction, entrant: str, reason: Reason, cup: str | None = None
    ) -> None:
        found, leaver = await self._target(interaction, cup, entrant)
        order = CupOrder(
            act="drop",
            cup_id=found.id,
            reason=read_reason(reason),
            entrant_id=leaver.id,
            leaver_id=leaver.user_id,
        )
        question = f"Drop {bold(leaver.name)} from {bold(found.name)}?"
        after = " They forfeit any match under way, and their later opponents win by walkover."
        await self._ask(interaction, order, question + after * (found.stage == "running"), "Drop")

    @command("replace", "Give an entrant's place and results to a substitute. For moderators")
    @app_commands.describe(
        entrant="Who leaves", substitute="Who plays on", reason=REASON_OPTION, cup=CUP_OPTION
    )
    @app_commands.autocomplete(entrant=entrants, cup=cups)
    async def replace(
        self,
        interaction: Interaction,
        entrant: str,
        substitute: discord.Member,
        reason: Reason,
        cup: str | None = None,
    ) -> None:
        found, leaver = await self._target(interaction, cup, entrant)
        order = CupOrder(
            act="replace",
            cup_id=found.id,
            reason=read_reason(reason),
            entrant_id=leaver.id,
            leaver_id=leaver.user_id,
            substitute=(newcomer := await self._newcomer(interaction, found, substitute)),
        )
        question = (
            f"Give {bold(leaver.name)}'s place in {bold(found.name)} to {bold(newcomer.name)}? "
            "A match under way is void, and starts again."
        )
        await self._ask(interaction, order, question, "Replace")

    @command("cancel", "Call a cup off. For moderators, and its organiser until it starts")
    @app_commands.describe(reason=REASON_OPTION, cup=CUP_OPTION)
    @app_commands.autocomplete(cup=cups)
    async def cancel(
        self, interaction: Interaction, reason: Reason, cup: str | None = None
    ) -> None:
        found = await find_cup(interaction, cup)
        entries.check_not_over(found)
        await self._require_say(interaction, found)
        question = (
            f"Call off {bold(found.name)}{', and its later editions' * bool(found.plan.repeat)}? "
            "Matches under way are void, and finished ones still count on the ladder."
        )
        order = CupOrder(act="cancel", cup_id=found.id, reason=read_reason(reason))
        await self._ask(interaction, order, question, "Call it off")

    @route("cup.order")
    async def confirm(self, interaction: Interaction, draft_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            order = await drafts.take(tx, draft_id, interaction.user.id, CupOrder)
            cup = await entries.load(tx, order.cup_id, interaction.guild_id)
            by = f"by {mention(interaction.user.id)}. Reason: {escape(order.reason)}"
            if order.act == "cancel":
                await self._require_say(interaction, cup)
                await entries.cancel(self.bot, tx, cup)
                await entries.announce(
                    self.bot, tx, cup, f"it was called off {by}", (interaction.user.id,)
                )
            else:
                await self.bot.moderation.require(interaction.user, cup.guild_id)
                await self._unseat(tx, cup, order, interaction.user.id, by)
            await self._log(tx, interaction, cup, order.act, order.reason, order.leaver_id)
        await update(interaction, "Done. It is logged, and announced in the cup's channel.")

    @route("mod.cup_move")
    async def move(self, interaction: Interaction, cup_id: int) -> None:
        terms = (await entries.load(self.bot.db.read, cup_id, interaction.guild_id)).plan.terms
        options = self.bot.referee.adapters[terms.game].game.options_type.model_validate(
            terms.options
        )
        here = (await agree_terms(interaction, terms.game, options)).channel_id
        async with self.bot.db.transaction() as tx:
            cup = await entries.load(tx, cup_id, interaction.guild_id)
            entries.check_not_over(cup)
            if cup.plan.terms.channel_id == here:
                raise Refused(f"{cup.name} is already played here.")
            cup.plan = cup.plan.model_copy(
                update={"terms": terms.model_copy(update={"channel_id": here})}
            )
            await stored_cups.save(tx, cup)
            await results.wake(self.bot, tx, cup.id)
            await entries.announce(self.bot, tx, cup, "its news and its next matches come here.")
            await self._log(
                tx, interaction, cup, "move", f"To #{self.bot.get_channel(here) or here}"
            )
        await update(interaction, f"{bold(cup.name)} has moved to <#{here}>.")

    async def _unseat(
        self, tx: Transaction, cup: Cup, order: CupOrder, actor_id: int, by: str
    ) -> None:
        found = await stored_cups.entrants(tx, cup.id)
        leaver = next(
            (e for e in found if (e.id, e.user_id) == (order.entrant_id, order.leaver_id)), None
        )
        if leaver is None:
            raise Refused("That place has changed hands since you asked, so nothing was done.")
        for fixture in await entries.under_way(self.bot, tx, cup):
            players = [found[seed].user_id for seed in fixture.pairing.players]
            if actor_id in players and leaver.user_id in players:
                raise Refused(
                    f"You play in match #{fixture.match_id}, so another moderator has to do that."
                )
        named = (actor_id, leaver.user_id, order.substitute.user_id if order.substitute else None)
        if order.substitute:
            await entries.substitute(self.bot, tx, cup, leaver, order.substitute)
            said = f"{escape(leaver.name)} was replaced with {escape(order.substitute.name)} {by}"
        else:
            await entries.drop(self.bot, tx, cup, leaver)
            said = f"{escape(leaver.name)} was dropped {by}"
        await entries.announce(self.bot, tx, cup, said, named)

    async def _target(
        self, interaction: Interaction, cup: str | None, typed: str
    ) -> tuple[Cup, CupEntrant]:
        await self.bot.moderation.require(interaction.user, interaction.guild_id)
        found = await find_cup(interaction, cup)
        entries.check_not_over(found)
        return found, find_entrant(
            found, await stored_cups.entrants(self.bot.db.read, found.id), typed
        )

    async def _newcomer(
        self, interaction: Interaction, cup: Cup, member: discord.Member
    ) -> Entrant:
        if member.bot:
            raise Refused("A bot can't be a substitute.")
        if member.id == interaction.user.id:
            raise Refused("You can't seat yourself. Another moderator has to do that.")
        offers = await self.bot.referee.adapters[cup.plan.terms.game].offers(
            cup.plan.terms, member.id
        )
        return entrant(member, offers[0].value if offers else None)

    async def _require_say(self, interaction: Interaction, cup: Cup) -> None:
        if cup.stage == "open" and cup.organiser_id == interaction.user.id:
            return
        if not await self.bot.moderation.is_moderator(interaction.user, cup.guild_id):
            who = (
                "Only the cup's organiser or"
                if cup.stage == "open"
                else "Once a cup has started, only"
            )
            raise Refused(f"{who} a moderator can do that.")

    async def _ask(
        self, interaction: Interaction, order: CupOrder, question: str, label: str
    ) -> None:
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, order, now())
        await reply(interaction, confirmation(question, label, route_id("cup.order", draft_id)))

    async def _log(
        self,
        tx: Transaction,
        interaction: Interaction,
        cup: Cup,
        act: str,
        reason: str,
        member_id: int | None = None,
    ) -> None:
        logged = Act(
            cup.guild_id, interaction.user.id, f"cup {act}", reason, now(), cup.name, member_id
        )
        await self.bot.moderation.log(tx, logged)
