"""/mod ki import and export: characters, moves and items as a spreadsheet."""

import base64
import zlib
from functools import partial
from typing import Any, Literal

import discord
from discord import app_commands

from bot import confirm
from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent, Outdated
from bot.durations import now
from bot.posts import BinaryFile, Button, Post, route_id
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import Cog, content_here, guild_id_of
from cogs.house_rules import changing
from cogs.ki.admin import requests
from cogs.ki.battle.commands import server_moves
from cogs.ki.characters import roster
from cogs.ki.rosters import plan, preview
from cogs.ki.rosters.plan import Import
from cogs.ki.rosters.preview import Reading
from cogs.moderation.choices import OPTIONAL_REASON, Reason, optional_reason
from cogs.profiles import download
from data.db.database import Transaction
from data.files.read_tables import FILE_LIMIT
from data.files.write_tables import Format, write_table
from data.ki import rosters, store
from data.store import drafts
from rules.ki.characters import roster as roster_rules
from rules.ki.characters.history import Cause
from rules.ki.characters.list_cells import LISTS
from rules.values import Frozen, Refused
from rules.words import clip, counted


class PendingImport(Frozen):
    """The draft behind a button that version 0.2.0 posted."""

    guild_id: int
    reason: str
    source: str
    packed: str
    owners: dict[str, int]


def _pack(raw: bytes) -> str:
    return base64.b64encode(zlib.compress(raw)).decode()


def _unpack(packed: str) -> bytes:
    return zlib.decompress(base64.b64decode(packed))


def _export(what: str, file_format: Format, entries: Any, snapshot: str, at: float) -> bytes:
    if what in LISTS:
        return write_table(what, LISTS[what].as_rows(entries), file_format)
    rows = roster_rules.as_rows(rosters.read_snapshot(snapshot, at))
    return write_table(what, rows, file_format)


class ImportFile(Confirmable):
    kind = "ki.import"
    reason: str
    source: str
    packed: str
    """The file, compressed."""
    owners: dict[str, int]
    """Those who have been looked up. The first run fills it in."""
    reading: Reading = Reading()

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, guild_id = interaction.client, guild_id_of(interaction)
        unpack = partial(_unpack, self.packed)
        choices = self.reading.choices
        planned = await plan.work_out(interaction, unpack, self.source, choices, self.owners)
        question, label = preview.question(planned, self.reading)
        summary, proposal = preview.summary(planned), planned.proposal
        rejected, rest = planned.contents.findings.rejected, None
        if planned.rows_to_fix:
            name, data = planned.rows_to_fix
            rest = BinaryFile(name=name, data=data)
        facts = planned.digest, [(n, r.character, r.change) for n, r in planned.requests]
        async with bot.db.transaction() as tx:
            if planned.version != await rosters.version(tx, guild_id) or (
                proposal and not changing.is_current(bot, guild_id, proposal)
            ):
                raise Outdated
            await consent.require(tx, question, label, facts)
            buttons = await self._save(tx, interaction, planned, summary)
        await roster.follow_renames(bot.names, guild_id, planned.writes)
        said = f"Imported {summary}."
        if waiting := sum(write.waits for write in planned.writes):
            said += f" {counted(waiting, 'sheet')} will change after a battle that is under way."
        if any(write.id is None and write.is_unclaimed for write in planned.writes):
            said += " Players ask for theirs with `/ki claim`, and `/mod ki requests` approves."
        if rest and len(rest.data) > interaction.filesize_limit:
            rest = None
            said += " The other rows are too many for a file. Import yours again to see why."
        elif rest:
            said += f" This file has the {counted(len(rejected), 'row')} left to fix and import."
        rows = (tuple(buttons),) if buttons else ()
        await update(interaction, Post(content=said, rows=rows, file=rest))

    async def _save(
        self, tx: Transaction, interaction: Interaction, planned: Import, summary: str
    ) -> list[Button]:
        """Returns the buttons that undo it."""
        guild_id, buttons = guild_id_of(interaction), []
        cause = Cause("Import", planned.at, "stated", interaction.user.id, self.reason)
        act_id, ids = await rosters.write(tx, guild_id, planned.writes, cause)
        for number, request in planned.requests:
            character_id = request.character if number is None else ids[number]
            request = request.but(character=character_id, reason=self.reason)
            await store.add_request(tx, guild_id, request)
        if planned.writes or planned.requests:
            await requests.log(tx, interaction, "import", self.reason, summary)
        if planned.writes:
            undo_id = route_id("mod.ki_unimport", act_id)
            buttons.append(Button(label="Undo the characters", id=undo_id))
        if proposal := planned.proposal:
            number = await changing.commit(tx, interaction, proposal, "import", self.reason)
            undo_id = route_id("mod.rules_undo", "ki", number)
            buttons.append(Button(label="Undo the moves and items", id=undo_id))
        return buttons


class KiImports(Cog):
    @command("import", "Bring in characters, moves and items from a CSV, XLSX or YAML file")
    @app_commands.describe(
        file="A roster or a list. /mod ki export gives one to start from", reason=OPTIONAL_REASON
    )
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, reason: Reason = ""
    ) -> None:
        reason, source = optional_reason(reason), clip(file.filename, 80)
        raw = await download(file, FILE_LIMIT)
        packed = await off_loop(interaction.user.id, partial(_pack, raw))
        act = ImportFile(reason=reason, source=source, packed=packed, owners={})
        await confirm.ask(interaction, act)

    @route(preview.ROUTE)
    async def read_otherwise(
        self, interaction: Interaction, draft_id: int, sheet: int, menu: str
    ) -> None:
        act = await confirm.pending_act(interaction, draft_id, ImportFile)
        reading = act.reading.picking(sheet, menu, picked(interaction)[0])
        await confirm.ask(
            interaction, act.model_copy(update={"reading": reading}), replacing=draft_id
        )

    @route("mod.ki_import")
    async def ask_again(self, interaction: Interaction, draft_id: int) -> None:
        old = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, PendingImport)
        if old.guild_id != interaction.guild_id:
            raise Refused("That import is for another server.")
        act = ImportFile(**old.model_dump(exclude={"guild_id"}))
        await confirm.ask(interaction, act, replacing=draft_id)

    @command("export", "Get the characters, moves or items as a spreadsheet")
    @app_commands.describe(
        what="Which list. Leave it out for the characters",
        file_format="The kind of file. Leave it out for CSV",
    )
    @app_commands.rename(file_format="format")
    async def export(
        self,
        interaction: Interaction,
        what: Literal["characters", "moves", "items"] = "characters",
        file_format: Format = "csv",
    ) -> None:
        snapshot, at = await rosters.snapshot(self.bot.db.read, guild_id_of(interaction)), now()
        moves = list((await server_moves(interaction)).values())
        entries = moves if what == "moves" else content_here(interaction, "ki").items
        write = partial(_export, what, file_format, entries, snapshot, at)
        data = await off_loop(interaction.user.id, write)
        if len(data) > interaction.filesize_limit:
            raise Refused("That is more than Discord takes in one file. XLSX is the smallest.")
        said = "Edit this, and give it to `/mod ki import`. Deleting a row deletes nothing here."
        file = BinaryFile(name=f"ki-{what}.{file_format}", data=data)
        await reply(interaction, Post(content=said, file=file))
