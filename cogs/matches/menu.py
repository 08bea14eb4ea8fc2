"""A match's menu: everything that the member who opens it can do about that match."""

from discord import app_commands

from bot.answers import picked, reply
from bot.availability import game_of
from bot.client import Interaction
from bot.markdown import escape
from bot.members.visibility import Viewer
from bot.next_steps import MODERATED, AnyCommand, command_button, command_menus
from bot.posts import Button, Menu, Option, Post, Row, route_id, rows_of
from bot.referee import match_posts
from bot.routing import route
from cogs.base import Cog, guild_id_of
from cogs.matches.finding import match_label, tell_apart
from data.match import AnyMatch
from data.store import matches


def match_picker(interaction: Interaction, found: list[AnyMatch]) -> Menu:
    """Opens the menu of the match picked."""
    options = [Option(label=match_label(interaction.client, m), value=str(m.id)) for m in found]
    return Menu(id="match.pick", placeholder="Open a match", options=tuple(options[:25]))


class MatchMenu(Cog):
    @route("match.pick")
    async def pick(self, interaction: Interaction) -> None:
        await Viewer(interaction).require_match(match_id := int(picked(interaction)[0]))
        await self.menu(interaction, match_id)

    @route("match.menu")
    async def menu(self, interaction: Interaction, match_id: int) -> None:
        match = await self.bot.referee.load(match_id)
        adapter, user = self.bot.referee.adapters[match.terms.game], interaction.user
        moderates = await self.bot.moderation.is_moderator(user, match.terms.guild_id)
        buttons = self._afterwards(match) if match.over else self._during(match, user.id)
        buttons.append(Button(label="Rules", id=route_id("match.rules", match.id)))
        if not match.over and (moderates or user.id == match.terms.arranger_id):
            buttons.append(match_posts.controls_button(match))
        tools = self._tools(match, moderates=moderates)
        rows: list[Row] = [*rows_of(buttons, 3), *command_menus("More", tools, match=match.id)]
        post = Post(
            title=escape(match_label(self.bot, match)),
            text=f"{match_posts.status_line(adapter, match)}\n[Go to the board]({match.link})",
            colour=adapter.colour,
            rows=tuple(rows),
        )
        await reply(interaction, post)

    def _during(self, match: AnyMatch, user_id: int) -> list[Button]:
        acts = {"Show the board": "status"}
        if user_id in match.playing_members:
            acts |= {"Resume": "resume"} if match.paused_by else {"Pause": "pause"}
            if self.bot.referee.adapters[match.terms.game].contested:
                acts["Offer a draw"] = "draw"
            acts["Forfeit"] = "forfeit"
        return [
            command_button(label, f"match {name}", main=name == "status", match=match.id)
            for label, name in acts.items()
        ]

    def _afterwards(self, match: AnyMatch) -> list[Button]:
        return [
            *self.bot.referee.adapters[match.terms.game].closing_buttons(match),
            command_button("Verify", "match verify", match=match.id),
            command_button("Replay file", "match export", match=match.id),
        ]

    def _tools(self, match: AnyMatch, *, moderates: bool) -> list[AnyCommand]:
        """The game's own commands about a match and, for a moderator, those of /mod."""
        found = []
        for command in self.bot.tree.walk_commands():
            if isinstance(command, app_commands.Command) and command.get_parameter("match"):
                top = command.qualified_name.partition(" ")[0]
                if top == MODERATED:
                    applies = command.name == "log" or (command.name == "correct") == match.over
                    found += [command] * (moderates and applies)
                elif top == game_of(command) == match.terms.game and not match.over:
                    found.append(command)
        return found[:25]

    @route("mod.matches")
    async def on_server(self, interaction: Interaction) -> None:
        found = await matches.open_on(self.bot.db.read, guild_id_of(interaction))
        tell_apart(found)
        finished = command_button("Correct a finished one", "mod correct")
        post = Post(
            content="The newest matches under way here:"
            if found
            else "No match is under way here.",
            rows=(*([match_picker(interaction, found)] if found else []), (finished,)),
        )
        await reply(interaction, post)
