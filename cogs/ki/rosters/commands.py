"""/mod ki import and export: characters, moves and items as a spreadsheet."""

import base64
import zlib
from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import now
from bot.posts import BinaryFile, Button, Post, route_id
from bot.routing import command, route
from bot.workers.collector import collector_paused
from bot.workers.heavy import off_loop
from cogs.base import Cog, confirmation, content_here, guild_id_of
from cogs.house_rules import changing
from cogs.ki.admin import requests
from cogs.ki.battle.commands import server_moves
from cogs.ki.characters import cards, roster
from cogs.ki.rosters import plan
from cogs.ki.rosters.plan import Import
from cogs.moderation.choices import Reason, read_reason
from cogs.profiles import download
from cogs.reports import count, with_lines
from data.files.read_tables import FILE_LIMIT
from data.files.write_tables import Format, write_table
from data.ki import rosters, store
from data.ki.history import Cause
from data.profiles import UNCLAIMED
from data.store import drafts
from rules.ki.characters import roster as roster_rules
from rules.ki.characters.list_cells import LISTS
from rules.ki.characters.sheet_cells import NOT_HERE
from rules.values import Frozen, Refused
from rules.words import clip, listed


class PendingImport(Frozen):
    guild_id: int
    reason: str
    source: str
    packed: str
    """The file, compressed."""
    owners: dict[str, int]


def _pack(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw)).decode()


def _summary(planned: Import) -> str:
    new = [write for write in planned.writes if write.id is None]
    unclaimed = sum(write.owner_id == UNCLAIMED for write in new)
    edits = len(planned.proposal.lines) if planned.proposal else 0
    parts = {
        count(len(new), "new character") + f" ({unclaimed:,} unclaimed)" * bool(unclaimed): new,
        count(len(planned.lines), "changed sheet"): planned.lines,
        f"{count(edits, 'change')} to moves and items": edits,
        f"{count(len(planned.requests), 'request')} to a second moderator": planned.requests,
    }
    return listed([words for words, holds in parts.items() if holds])


def _problems(planned: Import) -> Post:
    problems = planned.findings.problems
    said = f"Nothing is imported. Fix {count(len(problems), 'problem')}, and import it again."
    if any(NOT_HERE in problem for problem in problems):
        said += " Your own moves and items must come in before the characters who have them."
    return with_lines(Post(content=said), problems, "problems.txt")


class KiImports(Cog):
    @command("import", "Bring in characters, moves and items from a CSV, XLSX or YAML file")
    @collector_paused
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, reason: Reason
    ) -> None:
        reason, source = read_reason(reason), clip(file.filename, 80)
        raw = await download(file, FILE_LIMIT)
        planned, owners = await plan.work_out(interaction, lambda: raw, source, None)
        if planned.findings.problems:
            await reply(interaction, _problems(planned))
            return
        if not (summary := _summary(planned)):
            said = "That changes nothing: this server already has what the file says."
            await reply(interaction, said)
            return
        pending = PendingImport(
            guild_id=guild_id_of(interaction),
            reason=reason,
            source=source,
            packed=await off_loop(interaction.user.id, partial(_pack, raw)),
            owners=owners,
        )
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, pending, now())
        same = f" No change to {count(planned.unchanged, 'sheet')}." * bool(planned.unchanged)
        confirm_id = route_id("mod.ki_import", draft_id)
        asking = confirmation(f"Import {summary}?{same}", "Import", confirm_id)
        lines = [*planned.findings.notes, *planned.lines]
        lines += planned.proposal.lines if planned.proposal else ()
        lines += [f"New: {write.name}" for write in planned.writes if write.id is None]
        await reply(interaction, with_lines(asking.but(colour=cards.COLOUR), lines, "preview.txt"))

    @route("mod.ki_import")
    @collector_paused
    async def confirm_import(self, interaction: Interaction, draft_id: int) -> None:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        pending = await drafts.load(self.bot.db.read, draft_id, user_id, PendingImport)
        if pending.guild_id != guild_id:
            raise Refused("That import is for another server.")
        planned, _ = await plan.work_out(
            interaction,
            lambda: zlib.decompress(base64.b64decode(pending.packed)),
            pending.source,
            pending.owners,
        )
        if planned.findings.problems:
            await update(interaction, _problems(planned))
            return
        summary, buttons = _summary(planned) or "nothing new", []
        async with self.bot.db.transaction() as tx:
            await drafts.take(tx, draft_id, user_id, PendingImport)
            cause = Cause("Import", now(), user_id, pending.reason, import_id=draft_id)
            ids = await rosters.write(tx, guild_id, planned.snapshot, planned.writes, cause)
            for number, request in planned.requests:
                character_id = request.character if number is None else ids[number]
                request = request.but(character=character_id, reason=pending.reason)
                await store.add_request(tx, guild_id, request)
            if planned.writes or planned.requests:
                await requests.log(tx, interaction, "import", pending.reason, summary)
            if planned.writes:
                buttons.append(
                    Button(label="Undo the characters", id=route_id("mod.ki_unimport", draft_id))
                )
            if proposal := planned.proposal:
                number = await changing.commit(tx, interaction, proposal, "import", pending.reason)
                undo_id = route_id("mod.rules_undo", "ki", number)
                buttons.append(Button(label="Undo the moves and items", id=undo_id))
        await roster.follow_renames(self.bot.names, guild_id, planned.writes)
        said = f"Imported {summary}."
        if any(write.id is None and write.owner_id == UNCLAIMED for write in planned.writes):
            said += " Players ask for theirs with `/ki claim`, and `/mod ki requests` approves."
        await update(interaction, Post(content=said, rows=(tuple(buttons),) if buttons else ()))

    @command("export", "Get the characters, moves or items as a spreadsheet")
    @app_commands.rename(file_format="format")
    @collector_paused
    async def export(
        self,
        interaction: Interaction,
        what: Literal["characters", "moves", "items"] = "characters",
        file_format: Format = "csv",
    ) -> None:
        snapshot, at = await rosters.snapshot(self.bot.db.read, guild_id_of(interaction)), now()
        moves = list((await server_moves(interaction)).values())
        entries = moves if what == "moves" else content_here(interaction, "ki").items

        def write() -> bytes:
            if what in LISTS:
                return write_table(what, LISTS[what].as_rows(entries), file_format)
            rows = roster_rules.as_rows(rosters.read_snapshot(snapshot, at))
            return write_table(what, rows, file_format)

        data = await off_loop(interaction.user.id, write)
        if len(data) > interaction.filesize_limit:
            raise Refused("That is more than Discord takes in one file. XLSX is the smallest.")
        said = "Edit this, and give it to `/mod ki import`. Deleting a row deletes nothing here."
        file = BinaryFile(name=f"ki-{what}.{file_format}", data=data)
        await reply(interaction, Post(content=said, file=file))
