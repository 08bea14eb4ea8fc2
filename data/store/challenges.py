"""Challenges and lobbies: matches that are still waiting for their players."""

from data.db.database import Reader, Row, Transaction
from data.db.unreadable import read_row, readable_rows
from data.match import Entrant, Origin, Terms
from rules.values import Frozen

SEARCHED = 300


class Challenge(Frozen):
    id: int = 0
    terms: Terms
    entrants: tuple[Entrant, ...]
    """The host first."""
    invited: tuple[int, ...] = ()
    """Who may accept. Empty is anyone."""
    fewest: int = 2
    most: int = 2
    expires_at: float
    origin: Origin = "challenge"
    rematch_of: int | None = None
    strength: str = ""
    """Of what the host brings, in a game where that matters to an opponent."""
    card: tuple[int, int] | None = None
    """The ids of the channel and the message that show it."""

    @property
    def host_id(self) -> int | None:
        return self.entrants[0].user_id

    def has(self, user_id: int) -> bool:
        return any(entrant.user_id == user_id for entrant in self.entrants)


async def save(tx: Transaction, challenge: Challenge) -> Challenge:
    body = challenge.model_dump_json(exclude={"id"})
    saved_id = await tx.value(
        """INSERT OR REPLACE INTO challenges (id, host_id, expires_at, body)
        VALUES (?, ?, ?, ?) RETURNING id""",
        (challenge.id or None, challenge.host_id, challenge.expires_at, body),
    )
    return challenge.model_copy(update={"id": saved_id})


async def load(reader: Reader, challenge_id: int) -> Challenge | None:
    row = await reader.one("SELECT id, body FROM challenges WHERE id = ?", (challenge_id,))
    return read_row("Challenge", row, _build) if row else None


async def hosted_by(reader: Reader, user_id: int) -> list[Challenge]:
    rows = await reader.all("SELECT id, body FROM challenges WHERE host_id = ?", (user_id,))
    return readable_rows("Challenge", rows, _build)


async def on_server(reader: Reader, guild_id: int, game: str | None, now: float) -> list[Challenge]:
    """The newest of those that are still open, oldest first."""
    rows = await reader.all(
        """SELECT id, body FROM challenges WHERE guild_id = :guild AND expires_at > :now
            AND (:game IS NULL OR json_extract(body, '$.terms.game') = :game)
        ORDER BY id DESC LIMIT :limit""",
        {"guild": guild_id, "game": game, "now": now, "limit": SEARCHED},
    )
    return readable_rows("Challenge", rows[::-1], _build)


def remove(tx: Transaction, challenge_id: int) -> None:
    tx.run("DELETE FROM challenges WHERE id = ?", (challenge_id,))


def remove_expired(tx: Transaction, now: float) -> None:
    tx.run("DELETE FROM challenges WHERE expires_at <= ?", (now,))


def _build(row: Row) -> Challenge:
    return Challenge.model_validate_json(row["body"]).model_copy(update={"id": row["id"]})
