"""The bot's one source of chance outside a match's own dice, so that tests can seed it."""

from random import Random, SystemRandom

source: Random = SystemRandom()


def new_seed() -> str:
    """A secret seed for a set of dice."""
    return source.randbytes(16).hex()
