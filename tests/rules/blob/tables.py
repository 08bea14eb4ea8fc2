from rules.blob.content import Options
from rules.game import Player


def table(rng):
    return Options(full_clock=rng.random() < 0.3), [Player(name="Ann"), Player(name="Bob")]
