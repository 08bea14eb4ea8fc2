"""Getting players into a match: challenges, open lobbies and practice."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.durations import DAY, MINUTE, now
from bot.referee.referee import Referee
from data.db.database import Database, Reader, Transaction
from data.match import AnyMatch, Entrant, Origin, Terms
from data.store import challenges, rematches
from data.store.challenges import Challenge
from rules.game import Player
from rules.values import Refused

CHALLENGES_PER_MEMBER = 10


class Closed(Refused):
    """The challenge is gone, so its buttons can go too."""


def lifetime(clock: int | None) -> int:
    """A quick match should not start hours after its challenger has left."""
    return min(max(10 * (clock or DAY), 15 * MINUTE), 3 * DAY)


def draft(
    terms: Terms,
    host: Entrant,
    invited: Sequence[int],
    seats: tuple[int, int],
    origin: Origin,
    rematch_of: int | None = None,
) -> Challenge:
    return Challenge(
        terms=terms,
        entrants=(host,),
        invited=tuple(invited),
        fewest=seats[0],
        most=seats[1],
        expires_at=now() + lifetime(terms.clock),
        origin=origin,
        rematch_of=rematch_of,
    )


def _fits(posted: Challenge, wanted: Challenge) -> bool:
    """Whether each host has asked for just what the other offers."""
    host_id = wanted.host_id or 0
    if posted.has(host_id) or (posted.invited and host_id not in posted.invited):
        return False
    if wanted.rematch_of:
        return posted.rematch_of == wanted.rematch_of
    elsewhere = wanted.terms.model_copy(update={"channel_id": posted.terms.channel_id})
    # A challenge by name is paired only with one in return.
    mutual = wanted.invited == ((posted.host_id,) if posted.invited else ())
    return posted.most == wanted.most == 2 and posted.terms == elsewhere and mutual


class Lobby:
    def __init__(self, db: Database, referee: Referee) -> None:
        self._db = db
        self._referee = referee

    async def start(
        self,
        terms: Terms,
        entrants: Sequence[Entrant],
        origin: Origin,
        rematch_of: int | None = None,
    ) -> AnyMatch:
        """A match that needs nobody's consent."""
        async with self._db.transaction() as tx:
            await self._admit(tx, terms, entrants[0], 0)
            return await self._open(tx, terms, entrants, origin, rematch_of)

    async def pair_or_post(
        self, wanted: Challenge, can_see: Callable[[Challenge], bool]
    ) -> tuple[Challenge, AnyMatch | None]:
        """Join the oldest open challenge that fits `wanted`, or else post that."""
        async with self._db.transaction() as tx:
            if wanted.rematch_of:
                return await self._rematch(tx, wanted, wanted.rematch_of)
            for posted in filter(can_see, await self.fitting(tx, wanted)):
                with suppress(Refused):  # Its host can't play just now.
                    async with tx.savepoint():
                        if await self._evenly_matched(tx, posted, wanted):
                            return await self._accept(tx, posted.id, wanted.entrants[0])
            return await self._post(tx, wanted), None

    async def _rematch(
        self, tx: Transaction, wanted: Challenge, match_id: int
    ) -> tuple[Challenge, AnyMatch | None]:
        """The first player to ask posts the offer, and any other who asks accepts it."""
        await rematches.check_none(tx, match_id)
        terms, player = wanted.terms, wanted.entrants[0]
        for posted in await challenges.on_server(tx, terms.guild_id, terms.game, now()):
            if posted.rematch_of == match_id:
                if posted.has(player.user_id or 0):
                    raise Refused("You have asked for this rematch already. /match open shows it.")
                return await self._accept(tx, posted.id, player)
        return await self._post(tx, wanted), None

    async def fitting(self, reader: Reader, wanted: Challenge) -> list[Challenge]:
        terms = wanted.terms
        found = await challenges.on_server(reader, terms.guild_id, terms.game, now())
        return [posted for posted in found if _fits(posted, wanted)]

    async def note_card(self, challenge_id: int, channel_id: int, message_id: int) -> None:
        async with self._db.transaction() as tx:
            if posted := await challenges.load(tx, challenge_id):
                await challenges.save(
                    tx, posted.model_copy(update={"card": (channel_id, message_id)})
                )

    async def _evenly_matched(self, tx: Transaction, posted: Challenge, wanted: Challenge) -> bool:
        adapter, terms = self._referee.adapters[posted.terms.game], posted.terms
        hosts = posted.entrants[0], wanted.entrants[0]
        players = [await adapter.player(tx, terms, host, seat) for seat, host in enumerate(hosts)]
        return adapter.evenly_matched(terms, *players, by_name=bool(wanted.invited))

    async def _post(self, tx: Transaction, wanted: Challenge) -> Challenge:
        terms, host, adapter = (
            wanted.terms,
            wanted.entrants[0],
            self._referee.adapters[wanted.terms.game],
        )
        assert host.user_id
        challenges.remove_expired(tx, now())
        player = await self._admit(tx, terms, host, 0)
        if len(await challenges.hosted_by(tx, host.user_id)) >= CHALLENGES_PER_MEMBER:
            raise Refused(
                f"You have {CHALLENGES_PER_MEMBER} challenges open, which is the limit. "
                "Withdraw one first: /match open lists them."
            )
        for user_id in wanted.invited:
            await adapter.check_invited(tx, terms, host, user_id)
        described = wanted.model_copy(update={"strength": adapter.strength(player)})
        return await challenges.save(tx, described)

    async def open_to(self, reader: Reader, challenge_id: int, user_id: int) -> Challenge:
        """The challenge, if this member could accept it."""
        challenge = await _load(reader, challenge_id)
        if challenge.host_id == user_id:
            raise Refused("This is your own challenge. Someone else has to accept it.")
        if challenge.has(user_id):
            raise Refused("You have already joined.")
        if challenge.invited and user_id not in challenge.invited:
            raise Refused("This challenge is for someone else.")
        return challenge

    async def accept(
        self, challenge_id: int, entrant: Entrant
    ) -> tuple[Challenge, AnyMatch | None]:
        """Take a seat. Taking the last one starts the match."""
        async with self._db.transaction() as tx:
            return await self._accept(tx, challenge_id, entrant)

    async def _accept(
        self, tx: Transaction, challenge_id: int, entrant: Entrant
    ) -> tuple[Challenge, AnyMatch | None]:
        assert entrant.user_id
        challenge = await self.open_to(tx, challenge_id, entrant.user_id)
        await self._admit(tx, challenge.terms, entrant, len(challenge.entrants))
        challenge = challenge.model_copy(update={"entrants": (*challenge.entrants, entrant)})
        if len(challenge.entrants) == challenge.most:
            return challenge, await self._begin(tx, challenge)
        return await challenges.save(tx, challenge), None

    async def begin(self, challenge_id: int, user_id: int) -> tuple[Challenge, AnyMatch]:
        """Start a lobby before it is full."""
        async with self._db.transaction() as tx:
            challenge = await _load(tx, challenge_id)
            if challenge.host_id != user_id:
                raise Refused("Only the member who opened this lobby can start it.")
            if len(challenge.entrants) < challenge.fewest:
                raise Refused(f"It takes at least {challenge.fewest} players to start.")
            return challenge, await self._begin(tx, challenge)

    async def leave(self, challenge_id: int, user_id: int) -> tuple[Challenge, bool]:
        """Decline or step out. Also says whether that closed the challenge.

        A host who leaves hands the lobby to whoever joined next.
        """
        async with self._db.transaction() as tx:
            challenge = await _load(tx, challenge_id)
            if not (challenge.has(user_id) or user_id in challenge.invited):
                raise Refused(
                    "You aren't part of this challenge, so there is nothing to turn down."
                )
            entrants = tuple(e for e in challenge.entrants if e.user_id != user_id)
            host_id = entrants[0].user_id if entrants else None
            invited = tuple(other for other in challenge.invited if other not in (user_id, host_id))
            too_few = bool(challenge.invited) and len(invited) + 1 < challenge.fewest
            if not entrants or too_few:
                challenges.remove(tx, challenge_id)
                return challenge, True
            changed = challenge.model_copy(update={"entrants": entrants, "invited": invited})
            return await challenges.save(tx, changed), False

    async def withdraw(self, tx: Transaction, challenge_id: int, user_id: int) -> Challenge:
        """Close a challenge for everyone who has joined it."""
        challenge = await _load(tx, challenge_id)
        if challenge.host_id != user_id:
            raise Refused("Only the member who made this challenge can withdraw it.")
        challenges.remove(tx, challenge_id)
        return challenge

    async def _admit(self, tx: Transaction, terms: Terms, entrant: Entrant, seat: int) -> Player:
        assert entrant.user_id
        await self._referee.admit(tx, terms.guild_id, entrant.user_id)
        return await self._referee.adapters[terms.game].player(tx, terms, entrant, seat)

    async def _begin(self, tx: Transaction, challenge: Challenge) -> AnyMatch:
        # Those who entered earlier may have been banned, or become busy, since.
        for seat, entrant in enumerate(challenge.entrants):
            try:
                await self._admit(tx, challenge.terms, entrant, seat)
            except Refused as refusal:
                raise Refused(
                    f"{entrant.name} can't play now, and would be told: “{refusal}”"
                ) from None
        challenges.remove(tx, challenge.id)
        return await self._open(
            tx, challenge.terms, challenge.entrants, challenge.origin, challenge.rematch_of
        )

    async def _open(
        self,
        tx: Transaction,
        terms: Terms,
        entrants: Sequence[Entrant],
        origin: Origin,
        rematch_of: int | None,
    ) -> AnyMatch:
        match = await self._referee.open(tx, terms, entrants, origin)
        if rematch_of:
            await rematches.note(tx, rematch_of, match.id)
        return match


async def _load(reader: Reader, challenge_id: int) -> Challenge:
    challenge = await challenges.load(reader, challenge_id)
    if challenge is None:
        raise Closed("This challenge is no longer open.")
    if challenge.expires_at <= now():
        raise Closed("This challenge has expired.")
    return challenge
