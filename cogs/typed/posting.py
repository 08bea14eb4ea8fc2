"""Take back, and the message menu's "Post as my moves"."""

from dataclasses import replace

import discord

from bot.answers import reply
from bot.client import Battleboard, Interaction
from bot.delivery.reading import is_proxied
from bot.referee.edit import check_open, seat_of
from bot.referee.take_back import open_post, take_back
from bot.routing import message_command, route
from bot.typed import text
from bot.typed.proxies import seats_named
from bot.typed.questions import Source
from bot.typed.responding import respond
from cogs.base import Cog
from data.db.database import Reader
from data.match import AnyMatch
from data.store import handled_messages, matches
from data.store.handled_messages import Handled
from rules.intent import Chat, Order
from rules.values import Refused
from rules.words import listed


class TypedPosting(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        bot.tree.add_command(message_command("Post as my moves", self.post_as_moves))

    @route("typed.back")
    async def back(self, interaction: Interaction, match_id: int, number: int) -> None:
        async with self.bot.referee.edit(match_id) as edit:
            post = await open_post(self.bot.db.read, edit.match, interaction.user.id)
            if post.number > number:  # The board that was pressed is older than the post.
                raise Refused("Only the newest post can be taken back. Use the newest board.")
            take_back(edit, post, interaction.user.id)
        await reply(interaction, "Taken back. Post again, or edit your message if you typed one.")

    async def post_as_moves(self, interaction: Interaction, message: discord.Message) -> None:
        """Discord gives the message's text here, even where the bot could not read it."""
        bot, user_id = self.bot, interaction.user.id
        if not (message.author.id == user_id or is_proxied(message)):
            raise Refused("Use that on a message of your own, or on your proxy bot's copy of one.")
        match = await self._match_here(interaction)
        check_open(match)
        await _check_unplayed(bot.db.read, message)
        seat, typed = seat_of(match, user_id), await text.read(bot, message, match)
        signed = seats_named(match, message.author.name) if is_proxied(message) else []
        if signed and all(match.seats[other].played_by != user_id for other in signed):
            raise Refused("That post is under another fighter's name.")
        typed = replace(typed, addressed=True)
        intent = await text.intent_of(match, seat, typed)
        # A message from an earlier turn may have been picked by mistake, so it is read back.
        old = message.created_at.timestamp() + 0.001 < match.turn_started_at
        if isinstance(intent, Chat) or (isinstance(intent, Order) and old):
            typed = replace(typed, preview=True)
            intent = await text.intent_of(match, seat, typed)
        if isinstance(intent, Chat):
            raise Refused("You have no post to make now.")
        source = Source(message_id=message.id, digest=text.digest(message), typed=typed)
        async with bot.db.transaction() as tx:
            await _check_unplayed(tx, message)
            handled_messages.note(tx, message.id, Handled(source.digest))
        post = await respond(bot.db, bot.referee, match, user_id, source, intent)
        await reply(interaction, post.but(ping=()) if post else "✅ Posted.")

    async def _match_here(self, interaction: Interaction) -> AnyMatch:
        user_id, adapters = interaction.user.id, self.bot.referee.adapters
        here = await matches.at_board(self.bot.db.read, interaction.channel_id or 0, user_id, None)
        seated = [match for match in here if match.seat_of(user_id) is not None]
        places = [adapters[match.terms.game].typed_in(match) for match in seated]
        if "dm" in places and "board" not in places:
            raise Refused("Moves in that match are secret. Use its buttons, or send me a DM.")
        own = [match for match, place in zip(seated, places, strict=True) if place == "board"]
        found = [match for match in own if user_id in match.awaited_members] or own
        if not found:
            raise Refused("You have no match here that takes typed posts.")
        if len(found) > 1:
            numbers = listed([f"#{match.id}" for match in found], "or")
            raise Refused(f"That could be for match {numbers}. Use the match's buttons.")
        return found[0]


async def _check_unplayed(reader: Reader, message: discord.Message) -> None:
    handled = await handled_messages.recall(reader, message.id)
    if handled and handled.played_in:
        raise Refused(f"That message has been played already, in match #{handled.played_in}.")
