"""What members and moderators do to a cup. Each act leaves the rest of the work to the runner."""

import math
from dataclasses import replace
from functools import partial

from bot import chance
from bot.client import Battleboard
from bot.cups import card, results
from bot.durations import now
from bot.ledger.ratings import FIRST_POINTS
from bot.markdown import bold, escape
from bot.posts import Post
from data.db.database import Reader, Transaction
from data.match import Entrant
from data.store import cups, ladders, servers
from data.store.cups import Cup, CupEntrant, Fixture, Plan
from data.store.outbox import About, Lane
from rules.cups.draw import FEWEST
from rules.values import Refused
from rules.words import fold

CUPS_PER_SERVER = 20
EMPTY_EDITIONS = 3
"""A recurring cup stops after this many in a row with too few entrants."""


async def load(reader: Reader, cup_id: int, guild_id: int | None) -> Cup:
    cup = await cups.load(reader, cup_id)
    if cup is None or cup.guild_id != guild_id:
        raise Refused("There is no such cup on this server.")
    return cup


async def announce(
    bot: Battleboard,
    tx: Transaction,
    cup: Cup,
    post: Post | str,
    named: tuple[int | None, ...] = (),
) -> None:
    """`named` are the members whose names are in the post."""
    if isinstance(post, str):
        post = Post(content=f"🏆 {bold(cup.name)}: {post}")
    about = About(members=tuple(filter(None, named)))
    await bot.outbox.queue(tx, Lane("channel", cup.plan.terms.channel_id), post, about)


async def create(
    bot: Battleboard, tx: Transaction, organiser_id: int, plan: Plan, starts_at: float
) -> Cup:
    guild_id = plan.terms.guild_id
    await bot.referee.check_ban(tx, guild_id, organiser_id)
    live = [cup for cup in await cups.on_server(tx, guild_id) if cup.stage in ("open", "running")]
    if not plan.official and any(cup.organiser_id == organiser_id for cup in live):
        raise Refused("You already have a cup that isn't over. Only moderators can run several.")
    # Members' cups can't use up the moderators' share.
    if sum(cup.plan.official == plan.official for cup in live) >= CUPS_PER_SERVER:
        raise Refused(f"This server has {CUPS_PER_SERVER} such cups going, which is the limit.")
    if any(cup.name == plan.name or fold(cup.name) == fold(plan.name) != "" for cup in live):
        raise Refused(f"A cup called {plan.name} is already going. Choose another name.")
    tx.on_commit.append(partial(bot.clocks.expect, starts_at))
    return await cups.add(tx, organiser_id, plan, starts_at)


def check_open(cup: Cup) -> None:
    if cup.stage != "open":
        raise Refused(f"{cup.name} {'has started' if cup.stage == 'running' else 'is over'}.")


def check_not_over(cup: Cup) -> None:
    if cup.stage not in ("open", "running"):
        raise Refused(f"{cup.name} is over.")


async def join(bot: Battleboard, tx: Transaction, cup: Cup, entrant: Entrant) -> None:
    """Joining again changes what a member brings. Taking the last place starts the cup."""
    assert entrant.user_id
    check_open(cup)
    await _check_fit(bot, tx, cup, entrant)
    entrants = await cups.entrants(tx, cup.id)
    if entered := next((e for e in entrants if e.user_id == entrant.user_id), None):
        if entered.ref == entrant.ref:
            raise Refused(f"You have already joined {cup.name}.")
        await cups.save_entrant(tx, replace(entered, ref=entrant.ref))
        return
    await cups.add_entrant(tx, cup.id, entrant.user_id, entrant.name, entrant.ref)
    if len(entrants) + 1 >= cup.plan.places and len(await _eligible(tx, cup)) >= cup.plan.places:
        await start(bot, tx, cup)


async def start(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    check_open(cup)
    entrants = await _eligible(tx, cup)
    if len(entrants) < FEWEST:
        raise Refused(f"It takes at least {FEWEST} entrants to start {cup.name}.")
    chance.source.shuffle(entrants)  # Equal ratings are seeded by lot too.
    if cup.plan.seeding == "rating":
        points = {}
        for entrant in entrants:
            found = await ladders.rating(
                tx, entrant.user_id or 0, cup.guild_id, cup.plan.terms.game
            )
            points[entrant.id] = found.points if found else FIRST_POINTS
        entrants.sort(key=lambda entrant: -points[entrant.id])
    for seed, entrant in enumerate(entrants):
        await cups.save_entrant(tx, replace(entrant, seed=seed))
    cup.stage = "running"
    await cups.save(tx, cup)
    await results.wake(bot, tx, cup.id)


async def start_on_time(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    if len(await _eligible(tx, cup)) >= FEWEST:
        await start(bot, tx, cup)
        return
    cup.stage, called_off = "cancelled", cup.plan.called_off + 1
    said = f"it is called off, as it had fewer than {FEWEST} entrants."
    if cup.plan.repeat and called_off >= EMPTY_EDITIONS:
        said += f" That makes {called_off} in a row, so it won't be held again."
        cup.plan = cup.plan.model_copy(update={"repeat": None})
    await announce(bot, tx, cup, said)
    await close(bot, tx, cup, called_off)


async def close(bot: Battleboard, tx: Transaction, cup: Cup, called_off: int = 0) -> None:
    """Save a cup that is over, and open its next edition. Editions never overlap."""
    plan, cup.plan = cup.plan, cup.plan.model_copy(update={"repeat": None})
    await cups.save(tx, cup)
    if plan.repeat:
        # A date so near that nobody could join is skipped.
        periods = math.ceil((now() - cup.starts_at) / plan.repeat + 0.1)
        starts_at = cup.starts_at + max(1, periods) * plan.repeat
        plan = plan.model_copy(update={"edition": plan.edition + 1, "called_off": called_off})
        following = await cups.add(tx, cup.organiser_id, plan, starts_at)
        await announce(bot, tx, following, card.card(following, ()))
        tx.on_commit.append(partial(bot.clocks.expect, starts_at))


async def drop(
    bot: Battleboard, tx: Transaction, cup: Cup, entrant: CupEntrant, why: str = ""
) -> None:
    """`why`, if given, is announced after the entrant's name."""
    check_not_over(cup)
    if cup.stage == "open":
        await cups.remove_entrant(tx, entrant)
        return
    if entrant.out:
        raise Refused(f"{entrant.name} has already left {cup.name}.")
    entrant.out = True
    await cups.save_entrant(tx, entrant)
    if why:
        await announce(bot, tx, cup, f"{escape(entrant.name)} {why}", (entrant.user_id,))
    await results.wake(bot, tx, cup.id)


async def substitute(
    bot: Battleboard, tx: Transaction, cup: Cup, leaver: CupEntrant, newcomer: Entrant
) -> None:
    """The newcomer takes over the seed and the results, and a match under way starts again."""
    check_not_over(cup)
    if any(e.user_id == newcomer.user_id for e in await cups.entrants(tx, cup.id)):
        raise Refused(f"{newcomer.name} is already in {cup.name}.")
    try:
        await _check_fit(bot, tx, cup, newcomer)
    except Refused as refusal:
        raise Refused(f"{newcomer.name} can't play now, and would be told: “{refusal}”") from None
    await cups.save_entrant(
        tx, CupEntrant(leaver.id, newcomer.user_id, newcomer.name, newcomer.ref, leaver.seed)
    )
    for fixture in await under_way(bot, tx, cup):
        if leaver.seed in fixture.pairing.players:
            await results.start_again(tx, fixture)
    await results.wake(bot, tx, cup.id)


async def cancel(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    check_not_over(cup)
    await under_way(bot, tx, cup)
    for fixture in await cups.undecided(tx, cup.id):
        await cups.save_fixture(tx, replace(fixture, status="annulled"))
    cup.stage, cup.plan = "cancelled", cup.plan.model_copy(update={"repeat": None})
    await cups.save(tx, cup)
    await results.wake(bot, tx, cup.id)


async def under_way(bot: Battleboard, tx: Transaction, cup: Cup) -> list[Fixture]:
    """The pairings whose matches are open. Results that are still in the queue are taken first."""
    for match_id in await cups.unread_results(tx, cup.id):
        await results.record(bot, tx, match_id)
    return [fixture for fixture in await cups.undecided(tx, cup.id) if fixture.match_id]


async def is_banned(reader: Reader, cup: Cup, entrant: CupEntrant) -> bool:
    return await servers.banned_until(reader, cup.guild_id, entrant.user_id or 0) > now()


async def _eligible(tx: Transaction, cup: Cup) -> list[CupEntrant]:
    """The entrants, once those who have been banned since they joined are taken off."""
    kept = []
    for entrant in await cups.entrants(tx, cup.id):
        if await is_banned(tx, cup, entrant):
            await cups.remove_entrant(tx, entrant)
        else:
            kept.append(entrant)
    return kept


async def _check_fit(bot: Battleboard, reader: Reader, cup: Cup, entrant: Entrant) -> None:
    await bot.referee.check_ban(reader, cup.guild_id, entrant.user_id or 0)
    adapter = bot.referee.adapters[cup.plan.terms.game]
    await adapter.player(reader, cup.plan.terms, entrant, 0)
