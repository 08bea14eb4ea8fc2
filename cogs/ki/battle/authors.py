"""Whose portraits a post shows: its author's beside it, and every fighter's in its picture."""

from bot.adapter import Update
from bot.markdown import escape
from bot.posts import Post
from cogs.ki.battle.entering import KiMatch
from cogs.ki.characters.portraits import with_portrait
from data.db.database import Reader
from data.ki.store import CHARACTERS
from data.profiles import id_in
from rules.inputs import Move
from rules.ki.game import Ki
from rules.typed.decide import AS_TYPED
from rules.values import Refused


def portrait_owners(match: KiMatch) -> list[int]:
    """By seat, the character whose portrait stands for the fighter, or 0.

    A practice opponent is a copy of the member's own character, so it keeps its drawn head.
    """
    owners = []
    for entrant, player in zip(match.seats, match.game.players, strict=True):
        own = player.character if entrant.user_id else None
        copied = entrant.computer and not player.npc
        owners.append(0 if copied else own or id_in(entrant.ref) or 0)
    return owners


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
    return [with_portrait(first, character) if character else first, *posts[1:]]
