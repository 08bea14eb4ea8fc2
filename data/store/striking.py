"""Taking an erased member's names out of what was written about others, and leaving the rest."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from data.db.database import Reader, Transaction, paced
from data.namesakes import spelling, untagged

DELETED = "(deleted)"

SEATS = """SELECT match_id, seat FROM seats WHERE user_id = :user
    UNION SELECT match_id, seat FROM former_seats WHERE user_id = :user"""
"""The seats that a member holds or once held."""

_CALLED = """SELECT guild_id, name FROM seats JOIN matches ON id = match_id WHERE user_id = :user
    UNION SELECT guild_id, name FROM ledger_lines JOIN ledger ON id = entry_id WHERE user_id = :user
    UNION SELECT guild_id, name FROM cup_entrants JOIN cups ON cups.id = cup_id
        WHERE user_id = :user"""
_OTHER_TRACES = """SELECT guild_id, name FROM profiles WHERE owner_id = :user
    UNION SELECT guild_id, '' FROM mod_log WHERE member_id = :user OR actor_id = :user
    UNION SELECT guild_id, '' FROM cups WHERE organiser_id = :user
    UNION SELECT guild_id, '' FROM matches WHERE id IN (
        SELECT match_id FROM former_seats WHERE user_id = :user)"""
_PLAYED_AS = f"""SELECT match_id,
        CASE WHEN json_valid(player) THEN json_extract(player, '$.name') END
    FROM ({SEATS}) JOIN seats USING (match_id, seat)
    WHERE user_id = :user OR NOT instr(player, json_quote(name))"""


@dataclass(frozen=True)
class Names:
    """What a member was called. Read it while their seats and profiles still say."""

    user_id: int
    by_server: dict[int, set[str]]
    """Their own names and their characters', on each server where they are known."""
    by_match: dict[int, set[str]]
    """Whom they played, such as a stock fighter, whose name means them only in that match."""

    def struck(
        self, text: str, guild_id: int, match_id: int | None = None, but: Iterable[str] = ()
    ) -> str:
        """`text` without their id and names. `but` are names that mean someone else in it."""
        names = self.by_server.get(guild_id, set()) | self.by_match.get(match_id or 0, set())
        kept = set(map(spelling, but))
        wanted = sorted((n for n in names if spelling(n) not in kept), key=len, reverse=True)
        # A name is not looked for inside a word of a script that is written with spaces.
        either = "".join(rf"|(?<![a-z\d]){re.escape(name)}(?![a-z\d])" for name in wanted)
        return re.sub(rf"<@!?{self.user_id}>|{self.user_id}{either}", DELETED, text, flags=re.I)


async def names_of(
    reader: Reader, user_id: int, on_discord: Collection[str], guild_id: int | None
) -> Names:
    """`on_discord` is what they are called now, and `guild_id` a server that they are on."""
    values = {"user": user_id}
    by_server, by_match = defaultdict[int, set[str]](set), defaultdict[int, set[str]](set)
    known = await reader.all(f"{_CALLED} UNION {_OTHER_TRACES}", values)
    for server, name in [*known, (guild_id or 0, "")]:
        by_server[server] |= {untagged(user_id, each) for each in (name, *on_discord) if each}
    for match_id, name in await reader.all(_PLAYED_AS, values):
        by_match[match_id] |= {untagged(user_id, name)} if name else set()
    return Names(user_id, dict(by_server), dict(by_match))


async def strike(tx: Transaction, names: Names) -> None:
    """From the moderation log, its queued copies, others' drafts and the names of their cups."""
    values = {"user": names.user_id, "servers": json.dumps(list(names.by_server))}
    on_their_servers = "guild_id IN (SELECT value FROM json_each(:servers))"
    acts = await tx.all(
        f"""SELECT id, guild_id, match_id, reason, detail, member_id, (
                SELECT name FROM seats WHERE user_id = member_id ORDER BY match_id DESC) AS subject
        FROM mod_log
        WHERE member_id IS NOT :user AND ({on_their_servers} OR instr(reason || detail, :user))""",
        values,
    )
    async for act in paced(acts):
        # In an act on a namesake, the name means the namesake.
        but = [untagged(act["member_id"], act["subject"])] if act["subject"] else []
        old = act["reason"], act["detail"]
        new = tuple(names.struck(text, act["guild_id"], act["match_id"], but) for text in old)
        if new != old:
            sql = "UPDATE mod_log SET reason = ?, detail = ? WHERE id = ?"
            tx.run(sql, (*new, act["id"]))
    copies = f"""SELECT id, guild_id, json_extract(outbox.body, '$.content') FROM servers
        JOIN outbox ON lane = 'channel' AND target = json_extract(servers.body, '$.log_channel_id')
        WHERE {on_their_servers} AND json_valid(outbox.body)"""
    for post_id, guild_id, content in await tx.all(copies, values):
        sql = "UPDATE outbox SET body = json_set(body, '$.content', ?) WHERE id = ?"
        tx.run(sql, (names.struck(content or "", guild_id), post_id))
    await _strike_drafts(tx, names)
    held = "SELECT id, guild_id, json_extract(plan, '$.name') FROM cups WHERE organiser_id = :user"
    for cup_id, guild_id, name in await tx.all(held, values):
        sql = "UPDATE cups SET plan = json_set(plan, '$.name', ?) WHERE id = ?"
        tx.run(sql, (names.struck(name, guild_id), cup_id))


async def _strike_drafts(tx: Transaction, names: Names) -> None:
    """A reason that waits to be confirmed would put the names back in the log."""
    reasons = await tx.all(
        """SELECT drafts.id, fullkey, atom, json_extract(body, '$.guild_id')
        FROM drafts, json_tree(CASE WHEN json_valid(body) THEN body END)
        WHERE key = 'reason' AND type = 'text'"""
    )
    for draft_id, path, reason, guild_id in reasons:
        # A form's draft does not say which server it is for.
        struck = reason
        for server in [guild_id] if guild_id else names.by_server:
            struck = names.struck(struck, server)
        if struck != reason:
            sql = "UPDATE drafts SET body = json_set(body, ?, ?) WHERE id = ?"
            tx.run(sql, (path, struck, draft_id))
