"""Finding, and deleting, what the referee stores about one member.

Inputs have no index by member, which every move would pay for. They are reached through the
matches that the member sat in or moderated.
"""

import json
from collections import defaultdict
from collections.abc import Collection
from typing import Any

from data.db.database import Reader, Transaction, paced
from data.profiles import Profile
from data.store import anonymous, hosting
from data.store.servers import ERASED, IN_THEIR_MATCH
from data.store.striking import DELETED, SEATS

_IN_BODY = """CASE WHEN json_valid(body)
    THEN :user IN (SELECT atom FROM json_tree(body) WHERE type = 'integer') END"""
_POST_ABOUT = """(lane, target) = ('dm', :user)
    OR :user IN (SELECT value FROM json_each(about_members))"""
_RUNNING_BAN = """act = 'ban' AND id = (
        SELECT max(id) FROM mod_log AS later
        WHERE (later.guild_id, later.member_id, later.act) = (mod_log.guild_id, :user, 'ban'))
    AND EXISTS (SELECT 1 FROM bans WHERE guild_id = mod_log.guild_id AND user_id = :user)"""

_CONTROLLED = "match_id IN (SELECT match_id FROM controllers WHERE user_id = :user)"

_EXPORTED = {
    "settings": "SELECT reminders, dm_channel_id FROM members WHERE user_id = :user",
    "profiles": "SELECT game, guild_id, active, body FROM profiles WHERE owner_id = :user",
    "ratings": "SELECT * FROM ratings WHERE user_id = :user",
    "results": """SELECT guild_id, game, match_id, kind, rated, at, name, result
        FROM ledger_lines JOIN ledger ON id = entry_id WHERE user_id = :user""",
    "ratings_before_the_ledger": "SELECT * FROM carried_ratings WHERE user_id = :user",
    "season_ratings": "SELECT * FROM season_ratings WHERE user_id = :user",
    "holidays": "SELECT guild_id, starts_at, ends_at FROM holidays WHERE user_id = :user",
    "cups_organised": "SELECT id, stage, plan AS body FROM cups WHERE organiser_id = :user",
    "cups_entered": """SELECT cup_id, guild_id, name, ref, seed, out, seed = champion AS won,
            hand_seed, present_at
        FROM cup_entrants JOIN cups ON cups.id = cup_id WHERE user_id = :user""",
    "cup_invitations": "SELECT cup_id, standing FROM cup_guests WHERE user_id = :user",
    "challenges": "SELECT expires_at, body FROM challenges WHERE host_id = :user",
    "challenges_of_others": f"""SELECT guild_id, expires_at FROM challenges
        WHERE host_id != :user AND {_IN_BODY}""",
    "matches_hosted": "SELECT id, game, guild_id FROM matches WHERE arranger_id = :user",
    "matches_with_your_npcs": "SELECT match_id FROM controllers WHERE user_id = :user",
    "npcs_you_voice": f"""SELECT match_id, seat, name FROM seats
        WHERE {_CONTROLLED} AND controller_id = :user""",
    "writing_for_npcs": f"""SELECT match_id, at, notes FROM inputs
        WHERE {_CONTROLLED} AND actor_id = :user AND notes IS NOT NULL""",
    "writing_as_host": f"""SELECT id AS match_id, json_extract(options, '$.writing') AS notes
        FROM matches WHERE {hosting.FIRST_HOSTED} AND json_valid(options) AND notes IS NOT NULL
        UNION ALL SELECT match_id, notes FROM inputs
        WHERE match_id IN ({hosting.EVER_HOSTED}) AND actor_id = :user AND notes IS NOT NULL""",
    "matches_arranged": "SELECT guild_id, body FROM arrangements WHERE arranger_id = :user",
    "seats_offered_by_hosts": "SELECT seat, body FROM arranged_seats WHERE user_id = :user",
    "offers_answered": "SELECT match_id, offer, turn, standing FROM consents WHERE user_id = :user",
    "posts_waiting": f"SELECT lane FROM outbox WHERE {_POST_ABOUT}",
    "drafts": "SELECT saved_at, body FROM drafts WHERE user_id = :user",
    "bans": "SELECT guild_id, until FROM bans WHERE user_id = :user",
    "moderation_of_you": f"""SELECT guild_id, act, detail, reason, at, match_id
        FROM mod_log WHERE member_id = :user OR {IN_THEIR_MATCH}""",
    "moderation_by_you": """SELECT guild_id, act, detail, reason, at, match_id
        FROM mod_log WHERE actor_id = :user""",
}
_JSON_COLUMNS = ("body", "player", "notes")


async def account(reader: Reader, user_id: int) -> dict[str, Any]:
    """Everything outside matches, as JSON values."""
    return {name: await _values(reader, sql, user=user_id) for name, sql in _EXPORTED.items()}


async def part_in(reader: Reader, user_id: int, match_id: int, seat: int) -> dict[str, Any]:
    """A member's seat and inputs. Until the match ends, moves may be secret and are left out."""
    (part,) = await _values(
        reader,
        """SELECT id, game, guild_id, created_at, ended_at, seat, player,
            (SELECT result FROM results WHERE match_id = id AND user_id = :user) AS result,
            CASE WHEN user_id = :user THEN name END AS name
        FROM matches JOIN seats ON match_id = id WHERE id = :match AND seat = :seat""",
        user=user_id,
        match=match_id,
        seat=seat,
    )
    part["inputs"] = await _values(
        reader,
        """SELECT at, CASE WHEN :over THEN body END AS body, notes FROM inputs
        WHERE match_id = :match AND actor_id = :user ORDER BY number""",
        user=user_id,
        match=match_id,
        over=part["ended_at"] is not None,
    )
    return part


async def seats_of(reader: Reader, user_id: int) -> dict[int, list[int]]:
    """By match, the seats that a member holds or once held."""
    held = defaultdict(list)
    for row in await reader.all(SEATS, {"user": user_id}):
        held[row["match_id"]].append(row["seat"])
    return held


async def open_matches_of(reader: Reader, user_id: int) -> list[int]:
    sql = f"SELECT DISTINCT id FROM ({SEATS}) JOIN matches ON id = match_id WHERE ended_at IS NULL"
    return await reader.column(sql, {"user": user_id})


async def seats_playing(reader: Reader, game: str, profile: Profile[Any]) -> dict[int, int]:
    """By match, the seat in which a profile was or is played.

    The name finds one that stood in for the profile that its owner had entered with.
    """
    rows = await reader.all(
        f"""SELECT match_id, seat FROM ({SEATS}) JOIN seats USING (match_id, seat)
        JOIN matches ON id = match_id WHERE game = :game AND guild_id = :guild
            AND (ref = :ref
                OR CASE WHEN json_valid(player) THEN json_extract(player, '$.name') END = :name)""",
        {
            "user": profile.owner_id,
            "game": game,
            "guild": profile.guild_id,
            "ref": profile.ref,
            "name": profile.body.name,
        },
    )
    return {row["match_id"]: row["seat"] for row in rows}


async def profiles_of(reader: Reader, user_id: int, game: str) -> list[int]:
    sql = "SELECT id FROM profiles WHERE owner_id = ? AND game = ?"
    return await reader.column(sql, (user_id, game))


async def challenges_with(reader: Reader, user_id: int) -> list[int]:
    return await reader.column(f"SELECT id FROM challenges WHERE {_IN_BODY}", {"user": user_id})


async def drop_posts_of_matches(tx: Transaction, match_ids: Collection[int]) -> set[int]:
    """Unqueue what may name these matches' players. Returns the boards that lost a post."""
    where = """EXISTS (SELECT 1 FROM json_each(:matches) AS theirs
        WHERE (lane, target) = ('board', theirs.value)
            OR theirs.value IN (SELECT value FROM json_each(about_matches)))"""
    return await _drop_posts(tx, where, matches=json.dumps(list(match_ids)))


async def drop_posts_about(tx: Transaction, user_id: int) -> set[int]:
    """Unqueue what is for a member or may name them. Returns the boards that lost a post."""
    return await _drop_posts(tx, _POST_ABOUT, user=user_id)


async def _drop_posts(tx: Transaction, where: str, **values: object) -> set[int]:
    rows = await tx.all(f"DELETE FROM outbox WHERE {where} RETURNING lane, target", values)
    return {row["target"] for row in rows if row["lane"] == "board"}


def withdraw(tx: Transaction, user_id: int) -> None:
    """Take a member out of their cups and their DMs' queue, so that nothing more is begun for them.

    An entrant keeps their results and their place. The cup drops them if it pairs them again.
    """
    hosting.withdraw(tx, user_id)
    for sql in (
        """UPDATE cups SET changes = changes + 1
        WHERE id IN (SELECT cup_id FROM cup_entrants WHERE user_id = :user)""",
        "DELETE FROM cup_guests WHERE user_id = :user",
        "DELETE FROM cup_entrants WHERE user_id = :user AND seed IS NULL",
        "UPDATE cup_entrants SET user_id = NULL, name = :deleted, ref = NULL WHERE user_id = :user",
        "DELETE FROM outbox WHERE (lane, target) = ('dm', :user)",
    ):
        tx.run(sql, {"user": user_id, "deleted": DELETED})


def erase_from_match(tx: Transaction, user_id: int, match_id: int) -> None:
    """Everything but the seat itself, which only the game can make anonymous."""
    values = {"user": user_id, "match": match_id, "deleted": DELETED}
    for sql in (
        """UPDATE inputs SET notes = NULL, actor_id = NULL
        WHERE match_id = :match AND actor_id = :user""",
        # These may hold a name that the member or their character had at the time.
        "UPDATE mod_log SET detail = '' WHERE match_id = :match",
        # Keep a reason while any member whom it may concern still has their data.
        """UPDATE mod_log SET reason = :deleted WHERE match_id = :match AND member_id IS NULL
        AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = :match AND user_id != :user)
        AND NOT EXISTS (SELECT 1 FROM former_seats WHERE match_id = :match AND user_id != :user)""",
        "DELETE FROM consents WHERE match_id = :match AND user_id = :user",
        "DELETE FROM former_seats WHERE match_id = :match AND user_id = :user",
    ):
        tx.run(sql, values)


def blank_seats(tx: Transaction, user_id: int, match_id: int) -> None:
    """For a match that can't be read, so that its game can't say which words are the member's."""
    tx.run(
        f"""UPDATE seats SET user_id = nullif(user_id, :user), name = :deleted, ref = NULL,
            player = '{{}}'
        WHERE match_id = :match AND (match_id, seat) IN ({SEATS})""",
        {"user": user_id, "match": match_id, "deleted": DELETED},
    )


async def erase_account(tx: Transaction, user_id: int, now: float) -> None:
    """Everything outside matches and profiles, but for a running ban and its line in the log."""
    values = {"user": user_id, "now": now, "deleted": DELETED, "erased": ERASED}
    withdraw(tx, user_id)
    await anonymous.renumber(tx, user_id, now)
    for sql in (
        "DELETE FROM members WHERE user_id = :user",
        "DELETE FROM holidays WHERE user_id = :user",
        f"UPDATE seats SET controller_id = NULL WHERE {_CONTROLLED} AND controller_id = :user",
        f"UPDATE inputs SET notes = NULL, actor_id = NULL WHERE {_CONTROLLED} AND actor_id = :user",
        "DELETE FROM controllers WHERE user_id = :user",
        "UPDATE cups SET organiser_id = NULL WHERE organiser_id = :user",
        f"DELETE FROM drafts WHERE user_id = :user OR {_IN_BODY}",
        f"DELETE FROM challenges WHERE host_id = :user OR {_IN_BODY}",
        "DELETE FROM bans WHERE user_id = :user AND until <= :now",
        """UPDATE inputs SET actor_id = NULL WHERE actor_id = :user
        AND match_id IN (SELECT match_id FROM mod_log WHERE actor_id = :user)""",
        "UPDATE mod_log SET actor_id = :erased WHERE actor_id = :user",
        f"""UPDATE mod_log SET member_id = NULL, reason = :deleted, detail = ''
        WHERE member_id = :user AND NOT ({_RUNNING_BAN})""",
    ):
        tx.run(sql, values)


async def _values(reader: Reader, sql: str, **values: Any) -> list[dict[str, Any]]:
    return [
        {
            key: _parsed(value) if value and key in _JSON_COLUMNS else value
            for key, value in dict(row).items()
        }
        async for row in paced(await reader.all(sql, values))
    ]


def _parsed(stored: str) -> Any:
    """A damaged value is still the member's, and is handed over as it is."""
    try:
        return json.loads(stored)
    except ValueError:
        return stored
