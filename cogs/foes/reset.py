"""Ending a tournament and starting a new one like it."""

from bot.answers import filled_in, show_form
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.markdown import bold
from cogs.foes.finding import REASON_BLANK, log_act, require_charge, steps_in
from cogs.foes.messages import Tournament
from cogs.matches.pointers import point_to_board
from cogs.matches.starting import agree_terms, entrant
from data.db.database import Transaction
from data.store import rematches
from rules.inputs import End


class Reset(Confirmable):
    """One transaction ends the old tournament and opens the new, so a refusal loses neither."""

    kind = "foes reset"
    for_moderators = False
    match_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, host, user_id = interaction.client, entrant(interaction.user), interaction.user.id
        old: Tournament = await bot.referee.load(self.match_id)
        await require_charge(interaction, old)
        await rematches.check_none(bot.db.read, old.id)
        owes_reason, form = steps_in(interaction, old) and not old.over, filled_in(interaction)
        if owes_reason and consent.was_asked and not form:
            await show_form(interaction, consent.button_id, "Reset the tournament", [REASON_BLANK])
            return
        terms = await agree_terms(interaction, "foes", old.game.options)
        terms = terms.model_copy(update={"clock": old.terms.clock})
        opened: list[Tournament] = []

        async def open_next(tx: Transaction) -> None:
            await bot.referee.admit(tx, terms.guild_id, user_id)
            opened.append(await bot.referee.open(tx, terms, [host], "challenge"))
            await rematches.note(tx, old.id, opened[0].id)

        async with bot.referee.edit(old.id) as edit:
            question = f"Host a new tournament of {old.game.options.creatures:,} creatures?"
            if not edit.match.over:
                question += f" This ends #{old.id} without a winner, and can't be undone."
            await consent.require(edit, question, "Reset")
            if not edit.match.over:
                if edit.match.paused_by == "moderator":
                    await bot.moderation.require(interaction.user, old.terms.guild_id)
                edit.apply(End(end="abandoned"), user_id)
                edit.notices.append(f"🔄 {bold(host.name)} reset the tournament.")
                if owes_reason:
                    log_act(interaction, edit, "reset", form["reason"])
            edit.jobs.append(open_next)
        await point_to_board(interaction, opened[0].id, in_place=True)
