"""How the referee runs the Ki battle board."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache

from bot.adapter import Effects, GameAdapter, Update, Variant
from bot.client import Battleboard, Interaction
from bot.next_steps import command_button
from bot.posts import Button, Option, Post, Row, route_id
from bot.referee.edit import seat_of
from bot.workers import off_loop
from cogs.base import guild_id_of
from cogs.ki.battle import board, drafting, entering, gains, typed
from cogs.ki.battle.authors import with_author
from cogs.ki.battle.entering import KiMatch
from cogs.ki.characters import cards, correcting, roster
from cogs.ki.saga import arranging, panel
from cogs.matches.starting import agree_terms, computer, start_now
from data.db import snapshots
from data.db.database import Reader, Transaction
from data.ki import deleting, needs, reasons, settlements, store
from data.match import Entrant, Terms
from data.store.hosting import ArrangedSeat
from data.store.striking import Names
from rules.inputs import Rewind
from rules.intent import Order
from rules.ki.combat.stats import edge
from rules.ki.content import Content
from rules.ki.events import Joined
from rules.ki.game import Ki
from rules.ki.lineup import Options, Player
from rules.values import Refused
from rules.words import listed

_CUP_VARIANTS = [
    Variant(
        "levelled spars",
        Options(spar=True, closed=True, levelled=True),
        rated=False,
        about="Levelled spars: everyone has a new character's stats and their own moves, "
        "and no sheet changes.",
    ),
    Variant(
        "spars",
        Options(spar=True, closed=True),
        rated=False,
        about="Spars, not levelled: your character keeps their stats, and no sheet changes.",
    ),
    Variant(
        "real battles",
        Options(cup=True, closed=True),
        about="Real battles, not levelled: rewards, robbery and death all count. Everyone starts "
        "each one whole, even if resting or dead. If a character is busy in another battle, "
        "the match is a spar.",
    ),
]


class KiAdapter(GameAdapter[Ki]):
    bot: Battleboard
    game = Ki
    emoji = "🔥"
    colour = cards.COLOUR
    blurb = "Trade numbered moves and charge ki blasts, with a character who grows between battles."
    internal_options = ("created_moves", "cup", "killing", "prize", "sides")
    players_are = "fighters"
    typed = "board"
    preview_route = "ki.send"
    rolls_dice = False
    profile_store = store.CHARACTERS

    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._hints: typed.Hints = LRUCache(1000)

    def board(self, update: Update[Ki]) -> Post:
        return board.board(update)

    def heading(self, match: KiMatch) -> str:
        sides = match.game.sides(match.state)
        return " vs ".join(listed([match.game.setup.name(seat) for seat in side]) for side in sides)

    def describe(self, terms: Terms) -> list[str]:
        options = Options.model_validate(terms.options)
        return arranging.describe(options, hosted=bool(options.sides))

    def strength(self, player: Player) -> str:
        return f"power level {player.power:,}"

    def evenly_matched(self, terms: Terms, first: Player, second: Player, *, by_name: bool) -> bool:
        """They chose each other, or neither outclasses the other."""
        edges = edge(first, second, exp_lead=1), edge(second, first, exp_lead=1)
        return by_name or not any(each.power or each.speed for each in edges)

    def own_buttons(self) -> list[Button]:
        return [
            cards.MINE,
            command_button("Create", "ki create"),
            command_button("Moves", "ki moves"),
        ]

    def rankings_button(self) -> Button:
        return Button(label="Characters", id=route_id("ki.rankings", 0, "power"))

    def rules(self, guild_id: int | None) -> Post:
        return cards.rules(self.content_for(guild_id))

    def rules_of(self, match: KiMatch) -> Post:
        return cards.rules(match.game.content)

    async def review_rules(
        self, guild_id: int, user_id: int, old: Content, new: Content
    ) -> list[str]:
        if old.moves == new.moves:
            return []
        review = partial(snapshots.read, self.bot.db.path, needs.review, guild_id, old, new)
        return await off_loop(user_id, review)

    async def practice(
        self, interaction: Interaction, clock: str | None = None, level: str = "normal"
    ) -> None:
        terms = await agree_terms(interaction, "ki", Options(spar=True), clock)
        own = await roster.active(self.bot.db.read, guild_id_of(interaction), interaction.user.id)
        ref = own.ref if own else None
        await start_now(interaction, terms, [computer(level, ref, "Shadow")], ref=ref)

    async def offers(self, terms: Terms, user_id: int) -> list[Option]:
        own = await roster.active(self.bot.db.read, terms.guild_id, user_id)
        return [Option(label=own.body.name, value=own.ref)] if own else []

    async def player(self, reader: Reader, terms: Terms, entrant: Entrant, seat: int) -> Player:
        return await entering.enter(reader, self.content_for(terms.guild_id), terms, entrant, seat)

    async def check_invited(
        self, reader: Reader, terms: Terms, host: Entrant, user_id: int
    ) -> None:
        await entering.check_invited(reader, self.content_for(terms.guild_id), terms, host, user_id)

    def offers_rematch(self, match: KiMatch) -> bool:
        return not (match.game.options.prize or any(player.npc for player in match.game.players))

    def rematch_options(self, match: KiMatch, seat: int) -> Options:
        if not self.offers_rematch(match):
            raise Refused("That battle was a game master's, so only a moderator can /host another.")
        return match.game.options.model_copy(update={"cup": False, "sides": ()})

    async def hosted_options(self, interaction: Interaction, extras: Mapping[str, str]) -> Options:
        others = {name: text for name, text in extras.items() if name not in arranging.EXTRAS}
        await super().hosted_options(interaction, others)
        return arranging.options(self.content_for(interaction.guild_id), extras)

    def hosted_terms(self, terms: Terms, *, by_moderator: bool) -> Terms:
        return arranging.checked(terms, by_moderator=by_moderator)

    async def read_entry(
        self, interaction: Interaction, terms: Terms, entry: str
    ) -> list[ArrangedSeat]:
        return await arranging.read_entry(interaction, entry)

    def terms_for_sides(self, terms: Terms, seats: Sequence[ArrangedSeat]) -> Terms:
        return arranging.with_sides(terms, seats)

    def host_controls(self, match: KiMatch, user_id: int) -> tuple[Row, ...]:
        return panel.controls(match, user_id)

    def cup_variants(self, guild_id: int) -> list[Variant]:
        return _CUP_VARIANTS

    async def cup_terms(self, reader: Reader, terms: Terms, entrants: list[Entrant]) -> Terms:
        """A character can be in only one real battle at a time."""
        if Options.model_validate(terms.options).spar:
            return terms
        for entrant in entrants:
            character = await entering.brought(reader, terms.guild_id, entrant)
            if character and await store.battle_of(reader, character):
                spar = Options(spar=True, closed=True).model_dump(mode="json")
                return terms.model_copy(update={"options": spar, "rated": False})
        return terms

    async def illustrate(self, reader: Reader, update: Update[Ki], posts: list[Post]) -> list[Post]:
        return await with_author(reader, update, posts)

    async def hear(self, message: discord.Message, matches: list[KiMatch]) -> None:
        await typed.hear(self.bot, message, matches, self._hints)

    def preview(
        self, match: KiMatch, user_id: int, order: Order | None, plain: Post, draft_id: int
    ) -> tuple[Post, list[Button]]:
        post = drafting.preview(match, seat_of(match, user_id), order, plain) if order else plain
        return post, [Button(label="Edit", id=route_id("ki.rewrite", draft_id))]

    async def record(self, tx: Transaction, update: Update[Ki]) -> list[Post]:
        match = update.match
        joined = [event.seat for event in update.events if isinstance(event, Joined)]
        for seat in range(1, len(match.seats)) if update.opened else joined:
            await entering.check_line_up(tx, match, seat)
            entering.tell_apart(tx, match, seat)
        if any(isinstance(applied.input, Rewind) for applied in update.applied_inputs):
            await entering.check_rewound(tx, match)
        settled = await entering.settle(tx, match) if update.ended else {}
        released = await entering.release(tx, match)
        names = {seat: player.name for seat, player in enumerate(match.game.players)}
        return cards.sheet_updates(settled, released, names)

    async def correct(
        self, tx: Transaction, match: KiMatch, winners: tuple[int, ...] | None
    ) -> Effects:
        return await correcting.correct(tx, match, winners)

    async def gains(self, reader: Reader | None, match: KiMatch) -> list[str]:
        return await gains.as_settled(reader, match) if reader else gains.by_the_rules(match)

    async def remove_profile(self, tx: Transaction, profile_id: int) -> None:
        await deleting.delete(tx, [profile_id])

    async def export_member(self, reader: Reader, user_id: int) -> dict[str, Any]:
        stored = await store.export_member(reader, user_id)
        return stored | await settlements.export_member(reader, user_id)

    async def strike_names(self, tx: Transaction, names: Names) -> None:
        await reasons.strike(tx, names)

    async def erase_member(self, tx: Transaction, user_id: int) -> None:
        await store.erase_member(tx, user_id)
        settlements.erase_member(tx, user_id)
