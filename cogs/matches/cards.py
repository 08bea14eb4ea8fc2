"""Keeping a challenge's card true when it is answered from somewhere else."""

from bot.answers import update
from bot.client import Interaction
from bot.delivery.editing import edit_message
from bot.markdown import bold
from bot.posts import Post
from data.store.challenges import Challenge
from rules.words import listed


def under_way(posted: Challenge, match_id: int) -> Post:
    names = listed([bold(entered.name) for entered in posted.entrants])
    return Post(content=f"✅ {names} are playing match #{match_id}.")


def withdrawn(posted: Challenge) -> Post:
    return Post(content=f"{bold(posted.entrants[0].name)} withdrew the challenge.")


def was_clicked(interaction: Interaction) -> bool:
    """Whether this click was on a card. The other ways to a challenge are all private."""
    return interaction.message is not None and not interaction.message.flags.ephemeral


async def show(interaction: Interaction, posted: Challenge, post: Post) -> None:
    """Answer a click with a challenge's new card, and change the card itself to match."""
    if was_clicked(interaction):
        await update(interaction, post)
        return
    await update(interaction, post.but(rows=()))
    await edit_message(interaction.client, posted.card, post)
