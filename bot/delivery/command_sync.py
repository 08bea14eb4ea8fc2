"""Telling Discord which slash commands there are, and where each is offered."""

import hashlib
import json
import logging
import re
from typing import Any

import discord
from discord import app_commands

from bot.delivery.failures import is_passing
from data.db.database import Database
from data.store import meta
from rules.values import Refused

log = logging.getLogger(__name__)


async def sync_commands(tree: app_commands.CommandTree[Any], db: Database) -> None:
    """Sync globally and nowhere else, or commands would appear twice."""
    for command in tree.get_commands():
        command.allowed_contexts = app_commands.AppCommandContext(
            guild=True, dm_channel=not command.guild_only, private_channel=False
        )
    declared = [command.to_dict(tree) for command in tree.get_commands()]

    def fingerprint(registered: list[app_commands.AppCommand]) -> str:
        both = [declared, sorted(command.id for command in registered)]
        return hashlib.sha256(json.dumps(both, sort_keys=True).encode()).hexdigest()

    known = await meta.recall(db.read, "commands")
    if known is not None and known == fingerprint(await tree.fetch_commands()):
        return
    try:
        synced = fingerprint(await tree.sync())
    except discord.HTTPException as error:
        if is_passing(error):
            raise
        raise Refused(f"Discord refused the slash commands: {_reason(error)}.") from None
    async with db.transaction() as tx:
        meta.remember(tx, "commands", synced)
    log.info("Slash commands synced")


def _reason(error: discord.HTTPException) -> str:
    """discord.py traces each fault to its command, in an outline written for programmers."""
    heading, *outline = str(error).splitlines()
    if not (outline and isinstance(error, app_commands.CommandSyncFailure)):
        return " ".join(error.text.split()).rstrip(".") or heading
    named = re.sub(r"In (?:command|group) '(.+?)'.*", r"/\1", "\n".join(outline))
    return ", ".join(line.strip().rstrip(".") for line in named.splitlines())
