"""Answering a press that has changed an arrangement."""

import discord

from bot.answers import reply, update
from bot.client import Interaction
from bot.hosting import arranging, card
from cogs.matches.cards import was_clicked
from data.store.hosting import Arrangement


async def show(interaction: Interaction, arranged: Arrangement, receipt: str) -> None:
    """Bring the card up to date. A press anywhere else gets the receipt in private."""
    bot, message = interaction.client, interaction.message
    if message and arranged.card and message.id == arranged.card[1]:
        await update(interaction, card.card(bot, arranged))
        return
    # A form leaves the panel that opened it in place.
    keeps = was_clicked(interaction) or interaction.type is discord.InteractionType.modal_submit
    await (reply if keeps else update)(interaction, receipt)
    await arranging.redraw(bot, arranged)
