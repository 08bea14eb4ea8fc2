"""Doing whatever a cup needs next: start it, pair it, open its matches, or crown its winner.

A cup is due in the database until all of that is done. Each step reads what is stored and
commits on its own, so the bot may die between any two.
"""

import asyncio
from contextlib import suppress
from functools import partial

from bot._cups import _entries, _opening, _pages, _results
from bot._cups._view import CupView, round_name
from bot.client import Battleboard
from bot.durations import HOUR, now
from bot.markdown import bold, escape, mention
from bot.referee.clocks import is_due
from data import _cups, _ledger
from data._cups import Cup
from data._unreadable import Unreadable
from data.database import Transaction
from rules._cups import _cup
from rules._cups._draw import KNOCKOUTS, Pairing
from rules.inputs import End, Forfeit
from rules.values import Refused


def install(bot: Battleboard) -> None:
    bot.clocks.watch(_cups.DUE, partial(_tend, bot))
    bot.referee.followups.register("cup", partial(_results.record, bot), origin="cup")


async def _tend(bot: Battleboard, cup_id: int) -> None:
    while cup := await _cups.load(bot.db.read, cup_id):
        guild, until = bot.get_guild(cup.guild_id), None
        if guild is None or guild.unavailable:
            until = now() + HOUR  # The bot may be invited back.
        elif await _step(bot, cup):
            continue
        elif cup.stage == "open":
            until = cup.starts_at
        async with bot.db.transaction() as tx:
            rested = await _cups.rest(tx, cup, until)
        if rested:
            bot.clocks.expect(until)
            return


async def _step(bot: Battleboard, cup: Cup) -> bool:
    """False if there was nothing to do."""
    if cup.stage == "open":
        if not is_due(cup.starts_at):
            return False
        async with bot.db.transaction() as tx:
            if (cup := await _entries.load(tx, cup.id, cup.guild_id)).stage == "open":
                await _entries.start_on_time(bot, tx, cup)
        return True
    await _end_unwanted_matches(bot, cup)
    return cup.stage == "running" and (await _opening.open_some(bot, cup) or await _pair(bot, cup))


async def _end_unwanted_matches(bot: Battleboard, cup: Cup) -> None:
    """A refusal means that the match has been decided meanwhile."""
    for fixture in await _cups.annulled_but_open(bot.db.read, cup.id):
        with suppress(Refused):
            async with bot.referee.edit(fixture.match_id or 0) as edit:
                edit.apply(End(end="void"))
                edit.notices.append(f"🏆 This match is no longer part of {bold(cup.name)}.")
    out = {entrant.seed for entrant in await _cups.entrants(bot.db.read, cup.id) if entrant.out}
    for fixture in await _cups.undecided(bot.db.read, cup.id) if out else ():
        seats = [seat for seat, seed in enumerate(fixture.pairing.players) if seed in out]
        if not (seats and fixture.match_id):
            continue
        try:
            async with bot.referee.edit(fixture.match_id) as edit:
                edit.apply(Forfeit(forfeit=seats[0]))
                name = escape(edit.match.seats[seats[0]].name)
                edit.notices.append(f"🏆 {name} is out of {bold(cup.name)}.")
        except Unreadable:  # It can never end, so it becomes a walkover.
            async with bot.db.transaction() as tx:
                await _results.start_again(tx, fixture)
        except Refused:
            continue


async def _pair(bot: Battleboard, cup: Cup) -> bool:
    undecided = await _cups.undecided(bot.db.read, cup.id)
    if undecided and cup.plan.format not in KNOCKOUTS:
        return False
    # Swiss pairing can take a second, which is too long to hold the transaction for.
    view = await CupView.of(bot.db.read, cup)
    new = await asyncio.to_thread(lambda: _cup.next_pairings(view.draw))
    if undecided and not new:
        return False
    async with bot.db.transaction() as tx:
        if (await _entries.load(tx, cup.id, cup.guild_id)).changes == cup.changes:
            await (_add(bot, tx, view, new) if new else _finish(bot, tx, view))
    return True


async def _add(bot: Battleboard, tx: Transaction, view: CupView, new: list[Pairing]) -> None:
    cup, out = view.cup, view.draw.out
    for pairing in new:
        result = _cup.without_play(pairing, out)
        await _cups.add_fixture(
            tx, cup.id, Pairing(pairing.slot, pairing.first, pairing.second, result)
        )
    latest = max((slot.round for slot in view.counting if slot.section == "main"), default=0)
    if first := next((p for p in new if p.slot.section == "main" and p.slot.round > latest), None):
        name = round_name(cup, view.draw.size, first.slot)
        said = (
            f"{name} can begin." if latest else f"it has started, with {view.draw.size} entrants."
        )
        await _show(bot, tx, cup, said)


async def _finish(bot: Battleboard, tx: Transaction, view: CupView) -> None:
    cup = view.cup
    cup.stage, cup.champion = "finished", await asyncio.to_thread(_cup.champion, view.draw)
    if cup.champion is None:
        await _show(bot, tx, cup, "it is over, and nobody was left to win it.")
    else:
        winner = view.entrants[cup.champion].user_id or 0
        cup.titled = cup.plan.official or await _won_by_play(tx, view, cup.champion)
        title = "The title shows in `/stats`." if cup.titled else "Unplayed matches earn no title."
        await _show(bot, tx, cup, f"{mention(winner)} is the champion! {title}", (winner,))
    await _entries.close(bot, tx, cup)


async def _won_by_play(tx: Transaction, view: CupView, seed: int) -> bool:
    """Anyone can hold a cup with a second account, so a member's own needs one real win."""
    for fixture in view.counting.values():
        won = fixture.match_id if fixture.pairing.winner == seed else None
        if won and any(entry.played for entry in await _ledger.of_match(tx, won)):
            return True
    return False


async def _show(
    bot: Battleboard, tx: Transaction, cup: Cup, said: str, ping: tuple[int, ...] = ()
) -> None:
    view = await CupView.of(tx, cup)
    post = await asyncio.to_thread(_pages.page, view)
    post = post.but(content=f"🏆 {bold(cup.name)}: {said}", ping=ping)
    await _entries.announce(bot, tx, cup, post, view.members)
