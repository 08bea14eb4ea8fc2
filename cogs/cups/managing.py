"""Dropping and replacing a cup's entrants, moving it, and calling it off."""

from typing import Literal

import discord
from discord import app_commands

from bot import confirm
from bot.answers import update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.cups import entries, results
from bot.durations import now
from bot.markdown import bold, escape, mention
from bot.moderation import conflicts
from bot.routing import command, route
from cogs.base import Cog
from cogs.cups.finding import CUP_OPTION, cups, entrants, find_cup, find_entrant
from cogs.cups.organising import require_say
from cogs.matches.starting import agree_terms, entrant
from cogs.moderation.choices import REASON_OPTION, Reason, read_reason
from data.db.database import Transaction
from data.match import Entrant
from data.store import cup_guests, drafts
from data.store import cups as stored_cups
from data.store.cups import Cup, CupEntrant
from data.store.servers import Act
from rules.values import Refused
from rules.words import listed


class CupOrder(Confirmable):
    kind = "cup order"
    for_moderators = False
    """An organiser can cancel, so `run` checks who may do what."""
    act: Literal["drop", "replace", "cancel"]
    cup_id: int
    reason: str
    entrant_id: int | None = None
    leaver_id: int | None = None
    substitute: Entrant | None = None

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot = interaction.client
        impartial = self.act != "cancel" and await conflicts.must_be_impartial(interaction)
        async with bot.db.transaction() as tx:
            cup = await entries.load(tx, self.cup_id, interaction.guild_id)
            entries.check_not_over(cup)
            if impartial and self.leaver_id not in (None, interaction.user.id):
                await conflicts.check_rival(tx, interaction.user.id, cup.id, self.leaver_id or 0)
            act = self._cancel if self.act == "cancel" else self._unseat
            said = await act(interaction, consent, tx, cup)
            said += f" by {mention(interaction.user.id)}. Reason: {escape(self.reason)}"
            named = (
                interaction.user.id,
                self.leaver_id,
                self.substitute.user_id if self.substitute else None,
            )
            entries.announce(bot, tx, cup, said, named)
            await _log(tx, interaction, cup, self.act, self.reason, self.leaver_id)
        await update(interaction, "Done. It is logged, and announced in the cup's channel.")

    async def _cancel(
        self, interaction: Interaction, consent: Consent, tx: Transaction, cup: Cup
    ) -> str:
        await require_say(interaction, cup)
        playing = await entries.matches_of(interaction.client, tx, cup)
        await conflicts.check_cup(tx, interaction.user.id, cup.id)
        later = ", and its later editions" * bool(cup.plan.repeat)
        question = f"Call off {bold(cup.name)}{later}?"
        if cup.stage == "running":
            question += " Matches under way are void, and finished ones still count on the ladder."
            question += f" Under way now: {_numbers(playing)}." if playing else ""
        await consent.require(tx, question, "Call it off", playing)
        await entries.cancel(interaction.client, tx, cup)
        return "it was called off"

    async def _unseat(
        self, interaction: Interaction, consent: Consent, tx: Transaction, cup: Cup
    ) -> str:
        bot, newcomer = interaction.client, self.substitute
        await bot.moderation.require(interaction.user, cup.guild_id)
        found = await stored_cups.entrants(tx, cup.id)
        place = self.entrant_id, self.leaver_id
        if not (leaver := next((e for e in found if (e.id, e.user_id) == place), None)):
            raise Refused("That place has changed hands since you asked, so nothing was done.")
        playing = _numbers(await entries.matches_of(bot, tx, cup, leaver))
        if leaver.user_id:
            await conflicts.check_cup(tx, interaction.user.id, cup.id, leaver.user_id)
        name = leaver.name
        # The act comes before its question, so that one which can't be done is refused at once.
        if newcomer:
            await entries.substitute(bot, tx, cup, leaver, newcomer)
            question = f"Give {bold(name)}'s place in {bold(cup.name)} to {bold(newcomer.name)}?"
            question += f" That voids {playing}, which starts again." if playing else ""
        else:
            entries.drop(bot, tx, cup, leaver)
            question = f"Drop {bold(name)} from {bold(cup.name)}?"
            question += f" They forfeit {playing}." if playing else ""
            question += " Their later opponents win by walkover." * (cup.stage == "running")
        if cup.stage == "open" and leaver.user_id:
            cup_guests.save(tx, cup.id, [leaver.user_id], "dropped")
            question += f" {bold(name)} can't join again unless a moderator invites them."
        await consent.require(tx, question, self.act.title())
        done = f"replaced with {escape(newcomer.name)}" if newcomer else "dropped"
        return f"{escape(name)} was {done}"


class ManagingCups(Cog):
    @command("drop", "Put an entrant out of a cup. For moderators")
    @app_commands.describe(entrant="The entrant to put out", reason=REASON_OPTION, cup=CUP_OPTION)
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
        await confirm.ask(interaction, order)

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
            substitute=await self._newcomer(interaction, found, substitute),
        )
        await confirm.ask(interaction, order)

    @command("cancel", "Call a cup off. For moderators, and its organiser until it starts")
    @app_commands.describe(reason=REASON_OPTION, cup=CUP_OPTION)
    @app_commands.autocomplete(cup=cups)
    async def cancel(
        self, interaction: Interaction, reason: Reason, cup: str | None = None
    ) -> None:
        found = await find_cup(interaction, cup)
        order = CupOrder(act="cancel", cup_id=found.id, reason=read_reason(reason))
        await confirm.ask(interaction, order)

    @route("cup.order")
    async def ask_again(self, interaction: Interaction, draft_id: int) -> None:
        """The button of a question that was posted by 0.2.0, whose draft holds no preview."""
        order = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, CupOrder)
        await confirm.ask(interaction, order, replacing=draft_id)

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
            stored_cups.save(tx, cup)
            results.wake(self.bot, tx, cup.id)
            entries.announce(self.bot, tx, cup, "its news and its next matches come here.")
            await _log(tx, interaction, cup, "move", f"To #{self.bot.get_channel(here) or here}")
        await update(interaction, f"{bold(cup.name)} has moved to <#{here}>.")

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


def _numbers(match_ids: list[int]) -> str:
    names = [f"match #{match_id}" for match_id in match_ids[:10]]
    return listed(names + [f"{len(match_ids) - 10} more"] * (len(match_ids) > 10))


async def _log(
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
    await interaction.client.moderation.log(tx, logged)
