"""Trades: one member puts an offer together in private, and the other accepts it in the channel.

Each edit is saved as a new draft, so a button always stands for the deal that is shown with it.
"""

from collections import Counter

from bot.answers import TextField, filled_in, picked, reply, show_form, update
from bot.client import Interaction
from bot.delivery.access import require_speaking
from bot.durations import DAY, now
from bot.markdown import bold, escape, mention, timestamp
from bot.posts import Button, Menu, Option, Post, Row, route_id
from bot.routing import route
from cogs.base import Cog
from cogs.ki.characters import deals, forms, home, roster
from cogs.ki.characters.cards import COLOUR, MINE
from cogs.ki.characters.choosing import own
from data.db.database import Reader
from data.store import drafts
from rules.ki.characters import trades
from rules.ki.characters.downtime import look_up
from rules.ki.characters.history import goods_of
from rules.ki.characters.sheets import Sheet
from rules.ki.characters.trades import MONEY, Deal, Goods
from rules.tables.cells import counted, entries, is_nothing, whole_number
from rules.values import Frozen, Refused

OFFER_LASTS = DAY
_SIDES = {"gives": "You give", "gets": "You get"}


class Offer(Frozen):
    """A deal that has been posted. It is kept among its offerer's drafts."""

    deal: Deal
    until: float
    gift_to: int | None
    """The character for whom the post says that it counts as a gift."""


def _things(sheet: Sheet) -> dict[str, str]:
    """The keys of a character's items and dragonballs, by what each is called."""
    return {trades.name_of(key): key for key in +goods_of(sheet) if key != MONEY}


def _menu(draft_id: int, side: str, sheet: Sheet, added: Goods) -> list[Row]:
    left = goods_of(sheet) - Counter(added)
    options = tuple(
        Option(label=name, value=key, description=f"{sheet.name} has {left[key]:,} more")
        for name, key in _things(sheet).items()
        if left[key]
    )
    placeholder = "Give an item…" if side == "gives" else "Ask for an item…"
    menu = Menu(
        id=route_id("ki.trade_add", draft_id, side), placeholder=placeholder, options=options[:25]
    )
    return [menu] if options else []


def _typed_goods(sheet: Sheet, money: str, things: str) -> Counter[str]:
    try:
        goods = Counter({MONEY: 0 if is_nothing(money) else whole_number(money)})
    except ValueError as error:
        raise Refused(f"Zeni: {error}.") from None
    if goods[MONEY] < 0:
        raise Refused("Zeni can't be below 0. Put it on the other side of the trade.")
    held = _things(sheet)
    for entry in entries(things):
        name, count = (entry, 1) if entry in held else counted(entry)
        goods[look_up(name, held.items(), f"item of {sheet.name}'s")] += count
    trades.check_holds(sheet, goods)
    return +goods


def _gift_note(worked: deals.Worked) -> str:
    if not worked.gift_to:
        return ""
    return (
        f"\nThis counts as a gift to {bold(worked.gift_to.body.name)}. For a while, their player "
        "can have no other gift from this member, and gains less or nothing by fighting them."
    )


async def _terms(reader: Reader, deal: Deal, worked: deals.Worked, verb: str) -> str:
    names = [await roster.called(reader, edit.character) for edit in worked.edits]
    sides = zip(names, (deal.gives, deal.gets), strict=True)
    return "\n".join(f"{name} {verb} {escape(trades.words(goods))}." for name, goods in sides)


class KiTrading(Cog):
    @route("ki.trade")
    async def begin(self, interaction: Interaction, character_id: int, partner_id: int) -> None:
        await self._show(interaction, Deal(offerer=character_id, partner=partner_id))

    async def _load(self, interaction: Interaction, draft_id: int) -> Deal:
        return await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Deal)

    async def _show(self, interaction: Interaction, deal: Deal) -> None:
        await own(interaction, deal.offerer)
        read = self.bot.db.read
        mine, theirs = [party.body for party in await deals.parties(self.bot, read, deal)]
        try:
            note, ready = _gift_note(await deals.work_out(self.bot, read, deal)), True
        except Refused as refusal:
            note, ready = f"\n{escape(str(refusal))}", False
        async with self.bot.db.transaction() as tx:
            number = await drafts.save(tx, interaction.user.id, deal, now())
        sides = zip(_SIDES.values(), (deal.gives, deal.gets), strict=True)
        lines = [f"**{title}:** {escape(trades.words(goods))}" for title, goods in sides]
        offer_id = route_id("ki.trade_offer", number)
        buttons = (
            Button(label="Offer", id=offer_id, style="success", disabled=not ready),
            Button(label="Zeni and amounts", id=route_id("ki.trade_form", 0, number)),
        )
        clear = Button(label="Start over", id=route_id("ki.trade", deal.offerer, deal.partner))
        post = Post(
            title=escape(f"A trade with {theirs.name}"),
            text="\n".join([*lines, note]).strip(),
            footer=f"{mine.name} has {mine.money:,} zeni, and {theirs.name} has {theirs.money:,}. "
            "Nothing changes hands until they accept.",
            colour=COLOUR,
            rows=(
                *_menu(number, "gives", mine, deal.gives),
                *_menu(number, "gets", theirs, deal.gets),
                buttons,
                (*[clear] * bool(deal.gives or deal.gets), home.back(deal.offerer)),
            ),
        )
        await home.turn_to(interaction, post)

    @route("ki.trade_add")
    async def add_one(self, interaction: Interaction, draft_id: int, side: str) -> None:
        deal = await self._load(interaction, draft_id)
        goods = {"gives": Counter(deal.gives), "gets": Counter(deal.gets)}
        goods[side][picked(interaction)[0]] += 1
        await self._show(interaction, deal.of(**goods))

    @route("ki.trade_form")
    async def open_form(self, interaction: Interaction, form_id: int, draft_id: int) -> None:
        deal, boxes = await self._load(interaction, draft_id), []
        for (side, title), goods in zip(_SIDES.items(), (deal.gives, deal.gets), strict=True):
            things = ", ".join(f"{trades.name_of(k)} x{n}" for k, n in goods.items() if k != MONEY)
            zeni, hint = str(goods.get(MONEY, "")), "Such as Senzu Bean x2, Earth dragonball"
            boxes += [
                TextField(f"{side}_zeni", f"{title}: zeni", value=zeni, limit=40, required=False),
                TextField(side, f"{title}: items", hint, value=things, required=False),
            ]
        fields = forms.filled(boxes, (await forms.kept(interaction, form_id)).typed)
        await show_form(interaction, route_id("ki.trade_typed", form_id, draft_id), "Trade", fields)

    @route("ki.trade_typed")
    async def read_form(self, interaction: Interaction, form_id: int, draft_id: int) -> None:
        deal, typed = await self._load(interaction, draft_id), filled_in(interaction)
        try:
            parties = await deals.parties(self.bot, self.bot.db.read, deal)
            gives, gets = (
                _typed_goods(party.body, typed.get(f"{side}_zeni", ""), typed.get(side, ""))
                for side, party in zip(_SIDES, parties, strict=True)
            )
        except Refused as refusal:
            await forms.offer_again(interaction, refusal, form_id, "ki.trade_form", draft_id)
            return
        await self._show(interaction, deal.of(gives, gets))

    @route("ki.trade_offer")
    async def offer(self, interaction: Interaction, draft_id: int) -> None:
        require_speaking(interaction)
        user_id, until = interaction.user.id, now() + OFFER_LASTS
        await own(interaction, (await self._load(interaction, draft_id)).offerer)
        async with self.bot.db.transaction() as tx:
            deal = await drafts.take(tx, draft_id, user_id, Deal)
            worked = await deals.work_out(self.bot, tx, deal)
            offer = Offer(deal=deal, until=until, gift_to=worked.gift_to and worked.gift_to.id)
            offer_id = await drafts.save(tx, user_id, offer, now())
            terms = await _terms(tx, deal, worked, "gives")
        partner_id = worked.edits[1].character.owner_id
        between = offer_id, user_id, partner_id
        buttons = (
            Button(label="Accept", id=route_id("ki.trade_yes", *between), style="success"),
            Button(label="Decline", id=route_id("ki.trade_no", *between)),
        )
        post = Post(
            content=f"🤝 {mention(partner_id)}, {mention(user_id)} offers you a trade.\n{terms}"
            f"{_gift_note(worked)}\nIt ends {timestamp(until)}, or when either of you declines.",
            ping=(partner_id,),
            rows=(buttons,),
        )
        await home.show(interaction, deal.offerer, "Your offer is posted in this channel.")
        await reply(interaction, post, public=True)

    @route("ki.trade_yes")
    async def accept(
        self, interaction: Interaction, offer_id: int, offerer_id: int, partner_id: int
    ) -> None:
        if interaction.user.id != partner_id:
            raise Refused("Only the member who was offered this trade can accept it.")
        async with self.bot.db.transaction() as tx:
            offer = await drafts.take(tx, offer_id, offerer_id, Offer)
            if now() > offer.until:
                raise Refused("This offer has run out. They can make it again.")
            worked = await deals.work_out(self.bot, tx, offer.deal)
            if [edit.character.owner_id for edit in worked.edits] != [offerer_id, partner_id]:
                raise Refused("A character in this offer has changed hands, so it is off.")
            if worked.gift_to and worked.gift_to.id != offer.gift_to:
                raise Refused(
                    "This would now count as a gift, which the offer did not say. Make it again."
                )
            await deals.carry_out(tx, worked)
            terms = await _terms(tx, offer.deal, worked, "gave")
        await update(interaction, Post(content=f"🤝 The trade is done.\n{terms}", rows=((MINE,),)))

    @route("ki.trade_no")
    async def decline(
        self, interaction: Interaction, offer_id: int, offerer_id: int, partner_id: int
    ) -> None:
        if interaction.user.id not in (offerer_id, partner_id):
            raise Refused("This trade is between two other members.")
        async with self.bot.db.transaction() as tx:
            await drafts.discard(tx, offer_id, offerer_id)
        await update(interaction, f"{mention(interaction.user.id)} called the trade off.")
