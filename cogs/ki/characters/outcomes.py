"""What an undo or a correction does to sheets, in plain sentences."""

from data.ki.undoing import Plan
from rules.ki.characters.changes import describe
from rules.ki.characters.history import Entry


def outcome_lines(planned: Plan) -> list[str]:
    lines = []
    for outcome in planned.outcomes:
        name = outcome.before.sheet.name
        if outcome.deleted:
            lines.append(f"{name} is deleted.")
            continue
        parts = describe(outcome.change)
        if outcome.changes_hands:
            parts.append("changes hands" if outcome.write.owner_id else "becomes unclaimed")
        if parts:
            lines.append(f"{name}: {'; '.join(parts)}.")
        if outcome.stays:
            lines.append(f"{name} is kept, having fought, been claimed or changed since.")
        lines += [
            f"{name}'s {_named(entry)} lapses, as it could not have happened."
            for entry in outcome.lapsing
        ]
        lines += [f"{name}'s {_named(entry)} counts again." for entry in outcome.returning]
    return lines


def _named(entry: Entry) -> str:
    return f"“{entry.cause.what}” ({'; '.join(describe(entry.change))})"
