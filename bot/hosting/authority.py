"""Who may act as the referee of a match: a moderator, or the member who hosts it."""

from bot.client import Interaction
from data.match import Terms
from rules.values import Refused


async def acts_as_host(interaction: Interaction, terms: Terms) -> bool:
    """True for the match's host, False for a moderator, and anyone else is refused.

    Whether they play in the match is for the act to check.
    """
    bot, user = interaction.client, interaction.user
    if interaction.guild_id != terms.guild_id:
        raise Refused("Do that on the server where the match is played.")
    if await bot.moderation.is_moderator(user, terms.guild_id):
        return False
    if user.id != terms.arranger_id:
        raise Refused("Only this match's host or a moderator can do that.")
    await bot.referee.check_ban(bot.db.read, terms.guild_id, user.id)
    if terms.rated:
        raise Refused("This match counts on the ladder, so only a moderator can referee it.")
    try:
        bot.referee.adapters[terms.game].hosted_terms(terms, by_moderator=False)
    except Refused:
        raise Refused(
            "It took a moderator to host this match, so only one can referee it."
        ) from None
    return True
