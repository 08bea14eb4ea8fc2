"""The buttons on a challenge, and the rematch that posts a new one."""

import logging

from bot import confirm
from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.delivery.access import require_posting
from bot.delivery.editing import edit_message
from bot.markdown import bold, escape
from bot.members.visibility import Viewer
from bot.moderation.channels import check_channel
from bot.posts import Menu, Post, route_id
from bot.referee.edit import seat_of
from bot.referee.lobby import Closed
from bot.routing import route
from cogs.base import Cog
from cogs.matches import cards
from cogs.matches.pointers import point_to_board
from cogs.matches.starting import (
    agree_terms,
    challenge_post,
    entrant,
    invite,
    start_now,
    without_gone_hosts,
)
from data.match import AnyMatch
from data.store import challenges
from data.store.challenges import Challenge
from rules.values import Refused
from rules.words import listed

log = logging.getLogger(__name__)


class Withdrawal(Confirmable):
    """It asks first only if others have joined."""

    kind = "withdraw challenge"
    for_moderators = False
    challenge_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot = interaction.client
        async with bot.db.transaction() as tx:
            posted = await bot.lobby.withdraw(tx, self.challenge_id, interaction.user.id)
            joined = [escape(entered.name) for entered in posted.entrants[1:]]
            if joined or consent.was_asked:
                question = f"Close this lobby for {listed(['you', *joined])}?"
                question += " **Leave** keeps it open for the others." * bool(joined)
                await consent.require(tx, question, "Close it")
        await cards.show(interaction, posted, cards.withdrawn(posted))


class Challenges(Cog):
    @route("challenge.accept")
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        bot, user_id = self.bot, interaction.user.id
        try:
            posted = await bot.lobby.open_to(bot.db.read, challenge_id, user_id)
        except Closed as closed:
            # An accepted challenge's card has been updated already. An expired one's has not.
            if await challenges.load(bot.db.read, challenge_id) is None:
                raise
            await update(interaction, f"⌛ {closed}")
            return
        await bot.referee.admit(bot.db.read, posted.terms.guild_id, user_id)
        if changed := await without_gone_hosts(bot, posted):
            await cards.show(interaction, posted, changed)
            if await challenges.load(bot.db.read, challenge_id) is None:
                return
        offers = await bot.referee.adapters[posted.terms.game].offers(posted.terms, user_id)
        if len(offers) > 1 and interaction.message:
            card_id = interaction.message.id if cards.was_clicked(interaction) else 0
            menu = Menu(
                id=route_id("challenge.bring", challenge_id, card_id),
                placeholder="Choose, and you're in",
                options=tuple(offers[:25]),
            )
            await reply(interaction, Post(content="What will you play?", rows=(menu,)))
            return
        ref = offers[0].value if offers else None
        posted, post, match = await self._enter(interaction, challenge_id, ref)
        if match and not cards.was_clicked(interaction):
            await point_to_board(interaction, match.id, in_place=True)
            await edit_message(bot, posted.card, post)
        else:
            await cards.show(interaction, posted, post)

    @route("challenge.pick")
    async def pick(self, interaction: Interaction) -> None:
        """From the list of open challenges."""
        await self.accept(interaction, int(picked(interaction)[0]))

    @route("challenge.bring")
    async def bring(self, interaction: Interaction, challenge_id: int, message_id: int) -> None:
        posted, post, match = await self._enter(interaction, challenge_id, picked(interaction)[0])
        if match:
            wording = f"You're in. Match #{match.id} is starting in {{}}.".format
            await point_to_board(interaction, match.id, wording, in_place=True)
        else:
            await update(interaction, "You're in.")
        clicked = (interaction.channel_id or 0, message_id) if message_id else None
        await edit_message(self.bot, clicked or posted.card, post)

    async def _enter(
        self, interaction: Interaction, challenge_id: int, ref: str | None
    ) -> tuple[Challenge, Post, AnyMatch | None]:
        """Returns the challenge, its new card, and its match if that has now started."""
        await self._check_place(interaction, challenge_id)
        posted, match = await self.bot.lobby.accept(challenge_id, entrant(interaction.user, ref))
        card = cards.under_way(posted, match.id) if match else challenge_post(self.bot, posted)
        return posted, card, match

    async def _check_place(self, interaction: Interaction, challenge_id: int) -> None:
        """The settings, and who may see its channel, may have changed since it was posted."""
        if posted := await challenges.load(self.bot.db.read, challenge_id):
            if cards.was_clicked(interaction):
                require_posting(interaction)
            elif not await Viewer(interaction).sees_channel(posted.terms):
                raise Refused("That challenge is in a channel that you can't see.")
            await check_channel(self.bot, posted.terms)

    @route("challenge.begin")
    async def begin(self, interaction: Interaction, challenge_id: int) -> None:
        await self._check_place(interaction, challenge_id)
        posted = await challenges.load(self.bot.db.read, challenge_id)
        guest = posted and posted.host_id != interaction.user.id
        if posted and guest and (changed := await without_gone_hosts(self.bot, posted)):
            await update(interaction, changed)
        posted, match = await self.bot.lobby.begin(challenge_id, interaction.user.id)
        await update(interaction, cards.under_way(posted, match.id))

    @route("challenge.decline")
    async def decline(self, interaction: Interaction, challenge_id: int) -> None:
        posted, closed = await self.bot.lobby.leave(challenge_id, interaction.user.id)
        who, host = bold(interaction.user.display_name), escape(posted.entrants[0].name)
        if not closed:
            await update(interaction, challenge_post(self.bot, posted))
        elif posted.host_id == interaction.user.id:
            await update(interaction, f"{who} withdrew the challenge.")
        else:
            await update(interaction, f"{who} declined {host}'s challenge.")

    @route("challenge.withdraw")
    async def withdraw(self, interaction: Interaction, challenge_id: int) -> None:
        await confirm.ask(interaction, Withdrawal(challenge_id=challenge_id))

    @route("challenge.close")
    async def close(self, interaction: Interaction, challenge_id: int) -> None:
        await confirm.ask(interaction, Withdrawal(challenge_id=challenge_id), in_place=True)

    @route("match.rematch")
    async def rematch(self, interaction: Interaction, match_id: int) -> None:
        match = await self.bot.referee.load(match_id)
        own_seat = seat_of(match, interaction.user.id)
        own = match.seats[own_seat]
        if interaction.guild_id != match.terms.guild_id:
            raise Refused("Ask for a rematch on the server where the match was played.")
        options = self.bot.referee.adapters[match.terms.game].rematch_options(match, own_seat)
        terms = await agree_terms(interaction, match.terms.game, options)
        terms = terms.model_copy(update={"clock": match.terms.clock, "rated": match.terms.rated})
        others = [seat for seat in match.seats if seat != own]
        if all(seat.computer for seat in others):
            await start_now(
                interaction, terms, others, ref=own.ref, origin="rematch", rematch_of=match_id
            )
            return
        invited = [seat.user_id for seat in others if seat.user_id]
        # A match that people joined midway starts again as it first did.
        most = len(invited) + 1 if len(match.game.sides(match.state)) > 2 else 2
        if not invited:
            raise Refused("The others have deleted their data, so there is nobody to ask.")
        await invite(interaction, terms, own.ref, invited, (2, max(most, 2)), "rematch", match_id)
