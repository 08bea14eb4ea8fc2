"""Run the state machine, one seed after another, until it has taken enough steps."""

import argparse
import gc
from collections import Counter

from tests.meetings.machine import run

EXAMPLES_A_SEED = 12

parser = argparse.ArgumentParser(prog="python -m tests.meetings", description=__doc__)
parser.add_argument("--steps", type=int, default=100_000, help="the fewest to take")
parser.add_argument("--seed", type=int, default=1, help="the first seed")
arguments = parser.parse_args()

gc.set_threshold(50_000)  # Collecting as often as Python likes would take a tenth of the time.
total, seed = Counter(), arguments.seed
while total["steps"] < arguments.steps:
    total += run(seed, EXAMPLES_A_SEED)
    print(f"Seed {seed} passed. Steps so far: {total['steps']:,}", flush=True)
    seed += 1
for what, count in sorted(total.items()):
    print(f"{count:>9,} {what}")
