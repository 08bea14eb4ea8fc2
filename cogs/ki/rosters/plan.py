"""Working out all that a spreadsheet would change, before any of it is saved."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import discord

from bot.client import Interaction
from bot.durations import now
from bot.members import finding
from bot.workers.heavy import off_loop
from cogs.base import content_here, guild_id_of
from cogs.house_rules import changing
from cogs.ki.admin import requests as ki_requests
from cogs.ki.characters import cards, roster
from data.ki import history, rosters, store
from data.ki.rosters import Write
from data.ki.store import Request
from data.ki.uploads import Contents, read_lists
from data.profiles import PER_MEMBER, UNCLAIMED
from data.store.house_rules import Proposal
from rules.ki.characters import roster as roster_rules
from rules.ki.characters.changes import applied, between, describe
from rules.ki.characters.roster import NOT_SEARCHED, Outcome
from rules.ki.characters.sheet_cells import SheetReader
from rules.tables.layouts import Choice
from rules.values import Refused

ROSTER_LIMIT = 5000
"""Of the characters in one file. A server that has more may import as many as it has."""
SERVER_LIMIT = 10_000
"""No import takes a server past this many."""


@dataclass
class Import:
    contents: Contents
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


async def find_owners(guild: discord.Guild, owners: set[str]) -> dict[str, int]:
    """Each owner's id, `UNCLAIMED` if no one member is meant, or `NOT_SEARCHED`."""
    ids = {owner: int(owner) for owner in owners if roster_rules.is_id(owner)}
    here = await finding.by_id(guild, ids.values())
    found = {owner: user_id if user_id in here else UNCLAIMED for owner, user_id in ids.items()}
    for name, bearers in (await finding.bearers_of(guild, owners - ids.keys())).items():
        found[name] = min(bearers) if len(bearers) == 1 else UNCLAIMED
    return dict.fromkeys(owners, NOT_SEARCHED) | found


async def work_out(
    interaction: Interaction,
    raw: Callable[[], bytes],
    source: str,
    choices: Mapping[int, Choice],
    looked_up: dict[str, int],
) -> Import:
    """Owners are added to `looked_up`, so that confirming need not ask Discord for them again."""
    bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
    content = content_here(interaction, "ki")
    created = [*(await store.created_moves(bot.db.read, guild_id)).values()]
    size = await rosters.size(bot.db.read, guild_id)
    limit = max(ROSTER_LIMIT, size)
    moves, items = list(cards.all_moves(content.moves, created).values()), content.items
    found = await off_loop(user_id, lambda: read_lists(raw(), source, choices, moves, items, limit))
    proposal = None
    if any(found.change.values()):
        try:
            proposal = await changing.propose(interaction, "ki", found.change, "The move list")
            content = bot.content.with_differences("ki", proposal.after)
        except Refused as refusal:
            found.findings.stop(str(refusal))
    if unknown := {entry.owner for entry in found.entries if entry.owner} - looked_up.keys():
        assert interaction.guild
        looked_up |= await find_owners(interaction.guild, unknown)
    version, at = await rosters.version(bot.db.read, guild_id), now()
    snapshot = await rosters.snapshot(bot.db.read, guild_id)
    pending = await history.waiting(bot.db.read, guild_id)
    planned = Import(found, proposal if proposal and proposal.lines else None, version, at)
    is_own = user_id in looked_up.values() or await roster.active(bot.db.read, guild_id, user_id)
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
        plan = roster_rules.plan(
            found.entries, stored, looked_up, reader, PER_MEMBER, found.findings
        )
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
        found.findings.stop(f"A server has room for {SERVER_LIMIT:,} characters.")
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
            planned.contents.findings.notes.insert(0, note)
    if before and (before.owner_id, before.sheet) == (owner_id, sheet):
        return
    planned.writes.append(Write.of(before, owner_id, sheet, waits=waits))
    if before:
        parts = describe(change) + ["gets its owner"] * (before.owner_id != owner_id)
        parts += ["this waits until their battle ends"] * waits
        planned.lines.append(f"{outcome.entry.where}: {'; '.join(parts)}")
