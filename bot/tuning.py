"""Interpreter settings that keep the event loop quick. They are the whole process's."""

import gc
import sys
from importlib import import_module

from bot.client import EXTENSIONS

SWITCH_SECONDS = 0.0002


def tune_interpreter() -> None:
    # A click lets go of the interpreter's lock dozens of times, in SQLite and in sockets. While
    # a thread draws or thinks, getting it back takes this long, where Python's default is 5 ms.
    sys.setswitchinterval(SWITCH_SECONDS)
    # Code lives for ever, and is most of what a full garbage collection would stop to walk.
    for extension in EXTENSIONS:
        import_module(extension)
    gc.collect()
    gc.freeze()
