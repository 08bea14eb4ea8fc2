"""A pause or a draw, once every member who can still win has agreed to it in one turn."""

from functools import partial
from typing import Any

from bot.adapter import AnyAdapter
from bot.durations import DAY, spell
from bot.markdown import bold, mention
from bot.posts import Button, Post, route_id
from bot.referee.edit import MatchEdit, check_not_held, seat_of
from data.db.database import Reader
from data.match import AnyMatch
from data.store import consents
from data.store.consents import Offer
from data.store.outbox import Lane
from rules.inputs import End
from rules.values import Refused
from rules.words import listed

LONGEST_PAUSE = 60 * DAY

_STALE = "That offer is no longer open. You can make a new one with /match {}."


class Lapsed(Refused):
    """The offer is gone, so its buttons can go too."""


async def agree(
    reader: Reader,
    adapter: AnyAdapter,
    edit: MatchEdit[Any],
    user_id: int,
    offer: Offer,
    turn: int | None = None,
    seconds: int | None = None,
) -> list[int]:
    """Make an offer, or accept the one made in `turn`. Returns the members yet to agree."""
    match = edit.match
    voters = _voters(adapter, match, user_id, offer)
    given = await consents.given(reader, match.id, match.turn, offer)
    agreed = {voter for voter in voters if given.get(voter)}
    if turn is not None and not (turn == match.turn and agreed):
        raise Lapsed(_STALE.format(offer))
    if offer == "pause":
        seconds = await _length(reader, edit, seconds, offered=bool(agreed))
    missing = [voter for voter in voters if voter not in {*agreed, user_id}]
    if not missing:
        _settle(edit, user_id, offer, seconds)
        return []
    if user_id in agreed:
        raise Refused(f"You have already agreed to a {offer}. It is up to the others now.")
    if user_id in given and not agreed:
        raise Refused(
            f"Your offer of a {offer} was turned down or withdrawn. You can ask again next turn."
        )
    edit.jobs.append(lambda tx: consents.give(tx, match.id, match.turn, offer, user_id, seconds))
    if not agreed:
        post = _offer_post(match, user_id, offer, missing, seconds)
        ping = adapter.bot.outbox.rations.pings(user_id, missing)
        edit.side_posts.append((Lane("board", match.id), post.but(ping=ping)))
    return missing


async def decline(
    reader: Reader,
    adapter: AnyAdapter,
    edit: MatchEdit[Any],
    user_id: int,
    offer: Offer,
    turn: int,
    own: bool,
) -> bool:
    """Whoever made the offer can take it back this way too. Returns whether that is the case."""
    match = edit.match
    _voters(adapter, match, user_id, offer)
    given = await consents.given(reader, match.id, match.turn, offer)
    if turn != match.turn or not any(given.values()):
        raise Lapsed(_STALE.format(offer))
    if own and not given.get(user_id):
        raise Refused("Only someone who made this offer can withdraw it. To say no, press Play on.")
    edit.jobs.append(partial(consents.turn_down, match_id=match.id, offer=offer))
    return bool(given.get(user_id))


async def _length(
    reader: Reader, edit: MatchEdit[Any], asked: int | None, *, offered: bool
) -> int | None:
    """How long a pause is to last. Those who agree to an offer agree to its length."""
    match = edit.match
    if offered:
        seconds = await consents.length_offered(reader, match.id, match.turn)
        if asked and asked != seconds:
            raise Refused("A pause of another length is on offer. Press Agree or Play on there.")
        return seconds
    return await edit.origin.pause_length(reader, match, asked)


def _voters(adapter: AnyAdapter, match: AnyMatch, user_id: int, offer: Offer) -> list[int]:
    """The members whose consent it takes. Refuses one who can't make this offer now."""
    seat = seat_of(match, user_id)
    if match.over:
        raise Lapsed(f"Match #{match.id} is over.")
    if offer == "draw" and not adapter.contested:
        raise Refused(f"{match.game.title} has no draws.")
    if offer == "draw" and match.run.decided:
        raise Refused(f"Match #{match.id} has been won, so it is too late for a draw.")
    check_not_held(match)
    if match.paused_by and offer == "pause":
        raise Refused(f"Match #{match.id} is already paused.")
    seats = match.game.in_play(match.state) if adapter.contested else match.run.waiting
    if seat not in seats:
        who = "those still in the fight" if adapter.contested else "the host"
        raise Refused(f"Only {who} can decide on a {offer}.")
    return list(match.members_playing(seats))


def _settle(edit: MatchEdit[Any], user_id: int, offer: Offer, seconds: int | None) -> None:
    if offer == "draw":
        edit.notices.append("The players have agreed to a draw.")
        edit.apply(End(end="verdict"), user_id)
    else:
        edit.pause("players", user_id, seconds and edit.now + seconds)
        edit.repost = True
    edit.jobs.append(partial(consents.clear, match_id=edit.match.id, offer=offer))


def _offer_post(
    match: AnyMatch, user_id: int, offer: Offer, asked: list[int], seconds: int | None
) -> Post:
    name = match.seats[seat_of(match, user_id)].name
    wish = "🤝 {} offers a draw in" if offer == "draw" else "⏸️ {} asks to pause"
    length = f" for {spell(seconds)}" if seconds else ""
    where = (match.id, match.turn, offer)
    buttons = (
        Button(label="Agree", id=route_id("match.agree", *where), style="success"),
        Button(label="Play on", id=route_id("match.play_on", *where)),
        Button(label="Withdraw", id=route_id("match.withdraw_offer", *where)),
    )
    return Post(
        content=f"{wish.format(bold(name))} match #{match.id}{length}. Do you agree, "
        f"{listed([mention(other) for other in asked])}?\n-# The offer ends with this turn.",
        rows=(buttons,),
    )
