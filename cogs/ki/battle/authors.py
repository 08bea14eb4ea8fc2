"""Showing whose post it is, where the bot has to carry the post to the board."""

from bot.adapter import Update
from bot.markdown import escape
from bot.posts import Post
from cogs.ki.characters.portraits import with_portrait
from data.db.database import Reader
from data.ki.store import CHARACTERS
from data.profiles import id_in
from rules.inputs import Move
from rules.ki.game import Ki
from rules.typed.decide import AS_TYPED
from rules.values import Refused


async def with_author(reader: Reader, update: Update[Ki], posts: list[Post]) -> list[Post]:
    match = update.match
    given = update.applied_inputs[0].input if update.applied_inputs else None
    if not (posts and isinstance(given, Move)) or AS_TYPED in given.notes:
        return posts
    entrant, player = match.seats[given.seat], match.game.players[given.seat]
    first = posts[0].but(title=f"{escape(player.name)} · {posts[0].title}")
    try:
        character = await CHARACTERS.get(reader, player.character or id_in(entrant.ref) or 0)
    except Refused:  # A damaged sheet must not cost its fighter a post.
        character = None
    return [await with_portrait(reader, first, character) if character else first, *posts[1:]]
