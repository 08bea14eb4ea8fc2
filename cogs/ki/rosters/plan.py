"""Working out all that a spreadsheet would change, before any of it is saved."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import discord

from bot.client import Interaction
from bot.durations import now
from bot.members import finding
from bot.workers.heavy import off_loop
from cogs.base import content_here, guild_id_of
from cogs.house_rules import changing
from cogs.ki.admin import requests as ki_requests
from cogs.ki.characters import cards, roster
from data.files.read_tables import read_tables
from data.ki import history, rosters, store
from data.ki.rosters import Write
from data.ki.store import Request
from data.profiles import PER_MEMBER, UNCLAIMED
from data.store.house_rules import Proposal
from rules.house_rules.differences import key_of
from rules.ki.characters import roster as roster_rules
from rules.ki.characters.changes import applied, between, describe
from rules.ki.characters.list_cells import LISTS
from rules.ki.characters.roster import Entry, Outcome
from rules.ki.characters.sheet_cells import COLUMNS, SheetReader
from rules.ki.content import Content
from rules.ki.moves import Move
from rules.tables.columns import Findings, TextTable
from rules.values import Refused

CHARACTERS = "characters"
ROSTER_LIMIT = 5000
"""Of the characters in one file. A server that has more may import as many as it has."""
SERVER_LIMIT = 10_000
"""No import takes a server past this many."""

_COLUMNS = {CHARACTERS: COLUMNS} | {key: entries.columns for key, entries in LISTS.items()}


@dataclass
class Contents:
    """What a file holds."""

    findings: Findings = field(default_factory=Findings)
    entries: list[Entry] = field(default_factory=list)
    change: dict[str, Any] = field(default_factory=dict)
    """To the move list and the shop."""


@dataclass
class Import:
    findings: Findings
    proposal: Proposal | None
    version: object
    """Of the roster that this was worked out from."""
    at: float
    digest: str = ""
    writes: list[Write] = field(default_factory=list)
    unchanged: int = 0
    lines: list[str] = field(default_factory=list)
    """What changes on the sheets that are there already."""
    requests: list[tuple[int | None, Request]] = field(default_factory=list)
    """For the importer's own characters. The number is that of the write that makes one."""


@lru_cache(maxsize=1024)
def _is_header(text: str) -> bool:
    return any(columns.field(text) for columns in _COLUMNS.values())


def _kind_of(table: TextTable, moves: Mapping[str, Any]) -> str | None:
    """By its headers, or where they would suit two kinds, by its name. None without names."""
    scores = {}
    for kind, columns in _COLUMNS.items():
        if "name" in (fields := {columns.field(text) for text in table.header} - {None}):
            # "Type" and "Notes" are as likely on a roster, so its own columns count twice.
            score = len(fields) + len(fields & {"owner", "power"})
            # Without a kind, a row can only be a move that is there already.
            cells = (text for row in table.rows[:5] for text in row.cells.values())
            fits = kind != "moves" or "kind" in fields or any(key_of(c) in moves for c in cells)
            scores[kind] = score, kind[:4] in table.name.lower(), fits
    return max(scores, key=scores.__getitem__, default=None)


def read_file(
    raw: bytes, source: str, content: Content, created: Sequence[Move], limit: int
) -> Contents:
    found = Contents()
    held: dict[str, Mapping[str, Any]] = {
        "moves": {key_of(m.name): m for m in cards.all_moves(content.moves, created).values()},
        "items": {key_of(item.name): item for item in content.items},
    }
    tables = read_tables(raw, source, lambda text: _is_header(text[:100]), limit)
    nameless = False
    for table in tables:
        kind = _kind_of(table, held["moves"])
        if kind is None:
            found.findings.notes.append(f"“{table.name[:40]}” has no Name column, and is left out.")
            nameless |= bool(table.rows)
        elif kind == CHARACTERS:
            found.entries += roster_rules.read_entries(table, found.findings)
        else:
            changes = LISTS[kind].changes(table, held[kind], found.findings)
            found.change.setdefault(kind, []).extend(changes)
    if not (found.entries or found.change or found.findings.problems):
        lacking = "rows under a header such as “Name, Owner, Power level”"
        lacking = "column headed “Name”" if nameless else lacking
        raise Refused(f"{source}: I found no {lacking}. /mod ki export gives a file to start from.")
    if len(found.entries) > limit:
        raise Refused(f"{source}: more than the limit of {limit:,} characters. Split it.")
    return found


async def find_owners(guild: discord.Guild, owners: set[str]) -> dict[str, int]:
    """Each owner's id, or `UNCLAIMED` for one who is not found."""
    ids = {owner: int(owner) for owner in owners if roster_rules.is_id(owner)}
    here = await finding.by_id(guild, ids.values())
    found = {owner: user_id for owner, user_id in ids.items() if user_id in here}
    found |= await finding.by_name(guild, owners - ids.keys())
    return dict.fromkeys(owners, UNCLAIMED) | found


async def work_out(
    interaction: Interaction, raw: Callable[[], bytes], source: str, looked_up: dict[str, int]
) -> Import:
    """Owners are added to `looked_up`, so that confirming need not ask Discord for them again."""
    bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
    content = content_here(interaction, "ki")
    created = [*(await store.created_moves(bot.db.read, guild_id)).values()]
    size = await rosters.size(bot.db.read, guild_id)
    limit = max(ROSTER_LIMIT, size)
    found = await off_loop(user_id, lambda: read_file(raw(), source, content, created, limit))
    proposal = None
    if any(found.change.values()):
        try:
            proposal = await changing.propose(interaction, "ki", found.change, "The move list")
            content = bot.content.with_differences("ki", proposal.after)
        except Refused as refusal:
            found.findings.problems.append(str(refusal))
    if unknown := {entry.owner for entry in found.entries if entry.owner} - looked_up.keys():
        assert interaction.guild
        looked_up |= await find_owners(interaction.guild, unknown)
    owners = {owner: member_id for owner, member_id in looked_up.items() if member_id}
    version, at = await rosters.version(bot.db.read, guild_id), now()
    snapshot = await rosters.snapshot(bot.db.read, guild_id)
    pending = await history.waiting(bot.db.read, guild_id)
    planned = Import(found.findings, proposal if proposal and proposal.lines else None, version, at)
    is_own = user_id in owners.values() or await roster.active(bot.db.read, guild_id, user_id)
    asking = None
    if found.entries and is_own and await ki_requests.has_colleague(interaction):
        asking = ki_requests.request_from(interaction)
    battles = await rosters.fighting(bot.db.read, guild_id)
    waiting = await store.requests_of(bot.db.read, guild_id, user_id)
    reader = SheetReader(content, [move.name for move in created])

    def plan_roster() -> None:
        stored = [
            replace(each, sheet=applied(each.sheet, *pending.get(each.id, ())))
            for each in rosters.read_snapshot(snapshot, at)
        ]
        plan = roster_rules.plan(found.entries, stored, owners, reader, PER_MEMBER, found.findings)
        planned.unchanged = plan.unchanged
        for outcome in plan.outcomes:
            waits = outcome.before and (
                outcome.before.id in battles or outcome.before.id in pending
            )
            _add(planned, outcome, asking, waiting, waits=bool(waits))
        planned.digest = rosters.digest(planned.writes)
        found.entries.clear()  # Freeing them takes time too, and here it is off the loop.

    await off_loop(user_id, plan_roster)
    added = sum(write.id is None for write in planned.writes)
    if added and size + added > SERVER_LIMIT:
        found.findings.problems.append(f"A server has room for {SERVER_LIMIT:,} characters.")
    return planned


def _add(
    planned: Import,
    outcome: Outcome,
    asking: Request | None,
    waiting: list[Request],
    *,
    waits: bool,
) -> None:
    """With `asking`, the importer's own characters wait for a second moderator."""
    before, owner_id, sheet = outcome.before, outcome.owner_id, outcome.sheet
    change = between(before.sheet, sheet) if before else {}
    if asking and owner_id == asking.user_id:
        request = asking.but(character=before and before.id, name=sheet.name)
        if before and before.owner_id:
            request, sheet, change = request.but(change=change), before.sheet, {}
        else:
            request, owner_id = request.but(claim=True), UNCLAIMED
        if not any(request.asks_the_same_as(other) for other in waiting):
            planned.requests.append((None if before else len(planned.writes), request))
            note = f"{outcome.entry.where} is yours, so it waits for a second moderator."
            planned.findings.notes.insert(0, note)
    if before and (before.owner_id, before.sheet) == (owner_id, sheet):
        return
    planned.writes.append(Write.of(before, owner_id, sheet, waits=waits))
    if before:
        parts = describe(change) + ["gets its owner"] * (before.owner_id != owner_id)
        parts += ["this waits until their battle ends"] * waits
        planned.lines.append(f"{outcome.entry.where}: {'; '.join(parts)}")
