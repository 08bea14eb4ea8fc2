"""Interpreter settings that keep the event loop quick. They are the whole process's."""

import gc
import sys

from discord.ext import commands

SWITCH_SECONDS = 0.0002
YOUNG_COLLECTIONS_A_FULL_ONE = 2000


def tune_interpreter(bot: commands.AutoShardedBot) -> None:
    # A click lets go of the interpreter's lock dozens of times, in SQLite and in sockets. While
    # a thread draws or thinks, getting it back takes this long, where Python's default is 5 ms.
    sys.setswitchinterval(SWITCH_SECONDS)
    # A full collection stops everything while it walks the heap, and finds almost nothing that
    # the young ones missed. By default one may follow every tenth of those.
    gc.set_threshold(*gc.get_threshold()[:2], YOUNG_COLLECTIONS_A_FULL_ONE)
    bot.add_listener(_set_the_heap_aside, "on_ready")


async def _set_the_heap_aside() -> None:
    """Code and Discord's caches last a session, and a full collection would stop to walk them."""
    gc.unfreeze()  # The last session's caches are garbage now.
    gc.collect()
    gc.freeze()
