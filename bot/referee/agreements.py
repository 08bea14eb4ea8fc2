"""A pause or a draw, once every member who can still win has agreed to it in one turn."""

from functools import partial
from typing import Any

from bot.adapter import AnyAdapter
from bot.markdown import bold, mention
from bot.posts import Button, Post, route_id
from bot.referee.edit import MatchEdit, seat_of
from data import consents
from data.consents import Offer
from data.database import Reader
from data.match import AnyMatch
from data.outbox import Lane
from rules.inputs import End
from rules.values import Refused
from rules.words import listed

_STALE = "That offer is no longer open. You can make a new one with /match {}."


async def agree(
    reader: Reader,
    adapter: AnyAdapter,
    edit: MatchEdit[Any],
    user_id: int,
    offer: Offer,
    turn: int | None = None,
) -> list[int]:
    """Make an offer, or accept the one made in `turn`. Returns the members yet to agree."""
    match = edit.match
    voters = _voters(adapter, match, user_id, offer)
    given = await consents.given(reader, match.id, match.turn, offer)
    agreed = {voter for voter in voters if given.get(voter)}
    if turn is not None and not (turn == match.turn and agreed):
        raise Refused(_STALE.format(offer))
    missing = [voter for voter in voters if voter not in {*agreed, user_id}]
    if not missing:
        _settle(edit, user_id, offer)
        return []
    if user_id in agreed:
        raise Refused(f"You have already agreed to a {offer}. It is up to the others now.")
    if user_id in given and not agreed:
        raise Refused(f"Your offer of a {offer} was turned down. You can ask again next turn.")
    edit.jobs.append(lambda tx: consents.give(tx, match.id, match.turn, offer, user_id))
    if not agreed:
        edit.side_posts.append(
            (Lane("board", match.id), _offer_post(match, user_id, offer, missing))
        )
    return missing


async def decline(
    reader: Reader, adapter: AnyAdapter, edit: MatchEdit[Any], user_id: int, offer: Offer, turn: int
) -> None:
    """Whoever made the offer can take it back this way too."""
    match = edit.match
    _voters(adapter, match, user_id, offer)
    given = await consents.given(reader, match.id, match.turn, offer)
    if turn != match.turn or not any(given.values()):
        raise Refused(_STALE.format(offer))
    edit.jobs.append(partial(consents.turn_down, match_id=match.id, offer=offer))


def _voters(adapter: AnyAdapter, match: AnyMatch, user_id: int, offer: Offer) -> list[int]:
    """The members whose consent it takes. Refuses one who can't make this offer now."""
    seat = seat_of(match, user_id)
    if match.over:
        raise Refused(f"Match #{match.id} is over.")
    if offer == "draw" and not adapter.contested:
        raise Refused(f"{match.game.title} has no draws.")
    if offer == "draw" and match.run.decided:
        raise Refused(f"Match #{match.id} has been won, so it is too late for a draw.")
    if match.paused_by == "moderator":
        raise Refused(f"A moderator has paused match #{match.id}.")
    if match.paused_by and offer == "pause":
        raise Refused(f"Match #{match.id} is already paused.")
    seats = match.game.in_play(match.state) if adapter.contested else match.run.waiting
    if seat not in seats:
        who = "those still in the fight" if adapter.contested else "the host"
        raise Refused(f"Only {who} can decide on a {offer}.")
    return [voter for n in seats if (voter := match.seats[n].user_id)]


def _settle(edit: MatchEdit[Any], user_id: int, offer: Offer) -> None:
    if offer == "draw":
        edit.notices.append("The players have agreed to a draw.")
        edit.apply(End(end="verdict"), user_id)
    else:
        edit.pause("players", user_id)
        edit.repost = True
    edit.jobs.append(partial(consents.clear, match_id=edit.match.id, offer=offer))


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
