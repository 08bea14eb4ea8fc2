"""Checking that every Ki sheet is what its history adds up to, and making it so."""

from data.db.database import Reader, Row, Transaction
from data.ki import history, undoing
from data.ki.store import CHARACTERS
from rules.ki.characters import changes
from rules.ki.characters.history import Cause, Entry, add_up
from rules.ki.characters.sheets import Sheet


async def faults(reader: Reader) -> list[str]:
    found = []
    profiles = await reader.all("SELECT * FROM profiles WHERE game = 'ki' ORDER BY id")
    for profile in profiles:
        try:
            rows = await history.rows_of(reader, [profile["id"]])
            fault = _fault(profile, [history.read_entry(row) for row in rows])
        except ValueError:
            fault = "or its history can't be read"
        if fault:
            found.append(f"Ki character #{profile['id']} {fault}.")
    return found


async def repair(tx: Transaction, now: float) -> int:
    """Add up again each sheet that has a fault and a readable history. Returns how many."""
    repaired = 0
    for profile in await tx.all("SELECT * FROM profiles WHERE game = 'ki' ORDER BY id"):
        try:
            entries = [history.read_entry(r) for r in await history.rows_of(tx, [profile["id"]])]
        except ValueError:
            continue
        if not any(entry.sheet for entry in entries):
            continue
        try:
            if not _fault(profile, entries):
                continue
        except ValueError:  # An undo needs a stored sheet that it can read.
            await CHARACTERS.save(tx, profile["id"], add_up(entries).sheet)
        as_it_is = {entries[0].id: entries[0].undone}
        planned = await undoing.plan(tx, profile["guild_id"], as_it_is, now)
        await undoing.save(tx, profile["guild_id"], planned, Cause("Repair", now))
        repaired += 1
    return repaired


def _fault(profile: Row, entries: list[Entry]) -> str | None:
    sheet = Sheet.model_validate_json(profile["body"])
    if not any(entry.sheet for entry in entries):
        return "has a history without a first sheet"
    total, last = add_up(entries), max(entry.cause.at for entry in entries)
    wrong = list(changes.between(sheet.at(last), total.sheet.at(last)))
    if total.owner_id not in (None, profile["owner_id"]):
        wrong.append("owner")
    if total.short != {e.id: e.unpaid[e.id] for e in entries if e.id in e.unpaid}:
        wrong.append("what is unpaid")
    return f"differs from its history in {', '.join(wrong)}" if wrong else None
