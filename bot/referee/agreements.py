"""A pause or a draw, once every member who can still win has agreed to it in one turn."""

from functools import partial
from typing import Any

from bot.markdown import bold, mention
from bot.posts import Button, Post, route_id
from bot.referee.desk import AnyDesk
from bot.referee.sitting import Sitting, seat_of
from data import consents
from data.consents import Offer
from data.database import Reader
from data.mail import Lane
from data.match import AnyMatch
from rules.inputs import End
from rules.values import Refused
from rules.words import listed

_STALE = "That offer is no longer open. You can make a new one with /match {}."


async def agree(
    reader: Reader,
    desk: AnyDesk,
    sitting: Sitting[Any],
    user_id: int,
    offer: Offer,
    turn: int | None = None,
) -> list[int]:
    """Make an offer, or accept the one made in `turn`. Returns the members yet to agree."""
    match = sitting.match
    voters = _voters(desk, match, user_id, offer)
    given = await consents.given(reader, match.id, match.turn, offer)
    agreed = {voter for voter in voters if given.get(voter)}
    if turn is not None and not (turn == match.turn and agreed):
        raise Refused(_STALE.format(offer))
    missing = [voter for voter in voters if voter not in {*agreed, user_id}]
    if not missing:
        _settle(sitting, user_id, offer)
        return []
    if user_id in agreed:
        raise Refused(f"You have already agreed to a {offer}. It is up to the others now.")
    if user_id in given and not agreed:
        raise Refused(f"Your offer of a {offer} was turned down. You can ask again next turn.")
    sitting.jobs.append(lambda tx: consents.give(tx, match.id, match.turn, offer, user_id))
    if not agreed:
        sitting.mail.append((Lane("board", match.id), _offer_post(match, user_id, offer, missing)))
    return missing


async def decline(
    reader: Reader, desk: AnyDesk, sitting: Sitting[Any], user_id: int, offer: Offer, turn: int
) -> None:
    """Whoever made the offer can take it back this way too."""
    match = sitting.match
    _voters(desk, match, user_id, offer)
    given = await consents.given(reader, match.id, match.turn, offer)
    if turn != match.turn or not any(given.values()):
        raise Refused(_STALE.format(offer))
    sitting.jobs.append(partial(consents.turn_down, match_id=match.id, offer=offer))


def _voters(desk: AnyDesk, match: AnyMatch, user_id: int, offer: Offer) -> list[int]:
    """The members whose consent it takes. Refuses one who can't make this offer now."""
    seat = seat_of(match, user_id)
    if match.over:
        raise Refused(f"Match #{match.id} is over.")
    if offer == "draw" and not desk.contested:
        raise Refused(f"{match.game.title} has no draws.")
    if offer == "draw" and match.run.decided:
        raise Refused(f"Match #{match.id} has been won, so it is too late for a draw.")
    if match.paused_by == "moderator":
        raise Refused(f"A moderator has paused match #{match.id}.")
    if match.paused_by and offer == "pause":
        raise Refused(f"Match #{match.id} is already paused.")
    seats = match.game.in_play(match.state) if desk.contested else match.run.waiting
    if seat not in seats:
        who = "those still in the fight" if desk.contested else "the host"
        raise Refused(f"Only {who} can decide on a {offer}.")
    return [voter for n in seats if (voter := match.seats[n].user_id)]


def _settle(sitting: Sitting[Any], user_id: int, offer: Offer) -> None:
    if offer == "draw":
        sitting.notices.append("The players have agreed to a draw.")
        sitting.apply(End(end="verdict"), user_id)
    else:
        sitting.pause("players", user_id)
        sitting.repost = True
    sitting.jobs.append(partial(consents.clear, match_id=sitting.match.id, offer=offer))


def _offer_post(match: AnyMatch, user_id: int, offer: Offer, asked: list[int]) -> Post:
    name = match.seats[seat_of(match, user_id)].name
    wish = "🤝 {} offers a draw in" if offer == "draw" else "⏸️ {} asks to pause"
    where = (match.id, match.turn, offer)
    buttons = (
        Button(label="Agree", id=route_id("match.agree", *where), style="success"),
        Button(label="Play on", id=route_id("match.play_on", *where)),
    )
    return Post(
        content=f"{wish.format(bold(name))} match #{match.id}. Do you agree, "
        f"{listed([mention(other) for other in asked])}?\n-# The offer ends with this turn.",
        ping=tuple(asked),
        rows=(buttons,),
    )
