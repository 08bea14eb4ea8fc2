"""Telling Discord's passing faults from its refusals, and how long to wait after one."""

import aiohttp
import discord

FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
"""Everything that a request can raise. Resets and timeouts are not `HTTPException`s."""

FIRST_RETRY, LONGEST_RETRY = 1, 300

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
OPENING_DMS_TOO_FAST = 40003
ALREADY_ANSWERED = 40060
NO_ACCESS = 50001
MALFORMED = 50035
THREAD_EXISTS = 160004

# These can come as HTTP 400: closed DMs, no shared server, a forum, and threads that are
# archived, locked or at the server's cap.
_SHUT_PLACES = (50007, 50278, 40058, 50083, 160005, 160006)
# These can come as HTTP 403: blocked by AutoMod, and uploads limited on the server.
_BARRED_POSTS = (200000, 400001)


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def is_passing(error: BaseException) -> bool:
    """Whether the same request may work later. After a 401 it will, with the host's new token."""
    if not isinstance(error, discord.HTTPException):
        return True
    return error.status >= 500 or error.status in (401, 429) or error.code == OPENING_DMS_TOO_FAST


def is_about_the_place(refusal: discord.HTTPException) -> bool:
    """Whether any other post would have been refused there too."""
    if refusal.code in _BARRED_POSTS:
        return False
    return refusal.status in (403, 404) or refusal.code in _SHUT_PLACES


def wait_after(error: BaseException, pause: float) -> float:
    """The pause before the next try, or longer where Discord asks for that."""
    if isinstance(error, discord.RateLimited):
        return max(pause, error.retry_after)
    if not isinstance(error, discord.HTTPException):
        return pause
    if error.status == 401:  # Each of these counts toward a ban of the host's address.
        return LONGEST_RETRY
    asked = error.response.headers.get("Retry-After", "")
    return max(pause, int(asked) if asked.isdecimal() else 0)


def longer(pause: float) -> float:
    return min(pause * 2, LONGEST_RETRY)
