"""What members and moderators do to a cup. Each act leaves the rest of the work to the runner."""

import math
from dataclasses import replace

from bot import zones
from bot.availability import check_on_server
from bot.client import Battleboard
from bot.cups import card, results
from bot.durations import now
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Post, route_id
from data.db.database import Reader, Transaction
from data.match import Entrant
from data.store import cup_guests, cups, servers
from data.store.cups import Cup, CupEntrant, Fixture, Plan
from data.store.outbox import About, Lane
from rules.cups.draw import MOST
from rules.values import Refused
from rules.words import fold

CUPS_PER_SERVER = 20

_PINGS_A_POST = 50


async def load(reader: Reader, cup_id: int, guild_id: int | None) -> Cup:
    cup = await cups.load(reader, cup_id)
    if cup is None or cup.guild_id != guild_id:
        raise Refused("There is no such cup on this server.")
    return cup


def announce(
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
    bot.outbox.queue(tx, Lane("channel", cup.plan.terms.channel_id), post, about)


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
    cup = await cups.add(tx, organiser_id, plan, starts_at)
    results.wake(bot, tx, cup.id)
    return cup


def check_open(cup: Cup) -> None:
    if cup.stage != "open":
        raise Refused(f"{cup.name} {'has started' if cup.stage == 'running' else 'is over'}.")


def check_not_over(cup: Cup) -> None:
    if cup.stage not in ("open", "running"):
        raise Refused(f"{cup.name} is over.")


async def join(bot: Battleboard, tx: Transaction, cup: Cup, entrant: Entrant) -> None:
    """Joining again changes what a member brings."""
    assert entrant.user_id
    await check_may_join(bot, tx, cup, entrant.user_id)
    await _check_fit(bot, tx, cup, entrant)
    entrants = await cups.entrants(tx, cup.id)
    if entered := next((e for e in entrants if e.user_id == entrant.user_id), None):
        if entered.ref == entrant.ref and not cup.check_in:
            raise Refused(f"You have already joined {cup.name}.")
        cups.save_entrant(tx, replace(entered, ref=entrant.ref, present_at=now()))
        return
    if len(entrants) >= cup.plan.places and len(await eligible(tx, cup)) >= cup.plan.places:
        raise Refused(f"{cup.name} is full.")
    cups.add_entrant(tx, cup.id, entrant.user_id, entrant.name, entrant.ref, now())


async def check_may_join(bot: Battleboard, reader: Reader, cup: Cup, user_id: int) -> None:
    check_open(cup)
    await check_on_server(bot, reader, cup.plan.terms)
    await bot.referee.check_ban(reader, cup.guild_id, user_id)
    standing = (await cup_guests.of_cup(reader, cup.id)).get(user_id)
    if standing == "dropped":
        raise Refused(f"You were dropped from {cup.name}. Only a moderator can invite you back.")
    if cup.plan.by_invitation and not standing and user_id != cup.organiser_id:
        raise Refused(f"{cup.name} is only for those whom its organiser invites.")


async def invite(
    bot: Battleboard, tx: Transaction, cup: Cup, guests: list[int], rationed_for: int | None = None
) -> list[int]:
    """Returns those who were not in it or invited yet. A member's pings are rationed."""
    check_open(cup)
    invited = await cup_guests.invited(tx, cup.id)
    known = {*invited, *(entrant.user_id for entrant in await cups.entrants(tx, cup.id))}
    if not (new := [guest for guest in guests if guest not in known]):
        raise Refused(f"They have all joined {cup.name} or been invited already.")
    if len(invited) + len(new) > 2 * MOST:
        raise Refused(f"A cup can invite {2 * MOST} members at most.")
    cup_guests.save(tx, cup.id, new, "invited")
    button = Button(label="Join", id=route_id("cup.accept", cup.id), style="success")
    said = f"you are invited. It starts {timestamp(cup.starts_at)}."
    summon(bot, tx, cup, new, said, button, rationed_for)
    return new


def summon(
    bot: Battleboard,
    tx: Transaction,
    cup: Cup,
    user_ids: list[int],
    said: str,
    button: Button,
    rationed_for: int | None = None,
) -> None:
    """Ping members in the cup's channel, with the button that they should press."""
    for start in range(0, len(user_ids), _PINGS_A_POST):
        some = tuple(user_ids[start : start + _PINGS_A_POST])
        post = Post(
            content=f"🏆 {bold(cup.name)}: {said}\n{' '.join(map(mention, some))}",
            ping=bot.outbox.rations.pings(rationed_for, some) if rationed_for else some,
            rows=((button,),),
        )
        announce(bot, tx, cup, post, some)


async def close(bot: Battleboard, tx: Transaction, cup: Cup, called_off: int = 0) -> None:
    """Save a cup that is over, and open its next edition. Editions never overlap."""
    plan, cup.plan = cup.plan, cup.plan.model_copy(update={"repeat": None})
    cups.save(tx, cup)
    if plan.repeat:
        # A date so near that nobody could join is skipped.
        periods = math.ceil((now() - cup.starts_at) / plan.repeat + 0.1)
        starts_at = zones.later_by(cup.starts_at, max(1, periods) * plan.repeat, plan.zone)
        plan = plan.model_copy(update={"edition": plan.edition + 1, "called_off": called_off})
        following = await cups.add(tx, cup.organiser_id, plan, starts_at)
        announce(bot, tx, following, card.card(following, ()))
        cup_guests.save(tx, following.id, await cup_guests.invited(tx, cup.id), "invited")
        results.wake(bot, tx, following.id)


def drop(bot: Battleboard, tx: Transaction, cup: Cup, entrant: CupEntrant, why: str = "") -> None:
    """`why`, if given, is announced after the entrant's name."""
    check_not_over(cup)
    if cup.stage == "open":
        cups.remove_entrant(tx, entrant)
        return
    if entrant.out:
        raise Refused(f"{entrant.name} has already left {cup.name}.")
    entrant.out = True
    cups.save_entrant(tx, entrant)
    if why:
        announce(bot, tx, cup, f"{escape(entrant.name)} {why}", (entrant.user_id,))
    results.wake(bot, tx, cup.id)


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
    seated = replace(leaver, user_id=newcomer.user_id, name=newcomer.name, ref=newcomer.ref)
    cups.save_entrant(tx, replace(seated, out=False, present_at=now()))
    for fixture in await under_way(bot, tx, cup):
        if leaver.seed in fixture.pairing.players:
            results.start_again(tx, fixture)
    results.wake(bot, tx, cup.id)


async def cancel(bot: Battleboard, tx: Transaction, cup: Cup) -> None:
    check_not_over(cup)
    await under_way(bot, tx, cup)
    for fixture in await cups.undecided(tx, cup.id):
        cups.save_fixture(tx, replace(fixture, status="annulled"))
    cup.stage, cup.plan = "cancelled", cup.plan.model_copy(update={"repeat": None})
    cups.save(tx, cup)
    results.wake(bot, tx, cup.id)


async def under_way(bot: Battleboard, tx: Transaction, cup: Cup) -> list[Fixture]:
    """The pairings whose matches are open. Results that are still in the queue are taken first."""
    for match_id in await cups.unread_results(tx, cup.id):
        await results.record(bot, tx, match_id)
    return [fixture for fixture in await cups.undecided(tx, cup.id) if fixture.match_id]


async def matches_of(
    bot: Battleboard, tx: Transaction, cup: Cup, entrant: CupEntrant | None = None
) -> list[int]:
    """The numbers of the open matches of one entrant, or of the whole cup."""
    return [
        fixture.match_id or 0
        for fixture in await under_way(bot, tx, cup)
        if entrant is None or entrant.seed in fixture.pairing.players
    ]


async def is_banned(reader: Reader, cup: Cup, entrant: CupEntrant) -> bool:
    return await servers.banned_until(reader, cup.guild_id, entrant.user_id or 0) > now()


async def eligible(tx: Transaction, cup: Cup) -> list[CupEntrant]:
    """The entrants, once those who have been banned since they joined are taken off."""
    kept, banned = [], await servers.banned(tx, cup.guild_id, now())
    for entrant in await cups.entrants(tx, cup.id):
        if entrant.user_id in banned:
            cups.remove_entrant(tx, entrant)
        else:
            kept.append(entrant)
    return kept


async def _check_fit(bot: Battleboard, reader: Reader, cup: Cup, entrant: Entrant) -> None:
    await bot.referee.check_ban(reader, cup.guild_id, entrant.user_id or 0)
    adapter = bot.referee.adapters[cup.plan.terms.game]
    await adapter.player(reader, cup.plan.terms, entrant, 0)
