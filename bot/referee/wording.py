"""From a report in the outbox to its posts, as they were at the report's own turn."""

import logging
from dataclasses import replace
from functools import partial
from typing import Any

from bot.adapter import AnyAdapter, Update
from bot.delivery.items import Report, Worded
from bot.referee import match_posts, take_back
from bot.referee.replay import with_record
from bot.workers import THE_BOT
from data import replays
from data.db.database import Database, Reader
from data.match import AnyMatch
from rules.values import Refused

log = logging.getLogger(__name__)


async def word(
    reader: Reader, adapter: AnyAdapter, report: Report, update: Update[Any]
) -> list[Worded]:
    match = update.match
    if report.seat is not None:
        direct = adapter.direct_messages(update).get(report.seat)
        posts = [direct] if direct else []
    else:
        posts = adapter.posts(update) or ([adapter.board(update)] if report.repost else [])
        posts = await adapter.illustrate(reader, update, posts)
        if report.may_take_back:
            posts = take_back.with_button(match, posts)
        ping = report.shows_turn
        posts = match_posts.with_notices(adapter, match, posts, report.notices, ping=ping)
    if not (posts and report.shows_turn):
        return [*posts]
    return [*posts[:-1], match_posts.showing_turn(match, posts[-1], report.at)]


async def recall(db: Database, match: AnyMatch, report: Report) -> tuple[Report, Update[Any]]:
    """Work a report's update out again from the log, once it has left memory as in a restart."""
    so_far = replace(match, input_count=report.last_input)
    replay = partial(replays.last_steps, first=report.first_input)
    try:
        run, applied_inputs = await with_record(db, THE_BOT, so_far, replay, quick=True)
    except Refused as refusal:
        log.warning("Match %d can't be replayed, so its position is posted: %s", match.id, refusal)
        plain = {"repost": True, "may_take_back": False}
        return report.model_copy(update=plain), Update(match, ())
    # A match goes on from its saved state, so the newest post shows that one.
    run = match.run if match.input_count == report.last_input else run
    seats = match.seats[: len(run.game.players)]
    then = replace(match, run=run, seats=seats, input_count=report.last_input, **dict(report.clock))
    return report, Update(then, applied_inputs)
