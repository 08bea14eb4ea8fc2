"""Posts made through Tupperbox and PluralKit.

Those bots delete a member's message and post its words again through a webhook. The member's own
message is what is played. Anyone who has a webhook can post under any name, so a copy is never
played unless the player presses a button to say that it is theirs. That is asked when the
original was missed, as in an outage, or could not be made out for its tags.
"""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.delivery.access import remove
from bot.delivery.outbox import Outbox
from bot.durations import MINUTE, now
from bot.referee.referee import Referee
from bot.typed import text as message_text
from bot.typed.questions import Question, Source, ask
from data.db.database import Database, Transaction
from data.match import AnyMatch
from data.store import handled_messages
from data.store.handled_messages import Handled
from data.store.outbox import Lane
from rules.intent import Chat, Unclear
from rules.typed import talk
from rules.typed.decide import AS_TYPED
from rules.values import Refused
from rules.words import clip, fold

COPY_WITHIN = MINUTE
"""How long after the original a copy may come. PluralKit can post it again for this long."""


@dataclass(frozen=True)
class _Original:
    message: discord.Message
    match: AnyMatch
    at: float
    removed: bool = False


class Proxies:
    def __init__(
        self, client: discord.Client, db: Database, referee: Referee, outbox: Outbox
    ) -> None:
        self._client = client
        self._db = db
        self._referee = referee
        self._outbox = outbox
        self._originals: deque[_Original] = deque(maxlen=200)

    def expect_copy(
        self, message: discord.Message, match: AnyMatch, *, removed: bool = False
    ) -> None:
        """A message that has been `removed` from a board takes its copy with it."""
        if removed and self._originals and self._originals[-1].message is message:
            self._originals.pop()
        self._originals.append(_Original(message, match, now(), removed))

    async def hear(self, copies: Sequence[discord.Message], found: Sequence[AnyMatch]) -> None:
        """One live copy, or all those of a channel that were missed, oldest first."""
        waiting: dict[int, list[Source]] = {match.id: [] for match in found}
        handled = {}
        for copy in copies:
            handled[copy.id] = Handled(message_text.digest(copy))
            originals = self._originals_of(copy)
            if _is_an_outsiders(copy, originals):
                await remove(copy, originals[0].match.terms.guild_id)
                continue
            for match in found:
                with suppress(Refused):
                    typed = await message_text.read(self._client, copy, match)
                    if await self._was_played(copy, typed.text, match, originals):
                        handled[copy.id] = Handled(message_text.digest(copy), match.id)
                    elif not await self._was_answered(originals) and _was_in_time(copy, match):
                        source = Source(
                            message_id=copy.id,
                            digest=message_text.digest(copy),
                            typed=typed,
                            proxy_name=copy.author.name,
                        )
                        waiting[match.id].append(source)
        async with self._db.transaction() as tx:
            for message_id, outcome in handled.items():
                handled_messages.note(tx, message_id, outcome)
            for match in found:
                await self.offer(tx, match, waiting[match.id])

    async def offer_later(self, match_id: int, sources: Sequence[Source]) -> None:
        """Go on to the missed posts that waited for a question to be answered."""
        if sources:
            match = await self._referee.load(match_id)
            async with self._db.transaction() as tx:
                await self.offer(tx, match, sources)

    async def offer(self, tx: Transaction, match: AnyMatch, sources: Sequence[Source]) -> None:
        """Ask about the first of these that could be the post of someone whose turn it is."""
        for number, source in enumerate(sources, 1):
            if not (members := await _could_be_from(match, source)):
                continue
            question = Question(
                match_id=match.id, turn=match.turn, source=source, later=tuple(sources[number:])
            )
            unclear = Unclear(
                f"Is the post by “{clip(source.proxy_name or '', 40)}” yours? It came through a "
                "proxy bot, so I can't tell, and I haven't played it.",
                {"It's mine: play it": ""},
            )
            for user_id in members:
                post = await ask(tx, user_id, question, unclear)
                link = f"https://discord.com/channels/{match.terms.guild_id}/{match.board_id}/{source.message_id}"
                if rationed := self._outbox.rations.answer(
                    user_id, post.but(content=f"{post.content} {link}")
                ):
                    self._outbox.queue(tx, Lane("board", match.id), rationed)
            return

    def _originals_of(self, copy: discord.Message) -> list[_Original]:
        """None for a copy that can't be read, since that might be anyone's."""
        words = _words(copy.content)
        return [
            original
            for original in self._originals
            if original.message.channel.id == copy.channel.id and original.at >= now() - COPY_WITHIN
            if words and words in _words(original.message.content)
        ]

    async def _was_played(
        self, copy: discord.Message, text: str, match: AnyMatch, originals: list[_Original]
    ) -> bool:
        for original in originals[-1:]:
            handled = await handled_messages.recall(self._db.read, original.message.id)
            return bool(handled and handled.played_in == match.id)
        # The bot may have stopped between the original and its copy.
        since = copy.created_at.timestamp() - COPY_WITHIN
        played = await handled_messages.notes_since(self._db.read, match.id, since)
        words = _words(text)
        return bool(words) and any(words in _words(notes.get(AS_TYPED, "")) for notes in played)

    async def _was_answered(self, originals: list[_Original]) -> bool:
        """Whether the original was more than chat, or was not a player's, so that it is settled."""
        for original in originals[-1:]:
            message, match = original.message, original.match
            if (seat := match.seat_of(message.author.id)) is None:
                return True
            try:
                typed = await message_text.read(self._client, message, match)
                return not isinstance(await message_text.intent_of(match, seat, typed), Chat)
            except Refused:
                return True
        return False


def _is_an_outsiders(copy: discord.Message, originals: list[_Original]) -> bool:
    """Only if its words are a removed message's and nobody else's, and no fighter signed it."""
    if not (originals and all(each.removed for each in originals)):
        return False
    return not seats_named(originals[0].match, copy.author.name)


def seats_named(match: AnyMatch, name: str) -> list[int]:
    signed, players = {*fold(name).split()}, match.game.players
    return [seat for seat, player in enumerate(players) if signed & {*fold(player.name).split()}]


async def _could_be_from(match: AnyMatch, source: Source) -> list[int]:
    """The name on a webhook proves nothing, but it says whom not to trouble."""
    named, members = seats_named(match, source.proxy_name or ""), []
    for user_id in match.awaited_members:
        seat = match.seat_of(user_id) or 0
        if named and not {*named} & {*match.seats_of(user_id)}:
            continue
        try:
            meant = not isinstance(await message_text.intent_of(match, seat, source.typed), Chat)
        except Refused:
            meant = bool(named)
        members += [user_id] * meant
    return members


def _was_in_time(copy: discord.Message, match: AnyMatch) -> bool:
    return (copy.edited_at or copy.created_at).timestamp() + 0.001 >= match.turn_started_at


def _words(text: str) -> str:
    """Tupperbox quotes a reply's context above the copy, and PluralKit moves a mention."""
    return fold(talk.blank_quotations(re.sub(r"<@[!&]?\d+>", " ", text)))
