"""A named player's answer to an arrangement: Ready, with what they bring, or Can't play."""

from bot.answers import picked, reply
from bot.client import Battleboard, Interaction
from bot.durations import HOUR
from bot.hosting import arranging, card
from bot.markdown import bold, mention, timestamp
from bot.members.rates import Counts
from bot.moderation.channels import check_channel
from bot.posts import Menu, Option, Post, route_id
from bot.routing import route
from cogs.base import Cog
from cogs.hosting.showing import show
from data.store.hosting import Arrangement
from rules.values import Refused


class Answering(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._refusals = Counts(HOUR)

    @route("host.ready")
    async def ready(self, interaction: Interaction, arrangement_id: int) -> None:
        bot, user_id = self.bot, interaction.user.id
        arranged = await arranging.load(bot.db.read, arrangement_id)
        seat = arranged.seats[_own_seat(arranged, user_id)]
        await bot.referee.admit(bot.db.read, arranged.terms.guild_id, user_id)
        offers = await self._offers(arranged, user_id)
        if len(offers) > 1:
            menu = Menu(
                id=route_id("host.bring", arrangement_id),
                placeholder="Choose, and you're ready",
                options=tuple(offers[:25]),
            )
            await reply(interaction, Post(content="What will you play?", rows=(menu,)))
        elif seat.is_ready and all(offer.value == seat.ref for offer in offers):
            await reply(interaction, _receipt(arranged))
        else:
            await self._take_seat(interaction, arrangement_id, offers[0] if offers else None)

    @route("host.bring")
    async def bring(self, interaction: Interaction, arrangement_id: int) -> None:
        arranged = await arranging.load(self.bot.db.read, arrangement_id)
        offers = await self._offers(arranged, interaction.user.id)
        chosen = next((offer for offer in offers if offer.value in picked(interaction)), None)
        if chosen is None:
            raise Refused("You can no longer bring that. Press Ready to choose again.")
        await self._take_seat(interaction, arrangement_id, chosen)

    async def _offers(self, arranged: Arrangement, user_id: int) -> list[Option]:
        if arranged.seats[_own_seat(arranged, user_id)].fixed:
            return []
        return await self.bot.referee.adapters[arranged.terms.game].offers(arranged.terms, user_id)

    async def _take_seat(
        self, interaction: Interaction, arrangement_id: int, chosen: Option | None
    ) -> None:
        async with arranging.locks[arrangement_id]:
            async with arranging.change(self.bot, arrangement_id) as (tx, arranged):
                await check_channel(self.bot, arranged.terms)
                number = _own_seat(arranged, interaction.user.id)
                arranged.change_seat(number, answer="ready")
                if not arranged.seats[number].fixed:
                    ref, label = (chosen.value, chosen.label) if chosen else (None, "")
                    arranged.change_seat(number, ref=ref, brings=label.partition(" · ")[0])
                await arranging.admit(self.bot, tx, arranged, number)
            await show(interaction, arranged, _receipt(arranged))

    @route("host.decline")
    async def decline(self, interaction: Interaction, arrangement_id: int) -> None:
        user_id = interaction.user.id
        async with arranging.locks[arrangement_id]:
            async with arranging.change(self.bot, arrangement_id) as (tx, arranged):
                number, host_id = _own_seat(arranged, user_id), arranged.terms.arranger_id
                arranged.change_seat(number, answer="declined")
                news = self._refusals.add((arrangement_id, user_id)) == 1
                if news and host_id and host_id != user_id:
                    said = (
                        f"❌ {mention(host_id)}, {bold(arranged.seats[number].name)} can't play in "
                        f"{card.link(arranged)}."
                    )
                    rows = (card.remedies(arranged)[1:],)
                    arranging.announce(self.bot, tx, arranged, said, [host_id], rows, user_id)
            receipt = "The match won't start with you in it. Press **Ready** if that changes."
            await show(interaction, arranged, receipt)


def _own_seat(arranged: Arrangement, user_id: int) -> int:
    number = arranged.seat_of(user_id)
    if number is None:
        raise Refused("Only the players whom the host named have a seat in this match.")
    return number


def _receipt(arranged: Arrangement) -> str:
    if arranged.outcome:
        return arranged.outcome
    if arranged.missing or not arranged.starts_at:
        return "You're ready. The match is still waiting for others."
    return f"You're ready. The match starts {timestamp(arranged.starts_at)}."
