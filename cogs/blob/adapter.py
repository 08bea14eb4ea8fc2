"""How the referee runs Blob Fighter: what is posted, and how an action comes in."""

import discord
from cachetools import LRUCache

from bot.adapter import GameAdapter, Update
from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.durations import HOUR
from bot.next_steps import command_button
from bot.posts import Button, Post, rows_of
from bot.referee import match_posts
from bot.referee.edit import check_open, seat_of
from bot.typed.dispatch import lane_of, mark_handled
from cogs.blob import messages, receipts
from cogs.blob.messages import BlobMatch
from cogs.matches.starting import agree_terms, computer, start_now
from data.match import Terms
from rules.blob.actions import Action
from rules.blob.content import Options
from rules.blob.game import BlobFighter
from rules.blob.parse import exact_action
from rules.blob.rounds import DEATH_MATCH_OPPONENT
from rules.values import Refused

_PLACES_KEPT = 10_000


class BlobAdapter(GameAdapter[BlobFighter]):
    bot: Battleboard
    game = BlobFighter
    rolls_dice = False
    emoji = "🧙"
    colour = 0x8B5CF6
    blurb = "Both choose an action in secret, then see who guessed better."
    default_clock = 60
    typed = "dm"

    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._chose_on_board: LRUCache[tuple[int, int], int] = LRUCache(_PLACES_KEPT)
        """By match and member, the last turn played on a live board. Losing one costs a DM."""

    def board(self, update: Update[BlobFighter]) -> Post:
        return messages.reveal(update)

    def dm_seats(self, update: Update[BlobFighter]) -> list[int]:
        """Each DM costs a request, so whoever has just pressed a live board's button gets none."""
        match = update.match
        return [seat for seat in range(len(match.seats)) if not self._is_at_board(match, seat)]

    def direct_messages(self, update: Update[BlobFighter]) -> dict[int, Post]:
        match = update.match
        seats = [seat for seat, entrant in enumerate(match.seats) if entrant.user_id]
        post = messages.reveal(update).but(colour=self.colour)
        if match.over:
            result, rows = (
                match_posts.status_line(self, match),
                rows_of(self.closing_buttons(match)),
            )
            return dict.fromkeys(seats, post.but(content=result, rows=rows))
        if match.paused_by:
            return dict.fromkeys(seats, match_posts.with_status(self, match, post))
        return {
            seat: post.but(content=messages.your_turn(match, seat), rows=messages.pad(match, seat))
            for seat in seats
        }

    def _is_at_board(self, match: BlobMatch, seat: int) -> bool:
        """After a missed Heavy Attack they sit a turn out, and have not gone anywhere."""
        last = self._chose_on_board.get((match.id, match.seats[seat].user_id or 0))
        sat_out = receipts.sat_out(match.state, seat)
        return last == match.turn - 1 or (sat_out and last == match.turn - 2)

    def describe(self, terms: Terms) -> list[str]:
        lines = [f"**Rounds to win:** {self.content_for(terms.guild_id).rounds_to_win}"]
        if Options.model_validate(terms.options).full_clock:
            lines.append("**Full clock:** every reveal waits until the time is up")
        return lines

    def seat_role(self, seat: int) -> str:
        return "Death Match Opponent" if seat == DEATH_MATCH_OPPONENT else ""

    def closing_buttons(self, match: BlobMatch) -> list[Button]:
        review = command_button("Review", "match review", match=match.id)
        return [*super().closing_buttons(match), review]

    def rules(self, guild_id: int | None) -> Post:
        return messages.rules(self.content_for(guild_id)).but(colour=self.colour)

    def rules_of(self, match: BlobMatch) -> Post:
        return messages.rules(match.game.content).but(colour=self.colour)

    async def practice(
        self, interaction: Interaction, level: str = "easy", clock: str | None = None
    ) -> None:
        terms = await agree_terms(interaction, "blob", Options(), clock)
        caveat = BlobFighter.caveat(self.content_for(terms.guild_id), level)
        level = "hard" if caveat else level
        await start_now(interaction, terms, [computer(level, name=f"Computer ({level})")])
        if caveat:
            await reply(interaction, caveat)

    async def hear(self, message: discord.Message, matches: list[BlobMatch]) -> None:
        meant = self._meaning(message.author.id, message.content, matches)
        if isinstance(meant, Post):
            if answer := self.bot.outbox.rations.answer(message.author.id, meant):
                await self.bot.outbox.send(lane_of(message), answer)
        else:
            match, action = meant
            await self.submit(match.id, match.turn, message.author.id, action, message, typed=True)

    async def understand(self, user_id: int, text: str, matches: list[BlobMatch]) -> Post:
        """The receipt for what was typed, or a question about it."""
        meant = self._meaning(user_id, text, matches)
        if isinstance(meant, Post):
            return meant
        match, action = meant
        return await self.submit(match.id, match.turn, user_id, action, typed=True)

    def _meaning(
        self, user_id: int, text: str, matches: list[BlobMatch]
    ) -> tuple[BlobMatch, Action] | Post:
        """The match and the action if there is no doubt, and otherwise a question."""
        if not matches:
            raise Refused(
                "You have no Blob Fighter turn open. Start a match on a server with "
                "/blob challenge or /blob practice."
            )
        if pointer := messages.pointer(text):
            return pointer
        # With every match paused, the first one's refusal says how to resume it.
        running = [match for match in matches if not match.paused_by] or matches[:1]
        only = running[0] if len(running) == 1 else None
        try:
            action = messages.pictured(text) or exact_action(text)
        except Refused as refusal:
            return messages.which_action(refusal, only)
        return (only, action) if only else messages.which_match(action, running, user_id)

    async def submit(
        self,
        match_id: int,
        turn: int,
        user_id: int,
        action: Action,
        message: discord.Message | None = None,
        on_board: bool = False,
        typed: bool = False,
    ) -> Post:
        """Returns the receipt. A typed message's is queued too, ahead of the next pad."""
        async with self.bot.referee.edit(match_id) as edit:
            match, before = edit.match, edit.match.state
            seat = seat_of(match, user_id)
            check_open(match)
            # A button names its turn, but typed words don't.
            doubtful = typed and receipts.just_missed(match, seat, action, edit.now)
            # A late No Action would waste a second turn, and against the computer it is final.
            costly = action is Action.NO_ACTION or match.seats[1 - seat].computer
            if turn != match.turn or (doubtful and costly):
                receipt = receipts.too_late(match, seat, action)
            else:
                revealed = edit.move(user_id, action, turn).step.new_turn
                label, forced = match.game.turn_label(before), len(before.fighters[seat].legal) == 1
                receipt = messages.receipt(match, action, label, revealed, forced)
                if doubtful:
                    receipt = receipt.but(content=f"{receipt.content}\n{receipts.NEW_TURN}")
                live = (match.terms.clock or 0) < HOUR
                self._note_place((match_id, user_id), turn, on_board and live)
            if message:
                mark_handled(edit, message)
                # A turn's first choice is always confirmed. Changes of mind are rationed.
                first = before.pending[seat] is None and edit.applied_inputs
                if answer := receipt if first else self.bot.outbox.rations.answer(user_id, receipt):
                    edit.side_posts.append((lane_of(message), answer))
        return receipt

    def _note_place(self, key: tuple[int, int], turn: int, on_board: bool) -> None:
        self._chose_on_board.pop(key, None)
        if on_board:
            self._chose_on_board[key] = turn
