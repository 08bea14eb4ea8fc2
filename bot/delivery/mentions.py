"""Mentions inside an embed, where Discord shows a raw id for anyone whom a phone has not met."""

from collections.abc import Callable, Iterable

from bot.client import Interaction
from bot.markdown import escape, mention
from bot.members.finding import display_names
from data.store.servers import last_name


async def with_names(
    interaction: Interaction, user_ids: Iterable[int | None]
) -> Callable[[int], str]:
    """A `mention` for these members that puts the name first."""
    if interaction.guild is None:
        return mention
    wanted = set(filter(None, user_ids))
    names = await display_names(interaction.guild, wanted)
    for user_id in wanted - names.keys():  # They may have left the server.
        if name := await last_name(interaction.client.db.read, interaction.guild.id, user_id):
            names[user_id] = name

    def named(user_id: int) -> str:
        name = names.get(user_id)
        return f"{escape(name)} ({mention(user_id)})" if name else mention(user_id)

    return named
