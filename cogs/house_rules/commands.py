"""/mod rules show, set, export, import and reset."""

import json
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot import confirm
from bot.answers import picked, reply
from bot.client import Interaction
from bot.next_steps import command_button
from bot.posts import Menu, Option, Post, TextFile, route_id
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import GAME_CHOICES, Cog, content_here, guild_id_of
from cogs.house_rules import changing, settings
from cogs.house_rules.changing import RuleChange
from cogs.moderation.choices import OPTIONAL_REASON, Reason, optional_reason
from cogs.profiles import download
from cogs.reports import with_lines
from data.files.documents import dump_yaml, load_yaml
from data.files.read_tables import SPREADSHEETS
from data.store import house_rules
from rules.catalog import GAMES
from rules.house_rules.differences import describe, merge, values_of, with_removals
from rules.values import Frozen, Refused
from rules.words import clip

FILE_LIMIT = 512 * 1024

_GAME_OPTION = "The game whose rules you mean"
_EXPORT_HEAD = """\
# {title}. Edit this, and give it to /mod rules import. What you leave out stays as it is.
# To take an entry out of a list, write it as {{name: Its Name, remove: true}}.
"""


async def _rule_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if (game := interaction.namespace.game) not in GAMES:
        return []
    values = values_of(content_here(interaction, game))
    labels = await off_loop(
        interaction.user.id, partial(settings.labels, values, typed), quick=True
    )
    return [app_commands.Choice(name=label, value=name) for name, label in labels.items()]


def _exported(host: Frozen, differences: str, only_changes: bool) -> str:
    values: Any = json.loads(differences)
    if not only_changes:
        whole = merge(host.model_dump(mode="json", exclude_unset=True), values)
        values = with_removals(whole, values)
    return dump_yaml(values)


def _differences(host: Any, own: Any) -> list[str]:
    return list(describe(host, own))


class HouseRules(Cog):
    @command("show", "See how a game differs here, and undo a change")
    @app_commands.describe(game=_GAME_OPTION)
    @app_commands.choices(game=GAME_CHOICES)
    async def show(self, interaction: Interaction, game: str) -> None:
        guild_id, contents = guild_id_of(interaction), self.bot.content
        host, own = values_of(contents[game]), values_of(contents.for_server(game, guild_id))
        lines = await off_loop(interaction.user.id, partial(_differences, host, own))
        for why in contents.misfits(game, guild_id):
            lines.append(f"Not in force since the bot's standard rules changed: {why}")
        past = await house_rules.changes(self.bot.db.read, guild_id, game)
        options = tuple(Option(label=change.summary, value=str(change.id)) for change in past)
        menu_id = route_id("mod.rules_past", game)
        acts = {"Change one": "set", "Export": "export", "Import": "import", "Reset": "reset"}
        buttons = [
            command_button(label, f"mod rules {act}", game=game) for label, act in acts.items()
        ]
        undo = [Menu(id=menu_id, placeholder="Undo a change", options=options)] if past else []
        post = Post(title=f"House rules of {GAMES[game].title}", rows=(*undo, tuple(buttons)))
        lines = lines or ["None: this server plays by the bot's standard rules."]
        await reply(interaction, with_lines(post, lines, "house-rules.txt"))

    @command("set", "Change one rule on this server")
    @app_commands.describe(
        game=_GAME_OPTION,
        rule="The rule's name, or the end of it. Type to search",
        value="The new value, “default”, or for an entry “remove”",
        reason=OPTIONAL_REASON,
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(rule=_rule_names)
    async def set_rule(
        self, interaction: Interaction, game: str, rule: str, value: str, reason: Reason = ""
    ) -> None:
        own, host = values_of(content_here(interaction, game)), values_of(self.bot.content[game])
        read = partial(settings.change, own, host, rule, value)
        change = await off_loop(interaction.user.id, read)
        await self._preview(interaction, game, change, "set", reason)

    @command("export", "Get a game's rules here as a file")
    @app_commands.describe(
        game=_GAME_OPTION, only_changes="Leave out the rules that this server has not changed"
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def export(self, interaction: Interaction, game: str, only_changes: bool = False) -> None:
        differences = self.bot.content.differences(game, guild_id_of(interaction))
        write = partial(_exported, self.bot.content[game], differences, only_changes)
        text = _EXPORT_HEAD.format(title=GAMES[game].title)
        file = TextFile(
            name=f"{game}-rules.yaml", text=text + await off_loop(interaction.user.id, write)
        )
        said = "Edit this, and give it to `/mod rules import`."
        await reply(interaction, Post(content=said, file=file))

    @command("import", "Change the rules that a YAML file names")
    @app_commands.describe(
        game=_GAME_OPTION, file="A YAML file like the one that export gives", reason=OPTIONAL_REASON
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def import_file(
        self, interaction: Interaction, game: str, file: discord.Attachment, reason: Reason = ""
    ) -> None:
        source = clip(file.filename, 80)
        if source.lower().endswith(SPREADSHEETS):
            raise Refused("Rules come as YAML, like /mod rules export's. That is a spreadsheet.")
        read = partial(load_yaml, await download(file, FILE_LIMIT), source, FILE_LIMIT)
        change = await off_loop(interaction.user.id, read)
        await self._preview(interaction, game, change, "import", reason, source)

    @command("reset", "Go back to the standard rules of a game")
    @app_commands.describe(game=_GAME_OPTION, reason=OPTIONAL_REASON)
    @app_commands.choices(game=GAME_CHOICES)
    async def reset(self, interaction: Interaction, game: str, reason: Reason = "") -> None:
        own, host = content_here(interaction, game), self.bot.content[game]
        back = partial(house_rules.differences_between, own, host)
        change = json.loads(await off_loop(interaction.user.id, back))
        await self._preview(interaction, game, change, "reset", reason)

    @route("mod.rules_past")
    async def undo_picked(self, interaction: Interaction, game: str) -> None:
        await self.undo(interaction, game, int(picked(interaction)[0]))

    @route("mod.rules_undo")
    async def undo(self, interaction: Interaction, game: str, change_id: int) -> None:
        """Later changes stay, unless they are to the same rules."""
        past = await house_rules.changes(self.bot.db.read, guild_id_of(interaction), game)
        change = next((change for change in past if change.id == change_id), None)
        if change is None:
            raise Refused(f"Only the last {house_rules.CHANGES_KEPT} changes can be undone.")
        source = "A later change is in the way"
        await self._preview(interaction, game, json.loads(change.undo), "undo", "", source)

    @route("mod.rules_apply")
    async def apply(self, interaction: Interaction, draft_id: int) -> None:
        await confirm.ask_again(interaction, draft_id, RuleChange)

    async def _preview(
        self,
        interaction: Interaction,
        game: str,
        change: Any,
        act: str,
        reason: str,
        source: str = "Not changed",
    ) -> None:
        reason = optional_reason(reason)
        proposal = await changing.propose(interaction, game, change, source)
        await changing.preview(interaction, proposal, act, reason)
