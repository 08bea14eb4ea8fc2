"""Asking whose character an act is with, and then going on to that act.

Each route here ends with `then`, the start of a button's id. The character's id completes it.
"""

from collections.abc import Mapping

from bot.answers import MemberField, filled_in, picked, picked_a_bot, show_form
from bot.client import Interaction
from bot.posts import Menu, Option, Post, route_id
from bot.routing import Press, route
from cogs.base import Cog, guild_id_of
from cogs.ki.characters import home
from cogs.ki.characters.cards import MINE
from cogs.profiles import profile_label
from data.ki.store import CHARACTERS
from rules.values import Refused


def menu_of(names: Mapping[int, str], placeholder: str, then: str) -> Menu:
    options = [Option(label=profile_label(n, name), value=str(n)) for n, name in names.items()]
    return Menu(id=route_id("ki.which", then), placeholder=placeholder, options=tuple(options[:25]))


class KiPicking(Cog):
    @route("ki.whom")
    async def ask_for_member(self, interaction: Interaction, then: str) -> None:
        member = MemberField("member", "Member", "Who plays the other character", required=True)
        await show_form(interaction, route_id("ki.whose", then), "With whom?", [member])

    @route("ki.whose")
    async def ask_for_character(self, interaction: Interaction, then: str) -> None:
        member_id = filled_in(interaction).get("member")
        if not member_id or picked_a_bot(interaction):
            raise Refused("Choose a member who plays here.")
        names = await CHARACTERS.names(self.bot.db.read, guild_id_of(interaction), int(member_id))
        if not names:
            raise Refused("That member has no character on this server.")
        if len(names) == 1:
            await self.bot.router.press(interaction, Press(custom_id=route_id(then, *names)))
            return
        rows = (menu_of(names, "Choose a character", then), (MINE,))
        await home.turn_to(interaction, Post(content="Which of their characters?", rows=rows))

    @route("ki.which")
    async def go_on(self, interaction: Interaction, then: str) -> None:
        press = Press(custom_id=route_id(then, picked(interaction)[0]))
        await self.bot.router.press(interaction, press)
