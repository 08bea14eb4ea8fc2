"""An arrangement from its card to its match: limits, players' answers, and the start."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import partial

from bot.client import Battleboard
from bot.delivery.editing import edit_message
from bot.durations import DAY, MINUTE, now
from bot.hosting import card
from bot.markdown import bold, escape, mention, timestamp
from bot.moderation.channels import check_channel
from bot.posts import Post, Row
from bot.referee.clocks import is_due
from bot.referee.lobby import lifetime
from bot.tasks import Locks
from bot.times import read_time
from data.db.database import Reader, Transaction
from data.profiles import id_in
from data.store import hosting
from data.store.hosting import Arrangement
from data.store.outbox import About, Lane
from rules.values import Refused
from rules.words import listed

LONGEST_WAIT = 60 * DAY
REMINDER = 15 * MINUTE
"""How long before the start the players are reminded, unless that is over half of the wait."""
AT_ONCE_BY_MEMBER, AT_ONCE_BY_MODERATOR = 3, 25
"""Arranged and running matches together, on one server."""
ON_A_SERVER = 100
"""Members' arrangements are refused past this, and moderators' are not."""


locks = Locks()
"""Hold an arrangement's lock from its change until its card shows it, so that a slow edit of the
card can't overwrite a newer one."""


async def read_start(user_id: int, typed: str) -> float | None:
    """None stands for as soon as everyone is ready."""
    at_once = typed.strip().lower() in ("", "now", "asap")
    return None if at_once else await read_time(user_id, typed, LONGEST_WAIT)


async def create(
    bot: Battleboard, tx: Transaction, arranged: Arrangement, *, by_moderator: bool
) -> None:
    guild_id, user_id = arranged.terms.guild_id, arranged.terms.arranger_id or 0
    await bot.referee.check_ban(tx, guild_id, user_id)
    waiting = await hosting.on_server(tx, guild_id)
    own = sum(each.terms.arranger_id == user_id for each in waiting)
    limit = AT_ONCE_BY_MODERATOR if by_moderator else AT_ONCE_BY_MEMBER
    if own + len(await hosting.running(tx, guild_id, user_id)) >= limit:
        raise Refused(
            f"You host {limit} matches here, which is the limit. /referee panel lists them."
        )
    if len(waiting) >= ON_A_SERVER and not by_moderator:
        raise Refused(f"This server has {ON_A_SERVER} arranged matches, which is the limit.")
    set_time(arranged, arranged.starts_at)
    await _save(bot, tx, arranged)


@asynccontextmanager
async def change(
    bot: Battleboard, arrangement_id: int
) -> AsyncIterator[tuple[Transaction, Arrangement]]:
    """The arrangement is saved when the block ends, and its match opens if it now can."""
    async with bot.db.transaction() as tx:
        arranged = await load(tx, arrangement_id)
        yield tx, arranged
        on_time = arranged.starts_at is None or is_due(arranged.starts_at)
        if on_time and not (arranged.outcome or arranged.missing):
            await _start(bot, tx, arranged)
        await _save(bot, tx, arranged)


async def _save(bot: Battleboard, tx: Transaction, arranged: Arrangement) -> None:
    await hosting.save(tx, arranged)
    tx.on_commit.append(partial(bot.clocks.expect, arranged.due_at))


async def admit(bot: Battleboard, reader: Reader, arranged: Arrangement, number: int) -> None:
    """Refuse a seat whose player could not start now."""
    seat, terms, referee = arranged.seats[number], arranged.terms, bot.referee
    if seat.user_id and seat.needs_ready:
        await referee.admit(reader, terms.guild_id, seat.user_id)
        store, profile_id = referee.adapters[terms.game].profile_store, id_in(seat.ref)
        if (
            store
            and profile_id
            and await store.owners(reader, [profile_id]) != {profile_id: seat.user_id}
        ):
            raise Refused(f"{seat.brings} is no longer yours to play.")
    await referee.adapters[terms.game].player(reader, terms, seat.entrant, number)


async def _start(bot: Battleboard, tx: Transaction, arranged: Arrangement) -> None:
    """Whoever has been banned or become busy since their Ready is no longer ready."""
    faults = []
    for number, seat in enumerate(arranged.seats):
        try:
            await admit(bot, tx, arranged, number)
        except Refused:
            arranged.change_seat(number, answer="none")
            faults.append(f"{bold(seat.name)} can't play just now. **Ready** tells them why.")
    if not faults:
        try:
            await check_channel(bot, arranged.terms)
            async with tx.savepoint():
                game = bot.referee.adapters[arranged.terms.game].game
                entrants = arranged.entrants(game.strategies[0])
                match = await bot.referee.open(tx, arranged.terms, entrants, "hosted")
        except Refused as refusal:
            faults.append(escape(str(refusal)))
            ask_again(arranged)
        else:
            players = listed([bold(player.name) for player in match.game.players])
            arranged.outcome = f"✅ {players} are playing match #{match.id}."
            return
    report_missing(bot, tx, arranged, " ".join(faults))


def report_missing(bot: Battleboard, tx: Transaction, arranged: Arrangement, why: str) -> None:
    """Tell the host and those who are not ready, and offer the host's remedies."""
    terms = arranged.terms
    arranged.step = "lapse"
    arranged.due_at = now() + max(DAY, lifetime(terms.clock))
    late = [seat.user_id for seat in arranged.missing if seat.answer == "none"]
    who = f"{mention(terms.arranger_id)}, you" if terms.arranger_id else "A moderator"
    said = (
        f"⌛ {card.link(arranged)} can't start yet. {why}\n"
        f"{who} can wait, replace a player or award the match. It starts as soon as everyone "
        f"is ready, or else is called off {timestamp(arranged.due_at)}."
    )
    rows = card.answers(arranged), card.remedies(arranged)
    announce(bot, tx, arranged, said, [terms.arranger_id, *late], rows)


def announce(
    bot: Battleboard,
    tx: Transaction,
    arranged: Arrangement,
    said: str,
    pinged: Sequence[int | None] = (),
    rows: tuple[Row, ...] = (),
    by: int | None = None,
) -> None:
    """Post in the arrangement's channel. The pings come from the ration of the member who
    caused them, who is the host unless `by` names another."""
    terms = arranged.terms
    wanted = [user for user in pinged if user and user != by and mention(user) in said]
    ping = bot.outbox.rations.pings(by or terms.arranger_id or 0, wanted)
    post = Post(content=said, ping=ping, rows=rows)
    lane = Lane("channel", terms.channel_id)
    bot.outbox.queue(tx, lane, post, about(arranged))


async def redraw(bot: Battleboard, arranged: Arrangement) -> None:
    await edit_message(bot, arranged.card, card.card(bot, arranged))


async def load(reader: Reader, arrangement_id: int) -> Arrangement:
    if arranged := await hosting.load(reader, arrangement_id):
        return arranged
    raise Refused("That match has started, or has been called off.")


def set_time(arranged: Arrangement, starts_at: float | None) -> None:
    """Without a start time, the host hears of missing players when a challenge would expire."""
    arranged.starts_at = starts_at
    if starts_at is None:
        wait_longer(arranged)
    else:
        arranged.step = "remind"
        arranged.due_at = starts_at - min(REMINDER, (starts_at - now()) / 2)


def wait_longer(arranged: Arrangement) -> None:
    arranged.step, arranged.due_at = "start", now() + lifetime(arranged.terms.clock)


def ask_again(arranged: Arrangement) -> None:
    """Take back every Ready."""
    for number, seat in enumerate(arranged.seats):
        if seat.answer == "ready":
            arranged.change_seat(number, answer="none")


def about(arranged: Arrangement) -> About:
    """Those whom a post about the arrangement may name."""
    return About(members=tuple(filter(None, [arranged.terms.arranger_id, *arranged.players])))
