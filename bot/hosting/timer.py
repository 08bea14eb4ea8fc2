"""What an arrangement does by itself: it reminds its players, starts, and in the end lapses."""

import asyncio

from bot.availability import playable
from bot.client import Battleboard
from bot.durations import now
from bot.hosting import arranging, card
from bot.hosting.arranging import about
from bot.markdown import bold, escape, mention, timestamp
from bot.members.presence import has_left
from bot.posts import Post
from bot.referee.clocks import is_due
from data.db.database import Transaction
from data.store import hosting, outbox, reminders
from data.store.hosting import ArrangedSeat, Arrangement
from data.store.outbox import Lane
from rules.words import listed


async def tend(bot: Battleboard, arrangement_id: int) -> None:
    async with arranging.locks[arrangement_id]:
        found = await hosting.load(bot.db.read, arrangement_id)
        if not (found and is_due(found.due_at)):
            return
        asked = found.players if found.step == "start" else []
        left = await asyncio.gather(*(has_left(bot, found.terms.guild_id, each) for each in asked))
        async with arranging.change(bot, arrangement_id) as (tx, arranged):
            for user_id, gone in zip(asked, left, strict=True):
                if gone and (number := arranged.seat_of(user_id)) is not None:
                    arranged.change_seat(number, answer="declined")
            await _step(bot, tx, arranged)
        await arranging.redraw(bot, arranged)


async def _step(bot: Battleboard, tx: Transaction, arranged: Arrangement) -> None:
    starts_at = arranged.starts_at or 0
    if arranged.terms.game not in await playable(bot, arranged.terms.guild_id):
        arranged.outcome = f"🚫 {card.link(arranged)} is called off, as its game is turned off."
        ready = [seat.user_id for seat in arranged.seats if seat.answer == "ready"]
        waiting = list(filter(None, dict.fromkeys([arranged.terms.arranger_id, *ready])))
        said = f"{arranged.outcome}\n{' '.join(map(mention, waiting))}"
        arranging.announce(bot, tx, arranged, said, waiting)
    elif arranged.step == "lapse":
        arranged.outcome = "⌛ This match was called off, as not everyone was ready."
    elif arranged.step == "remind" and starts_at > now():
        arranged.step, arranged.due_at = "start", starts_at
        await _remind(bot, tx, arranged)
    elif arranged.missing:
        absent = listed([_absentee(seat) for seat in arranged.missing])
        arranging.report_missing(bot, tx, arranged, f"It is waiting for {absent}.")


def _absentee(seat: ArrangedSeat) -> str:
    if seat.user_id and seat.answer == "none":
        return mention(seat.user_id)
    return f"{bold(seat.name)} (who can't play)"


async def _remind(bot: Battleboard, tx: Transaction, arranged: Arrangement) -> None:
    """Each player is reached as they chose with `/match reminders`."""
    terms = arranged.terms
    when = arranged.starts_at or 0
    said = f"⏰ {card.link(arranged)} starts at {timestamp(when, 't')} ({timestamp(when)})."
    if arranged.missing:
        said += f" Not ready yet: {escape(listed([seat.name for seat in arranged.missing]))}."
    ready, decline = card.answers(arranged)
    post, pinged = (
        Post(content=said, rows=((ready, decline) if arranged.missing else (decline,),)),
        [],
    )
    for seat in arranged.seats:
        if not (seat.user_id and seat.needs_ready) or seat.answer == "declined":
            continue
        # Someone who has never answered did not ask for this, so it counts as the host's ping.
        wanted = seat.is_ready or bot.outbox.rations.pings(terms.arranger_id or 0, [seat.user_id])
        how = await reminders.reminders_of(tx, seat.user_id) if wanted else "none"
        if how == "dm" and (await outbox.dm_address(tx, seat.user_id))[1] <= now():
            bot.outbox.queue(tx, Lane("dm", seat.user_id), post, about(arranged))
        elif how != "none":
            pinged.append(seat.user_id)
    if pinged:
        who = " ".join(map(mention, pinged))
        post = post.but(content=f"{said}\n{who}", ping=tuple(pinged))
        bot.outbox.queue(tx, Lane("channel", terms.channel_id), post, about(arranged))
