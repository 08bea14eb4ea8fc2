"""/mod settings, check and log."""

import math
from typing import Any, Literal

import discord
from discord import app_commands

from bot.answers import reply, update
from bot.client import PERMISSIONS, Interaction
from bot.delivery.access import cautions, permissions_here
from bot.delivery.mentions import with_names
from bot.durations import now, read_duration, spell
from bot.markdown import mention, timestamp
from bot.moderation.moderators import describe
from bot.posts import Post, Section
from bot.routing import command, route
from cogs.base import GAME_CHOICES, Cog, guild_id_of
from cogs.moderation.choices import Reason, read_reason
from cogs.paging import PAGE, page_buttons
from data.store import servers
from data.store.servers import Act, Settings, Talkers
from rules.values import Refused
from rules.words import listed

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
_TALKERS = {
    "fighters": "The fighters",
    "anyone": "Anyone, if it is marked, as in (( ))",
    "nobody": "Nobody: marked talk is removed",
}


class OnServer(Cog):
    @command("settings", "See or change how Battleboard works on this server")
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
        reason="Why. A change needs one, for the log",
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
        guild_id, adapters = guild_id_of(interaction), self.bot.referee.adapters
        if moderator_role or reset == "moderator role":
            _check_role(interaction, moderator_role)
        games = [game] if game else list(adapters)
        async with self.bot.db.transaction() as tx:
            old = await servers.settings(tx, guild_id)
            values = old.model_dump()
            _reset(values, reset, games)
            role_id, log_id = moderator_role and moderator_role.id, log_channel and log_channel.id
            given = (role_id, log_id, threads, ooc_talk, holiday_days, take_back)
            values |= {k: v for k, v in zip(_SINGLE.values(), given, strict=True) if v is not None}
            for each in games:
                _place(values["channels"], each, enabled, add_channel, remove_channel)
                if clock and (game or adapters[each].default_clock):
                    values["clocks"][each] = read_duration(clock)
            new = Settings.model_validate(values)
            if new != old:
                detail = self._changes(interaction, old, new)
                act = Act(
                    guild_id, interaction.user.id, "settings", read_reason(reason), now(), detail
                )
                await servers.save_settings(tx, guild_id, new)
                await self.bot.moderation.log(tx, act)
        notes = ["✅ Saved." if new != old else "", *self._log_trouble(interaction, new)]
        if moderator_role:
            notes.append(
                "For the role to see `/mod`, allow it under Server Settings → Integrations → "
                "this bot → /mod."
            )
        sections = [Section(name=k, text=v) for k, v in self._shown(interaction, new).items()]
        post = Post(
            content="\n".join(filter(None, notes)),
            title="Settings",
            sections=tuple(sections),
            footer="Changes apply to new matches.",
        )
        await reply(interaction, post)

    def _shown(
        self, interaction: Interaction, settings: Settings, *, plain: bool = False
    ) -> dict[str, str]:
        guild = interaction.guild
        assert guild

        def channel(number: int) -> str:
            return f"#{guild.get_channel(number) or number}" if plain else f"<#{number}>"

        role_id, log_id = settings.moderator_role_id, settings.log_channel_id
        role = role_id and (f"{guild.get_role(role_id) or role_id}" if plain else f"<@&{role_id}>")
        threads = self.bot.config.threads if settings.threads is None else settings.threads
        shown = {
            "Moderators": "Members with Manage Server" + (f", and {role}" if role else ""),
            "Log channel": channel(log_id) if log_id else "None",
            "Threads": "One for each match" if threads else "Matches stay in the channel",
            "Out-of-character talk": _TALKERS[settings.ooc],
            "Holidays": f"{settings.holiday_days} days a year for each member",
            "Taking back a post": "Allowed" if settings.take_back else "Not allowed",
        }
        for game, adapter in self.bot.referee.adapters.items():
            allowed, clock = (
                settings.channels.get(game),
                settings.clocks.get(game, adapter.default_clock),
            )
            where = listed([channel(number) for number in allowed or ()]) or "Any channel"
            timing = f"{spell(clock)} a turn" if clock else "no clock"
            shown[adapter.game.title] = "Turned off" if allowed == () else f"{where}, {timing}"
        return shown

    def _changes(self, interaction: Interaction, old: Settings, new: Settings) -> str:
        before, after = (self._shown(interaction, each, plain=True) for each in (old, new))
        return "; ".join(f"{name}: {text}" for name, text in after.items() if text != before[name])

    def _log_trouble(self, interaction: Interaction, settings: Settings) -> list[str]:
        if not (settings.log_channel_id and interaction.guild):
            return []
        channel = interaction.guild.get_channel(settings.log_channel_id)
        if channel is None:
            return ["⚠️ The log channel is gone. Choose another with `/mod settings`."]
        if not channel.permissions_for(interaction.guild.me).send_messages:
            return [f"⚠️ I can't post in the log channel, {channel.mention}."]
        return []

    @command("check", "List the permissions that I lack in this channel, and what each one breaks")
    async def check(self, interaction: Interaction) -> None:
        held = permissions_here(interaction)
        lines = cautions(interaction) + [
            f"❌ **{name.replace('_', ' ').title().replace(' In ', ' in ')}**: {breaks}"
            for name, breaks in PERMISSIONS.items()
            if not getattr(held, name)
        ]
        if not any(line.startswith("❌") for line in lines):
            lines.insert(0, "✅ I have every permission that I use here.")
        settings = await servers.settings(self.bot.db.read, guild_id_of(interaction))
        text = "\n".join([*lines, *self._log_trouble(interaction, settings)])
        await reply(interaction, Post(title="Permissions in this channel", text=text))

    @command("log", "See who did what, when and why")
    @app_commands.describe(
        member="Only acts by this member, on them or on their matches", match="Only this match"
    )
    async def log(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        match: app_commands.Range[int, 1] | None = None,
    ) -> None:
        await self.log_page(interaction, 0, member.id if member else 0, match or 0)

    @route("mod.log")
    async def log_page(
        self, interaction: Interaction, page: int, member_id: int, match_id: int
    ) -> None:
        read, guild_id = self.bot.db.read, guild_id_of(interaction)
        found = await servers.acts(read, guild_id, member_id, match_id, page * PAGE, PAGE + 1)
        people = [each for act in found[:PAGE] for each in (act.actor_id, act.member_id)]
        named = await with_names(interaction, people)
        lines = [f"{timestamp(act.at, 'f')} {describe(act, named)}" for act in found[:PAGE]]
        until = await servers.banned_until(read, guild_id, member_id)
        length = "for good" if until == math.inf else f"until {timestamp(until, 'f')}"
        post = Post(
            content=f"{mention(member_id)} is banned {length}." if until > now() else "",
            title="Moderation log",
            text="\n\n".join(lines) or "Nothing is on record.",
            rows=page_buttons("mod.log", page, len(found), member_id, match_id),
        )
        await update(interaction, post)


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
                f"/{game} can start in any channel, so there is no list to remove one from. "
                "Name the channels that it may use with add_channel."
            )
        channels[game] = tuple(number for number in channels[game] if number != removed.id)
