"""The screens of /help. They are made from the adapters and the command tree, so a new game or
command appears on them by itself."""

from discord import app_commands

from bot.availability import game_of, playable, require_on
from bot.client import Interaction
from bot.next_steps import MODERATED, AnyCommand, command_button, command_menus, find_command
from bot.posts import Button, Menu, Option, Post, Section, route_id, rows_of
from bot.welcome import ABOUT, COLOUR
from data.lessons.scripts import lesson_for

_GENERAL = "general"
_HOME = Button(label="All games", id="help.home")
_PHONE_ROW = 3
"""A phone shows about this many buttons side by side."""


async def home(interaction: Interaction) -> Post:
    bot = interaction.client
    adapters = (await playable(bot, interaction.guild_id)).values()
    games = [
        Button(
            label=a.game.title, id=route_id("help.game", a.game.id), emoji=a.emoji, style="primary"
        )
        for a in adapters
    ]
    own = {"My matches": "match list", "Open challenges": "match open", "History": "match history"}
    shared = {"Cups": "cup show", "Host a match": "host"}
    more = [
        command_button(label, name)
        for label, name in shared.items()
        if interaction.guild_id and find_command(bot.tree, name)
    ]
    if interaction.guild_id:
        more.insert(0, Button(label="Leaderboards", id=route_id("ladder.all", 0)))
    more.append(command_button("Privacy", "privacy policy"))
    if await _moderates(interaction):
        more.append(Button(label="Moderators", id="mod.tools"))
    advice = "**Pick a game** to read its rules, try it alone or challenge someone."
    return Post(
        title="Battleboard",
        text=f"{ABOUT} {advice if games else 'Every game is turned off on this server.'}",
        sections=tuple(Section(name=f"{a.emoji} {a.game.title}", text=a.blurb) for a in adapters),
        colour=COLOUR,
        rows=(
            *rows_of(games, max(_PHONE_ROW, -(-len(games) // 2))),
            tuple(command_button(label, name) for label, name in own.items()),
            tuple(more),
            await _topic_menu(interaction),
        ),
    )


async def game(interaction: Interaction, game_id: str) -> Post:
    await require_on(interaction, game_id)
    adapter = interaction.client.referee.adapters[game_id]
    rules, playing = adapter.rules(interaction.guild_id), adapter.play_buttons()
    if lesson_for(game_id):
        guide = route_id("help.guide", game_id)
        playing.insert(0, Button(label="Guided match", id=guide, style="success"))
    around = [Button(label="Commands", id=route_id("help.commands", game_id)), _HOME]
    if adapter.contested:
        around.insert(0, Button(label="Leaderboard", id=route_id("ladder.open", 0, game_id)))
    if adapter.contested and not adapter.game.judged:
        around.insert(0, command_button("Open challenges", "match open", game=game_id))
    rows = (*rows_of(playing), *rows_of(adapter.own_buttons()), *rules.rows)
    return rules.but(colour=rules.colour or adapter.colour, rows=(*rows[:4], tuple(around)))


async def commands(interaction: Interaction, topic: str) -> Post:
    listed = (await _topics(interaction)).get(topic, [])
    lines = [f"`/{found.qualified_name}` {found.description}" for found in listed]
    return Post(
        title="Commands" if topic == _GENERAL else f"/{topic} commands",
        text="\n".join(lines) or "None of these can be used here.",
        colour=COLOUR,
        rows=(*command_menus("Pick one to use it", listed), (_HOME,)),
    )


async def moderators(interaction: Interaction) -> Post:
    tools = (await _topics(interaction))[MODERATED]
    return Post(
        title="Moderators' tools",
        text="**Set up** chooses the games, their channels, the moderators' role and the log.\n"
        "**Matches** lists those under way here, to pause, rewind or end one.\n"
        "The menus below hold every other tool.",
        colour=COLOUR,
        rows=(
            (
                command_button("Set up", "mod settings", main=True),
                Button(label="Matches", id="mod.matches"),
                command_button("Log", "mod log"),
            ),
            (command_button("House rules", "mod rules show"), _HOME),
            *command_menus("Use a tool", tools),
        ),
    )


async def _moderates(interaction: Interaction) -> bool:
    return await interaction.client.moderation.is_moderator(interaction.user, interaction.guild_id)


async def _topic_menu(interaction: Interaction) -> Menu:
    topics = await _topics(interaction)
    options = [
        Option(label=f"/{top.name}", value=top.name, description=top.description)
        for top in interaction.client.tree.get_commands()
        if isinstance(top, app_commands.Group) and top.name in topics
    ]
    rest = ", ".join(f"/{found.name}" for found in topics[_GENERAL])
    options.append(Option(label="Other commands", value=_GENERAL, description=rest))
    return Menu(id="help.topic", placeholder="All commands", options=tuple(options))


async def _topics(interaction: Interaction) -> dict[str, list[AnyCommand]]:
    """The commands that this member can use on this server, by their top group."""
    bot, moderates = interaction.client, await _moderates(interaction)
    games = {None, *await playable(bot, interaction.guild_id)}
    topics: dict[str, list[AnyCommand]] = {}
    for found in sorted(bot.tree.walk_commands(), key=lambda found: found.qualified_name):
        topic = found.root_parent.name if found.root_parent else _GENERAL
        allowed = moderates or topic != MODERATED
        if allowed and isinstance(found, app_commands.Command) and game_of(found) in games:
            topics.setdefault(topic, []).append(found)
    return topics
