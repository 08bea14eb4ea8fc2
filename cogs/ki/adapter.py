"""How the referee runs the Ki battle board."""

from collections import deque
from typing import Any

import discord

from bot.adapter import GameAdapter, Update
from bot.client import Battleboard, Interaction
from bot.posts import Option, Post
from cogs.base import guild_id_of
from cogs.ki import battles, board, cards, roster, typed
from cogs.ki.battles import KiMatch
from cogs.matches.starting import agree_terms, computer, start_now
from data.database import Reader, Transaction
from data.ki import store
from data.match import Entrant, Terms
from rules.inputs import Rewind
from rules.ki.content import Options, Player
from rules.ki.events import Joined
from rules.ki.game import Ki
from rules.words import listed


class KiAdapter(GameAdapter[Ki]):
    bot: Battleboard
    game = Ki
    emoji = "🔥"
    colour = cards.COLOUR
    blurb = "Trade numbered moves and charge ki blasts, with a character who grows between battles."
    typed = "board"
    profile_store = store.CHARACTERS

    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._hinted: deque[tuple[int, int]] = deque(maxlen=1000)
        """The match and member of the latest hints, so that talk does not draw one each time."""

    def board(self, update: Update[Ki]) -> Post:
        return board.board(update)

    def heading(self, match: KiMatch) -> str:
        sides = match.game.sides(match.state)
        return " vs ".join(listed([match.game.table.name(seat) for seat in side]) for side in sides)

    def describe(self, terms: Terms) -> list[str]:
        if Options.model_validate(terms.options).spar:
            return ["**Friendly spar:** everyone starts whole, and no sheet changes"]
        return [
            "**Real battle:** wounds last, and the victor may rob or kill the loser. "
            "You fight as your active character (`/ki create`)"
        ]

    def rules(self, guild_id: int | None = None) -> Post:
        return cards.rules()

    async def practice(self, interaction: Interaction, clock: str | None = None) -> None:
        terms = await agree_terms(interaction, "ki", Options(spar=True), clock)
        own = await roster.active(self.bot.db.read, guild_id_of(interaction), interaction.user.id)
        ref = own.ref if own else None
        await start_now(interaction, terms, [computer("fighter", ref, "Shadow")], ref=ref)

    async def offers(self, terms: Terms, user_id: int) -> list[Option]:
        own = await roster.active(self.bot.db.read, terms.guild_id, user_id)
        return [Option(label=own.body.name, value=own.ref)] if own else []

    async def player(self, reader: Reader, terms: Terms, entrant: Entrant, seat: int) -> Player:
        return await battles.enter(reader, self.content_for(terms.guild_id), terms, entrant, seat)

    async def hear(self, message: discord.Message, matches: list[KiMatch]) -> None:
        await typed.hear(self.bot, message, matches, self._hinted)

    async def record(self, tx: Transaction, update: Update[Ki]) -> list[Post]:
        match = update.match
        if update.opened or any(isinstance(event, Joined) for event in update.events):
            await battles.check_line_up(tx, match)
        if any(isinstance(applied.input, Rewind) for applied in update.applied_inputs):
            await battles.check_rewound(tx, match)
        if update.ended and (settled := await battles.settle(tx, match)):
            return [cards.consequences(settled)]
        return []

    async def remove_profile(self, tx: Transaction, profile_id: int) -> None:
        await store.remove_character(tx, profile_id)

    async def export_member(self, reader: Reader, user_id: int) -> dict[str, Any]:
        return await store.export_member(reader, user_id)

    async def erase_member(self, tx: Transaction, user_id: int) -> None:
        await store.erase_member(tx, user_id)
