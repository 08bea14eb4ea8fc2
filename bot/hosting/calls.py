"""Call a referee: a player asks for the match's host or, failing that, the moderators."""

from bot.client import Battleboard
from bot.durations import HOUR, MINUTE, now, spell
from bot.markdown import bold, escape, mention
from bot.members.presence import has_left, still_moderates
from bot.members.rates import Counts
from bot.posts import Post
from bot.referee.edit import seat_of
from bot.referee.match_posts import controls_button
from data.db.database import Transaction
from data.match import AnyMatch
from data.store import holidays, hosting, servers
from data.store.outbox import About, Lane
from data.store.servers import Act
from rules.values import Refused

BETWEEN_CALLS = 5 * MINUTE
CALLS_AN_HOUR = 5


class Calls:
    def __init__(self, bot: Battleboard) -> None:
        self._bot = bot
        self._just_now, self._lately = Counts(BETWEEN_CALLS), Counts(HOUR)

    async def call(self, match: AnyMatch, user_id: int) -> str:
        """Returns the caller's receipt. A player's second call in a match also goes to the
        moderators, since the host may be missing or be what the call is about."""
        bot, terms = self._bot, match.terms
        name = match.seats[seat_of(match, user_id)].name
        if match.over:
            raise Refused(f"Match #{match.id} is over. A moderator can still correct its result.")
        if self._just_now.add((match.id, user_id)) > 1:
            raise Refused(f"You have just called. You can again after {spell(BETWEEN_CALLS)}.")
        if self._lately.add(user_id) > CALLS_AN_HOUR:
            raise Refused(f"You can call a referee {CALLS_AN_HOUR} times in an hour.")
        host_id = await self._present_host(match)
        where = f"[{escape(match.game.title)} #{match.id}](<{match.link}>)"
        said = f"📣 {bold(name)} calls for a referee in {where}."
        async with bot.db.transaction() as tx:
            again = await hosting.has_called(tx, terms.guild_id, match.id, user_id)
            act = Act(terms.guild_id, user_id, "call", "Called a referee", now(), match_id=match.id)
            servers.log(tx, act)
            if host_id:
                about = About((match.id,), (user_id, host_id))
                bot.outbox.queue(tx, Lane("dm", host_id), Post(content=said), about)
                post = _summons(match, f"{said} {mention(host_id)}", (host_id,))
                bot.outbox.queue(tx, Lane("board", match.id), post, about)
                if not again:
                    return "I have told the host. If you call again, I tell the moderators too."
            await self._tell_moderators(tx, match, user_id, said)
        return f"I have told {'the host and ' * bool(host_id)}the moderators."

    async def _present_host(self, match: AnyMatch) -> int | None:
        """The host, unless they play, are banned, are on holiday or have left.

        One who voices NPCs counts as absent once they are no longer a moderator.
        """
        bot, guild_id, host_id = self._bot, match.terms.guild_id, match.terms.arranger_id
        if host_id is None or match.own_seat(host_id) is not None:
            return None
        absent = (
            await servers.banned_until(bot.db.read, guild_id, host_id) > now()
            or await holidays.away(bot.db.read, guild_id, [host_id], now())
            or await has_left(bot, guild_id, host_id)
            or (
                match.seats_of(host_id)
                and not await still_moderates(bot, bot.moderation, guild_id, host_id)
            )
        )
        return None if absent else host_id

    async def _tell_moderators(
        self, tx: Transaction, match: AnyMatch, user_id: int, said: str
    ) -> None:
        """In the log channel. Without one, the server's owner is the one moderator known here."""
        bot, terms = self._bot, match.terms
        channel_id = (await servers.settings(tx, terms.guild_id)).log_channel_id
        guild, owner = bot.get_guild(terms.guild_id), []
        if not channel_id and guild and guild.owner_id:
            owner = [guild.owner_id]
        text = " ".join([said, "Moderators, please take a look.", *map(mention, owner)])
        post = _summons(match, text, bot.outbox.rations.pings(user_id, owner))
        lane = Lane("channel", channel_id or terms.channel_id)
        bot.outbox.queue(tx, lane, post, About((match.id,), (user_id, *owner)))


def _summons(match: AnyMatch, text: str, ping: tuple[int, ...]) -> Post:
    return Post(content=text, ping=ping, rows=((controls_button(match),),))
