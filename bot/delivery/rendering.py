"""Turning a post that fits into the arguments of a discord.py call."""

import io
import logging
import random
import re
from typing import Any

import discord

from bot.pictures import png, with_uploads
from bot.posts import BinaryFile, Menu, Post, Row, TextFile
from bot.workers import THE_BOT
from data.db.database import Reader
from rules.words import clip

log = logging.getLogger(__name__)

_PICTURE = "board.png"
_SIGNED_LINK = re.compile(r"^(https://(?:cdn|media)\.discordapp\.(?:com|net)/attachments/[^?]+).*")
"""A link to an attachment expires with its signature. Discord renews one that comes without."""


async def render(
    post: Post, user_id: int = THE_BOT, reader: Reader | None = None
) -> dict[str, Any]:
    """`user_id` is the member who is waiting for it, if it is an answer.

    Without a `reader`, the post has no uploaded portraits.
    """
    embed = discord.Embed(title=post.title or None, description=post.text or None)
    for section in post.sections:
        embed.add_field(name=section.name, value=section.text, inline=section.inline)
    if post.footer:
        embed.set_footer(text=post.footer)
    files = []
    thumbnail = post.thumbnail_file
    if not thumbnail and post.portrait and reader and (image := await post.portrait.read(reader)):
        thumbnail = BinaryFile(name="portrait.webp", data=image)
    if thumbnail:
        files.append(_upload(thumbnail))
        embed.set_thumbnail(url=f"attachment://{thumbnail.name}")
    elif post.thumbnail:
        embed.set_thumbnail(url=_SIGNED_LINK.sub(r"\1", post.thumbnail))
    if post.picture:
        try:
            picture = await with_uploads(reader, post.picture) if reader else post.picture
            drawn = await png(picture, user_id)
        except Exception:
            log.exception("A %s picture failed, so its post goes without it", post.picture.kind)
        else:
            files.append(discord.File(io.BytesIO(drawn), _PICTURE, description=post.picture.alt))
            embed.set_image(url=f"attachment://{_PICTURE}")
    if post.file:
        files.append(_upload(post.file))
    embeds = [embed] if embed else []
    embed.colour = post.colour
    pinged = [discord.Object(user_id) for user_id in post.ping[:100]]
    return {
        "content": post.content or None,
        "embeds": embeds,
        "files": files,
        "view": _view(post.rows),
        "allowed_mentions": discord.AllowedMentions(
            everyone=False, roles=False, replied_user=False, users=pinged or False
        ),
    }


def _upload(file: TextFile | BinaryFile) -> discord.File:
    data = file.text.encode() if isinstance(file, TextFile) else file.data
    return discord.File(io.BytesIO(data), file.name)


def _view(rows: tuple[Row, ...]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(select(row, number))
            continue
        for button in row:
            view.add_item(
                discord.ui.Button(
                    label=clip(button.label, 80),
                    custom_id=button.id,
                    style=discord.ButtonStyle[button.style],
                    emoji=button.emoji,
                    disabled=button.disabled,
                    row=number,
                )
            )
    # Clicks are routed by custom_id, so discord.py has no need to remember the view.
    view.stop()
    return view


def select(menu: Menu, row: int | None = None) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=clip(option.label, 100),
            value=option.value,
            description=option.description and clip(option.description, 100),
            default=option.default,
        )
        for option in menu.options
    ]
    return discord.ui.Select(
        # A client keeps a menu's last choice across edits for as long as its id is the same.
        id=random.randrange(1000, 2**31),
        custom_id=menu.id,
        placeholder=clip(menu.placeholder, 150),
        options=options,
        min_values=menu.fewest,
        max_values=min(menu.most, len(options)),
        required=menu.fewest > 0,
        disabled=menu.disabled,
        row=row,
    )
