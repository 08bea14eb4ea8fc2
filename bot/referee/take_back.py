"""Take back: a member undoes their own post, until anything else happens in the match."""

from functools import partial
from typing import Any

from bot.markdown import bold
from bot.posts import Button, Post, route_id
from bot.referee.edit import MatchEdit, check_open
from bot.referee.match_posts import MOST_ROWS
from data.db.database import Reader, Transaction
from data.match import AnyMatch
from data.store import rewinds, servers, take_backs
from data.store.take_backs import OpenPost
from rules.inputs import Input, Remark, Reseed, TakeBack
from rules.run import LastPost, dump_state, load_state
from rules.values import Refused


async def offer(tx: Transaction, edit: MatchEdit[Any]) -> bool:
    """Store what taking back the edit's post would restore. False if no post can be taken back."""
    match, last, before = edit.match, edit.match.run.last_post, edit.before_move
    if all(_leaves_post_open(given) for given, _ in edit.logged) or not match.game.takes_back:
        return await _is_on_offer(tx, match)
    by_a_member = last and match.seats[last.seat].played_by
    if not (last and before and by_a_member and await _is_allowed(tx, match)):
        take_backs.clear(tx, match.id)
        return False
    state = dump_state(match.game, last.state)
    post = OpenPost(match.id, match.input_count, last.seat, edit.message_id, *before, state)
    take_backs.save(tx, post)
    return True


def _leaves_post_open(given: Input) -> bool:
    """A substitution is only a remark in the log, but a substitute did not write the post."""
    return isinstance(given, Reseed) or (isinstance(given, Remark) and given.referee != "replace")


def with_button(match: AnyMatch, posts: list[Post]) -> list[Post]:
    button = Button(label="Take back", id=route_id("typed.back", match.id, match.input_count))
    return [*posts[:-1], *(_adding(board, button) for board in posts[-1:])]


async def on_position(reader: Reader, match: AnyMatch, post: Post) -> Post:
    """The present position, with Take back while the newest post can be taken back."""
    return with_button(match, [post])[0] if await _is_on_offer(reader, match) else post


async def _is_on_offer(reader: Reader, match: AnyMatch) -> bool:
    if match.over or match.paused_by or not match.game.takes_back:
        return False
    return bool(await take_backs.load(reader, match.id)) and await _is_allowed(reader, match)


async def open_post(reader: Reader, match: AnyMatch, user_id: int) -> OpenPost:
    """The post that a member may take back now. Refuses if they have none."""
    check_open(match)
    if not await _is_allowed(reader, match):
        raise Refused("This server doesn't allow posts to be taken back.")
    post = await take_backs.load(reader, match.id)
    if post is None:
        raise Refused("The match has moved on, so there is no post to take back.")
    if match.seats[post.seat].played_by != user_id:
        raise Refused("Only the newest post can be taken back, and only by its author.")
    return post


def take_back(edit: MatchEdit[Any], post: OpenPost, user_id: int) -> None:
    match = edit.match
    ended_turn = match.turn != post.turn
    match.run.last_post = LastPost(post.seat, load_state(match.game, post.state), ended_turn)
    edit.apply(TakeBack(take_back=post.seat), user_id)
    if ended_turn:  # Otherwise the same clock has run all along, and runs on.
        if post.time_left is not None:
            edit.set_clock(max(post.time_left, 1))
        # The turn is the one that was open before, so a message typed in it is not stale.
        match.turn_started_at = post.turn_started_at
        undone = partial(rewinds.record, match_id=match.id, opened=match.turn, target=post.turn)
        edit.jobs.append(undone)
    edit.jobs.append(partial(take_backs.free_message, post=post))
    edit.notices.append(f"↩️ {bold(match.game.players[post.seat].name)} took back their post.")
    edit.repost = True


async def _is_allowed(reader: Reader, match: AnyMatch) -> bool:
    return (await servers.settings(reader, match.terms.guild_id)).take_back


def _adding(post: Post, button: Button) -> Post:
    *rows, last = post.rows or ((),)
    if isinstance(last, tuple) and len(last) < 5:
        return post.but(rows=(*rows, (*last, button)))
    return post.but(rows=(*post.rows, (button,))[:MOST_ROWS])
