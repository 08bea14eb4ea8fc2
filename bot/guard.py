"""The checks and the error handling round every command, button and form, so each is answered."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable

from bot.answers import reply
from bot.availability import game_of, require_on
from bot.delivery.interactions import AnyInteraction, defer_answer
from bot.delivery.reading import NOT_SAVED
from bot.durations import now
from bot.markdown import escape
from bot.next_steps import MODERATED, AnyCommand, offering
from bot.posts import Post, rows_of
from bot.typed.dispatch import WENT_WRONG
from data.db.database import StoreFailed
from rules.values import Refused

log = logging.getLogger(__name__)

PATIENCE = 2.0
"""Discord shows a failure after three seconds without an answer."""

NOT_IN_DMS = "That only works in a server's channel, not in DMs."
HALF_DONE = "My disk failed part of the way through that. Please look before you try it again."


class NotYet(Refused, ABC):
    """A member lacks something that they can make at once, such as a character.

    If that member is the one being answered, they get `offer` in place of the sentence.
    """

    def __init__(self, reason: str, user_id: int) -> None:
        super().__init__(reason)
        self.user_id = user_id

    @abstractmethod
    async def offer(self, interaction: AnyInteraction) -> None: ...


async def check_command(interaction: AnyInteraction, found: AnyCommand) -> None:
    """Refuse a command that this member may not use here, whether it was typed or pressed."""
    top = found.root_parent or found
    if top.name == MODERATED:
        await _require_moderator(interaction)
    elif game := game_of(found):
        await require_on(interaction, game, unless_playing=bool(found.get_parameter("match")))
    if top.guild_only and interaction.guild_id is None:
        raise Refused(NOT_IN_DMS)


async def _require_moderator(interaction: AnyInteraction) -> None:
    await interaction.client.moderation.require(interaction.user, interaction.guild_id)
    interaction.extras["moderates"] = True


async def guard(
    interaction: AnyInteraction,
    group: str,
    handle: Callable[[], Awaitable[None]],
) -> None:
    bot = interaction.client
    # A resumed connection replays clicks that Discord has already shown as failed.
    late = not bot.clocks.running and now() > interaction.created_at.timestamp() + PATIENCE
    if late and not await defer_answer(interaction):
        return
    slow = bot.tasks.later(PATIENCE, lambda: bot.tasks.spawn(defer_answer(interaction)))
    try:
        if bot.interactions.add(interaction.user.id) > (limit := bot.config.commands_per_minute):
            raise Refused(f"That is more than {limit} commands in a minute. Wait a moment.")
        if group == MODERATED:
            await _require_moderator(interaction)
        await bot.names.follow(interaction.user)
        try:
            await handle()
        except NotYet as lacking:
            if lacking.user_id != interaction.user.id:
                raise
            await lacking.offer(interaction)
    except Refused as refusal:
        rows = rows_of(offering(interaction, str(refusal)))
        await reply(interaction, Post(content=escape(str(refusal)), rows=rows))
    except StoreFailed as error:
        log.warning("The database refused: %s", error)
        await reply(interaction, HALF_DONE if bot.db.changed_by_this_task() else NOT_SAVED)
    except Exception:
        await reply(interaction, WENT_WRONG)
        raise
    finally:
        slow.cancel()
