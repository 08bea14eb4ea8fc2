"""How often a Ki read-back is right without a change, where the message means legal moves."""

from tests.typed import SETS, messages, outcome

for name in SETS:
    outcomes = [outcome(message) for message in messages(name) if message["scene"] != "dm"]
    judged = [right for what, right in outcomes if what == "read back" and right is not None]
    print(f"{name}: {sum(judged)} of {len(judged)}")
