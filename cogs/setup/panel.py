"""The Set up panel: a server's settings, what is wrong with them, and buttons to change them."""

import discord

from bot.availability import hosted
from bot.client import PERMISSIONS, Interaction
from bot.delivery.access import permissions_here
from bot.durations import spell
from bot.next_steps import ASK, command_button
from bot.posts import Button, Menu, Option, Post, Section, rows_of
from bot.welcome import COLOUR
from data.store.servers import Settings
from rules.words import counted, listed

NOTHING_LACKING = "✅ I have every permission that I use here."

_TALKERS = {
    "fighters": "The fighters",
    "anyone": "Anyone, if it is marked, as in (( ))",
    "nobody": "Nobody: marked talk is removed",
}


_FORMS = {
    "Channels": ("add_channel", "remove_channel", "game"),
    "Moderators' role": ("moderator_role",),
    "Log channel": ("log_channel",),
    "Clocks": ("clock", "game"),
    "Other settings": ("threads", "ooc_talk", "holiday_days", "take_back"),
    "Reset one": ("reset", "game"),
}
"""By button, the options of `/mod settings` that it asks for."""


def post(interaction: Interaction, settings: Settings, notes: list[str]) -> Post:
    sections = [
        Section(name=name, text=text) for name, text in _shown(interaction, settings).items()
    ]
    trouble = lacking_here(interaction) + trouble_elsewhere(interaction, settings)
    games = tuple(
        Option(label=adapter.game.title, value=game, default=not settings.is_off(game))
        for game, adapter in hosted(interaction.client).items()
    )
    buttons = [
        command_button(label, "mod settings", main=False, **dict.fromkeys(options, ASK))
        for label, options in _FORMS.items()
    ]
    return Post(
        content="\n".join(notes),
        title="Settings",
        text="\n".join(trouble) or NOTHING_LACKING,
        sections=tuple(sections),
        footer="The menu ticks the games that are on. Matches under way keep their place and their "
        "clock, and can be finished even if their game is turned off.",
        colour=COLOUR,
        rows=(
            Menu(id="mod.setup_games", placeholder="Games", options=games, fewest=0, most=25),
            *rows_of(buttons, 3),
            (Button(label="Moderators' tools", id="mod.tools"),),
        ),
    )


def changes(interaction: Interaction, old: Settings, new: Settings) -> str:
    """Plain text for the log."""
    before, after = (_shown(interaction, each, plain=True) for each in (old, new))
    return "; ".join(f"{name}: {text}" for name, text in after.items() if text != before[name])


def lacking_here(interaction: Interaction) -> list[str]:
    held = permissions_here(interaction)
    return [f"❌ **{name}**: {breaks}" for name, breaks in _lacking(held).items()]


def trouble_elsewhere(interaction: Interaction, settings: Settings) -> list[str]:
    """About the other channels that the settings name."""
    guild, lines = interaction.guild, []
    assert guild
    arenas = {number for places in settings.channels.values() for number in places}
    for arena in filter(
        None, map(guild.get_channel, sorted(arenas - {interaction.channel_id or 0}))
    ):
        if lacking := list(_lacking(arena.permissions_for(guild.me))):
            lines.append(f"⚠️ In {arena.mention} I lack {listed(lacking)}.")
    if settings.log_channel_id:
        log = guild.get_channel(settings.log_channel_id)
        if log is None:
            lines.append("⚠️ The log channel is gone. Choose another with `/mod settings`.")
        elif not log.permissions_for(guild.me).send_messages:
            lines.append(f"⚠️ I can't post in the log channel, {log.mention}.")
    return lines


def _lacking(held: discord.Permissions) -> dict[str, str]:
    """Each missing permission as Discord names it, with what it breaks."""
    return {
        name.replace("_", " ").title().replace(" In ", " in "): breaks
        for name, breaks in PERMISSIONS.items()
        if not getattr(held, name)
    }


def _shown(interaction: Interaction, settings: Settings, *, plain: bool = False) -> dict[str, str]:
    guild = interaction.guild
    assert guild

    def channel(number: int) -> str:
        return f"#{guild.get_channel(number) or number}" if plain else f"<#{number}>"

    role_id, log_id = settings.moderator_role_id, settings.log_channel_id
    role = role_id and (f"{guild.get_role(role_id) or role_id}" if plain else f"<@&{role_id}>")
    threads = interaction.client.config.threads if settings.threads is None else settings.threads
    shown = {
        "Moderators": "Members with Manage Server" + (f", and {role}" if role else ""),
        "Log channel": channel(log_id) if log_id else "None",
        "Threads": "One for each match" if threads else "Matches stay in the channel",
        "Out-of-character talk": _TALKERS[settings.ooc],
        "Holidays": f"{counted(settings.holiday_days, 'day')} a year for each member",
        "Taking back a post": "Allowed" if settings.take_back else "Not allowed",
    }
    for game, adapter in hosted(interaction.client).items():
        allowed, clock = (
            settings.channels.get(game),
            settings.clocks.get(game, adapter.default_clock),
        )
        where = listed([channel(number) for number in allowed or ()]) or "Any channel"
        timing = f"{spell(clock)} a turn" if clock else "no clock"
        shown[adapter.game.title] = "Turned off" if allowed == () else f"{where}, {timing}"
    return shown
