"""Jobs for the tests. A worker imports this module, so it imports next to nothing."""

import os
import time
from pathlib import Path

from rules.values import Refused


def refuse():
    print("A job's output must not spoil its answer.")
    raise Refused("Not that.", ("this",))


def die_once(mark):
    if not Path(mark).exists():
        Path(mark).touch()
        os._exit(1)
    return "done"


def wait_for(path):
    while not Path(path).exists():
        time.sleep(0.01)
