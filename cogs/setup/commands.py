"""/mod settings and /mod check, and the games menu of the Set up panel."""

from typing import Any, Literal

import discord
from discord import app_commands

from bot.answers import picked, reply, update
from bot.availability import hosted
from bot.client import Interaction
from bot.delivery.access import cautions
from bot.durations import now, read_duration
from bot.next_steps import command_button
from bot.posts import Post
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog, guild_id_of
from cogs.moderation.choices import OPTIONAL_REASON, Reason, optional_reason
from cogs.setup import panel
from data.db.database import Transaction
from data.store import servers
from data.store.servers import Act, Settings, Talkers
from rules.catalog import GAMES
from rules.values import Refused

Arena = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel
Resettable = Literal[
    "moderator role",
    "log channel",
    "threads",
    "channels",
    "clock",
    "ooc talk",
    "holiday days",
    "take back",
]

_SINGLE = {
    "moderator role": "moderator_role_id",
    "log channel": "log_channel_id",
    "threads": "threads",
    "ooc talk": "ooc",
    "holiday days": "holiday_days",
    "take back": "take_back",
}


class SetUp(Cog):
    @command("settings", "Set Battleboard up: games, channels, moderators and the log")
    @app_commands.describe(
        moderator_role="Members with this role are moderators too",
        log_channel="Where every moderator's act is copied",
        threads="Whether each match gets a thread of its own",
        game="The game that the channel and clock options are for. Leave it out for all",
        add_channel="Let the game start here, and only in the channels that you add",
        remove_channel="Stop the game from starting here",
        enabled="False turns the game off. True lets it start in every channel",
        clock="The default time for a turn, such as 60s, 10m, 24h or 3d",
        reset="Put one setting back to its default",
        reason=OPTIONAL_REASON,
        ooc_talk="Who may talk out of character on a policed Ki board",
        holiday_days="Days a year that each member may stop their clocks for",
        take_back="Whether a fighter may take back a Ki post until another fighter posts",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def settings(
        self,
        interaction: Interaction,
        moderator_role: discord.Role | None = None,
        log_channel: discord.TextChannel | None = None,
        threads: bool | None = None,
        game: str | None = None,
        add_channel: Arena | None = None,
        remove_channel: Arena | None = None,
        enabled: bool | None = None,
        clock: str | None = None,
        reset: Resettable | None = None,
        reason: Reason | None = None,
        ooc_talk: Talkers | None = None,
        holiday_days: app_commands.Range[int, 0, 365] | None = None,
        take_back: bool | None = None,
    ) -> None:
        adapters = hosted(self.bot)
        if moderator_role or reset == "moderator role":
            _check_role(interaction, moderator_role)
        async with self.bot.db.transaction() as tx:
            old = await servers.settings(tx, guild_id_of(interaction))
            values = old.model_dump()
            games = [game] if game else list(adapters)
            _reset(values, reset, games)
            role_id, log_id = moderator_role and moderator_role.id, log_channel and log_channel.id
            given = (role_id, log_id, threads, ooc_talk, holiday_days, take_back)
            values |= {k: v for k, v in zip(_SINGLE.values(), given, strict=True) if v is not None}
            for each in games:
                # A channel for every game is not meant for those that are turned off.
                if game or enabled or values["channels"].get(each) != ():
                    _place(values["channels"], each, enabled, add_channel, remove_channel)
                if clock and (game or adapters[each].default_clock):
                    values["clocks"][each] = read_duration(clock)
            new = Settings.model_validate(values)
            notes = await self._save(tx, interaction, old, new, reason)
        if moderator_role:
            notes.append(
                "The role finds its tools in `/help`. For it to type `/mod` too, allow that under "
                "Server Settings → Integrations → this bot → /mod."
            )
        await reply(interaction, panel.post(interaction, new, notes))

    @route("mod.setup_games")
    async def choose_games(self, interaction: Interaction) -> None:
        async with self.bot.db.transaction() as tx:
            old = await servers.settings(tx, guild_id_of(interaction))
            channels, before = dict(old.channels), dict(old.channels_before_off)
            for game in hosted(self.bot):
                wanted = game in picked(interaction)
                if wanted and old.is_off(game):
                    del channels[game]
                    if places := before.pop(game, ()):
                        channels[game] = places
                elif not (wanted or old.is_off(game)):
                    before[game], channels[game] = channels.get(game, ()), ()
            new = old.model_copy(update={"channels": channels, "channels_before_off": before})
            notes = await self._save(tx, interaction, old, new, None)
        await update(interaction, panel.post(interaction, new, notes))

    async def _save(
        self,
        tx: Transaction,
        interaction: Interaction,
        old: Settings,
        new: Settings,
        reason: str | None,
    ) -> list[str]:
        """Returns the lines that say so."""
        if new == old:
            return []
        guild_id, detail = guild_id_of(interaction), panel.changes(interaction, old, new)
        servers.save_settings(tx, guild_id, new)
        act = Act(guild_id, interaction.user.id, "settings", optional_reason(reason), now(), detail)
        await self.bot.moderation.log(tx, act)
        return ["✅ Saved."]

    @command("check", "List the permissions that I lack in this channel, and what each one breaks")
    async def check(self, interaction: Interaction) -> None:
        lines = cautions(interaction) + panel.lacking_here(interaction)
        if not any(line.startswith("❌") for line in lines):
            lines.insert(0, panel.NOTHING_LACKING)
        settings = await servers.settings(self.bot.db.read, guild_id_of(interaction))
        post = Post(
            title="Permissions in this channel",
            text="\n".join([*lines, *panel.trouble_elsewhere(interaction, settings)]),
            rows=((command_button("Set up", "mod settings"),),),
        )
        await reply(interaction, post)


def _check_role(interaction: Interaction, role: discord.Role | None) -> None:
    if not interaction.permissions.manage_guild:
        raise Refused("Only a member with Manage Server can change who the moderators are.")
    if role and role.is_default():
        raise Refused("That would make everyone a moderator. Choose another role.")


def _reset(values: dict[str, Any], setting: Resettable | None, games: list[str]) -> None:
    if setting in _SINGLE:
        del values[_SINGLE[setting]]
    elif setting:
        for game in games:
            values["clocks" if setting == "clock" else "channels"].pop(game, None)


def _place(
    channels: dict[str, tuple[int, ...]],
    game: str,
    enabled: bool | None,
    added: Arena | None,
    removed: Arena | None,
) -> None:
    if enabled:
        channels.pop(game, None)
    elif enabled is not None:
        channels[game] = ()
    if added:
        channels[game] = tuple(dict.fromkeys([*channels.get(game, ()), added.id]))
    if removed:
        if game not in channels:
            raise Refused(
                f"{GAMES[game].title} can start in any channel, so there is no list to remove one "
                "from. Name the channels that it may use with add_channel."
            )
        channels[game] = tuple(number for number in channels[game] if number != removed.id)
