"""Taking back what an import did to the characters."""

import json
from dataclasses import dataclass, field

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import now
from bot.posts import route_id
from bot.routing import route
from bot.workers.collector import collector_paused
from bot.workers.heavy import off_loop
from cogs.base import Cog, confirmation, guild_id_of
from cogs.ki.admin import requests
from cogs.ki.characters import roster
from cogs.reports import count
from data.ki import rosters
from data.ki.history import Cause
from data.ki.rosters import Write
from data.profiles import UNCLAIMED
from rules.ki.characters import changes
from rules.values import Refused


@dataclass
class _Undoing:
    snapshot: str
    lines: list[int] = field(default_factory=list)
    deleted: list[int] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    kept: int = 0

    def __str__(self) -> str:
        parts = {
            f"{count(len(self.deleted), 'character')} deleted": self.deleted,
            f"{count(len(self.writes), 'sheet')} put back": self.writes,
            f"{self.kept:,} left alone: played or claimed since, fighting, or your own": self.kept,
        }
        return ", ".join(words for words, holds in parts.items() if holds) + "."


async def _undoing(interaction: Interaction, import_id: int) -> _Undoing:
    read, guild_id, user_id = (
        interaction.client.db.read,
        guild_id_of(interaction),
        interaction.user.id,
    )
    undoing, at = _Undoing(await rosters.snapshot(read, guild_id)), now()
    lines = await rosters.lines_of_import(read, guild_id, import_id)
    fighting = await rosters.fighting(read, guild_id)
    barred = user_id if await requests.has_colleague(interaction) else None

    def work_out() -> None:
        held = {stored.id: stored for stored in rosters.read_snapshot(undoing.snapshot, at)}
        for line in lines:
            stored = held.get(line["character_id"])
            in_use = line["made_it"] and not line["is_last"]
            if not stored or in_use or stored.id in fighting or stored.owner_id == barred:
                undoing.kept += 1
                continue
            undoing.lines.append(line["id"])
            if line["made_it"]:
                undoing.deleted.append(stored.id)
            else:
                sheet = changes.applied(stored.sheet, changes.reverse(json.loads(line["fields"])))
                unclaim = line["old_owner_id"] == UNCLAIMED and line["is_last"]
                undoing.writes.append(
                    Write.of(stored, UNCLAIMED if unclaim else stored.owner_id, sheet)
                )

    await off_loop(user_id, work_out)
    if not undoing.lines:
        raise Refused("Nothing of that import is left to undo. /mod ki sheet has each history.")
    return undoing


class ImportUndo(Cog):
    @route("mod.ki_unimport")
    @collector_paused
    async def ask_to_undo(self, interaction: Interaction, import_id: int) -> None:
        undoing = await _undoing(interaction, import_id)
        confirm_id = route_id("mod.ki_unimported", import_id)
        await reply(interaction, confirmation(f"Undo that import? {undoing}", "Undo", confirm_id))

    @route("mod.ki_unimported")
    @collector_paused
    async def undo(self, interaction: Interaction, import_id: int) -> None:
        undoing, reason = await _undoing(interaction, import_id), "Undoes an import"
        async with self.bot.db.transaction() as tx:
            cause = Cause("Undo", now(), interaction.user.id, reason)
            guild_id = guild_id_of(interaction)
            await rosters.write(
                tx, guild_id, undoing.snapshot, undoing.writes, cause, undoing.deleted
            )
            await rosters.mark_undone(tx, undoing.lines)
            await requests.log(tx, interaction, "undo", reason, str(undoing))
        await roster.follow_renames(self.bot.names, guild_id, undoing.writes)
        await update(interaction, f"The import is undone. {undoing}")
