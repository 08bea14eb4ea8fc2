"""Portraits. An upload is shrunk and kept, since Discord's link to it would expire."""

import io
from functools import partial

import discord
from PIL import Image, ImageOps

from bot.pictures import Portrait
from bot.posts import Post
from bot.workers import off_loop
from cogs.ki.battle.picture import KiBars
from cogs.profiles import download
from data.ki.store import Character
from rules.values import Refused

FILE_LIMIT = 10 * 1024 * 1024
PIXEL_LIMIT = 17_000_000
SIDE = 256
PICTURE = "A picture of them to upload, which lasts"


def with_portrait(post: Post, character: Character) -> Post:
    """The post with the character's upload or link as its thumbnail, if they have either."""
    sheet = character.body
    if sheet.uploaded_portrait:
        return post.but(thumbnail=None, portrait=Portrait(kind=KiBars.kind, number=character.id))
    return post.but(thumbnail=sheet.portrait)


async def read_portrait(file: discord.Attachment, user_id: int) -> bytes:
    return await off_loop(user_id, partial(_shrunk, await download(file, FILE_LIMIT)))


def _shrunk(raw: bytes) -> bytes:
    """Saving it afresh also drops what a camera wrote into it, such as where it was taken."""
    try:
        with Image.open(io.BytesIO(raw), formats=("PNG", "JPEG", "WEBP", "GIF")) as image:
            image.draft(None, (SIDE, SIDE))
            if image.width * image.height > PIXEL_LIMIT:
                raise Image.DecompressionBombError
            small = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refused("That picture is too large. Keep it within 4,000 by 4,000 pixels.") from None
    except (OSError, ValueError, SyntaxError):
        raise Refused("I can't open that as a picture. Use PNG, JPEG, WebP or GIF.") from None
    small.thumbnail((SIDE, SIDE))
    saved = io.BytesIO()
    small.save(saved, "WEBP", quality=85)
    return saved.getvalue()
