"""The host's controls before a match starts: wait, replace, award, a new time, or call it off."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot import confirm
from bot.answers import MemberField, TextField, filled_in, picked, reply, show_form
from bot.client import Battleboard, Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import HOUR, now
from bot.hosting import arranging, card, seating
from bot.hosting.authority import acts_as_host
from bot.markdown import bold, escape, mention, timestamp
from bot.members.rates import Counts
from bot.posts import Button, Menu, Option, Post, route_id
from bot.routing import route
from bot.times import TIME_OPTION
from cogs.base import Cog
from cogs.hosting.showing import show
from data.db.database import Transaction
from data.store.hosting import ArrangedSeat, Arrangement
from data.store.servers import Act
from rules.values import Refused

CHANGES_AN_HOUR = 10
"""Of players and times, by a host who is no moderator. Each one is announced."""


class Closing(Confirmable):
    """Award the match to a side or, with no side, call it off."""

    kind = "close arrangement"
    for_moderators = False
    arrangement_id: int
    side: int | None = None

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with _changing(interaction, self.arrangement_id) as (tx, arranged):
            what, by = escape(card.title(arranged)), mention(interaction.user.id)
            if self.side is None:
                await consent.require(tx, f"Call off {what}?", "Call it off")
                arranged.outcome = f"🚫 {by} called off {what}."
                await _log(tx, interaction, arranged, "call off")
            else:
                _check_awardable(arranged, interaction.user.id)
                if not all(seat.is_ready for seat in arranged.sides[self.side]):
                    raise Refused("The match can be awarded only to a side that is ready.")
                winners = bold(card.names(arranged.sides[self.side]))
                absent = escape(card.names(arranged.missing))
                question = (
                    f"Award {what} to {winners}, as {absent} didn't come? It is announced, "
                    "but no match is played, so no ladder or sheet changes."
                )
                await consent.require(tx, question, "Award")
                arranged.outcome = f"🏆 {by} awarded {what} to {winners}, as {absent} didn't come."
                await _log(tx, interaction, arranged, "award")
            ready = [seat.user_id for seat in arranged.seats if seat.answer == "ready"]
            said = f"{arranged.outcome}\n{' '.join(mention(user) for user in ready if user)}"
            if ready:
                arranging.announce(interaction.client, tx, arranged, said, ready)
        await show(interaction, arranged, arranged.outcome)


class Rearranging(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._changes = Counts(HOUR)

    async def _count_change(self, interaction: Interaction) -> None:
        if await self.bot.moderation.is_moderator(interaction.user, interaction.guild_id):
            return
        if self._changes.add(interaction.user.id) > CHANGES_AN_HOUR:
            raise Refused(f"You can change players and times {CHANGES_AN_HOUR} times in an hour.")

    @route("host.controls")
    async def controls(self, interaction: Interaction, arrangement_id: int) -> None:
        arranged = await _controlled(interaction, arrangement_id)

        def button(label: str, name: str) -> Button:
            return Button(label=label, id=route_id(f"host.{name}", arrangement_id))

        first = button("Replace", "replace"), button("New time", "retime"), button("Award", "award")
        second = [button("Call it off", "cancel")]
        if arranged.terms.arranger_id != interaction.user.id:
            second.append(button("Take over", "take"))
        waits = f"It is waiting for {escape(card.names(arranged.missing))}."
        said = f"{card.link(arranged)}\n{waits if arranged.missing else 'All are ready.'}"
        await reply(interaction, Post(content=said, rows=(first, tuple(second))))

    @route("host.wait")
    async def wait(self, interaction: Interaction, arrangement_id: int) -> None:
        async with _changing(interaction, arrangement_id) as (_, arranged):
            if arranged.step == "lapse":
                arranging.wait_longer(arranged)
        when = timestamp(max(arranged.due_at, arranged.starts_at or 0))
        await reply(interaction, f"I'll wait, and ask you again {when} if anyone is still missing.")

    @route("host.cancel")
    async def cancel(self, interaction: Interaction, arrangement_id: int) -> None:
        await confirm.ask(interaction, Closing(arrangement_id=arrangement_id))

    @route("host.award")
    async def award(self, interaction: Interaction, arrangement_id: int) -> None:
        arranged = await _controlled(interaction, arrangement_id)
        _check_awardable(arranged, interaction.user.id)
        present = [
            Option(label=card.names(side), value=str(number))
            for number, side in enumerate(arranged.sides)
            if all(seat.is_ready for seat in side)
        ]
        if not present:
            raise Refused("No side is ready, so there is nobody to award it to.")
        if len(present) == 1:
            closing = Closing(arrangement_id=arrangement_id, side=int(present[0].value))
            await confirm.ask(interaction, closing)
            return
        menu_id = route_id("host.winner", arrangement_id)
        menu = Menu(id=menu_id, placeholder="The winner", options=tuple(present))
        await reply(interaction, Post(content="Who is awarded the match?", rows=(menu,)))

    @route("host.winner")
    async def winner(self, interaction: Interaction, arrangement_id: int) -> None:
        closing = Closing(arrangement_id=arrangement_id, side=int(picked(interaction)[0]))
        await confirm.ask(interaction, closing, in_place=True)

    @route("host.replace")
    async def replace(self, interaction: Interaction, arrangement_id: int) -> None:
        arranged = await _controlled(interaction, arrangement_id)
        options = tuple(
            Option(
                label=card.names([seat]), value=_key(n, seat), default=[seat] == arranged.missing
            )
            for n, seat in enumerate(arranged.seats)
        )
        fields: list[TextField | Menu | MemberField] = [
            Menu(id="seat", placeholder="Who leaves", options=options),
            MemberField("member", "Who plays instead"),
            TextField("name", "Or type their name", limit=100, required=False),
        ]
        form_id = route_id("host.replaced", arrangement_id)
        await show_form(interaction, form_id, "Replace a player", fields)

    @route("host.replaced")
    async def replaced(self, interaction: Interaction, arrangement_id: int) -> None:
        form, terms = filled_in(interaction), (await _controlled(interaction, arrangement_id)).terms
        adapter, user_id = self.bot.referee.adapters[terms.game], interaction.user.id
        member, name = form.get("member"), form.get("name", "").strip()
        if bool(member) == bool(name):
            raise Refused("Either pick the substitute from the menu, or type their name.")
        found = await adapter.read_entry(
            interaction, terms, mention(int(member)) if member else name
        )
        if len(found) != 1:
            raise Refused("Name one substitute for the seat.")
        (new,) = await seating.with_members(interaction, terms, found)
        async with _changing(interaction, arrangement_id) as (tx, arranged):
            keys = [_key(number, seat) for number, seat in enumerate(arranged.seats)]
            if form.get("seat") not in keys:
                raise Refused("That player has been replaced already.")
            if new.needs_ready and new.user_id == user_id and arranged.terms.rated:
                raise Refused("This match counts on the ladder, so you can't seat yourself.")
            old = arranged.seats[number := keys.index(form["seat"])]
            if _key(number, new) == form["seat"] and new.ref in (None, old.ref):
                raise Refused(f"{new.name} has that seat already.")
            arranged.seats[number] = new.model_copy(update={"side": old.side})
            arranged.terms = seating.terms_for(adapter, arranged.terms, arranged.seats)
            await self._count_change(interaction)
            if arranged.step == "lapse":
                arranging.wait_longer(arranged)
            who = mention(new.user_id) if new.user_id and new.needs_ready else bold(new.name)
            where = card.link(arranged)
            said = f"🔁 {who} takes the place of {bold(old.name)} in {where}."
            rows = (card.answers(arranged),)
            arranging.announce(interaction.client, tx, arranged, said, [new.user_id], rows, user_id)
            await _log(tx, interaction, arranged, "replace")
        await show(interaction, arranged, f"{bold(new.name)} has the seat.")

    @route("host.retime")
    async def retime(self, interaction: Interaction, arrangement_id: int) -> None:
        await _controlled(interaction, arrangement_id)
        field = TextField("starts", "Starts (or write now)", TIME_OPTION, limit=100)
        await show_form(interaction, route_id("host.retimed", arrangement_id), "New time", [field])

    @route("host.retimed")
    async def retimed(self, interaction: Interaction, arrangement_id: int) -> None:
        user_id = interaction.user.id
        starts_at = await arranging.read_start(user_id, filled_in(interaction)["starts"])
        async with _changing(interaction, arrangement_id) as (tx, arranged):
            await self._count_change(interaction)
            arranging.set_time(arranged, starts_at)
            arranging.ask_again(arranged)
            when = timestamp(starts_at, "F") if starts_at else "as soon as everyone is ready"
            said = (
                f"🗓️ {card.link(arranged)} now starts {when}. "
                f"{' '.join(map(mention, arranged.players))}, press **Ready** if you can play then."
            )
            rows = (card.answers(arranged),)
            arranging.announce(
                interaction.client, tx, arranged, said, arranged.players, rows, user_id
            )
            await _log(tx, interaction, arranged, "new time")
        await show(interaction, arranged, "The time is changed, and everyone is asked again.")

    @route("host.take")
    async def take_over(self, interaction: Interaction, arrangement_id: int) -> None:
        async with _changing(interaction, arrangement_id) as (tx, arranged):
            await _log(tx, interaction, arranged, "take over")
            arranged.terms = arranged.terms.model_copy(update={"arranger_id": interaction.user.id})
        await show(interaction, arranged, "You are now its host.")


async def _controlled(interaction: Interaction, arrangement_id: int) -> Arrangement:
    arranged = await arranging.load(interaction.client.db.read, arrangement_id)
    await _check_in_charge(interaction, arranged)
    return arranged


@asynccontextmanager
async def _changing(
    interaction: Interaction, arrangement_id: int
) -> AsyncIterator[tuple[Transaction, Arrangement]]:
    async with (
        arranging.locks[arrangement_id],
        arranging.change(interaction.client, arrangement_id) as held,
    ):
        await _check_in_charge(interaction, held[1])
        yield held


async def _check_in_charge(interaction: Interaction, arranged: Arrangement) -> None:
    """A host who plays may still rearrange their match. A moderator who plays may not."""
    await acts_as_host(interaction, arranged.terms)
    user_id = interaction.user.id
    if user_id != arranged.terms.arranger_id and user_id in arranged.players:
        raise Refused("You play in this match, so its host or another moderator has to do that.")


def _check_awardable(arranged: Arrangement, user_id: int) -> None:
    if user_id in arranged.players:
        raise Refused("You play in this match, so only a moderator can award it.")
    if not arranged.missing:
        raise Refused("Everyone is ready, so the match will be played.")
    declined = any(seat.answer == "declined" for seat in arranged.missing)
    if (arranged.starts_at or 0) > now() and not declined:
        raise Refused("Nobody is missing until the start time has come.")


async def _log(tx: Transaction, interaction: Interaction, arranged: Arrangement, act: str) -> None:
    """What a moderator does to another host's arrangement goes in the moderation log."""
    bot, terms, user_id = interaction.client, arranged.terms, interaction.user.id
    if user_id != terms.arranger_id:
        what = f"an arranged match of {bot.referee.adapters[terms.game].game.title}"
        await bot.moderation.log(
            tx, Act(terms.guild_id, user_id, act, "", now(), what, terms.arranger_id)
        )


def _key(number: int, seat: ArrangedSeat) -> str:
    """A seat with its member, so that a form that was left open can't replace their successor."""
    return f"{number}:{seat.user_id or 0}"
