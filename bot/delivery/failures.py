"""Telling Discord's passing faults from its refusals."""

import aiohttp
import discord

FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Everything that a request can raise. Resets and timeouts are not `HTTPException`s."""

OPENING_DMS_TOO_FAST = 40003
THREAD_EXISTS = 160004


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work later."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status == 429 or error.code == OPENING_DMS_TOO_FAST
