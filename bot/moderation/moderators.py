"""Who is a moderator, and the record of what they do."""

from collections.abc import Callable

import discord

from bot.delivery.outbox import Outbox
from bot.markdown import bold, escape, mention
from bot.posts import Post
from data.db.database import Database, Transaction
from data.store import servers
from data.store.outbox import About, Lane
from data.store.servers import Act
from rules.values import Refused

REASON_LIMIT = 400


def describe(act: Act, named: Callable[[int], str] = mention) -> str:
    nameless = "A former moderator" if act.actor_id == servers.ERASED else "Battleboard"
    who = named(act.actor_id) if act.actor_id else nameless
    about = [
        bold(act.act),
        act.member_id and named(act.member_id),
        act.match_id and f"match #{act.match_id}",
        escape(act.detail),
    ]
    reason = with_reason(act.reason)
    return f"{who}: {' · '.join(str(part) for part in about if part)}.{reason}"


class Moderation:
    def __init__(self, db: Database, outbox: Outbox) -> None:
        self._db = db
        self._outbox = outbox

    async def is_moderator(
        self, member: discord.User | discord.Member, guild_id: int | None
    ) -> bool:
        """Whether this member moderates that server. Rank on another server counts for nothing."""
        if not isinstance(member, discord.Member) or member.guild.id != guild_id:
            return False
        if (member.resolved_permissions or member.guild_permissions).manage_guild:
            return True
        role_id = (await servers.settings(self._db.read, member.guild.id)).moderator_role_id
        return role_id is not None and member.get_role(role_id) is not None

    async def require(self, member: discord.User | discord.Member, guild_id: int | None) -> None:
        if not await self.is_moderator(member, guild_id):
            raise Refused("Only this server's moderators can do that.")

    async def log(self, tx: Transaction, act: Act) -> None:
        """Store an act, and copy it to the server's log channel if it has one."""
        servers.log(tx, act)
        if channel_id := (await servers.settings(tx, act.guild_id)).log_channel_id:
            post = Post(content=f"🛡️ {describe(act)}")
            about = About(
                (act.match_id,) if act.match_id else (),
                tuple(filter(None, (act.actor_id, act.member_id))),
            )
            self._outbox.queue(tx, Lane("channel", channel_id), post, about)


def with_reason(reason: str) -> str:
    """The sentence that follows an act, or nothing if no reason was given."""
    return f" Reason: {escape(reason)}" if reason else ""
