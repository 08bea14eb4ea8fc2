"""Giving a finished match another result, and carrying that through to all that followed."""

from contextlib import suppress

from bot.adapter import Effects
from bot.client import Battleboard
from bot.cups import results
from bot.durations import now
from bot.ledger import ladder
from bot.markdown import escape, mention
from bot.posts import Post
from data.db.database import Reader, Transaction
from data.match import AnyMatch
from data.store import cups, matches, seasons
from data.store.ladders import Rating
from data.store.ledger import Entry
from data.store.outbox import About, Lane
from data.store.servers import Act
from rules.values import Frozen, Refused


class Correction(Frozen):
    match_id: int
    winners: tuple[int, ...] | None
    """Seats. None is void, and no winners is a draw."""
    reason: str


class _TrialOver(Exception):
    """Undoes a preview's writes."""


async def check_authority(
    bot: Battleboard, reader: Reader, match: AnyMatch, guild_id: int | None, moderator_id: int
) -> None:
    if match.terms.guild_id != guild_id:
        raise Refused(f"There is no match #{match.id} on this server.")
    if not match.over:
        raise Refused(f"Match #{match.id} isn't over. /mod end decides a match that is still open.")
    if not bot.referee.adapters[match.terms.game].contested:
        raise Refused(f"{match.game.title} has no sides, so it has no result to correct.")
    seated = match.seat_of(moderator_id) is not None
    if seated or await matches.once_sat_in(reader, moderator_id, match.id):
        raise Refused(f"You played in match #{match.id}, so another moderator has to do that.")


async def preview(
    bot: Battleboard, tx: Transaction, correction: Correction, guild_id: int, moderator_id: int
) -> tuple[str, Effects]:
    """Run the correction and roll it back, so that the preview matches the result."""
    with suppress(_TrialOver):
        async with tx.savepoint():
            found = await carry_out(bot, tx, correction, guild_id, moderator_id)
            raise _TrialOver
    return found


async def carry_out(
    bot: Battleboard, tx: Transaction, correction: Correction, guild_id: int, moderator_id: int
) -> tuple[str, Effects]:
    """Returns the change of result in plain words, and its effects."""
    match = await matches.load(tx, correction.match_id)
    assert match
    await check_authority(bot, tx, match, guild_id, moderator_id)
    old = await ladder.standing_entry(tx, match)
    before = await _table(tx, old)
    await ladder.correct(tx, match, correction.winners)
    new = await ladder.standing_entry(tx, match)
    if new.lines == old.lines and not await _abandoned_in_a_cup(tx, match):
        raise Refused(f"Match #{match.id} already counts as {ladder.in_words(old)}.")
    detail = f"from {ladder.in_words(old)} to {ladder.in_words(new)}"
    act = Act(guild_id, moderator_id, "correct", correction.reason, now(), detail, None, match.id)

    effects = await _on_the_ladder(tx, new, before)
    effects += await bot.referee.adapters[match.terms.game].correct(tx, match, correction.winners)
    effects += await results.correct(bot, tx, match.id)
    await bot.referee.followups.queue(tx, match.id, match.origin)

    await bot.moderation.log(tx, act)
    players = tuple(seat.user_id for seat in match.seats if seat.user_id)
    said = (
        f"🛡️ {mention(moderator_id)} corrected match #{match.id} {escape(detail)}. "
        f"Reason: {escape(correction.reason)}\n{' '.join(map(mention, players))}"
    )
    post = Post(content=said, ping=players, text=describe(effects))
    await bot.outbox.queue(tx, Lane("board", match.id), post, About((match.id,), (moderator_id,)))
    return detail, effects


def describe(effects: Effects) -> str:
    parts = {"What changes": effects.changes, "What can't change": effects.stays}
    return "\n".join(
        "\n".join([f"**{heading}**", *(f"- {escape(line)}" for line in lines)])
        for heading, lines in parts.items()
        if lines
    )


async def _abandoned_in_a_cup(reader: Reader, match: AnyMatch) -> bool:
    """Both players lost it there, so to void it is a change."""
    fixture = await cups.fixture_of(reader, match.id)
    return fixture is not None and fixture.verdict == "abandoned"


async def _table(reader: Reader, entry: Entry) -> dict[int, Rating]:
    found = await seasons.whole_table(reader, entry.guild_id, entry.game, entry.season)
    return {rating.user_id: rating for rating in found}


async def _on_the_ladder(reader: Reader, entry: Entry, before: dict[int, Rating]) -> Effects:
    effects = Effects(["The match's line in /match history."])
    if not entry.rated:
        return effects
    after = await _table(reader, entry)
    names = ladder.names_in(entry)
    own = {line.user_id: names[line] for line in entry.lines if line.user_id and line.user_id > 0}
    for user_id, name in own.items():
        if (old := _summary(before.get(user_id))) != (new := _summary(after.get(user_id))):
            effects.changes.append(f"{name}: from {old} to {new}.")
    rest = before.keys() & after.keys() - own.keys()
    if moved := sum(before[user_id].points != after[user_id].points for user_id in rest):
        effects.changes.append(f"Later opponents whose ratings shift as a result: {moved}.")
    for season in await seasons.closed(reader, entry.guild_id):
        if season.number == entry.season:
            effects.changes.append(
                f"Those are in the final table of {season.name}, whose title follows it."
            )
    if not entry.played and entry.counts:
        effects.stays.append(
            "The match was never really played, so it earns nothing. A loss still counts."
        )
    return effects


def _summary(rating: Rating | None) -> str:
    if rating is None:
        return "no rating"
    return f"{rating.points} ({rating.wins} won, {rating.draws} drawn, {rating.losses} lost)"
