"""Working out all that a spreadsheet would change, before any of it is saved."""

import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import discord

from bot.client import Interaction
from bot.durations import now
from bot.members import finding
from bot.moderation.conflicts import has_colleague
from bot.workers import off_loop
from cogs.base import content_here, guild_id_of
from cogs.house_rules import changing
from cogs.ki.admin import requests as ki_requests
from cogs.ki.characters import cards, roster
from data.db import snapshots
from data.db.database import Reader
from data.ki import history, needs, rosters, store
from data.ki.rosters import Write
from data.ki.store import Request
from data.ki.uploads import Contents, read_lists, rejected_file
from data.profiles import PER_MEMBER, UNCLAIMED
from data.store.house_rules import Proposal
from rules.ki.characters import roster as roster_rules
from rules.ki.characters.changes import applied, between, describe
from rules.ki.characters.roster import NOT_SEARCHED, Outcome
from rules.ki.characters.sheet_cells import SheetReader
from rules.ki.content import Content
from rules.tables.layouts import Choice
from rules.values import Refused

ROSTER_LIMIT = 5000
"""Of the characters in one file. A server that has more may import as many as it has."""
SERVER_LIMIT = 10_000
"""No import takes a server past this many."""


@dataclass
class Import:
    contents: Contents
    version: object
    """Of the roster that this was worked out from."""
    at: float
    proposal: Proposal | None = None
    digest: str = ""
    writes: list[Write] = field(default_factory=list)
    unchanged: int = 0
    lines: list[str] = field(default_factory=list)
    """What changes on the sheets that are there already."""
    requests: list[tuple[int | None, Request]] = field(default_factory=list)
    """For the importer's own characters. The number is that of the write that makes one."""
    rows_to_fix: tuple[str, bytes] | None = None
    """The name and bytes of a file of the rejected rows."""


@dataclass
class _Upload:
    """What the bot needs to know of a file between reading it and planning its import."""

    change: dict[str, Any]
    owners: set[str]
    has_characters: bool
    pickled: bytes
    """Its `Contents`, which only the worker unpacks: thousands of rows would stall the bot."""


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
    lists = partial(read_lists, source=source, choices=choices, moves=moves, items=items)
    reading = raw, partial(lists, limit=limit), guild_id, content
    upload = await off_loop(user_id, partial(snapshots.read, bot.db.path, _read, *reading))
    proposal, refused = None, ""
    if any(upload.change.values()):
        try:
            proposal = await changing.propose(interaction, "ki", upload.change, "The move list")
            content = bot.content.with_differences("ki", proposal.after)
        except Refused as refusal:
            refused = str(refusal)
    if unknown := upload.owners - looked_up.keys():
        assert interaction.guild
        looked_up |= await find_owners(interaction.guild, unknown)
    is_own = user_id in looked_up.values() or await roster.active(bot.db.read, guild_id, user_id)
    asking = None
    if upload.has_characters and is_own and await has_colleague(interaction):
        asking = ki_requests.request_from(interaction)
    reader = partial(SheetReader, content, [move.name for move in created])
    given = guild_id, upload.pickled, looked_up, reader, asking, now()
    planned = await off_loop(user_id, partial(snapshots.read, bot.db.path, _plan, *given))
    planned.proposal = proposal if proposal and proposal.lines else None
    if refused:
        planned.contents.findings.stop(refused)
    added = sum(write.id is None for write in planned.writes)
    if added and size + added > SERVER_LIMIT:
        planned.contents.findings.stop(f"A server has room for {SERVER_LIMIT:,} characters.")
    return planned


async def _read(
    read: Reader,
    raw: Callable[[], bytes],
    lists: Callable[[bytes], Contents],
    guild_id: int,
    content: Content,
) -> _Upload:
    found = lists(raw())
    if found.listed:
        await needs.review_upload(read, guild_id, content, found)
    owners = {entry.owner for entry in found.entries if entry.owner}
    return _Upload(found.change, owners, bool(found.entries), pickle.dumps(found))


async def _plan(
    read: Reader,
    guild_id: int,
    pickled: bytes,
    owners: dict[str, int],
    reader: Callable[[], SheetReader],
    asking: Request | None,
    at: float,
) -> Import:
    found: Contents = pickle.loads(pickled)
    planned = Import(found, await rosters.version(read, guild_id), at)
    pending, battles = await history.waiting(read, guild_id), await rosters.fighting(read, guild_id)
    waiting = await store.requests_of(read, guild_id, asking.user_id) if asking else []
    stored = [
        replace(each, sheet=applied(each.sheet, *pending.get(each.id, ())))
        for each in rosters.read_snapshot(await rosters.snapshot(read, guild_id), at)
    ]
    plan = roster_rules.plan(found.entries, stored, owners, reader(), PER_MEMBER, found.findings)
    planned.unchanged = plan.unchanged
    for outcome in plan.outcomes:
        waits = outcome.before and (outcome.before.id in battles or outcome.before.id in pending)
        _add(planned, outcome, asking, waiting, waits=bool(waits))
    planned.digest = rosters.digest(planned.writes)
    if found.findings.rejected and not found.findings.stopped:
        planned.rows_to_fix = rejected_file(found)
    # The bot has no use for the rows themselves.
    planned.contents = replace(found, entries=[], listed=[], tables={})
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
