"""Getting an answer through to Discord: once, in time, and within its limits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.delivery.failures import ALREADY_ANSWERED, FAULTS, MALFORMED, code_of, is_passing
from bot.delivery.fitting import fit
from bot.delivery.rendering import render
from bot.posts import Post
from data.db.database import StoreFailed
from data.store.outbox import About, Lane
from rules.values import Refused

log = logging.getLogger(__name__)

AnyInteraction = discord.Interaction[Any]

_PAUSES = (0, 0, 1)
"""Before each try at an answer. Discord takes a first answer for only three seconds."""

ANSWER_LOST = "-# Discord may have shown that as failed, but it went through. This was my answer:"


async def send_answer(
    interaction: AnyInteraction, whole: Post, *, edit: bool, public: bool
) -> None:
    for number, part in enumerate(fit(whole)):
        request = partial(_send, interaction, part, edit=edit and number == 0, public=public)
        if not await _insist(interaction, request):
            await _forward(interaction, whole, public=public)
            return


async def send_form(interaction: AnyInteraction, form: discord.ui.Modal) -> None:
    async def show() -> None:
        async with _turn(interaction):
            if _answered(interaction):
                raise Refused("That took me too long to open the form. Please try again.")
            await interaction.response.send_modal(form)

    await _insist(interaction, show)


async def defer_answer(interaction: AnyInteraction) -> bool:
    """Tell Discord that the answer is coming, so that it shows no failure. False if too late."""

    async def defer() -> None:
        async with _turn(interaction):
            if not _answered(interaction):
                thinking = interaction.extras["thinking"] = interaction.message is None
                await interaction.response.defer(ephemeral=True, thinking=thinking)

    return await _insist(interaction, defer)


def _turn(interaction: AnyInteraction) -> asyncio.Lock:
    lock: asyncio.Lock = interaction.extras.setdefault("answering", asyncio.Lock())
    return lock


def _answered(interaction: AnyInteraction) -> bool:
    return interaction.response.is_done() or "answered" in interaction.extras


async def _insist(interaction: AnyInteraction, request: Callable[[], Awaitable[None]]) -> bool:
    """Whether the request got through. It never raises Discord's faults: what is done is done."""
    for pause in _PAUSES:
        if pause:
            await asyncio.sleep(pause)
        try:
            await request()
        except FAULTS as error:
            if (
                code_of(error) == ALREADY_ANSWERED
            ):  # An earlier try arrived, and its reply was lost.
                interaction.extras["answered"] = True
                return True
            level = logging.ERROR if code_of(error) == MALFORMED else logging.WARNING
            log.log(level, "An answer did not get through: %r", error)
            if not is_passing(error):
                break
        else:
            return True
    return False


async def _send(interaction: AnyInteraction, part: Post, *, edit: bool, public: bool) -> None:
    # Most answers are a line of text, which needs no embed and no view unless it replaces them.
    plain = part.model_fields_set == {"content"} and not (edit or _answered(interaction))
    message: dict[str, Any] = {"content": part.content}
    if not plain:
        message = await render(part, interaction.user.id, interaction.client.db.read)
    async with _turn(interaction):
        answered = _answered(interaction)
        if answered and interaction.extras.get("thinking"):
            if public:  # The placeholder is private, and can't be made public.
                await interaction.edit_original_response(content="Done.")
            edit = not public
        if edit:
            message["attachments"] = message.pop("files", [])
            if answered:
                await interaction.edit_original_response(**message)
            else:
                await interaction.response.edit_message(**message)
        elif answered:
            followup = await interaction.followup.send(**message, ephemeral=not public)
            interaction.extras["message_id"] = interaction.extras["followup_id"] = followup.id
        else:
            sent = await interaction.response.send_message(**message, ephemeral=not public)
            interaction.extras["message_id"] = sent.message_id
        interaction.extras.pop("thinking", None)


async def _forward(interaction: AnyInteraction, post: Post, *, public: bool) -> None:
    """A command that took effect must not pass for a failure, so its answer goes by the outbox."""
    bot = interaction.client
    if not bot.db.changed_by_this_task():
        return
    if public and interaction.channel_id:
        lane = Lane("channel", interaction.channel_id)
    else:
        lane = Lane("dm", interaction.user.id)
        post = post.but(content=f"{ANSWER_LOST}\n{post.content}".strip())
    try:
        await bot.outbox.send(lane, post, About(members=(interaction.user.id,)))
    except StoreFailed as error:
        log.warning("An answer was lost: %s", error)
