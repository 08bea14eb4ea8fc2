"""Getting players into a match: challenges, open lobbies and practice."""

from collections.abc import Sequence

from bot.durations import DAY, MINUTE, now
from bot.referee.referee import Referee
from data import challenges
from data.challenges import Challenge
from data.database import Database, Reader, Transaction
from data.match import AnyMatch, Entrant, Origin, Terms
from rules.values import Refused

CHALLENGES_PER_MEMBER = 10


class Closed(Refused):
    """The challenge is gone, so its buttons can go too."""


def lifetime(clock: int | None) -> int:
    """A quick match should not start hours after its challenger has left."""
    return min(max(10 * (clock or DAY), 15 * MINUTE), 3 * DAY)


class Lobby:
    def __init__(self, db: Database, referee: Referee) -> None:
        self._db = db
        self._referee = referee

    async def start(
        self, terms: Terms, entrants: Sequence[Entrant], origin: Origin = "practice"
    ) -> AnyMatch:
        """A match that needs nobody's consent."""
        async with self._db.transaction() as tx:
            await self._admit(tx, terms, entrants[0], 0)
            return await self._referee.open(tx, terms, entrants, origin)

    async def post(
        self,
        terms: Terms,
        host: Entrant,
        invited: Sequence[int],
        fewest: int,
        most: int,
        origin: Origin = "challenge",
    ) -> Challenge:
        assert host.user_id
        async with self._db.transaction() as tx:
            await challenges.remove_expired(tx, now())
            await self._admit(tx, terms, host, 0)
            if len(await challenges.hosted_by(tx, host.user_id)) >= CHALLENGES_PER_MEMBER:
                raise Refused(
                    f"You have {CHALLENGES_PER_MEMBER} challenges open, which is the limit. "
                    "Withdraw one first."
                )
            challenge = Challenge(
                terms=terms,
                entrants=(host,),
                invited=tuple(invited),
                fewest=fewest,
                most=most,
                expires_at=now() + lifetime(terms.clock),
                origin=origin,
            )
            return await challenges.save(tx, challenge)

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
        assert entrant.user_id
        async with self._db.transaction() as tx:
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
        """Withdraw, decline or step out. Also says whether that closed the challenge."""
        async with self._db.transaction() as tx:
            challenge = await _load(tx, challenge_id)
            if not (challenge.has(user_id) or user_id in challenge.invited):
                raise Refused(
                    "You aren't part of this challenge, so there is nothing to turn down."
                )
            entrants = tuple(e for e in challenge.entrants if e.user_id != user_id)
            invited = tuple(other for other in challenge.invited if other != user_id)
            too_few = bool(challenge.invited) and len(invited) + 1 < challenge.fewest
            if challenge.host_id == user_id or too_few:
                await challenges.remove(tx, challenge_id)
                return challenge, True
            changed = challenge.model_copy(update={"entrants": entrants, "invited": invited})
            return await challenges.save(tx, changed), False

    async def _admit(self, tx: Transaction, terms: Terms, entrant: Entrant, seat: int) -> None:
        assert entrant.user_id
        await self._referee.admit(tx, terms.guild_id, entrant.user_id)
        await self._referee.adapters[terms.game].player(tx, terms, entrant, seat)

    async def _begin(self, tx: Transaction, challenge: Challenge) -> AnyMatch:
        # Those who entered earlier may have been banned, or become busy, since.
        for seat, entrant in enumerate(challenge.entrants):
            try:
                await self._admit(tx, challenge.terms, entrant, seat)
            except Refused as refusal:
                raise Refused(
                    f"{entrant.name} can't play now, and would be told: “{refusal}”"
                ) from None
        await challenges.remove(tx, challenge.id)
        return await self._referee.open(tx, challenge.terms, challenge.entrants, challenge.origin)


async def _load(reader: Reader, challenge_id: int) -> Challenge:
    challenge = await challenges.load(reader, challenge_id)
    if challenge is None:
        raise Closed("This challenge is no longer open.")
    if challenge.expires_at <= now():
        raise Closed("This challenge has expired.")
    return challenge
