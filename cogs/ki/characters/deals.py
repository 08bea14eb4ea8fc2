"""Checking a trade between two members' characters, and carrying it out."""

from dataclasses import dataclass

from bot.client import Battleboard
from bot.durations import HOUR, now
from cogs.ki.characters import roster
from data.db.database import Reader, Transaction
from data.ki import history, settlements
from data.ki import trades as traded
from data.ki.history import Edit
from data.ki.settlements import Payout
from data.ki.store import Character
from data.profiles import UNCLAIMED
from rules.ki.characters import trades
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import time_left
from rules.ki.characters.trades import Deal
from rules.ki.content import Content
from rules.values import Refused


@dataclass(frozen=True)
class Worked:
    """A trade as it would go now."""

    edits: tuple[Edit, Edit]
    """The offerer's, and then the partner's."""
    gift_to: Character | None
    """The one who gets so much more than they give that it counts against farming."""


async def parties(bot: Battleboard, reader: Reader, deal: Deal) -> tuple[Character, Character]:
    """The offerer and the partner, if those two may trade at all just now."""
    offerer, partner = [await roster.load_idle(reader, n) for n in (deal.offerer, deal.partner)]
    if offerer.id == partner.id or offerer.guild_id != partner.guild_id:
        raise Refused("A trade needs two characters of this server.")
    content: Content = bot.content.for_server("ki", offerer.guild_id)
    if offerer.owner_id == partner.owner_id and content.farming.own_characters_apart:
        raise Refused("A member's characters can't trade with each other.")
    for character in (offerer, partner):
        if character.owner_id <= UNCLAIMED:
            raise Refused(f"No member plays {character.body.name}, so nobody could agree.")
        try:
            await bot.referee.check_ban(reader, character.guild_id, character.owner_id)
        except Refused:
            raise Refused(f"{character.body.name}'s player can't play here just now.") from None
    trades.check_partners(offerer.body, partner.body, now())
    return offerer, partner


async def work_out(bot: Battleboard, reader: Reader, deal: Deal) -> Worked:
    offerer, partner = await parties(bot, reader, deal)
    mine, theirs = trades.exchange(deal, offerer.body, partner.body, now())
    content: Content = bot.content.for_server("ki", offerer.guild_id)
    limited = content.reward_every_hours or content.farming.repeat_days
    gift_to = None
    for taker, giver, gives, gets in (
        (offerer, partner, deal.gives, deal.gets),
        (partner, offerer, deal.gets, deal.gives),
    ):
        since = now() - content.reward_every_hours * HOUR
        members = taker.owner_id, giver.owner_id
        lately = await traded.gained_from(reader, taker.guild_id, *members, since)
        gained = max(0, trades.worth(content, lately))
        if limited and members[0] != members[1] and trades.is_gift(content, gives, gets, gained):
            await _check_unrewarded(reader, taker, giver, since)
            gift_to = taker
    return Worked((Edit(offerer, mine), Edit(partner, theirs)), gift_to)


async def _check_unrewarded(
    reader: Reader, taker: Character, giver: Character, since: float
) -> None:
    paid = await settlements.payouts(reader, taker.guild_id, [taker.owner_id], since, now())
    if times := [payout.at for payout in paid if payout.opponent_id == giver.owner_id]:
        raise Refused(
            f"This would be a gift to {taker.body.name}, whose player has lately had a gift from "
            f"{giver.body.name}'s or a reward against them. Make it even at the shop's prices, or "
            f"wait {time_left(max(times), since)}."
        )


async def carry_out(tx: Transaction, worked: Worked) -> None:
    await history.record(tx, Cause("Trade", now()), *worked.edits)
    if taker := worked.gift_to:
        (giver,) = (edit.character for edit in worked.edits if edit.character.id != taker.id)
        (entry,) = await history.latest(tx, taker.id, 0, 1)
        gift = Payout(taker.owner_id, giver.owner_id, now())
        settlements.add_gift(tx, taker.guild_id, entry.act_id, gift)
