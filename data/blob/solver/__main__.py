"""Solve Blob Fighter, pack the table, and check the packed table against every reply."""

import json
import sys
import tempfile
import time
from hashlib import sha256
from pathlib import Path

from data.blob.solver.checking import at_start, check_round, over_a_match
from data.blob.solver.induction import Induction
from data.blob.solver.packing import pack
from data.blob.solver.transitions import transitions
from data.solved import table_path
from rules.blob.solved.chances import first_shared_round
from rules.blob.solved.table import ChanceTable


def main() -> None:
    _say("Asking the engine where every turn leads")
    tabled = transitions()
    with tempfile.TemporaryDirectory() as scratch:
        induction = Induction(tabled, Path(scratch))
        _say("Solving")
        lost, halved = induction.solve(0.0), induction.solve(0.5)
        decider = at_start(lost)
        _say(f"At one round each, the challenger's chance is {decider:.4f}. Packing")
        file = pack(lost, halved, tabled.possible(), decider)
        del halved
        _say(f"The table has {len(file):,} bytes. Finding the best reply to it")
        table, shared = ChanceTable(file), first_shared_round(decider)
        later = check_round(induction, table, lost, 0.0)
        del lost
        _say(f"Later rounds: {later}")
        first = check_round(induction, table, induction.solve(shared), shared)
        _say(f"The first round: {first}")

    figures = {name: round(figure, 5) for name, figure in over_a_match(first, later).items()}
    path = table_path("blob")
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(file)
    # The tests hold these figures to docs/blob-solved.md, and the table to its hash.
    record = {"sha256": sha256(file).hexdigest(), **figures}
    path.with_suffix(".json").write_text(json.dumps(record, indent=1) + "\n")
    _say(f"Wrote {path}: {figures}")


def _say(words: str) -> None:
    print(f"[{time.process_time():4.0f} s] {words}", file=sys.stderr, flush=True)


if __name__ == "__main__":
    main()
