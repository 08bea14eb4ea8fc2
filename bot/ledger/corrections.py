"""Giving a finished match another result, and carrying that through to all that followed."""

from functools import partial

from bot.adapter import Effects
from bot.answers import update
from bot.client import Battleboard, Interaction
from bot.confirm import Confirmable, Consent
from bot.cups import results
from bot.durations import now
from bot.ledger import ladder
from bot.ledger.recount import Recount
from bot.markdown import escape, mention
from bot.moderation import conflicts
from bot.posts import Post
from bot.workers import off_loop
from data.db import snapshots
from data.db.database import Reader, Transaction
from data.match import AnyMatch
from data.store import cups, ledger, seasons
from data.store.ladders import Rating
from data.store.outbox import About, Lane
from data.store.servers import Act
from rules.values import Refused


class Correction(Confirmable):
    kind = "correction"
    match_id: int
    winners: tuple[int, ...] | None
    """Seats. None is void, and no winners is a draw."""
    reason: str

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, read, user_id = interaction.client, interaction.client.db.read, interaction.user.id
        mark = await ledger.mark(read, interaction.guild_id or 0)
        match = await bot.referee.load(self.match_id)
        await check_authority(bot, read, match, interaction.guild_id, user_id)
        old = await ladder.standing_entry(read, match)
        added = await ladder.correcting(read, match, self.winners)
        if added[-1].lines == old.lines and not await _abandoned_in_a_cup(read, match):
            raise Refused(f"Match #{match.id} already counts as {ladder.in_words(old)}.")
        detail = f"from {ladder.in_words(old)} to {ladder.in_words(added[-1])}"
        heading = bot.referee.adapters[match.terms.game].heading(match)
        question = f"**Correct #{match.id} {match.game.title}: {escape(f'{heading}, {detail}')}?**"
        recount = await off_loop(
            user_id, partial(snapshots.read, bot.db.path, Recount.of, mark, added)
        )
        impartial = await conflicts.must_be_impartial(interaction)
        async with bot.db.transaction() as tx:
            if impartial:
                await conflicts.check_rivals_match(tx, user_id, match.id)
            effects = describe(await self._follow_through(bot, tx, match, recount, user_id))
            async with conflicts.sparing_own_rank(tx, user_id, old.guild_id, impartial):
                await recount.write(tx)
            await consent.require(tx, Post(content=question, text=effects), "Correct")
            bot.referee.followups.queue(tx, match.id, match.origin)
            act = Act(old.guild_id, user_id, "correct", self.reason, now(), detail, None, match.id)
            await _announce(bot, tx, match, act, effects)
        said = f"You corrected match #{match.id} {escape(detail)}."
        await update(interaction, Post(content=said, text=effects))

    async def _follow_through(
        self, bot: Battleboard, tx: Transaction, match: AnyMatch, recount: Recount, user_id: int
    ) -> Effects:
        """Correct the ledger, the game's own records and the cup. A preview rolls this back."""
        await recount.enter(tx)
        effects = await _on_the_ladder(tx, recount)
        effects += await bot.referee.adapters[match.terms.game].correct(tx, match, self.winners)
        await conflicts.check_matches(tx, user_id, effects.matches)
        async with conflicts.sparing_own_place(tx, user_id, await cups.of_match(tx, match.id)):
            effects += await results.correct(bot, tx, match.id)
        return effects


async def check_authority(
    bot: Battleboard, reader: Reader, match: AnyMatch, guild_id: int | None, moderator_id: int
) -> None:
    if match.terms.guild_id != guild_id:
        raise Refused(f"There is no match #{match.id} on this server.")
    if not match.over:
        raise Refused(f"Match #{match.id} isn't over. /mod end decides a match that is still open.")
    if not bot.referee.adapters[match.terms.game].contested:
        raise Refused(f"{match.game.title} has no sides, so it has no result to correct.")
    await conflicts.check_matches(reader, moderator_id, [match.id])


async def _announce(
    bot: Battleboard, tx: Transaction, match: AnyMatch, act: Act, effects: str
) -> None:
    assert act.actor_id
    await bot.moderation.log(tx, act)
    players = tuple(seat.user_id for seat in match.seats if seat.user_id)
    said = (
        f"🛡️ {mention(act.actor_id)} corrected match #{match.id} {escape(act.detail)}. "
        f"Reason: {escape(act.reason)}\n{' '.join(map(mention, players))}"
    )
    post = Post(content=said, ping=players, text=effects)
    bot.outbox.queue(tx, Lane("board", match.id), post, About((match.id,), (act.actor_id,)))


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


async def _on_the_ladder(reader: Reader, recount: Recount) -> Effects:
    entry, before, after = recount.added[-1], recount.before, recount.after
    effects = Effects(["The match's line in /match history."])
    if not entry.rated:
        return effects
    names = ladder.names_in(entry)
    own = {line.user_id: names[line] for line in entry.lines if line.user_id and line.user_id > 0}
    for user_id, name in own.items():
        if (old := _summary(before.get(user_id))) != (new := _summary(after.get(user_id))):
            effects.changes.append(f"{name}: from {old} to {new}.")
    rest = (recount.differing & before.keys() & after.keys()) - own.keys()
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
