"""Doing whatever a cup needs next: start it, pair it, open its matches, or crown its winner.

A cup is due in the database until all of that is done. Each step reads what is stored and
commits on its own, so the bot may die between any two.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.availability import playable
from bot.client import Battleboard
from bot.cups import entries, opening, pages, results, starting
from bot.cups.origin import CupMatches
from bot.cups.view import CupView, round_name
from bot.durations import HOUR, MINUTE, now
from bot.markdown import bold, escape, mention
from bot.posts import Post
from bot.referee.clocks import is_due
from bot.workers import THE_BOT, off_loop
from data.db.database import Reader, paced
from data.db.unreadable import Unreadable
from data.store import cups, ledger
from data.store.cups import Cup
from rules.cups.cup import champion, next_pairings, without_play
from rules.cups.draw import KNOCKOUTS, Pairing
from rules.inputs import End, Forfeit
from rules.values import Refused

LOOK_FOR_GAME = 10 * MINUTE
"""How often a cup whose game is turned off looks whether it is back."""


def install(bot: Battleboard) -> None:
    bot.referee.origins["cup"] = CupMatches()
    bot.clocks.watch(cups.DUE, partial(_tend, bot))
    bot.referee.followups.register("cup", partial(results.record, bot), origin="cup")


async def _tend(bot: Battleboard, cup_id: int) -> None:
    while cup := await cups.load(bot.db.read, cup_id):
        guild, until = bot.get_guild(cup.guild_id), None
        if guild is None or guild.unavailable:
            until = now() + HOUR  # The bot may be invited back.
        elif await _waits_for_its_game(bot, cup):
            await _end_unwanted_matches(bot, cup)
            until = now() + LOOK_FOR_GAME
        elif await _step(bot, cup):
            continue
        elif cup.stage == "open":
            until = starting.next_look(cup)
        async with bot.db.transaction() as tx:
            rested = await cups.rest(tx, cup, until)
        if rested:
            bot.clocks.expect(until)
            return


async def _waits_for_its_game(bot: Battleboard, cup: Cup) -> bool:
    """A cup under way outlasts a server's turning its game off, as a match under way does."""
    game = cup.plan.terms.game
    if cup.stage == "open":
        return game not in await playable(bot, cup.guild_id)
    return cup.stage == "running" and game in bot.config.left_out


async def _step(bot: Battleboard, cup: Cup) -> bool:
    """False if there was nothing to do."""
    if cup.stage == "open":
        if not is_due(starting.next_look(cup)):
            return False
        async with bot.db.transaction() as tx:
            cup = await entries.load(tx, cup.id, cup.guild_id)
            if cup.stage == "open" and is_due(starting.next_look(cup)):
                await starting.tend(bot, tx, cup)
        return True
    await _end_unwanted_matches(bot, cup)
    return cup.stage == "running" and (await opening.open_some(bot, cup) or await _pair(bot, cup))


async def _end_unwanted_matches(bot: Battleboard, cup: Cup) -> None:
    """A refusal means that the match has been decided meanwhile."""
    for fixture in await cups.annulled_but_open(bot.db.read, cup.id):
        with suppress(Refused):
            async with bot.referee.edit(fixture.match_id or 0) as edit:
                edit.apply(End(end="void"))
                edit.notices.append(f"🏆 This match is no longer part of {bold(cup.name)}.")
    out = {entrant.seed for entrant in await cups.entrants(bot.db.read, cup.id) if entrant.out}
    for fixture in await cups.undecided(bot.db.read, cup.id) if out else ():
        seats = [seat for seat, seed in enumerate(fixture.pairing.players) if seed in out]
        if not (seats and fixture.match_id):
            continue
        try:
            async with bot.referee.edit(fixture.match_id) as edit:
                edit.apply(Forfeit(forfeit=seats[0]))
                name = escape(edit.match.seats[seats[0]].name)
                edit.notices.append(f"🏆 {name} is out of {bold(cup.name)}.")
        except Unreadable:  # An unreadable match can't end, so it is a walkover.
            async with bot.db.transaction() as tx:
                results.start_again(tx, fixture)
        except Refused:
            continue


async def _pair(bot: Battleboard, cup: Cup) -> bool:
    """The thinking is done before the transaction, for which every move must wait."""
    undecided = await cups.undecided(bot.db.read, cup.id)
    if undecided and cup.plan.format not in KNOCKOUTS:
        return False
    view = await CupView.of(bot.db.read, cup)
    new = await off_loop(THE_BOT, partial(_next_pairings, view))
    if undecided and not new:
        return False
    if new:
        news = await off_loop(THE_BOT, partial(_round_news, view, new))
    else:
        news = await _crown(bot.db.read, view)
    async with bot.db.transaction() as tx:
        if (await entries.load(tx, cup.id, cup.guild_id)).changes != cup.changes:
            return True
        for pairing in new:
            cups.add_fixture(tx, cup.id, pairing)
        if news:
            entries.announce(bot, tx, cup, news, view.members)
        if not new:
            await entries.close(bot, tx, cup)
    return True


def _next_pairings(view: CupView) -> list[Pairing]:
    """A walkover waits to be opened, which checks that its winner is still here to take it."""
    out = view.draw.out
    return [
        pairing
        if len(pairing.players) == 2 and not out.issuperset(pairing.players)
        else replace(pairing, result=without_play(pairing, out))
        for pairing in next_pairings(view.draw)
    ]


def _round_news(view: CupView, new: list[Pairing]) -> Post | None:
    """For the first pairings of each round."""
    latest = max((slot.round for slot in view.counting if slot.section == "main"), default=0)
    first = next((p for p in new if p.slot.section == "main" and p.slot.round > latest), None)
    if first is None:
        return None
    size = view.draw.size
    name = round_name(view.cup, size, first.slot)
    view.add(new)
    return _news(view, f"{name} can begin." if latest else f"it has started, with {size} entrants.")


async def _crown(reader: Reader, view: CupView) -> Post:
    """Finishes the cup in memory only."""
    cup = view.cup
    cup.stage, cup.champion = "finished", await off_loop(THE_BOT, partial(champion, view.draw))
    if cup.champion is None:
        return await _last_news(view, "it is over, and nobody was left to win it.")
    if (winner := view.entrants[cup.champion].user_id) is None:
        return await _last_news(view, "it is over, and a former member has won it.")
    cup.titled = cup.plan.official or await _won_by_play(reader, view, cup.champion)
    title = "The title shows in `/stats`." if cup.titled else "Unplayed matches earn no title."
    post = await _last_news(view, f"{mention(winner)} is the champion! {title}")
    return post.but(ping=(winner,))


async def _won_by_play(reader: Reader, view: CupView, seed: int) -> bool:
    """Anyone can hold a cup with a second account, so a member's own needs one real win."""
    async for pairing in paced(view.draw.pairings):
        won = view.counting[pairing.slot].match_id if pairing.winner == seed else None
        if won and any(entry.played for entry in await ledger.of_match(reader, won)):
            return True
    return False


async def _last_news(view: CupView, said: str) -> Post:
    return await off_loop(THE_BOT, partial(_news, view, said))


def _news(view: CupView, said: str) -> Post:
    return pages.page(view).but(content=f"🏆 {bold(view.cup.name)}: {said}")
