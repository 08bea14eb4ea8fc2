"""The Discord side of a `SimpleGame`: a board with a button for each move, and its commands."""

from abc import abstractmethod
from collections.abc import Iterable
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.adapter import GameAdapter, Update
from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.markdown import escape
from bot.pictures import Scene
from bot.posts import Button, Post, Row, route_id, rows_of
from bot.referee.edit import MatchEdit, seat_of
from bot.routing import command, route
from bot.typed.dispatch import lane_of, mark_handled
from cogs.base import Cog
from cogs.matches.rules import show_rules
from cogs.matches.starting import CLOCK_OPTION, agree_terms, challenge, computer, start_now
from data.match import Match
from rules.simple import NoOptions, SimpleGame
from rules.values import Refused
from rules.words import nearest

G = TypeVar("G", bound=SimpleGame[Any, Any])


class SimpleAdapter(GameAdapter[G]):
    """Write `position` and `rules`. With `typed = "dm"`, moves can be sent by DM too."""

    bot: Battleboard

    @classmethod
    async def install(cls, bot: Battleboard) -> None:
        """An extension's `setup`."""
        adapter = cls(bot)
        bot.add_adapter(adapter)
        await bot.mount(_Commands(bot, adapter), cls.game.id)

    @abstractmethod
    def position(self, match: Match[G]) -> str:
        """The public position, in Discord's markup."""

    def scene(self, match: Match[G]) -> Scene | None:
        """A picture of the position. The text alone must be enough to play."""
        return None

    def board(self, update: Update[G]) -> Post:
        match, scene = update.match, self.scene(update.match)
        seats = match.run.waiting if update.playable else ()
        moves = dict.fromkeys(do for seat in seats for do in match.game.moves(match.state, seat))
        return Post(
            title=f"{match.game.title} #{match.id} · {match.game.turn_label(match.state)}",
            text="\n".join([*update.lines, "", self.position(match)]).strip(),
            picture=scene.picture() if scene else None,
            rows=_pad(match, moves),
        )

    async def practice(self, interaction: Interaction, clock: str | None = None) -> None:
        terms = await agree_terms(interaction, self.game.id, NoOptions(), clock)
        await start_now(interaction, terms, [computer(self.game.strategies[0])])

    async def hear(self, message: discord.Message, matches: list[Match[G]]) -> None:
        if len(matches) != 1:
            raise Refused("I can't tell which match that is for. /match list shows yours.")
        match, user_id = matches[0], message.author.id
        legal = match.game.moves(match.state, seat_of(match, user_id))
        if legal and message.content not in legal:  # The referee has spelt out an exact move.
            near = dict.fromkeys([*nearest(message.content, legal), *legal])
            offer = Post(content="I haven't played that. Choose a move.", rows=_pad(match, near))
            if answer := self.bot.outbox.rations.answer(user_id, offer):
                await self.bot.outbox.send(lane_of(message), answer)
            return
        async with self.bot.referee.edit(match.id) as edit:
            receipt = _play(edit, user_id, message.content, match.turn)
            mark_handled(edit, message)
            edit.side_posts.append((lane_of(message), receipt))


class _Commands(Cog):
    def __init__(self, bot: Battleboard, adapter: SimpleAdapter[Any]) -> None:
        super().__init__(bot)
        self.adapter = adapter
        self.__cog_name__ = adapter.game.id  # discord.py allows one cog of each name.

    @command("challenge", "Challenge someone, or anyone")
    @app_commands.describe(opponent="Leave it out, and anyone may accept", clock=CLOCK_OPTION)
    async def challenge(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        clock: str | None = None,
    ) -> None:
        terms = await agree_terms(interaction, self.adapter.game.id, NoOptions(), clock)
        await challenge(interaction, terms, opponent)

    @command("practice", "Play against the computer")
    @app_commands.describe(clock=CLOCK_OPTION)
    async def practice(self, interaction: Interaction, clock: str | None = None) -> None:
        await self.adapter.practice(interaction, clock)

    @command("rules", "The game on one screen")
    async def rules(self, interaction: Interaction) -> None:
        await show_rules(interaction, self.adapter)

    @route("simple.move")
    async def move(self, interaction: Interaction, match_id: int, turn: int, do: str) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            receipt = _play(edit, interaction.user.id, do, turn)
        await reply(interaction, receipt)


def _pad(match: Match[Any], moves: Iterable[str]) -> tuple[Row, ...]:
    buttons = [
        Button(label=do.capitalize(), id=route_id("simple.move", match.id, match.turn, do))
        for do in moves
    ]
    return rows_of(buttons)


def _play(edit: MatchEdit[Any], user_id: int, text: str, turn: int) -> Post:
    edit.move(user_id, text, turn)
    return Post(content=f"Played in match #{edit.match.id}: {escape(text)}")
