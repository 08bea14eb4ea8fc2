"""The buttons on a challenge, and the rematch that posts a new one."""

import logging

from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.delivery.failures import FAULTS
from bot.delivery.fitting import fit
from bot.delivery.rendering import render
from bot.markdown import bold, escape
from bot.posts import Menu, Post, route_id
from bot.referee.edit import seat_of
from bot.referee.lobby import Closed
from bot.routing import route
from cogs.base import Cog
from cogs.matches.starting import (
    agree_terms,
    challenge_post,
    check_place,
    entrant,
    invite,
    start_now,
)
from data import challenges, servers
from rules.values import Refused
from rules.words import listed

log = logging.getLogger(__name__)


class Challenges(Cog):
    @route("challenge.accept")
    async def accept(self, interaction: Interaction, challenge_id: int) -> None:
        bot, user_id = self.bot, interaction.user.id
        try:
            posted = await bot.lobby.open_to(bot.db.read, challenge_id, user_id)
        except Closed as closed:
            # One that was taken has been edited by whoever took it. One that expired has not.
            if await challenges.load(bot.db.read, challenge_id) is None:
                raise
            await update(interaction, f"⌛ {closed}")
            return
        await bot.referee.admit(bot.db.read, posted.terms.guild_id, user_id)
        offers = await bot.referee.adapters[posted.terms.game].offers(posted.terms, user_id)
        if len(offers) > 1 and interaction.message:
            menu = Menu(
                id=route_id("challenge.bring", challenge_id, interaction.message.id),
                placeholder="Choose, and you're in",
                options=tuple(offers[:25]),
            )
            await reply(interaction, Post(content="What will you play?", rows=(menu,)))
            return
        ref = offers[0].value if offers else None
        await update(interaction, await self._enter(interaction, challenge_id, ref))

    @route("challenge.bring")
    async def bring(self, interaction: Interaction, challenge_id: int, message_id: int) -> None:
        post = await self._enter(interaction, challenge_id, picked(interaction)[0])
        await update(interaction, "You're in.")
        # This click was on a private menu, so the challenge itself takes a request of its own.
        channel = self.bot.get_partial_messageable(interaction.channel_id or 0)
        message = await render(fit(post)[0])
        del message["files"]
        try:
            await channel.get_partial_message(message_id).edit(**message)
        except FAULTS as error:
            log.info("Challenge %d keeps its old text: %r", challenge_id, error)

    async def _enter(self, interaction: Interaction, challenge_id: int, ref: str | None) -> Post:
        await self._check_place(interaction, challenge_id)
        posted, match = await self.bot.lobby.accept(challenge_id, entrant(interaction.user, ref))
        return _under_way(posted, match.id) if match else challenge_post(self.bot, posted)

    async def _check_place(self, interaction: Interaction, challenge_id: int) -> None:
        """The settings may have changed since the challenge was posted."""
        if posted := await challenges.load(self.bot.db.read, challenge_id):
            settings = await servers.settings(self.bot.db.read, posted.terms.guild_id)
            check_place(interaction, posted.terms.game, settings)

    @route("challenge.begin")
    async def begin(self, interaction: Interaction, challenge_id: int) -> None:
        await self._check_place(interaction, challenge_id)
        posted, match = await self.bot.lobby.begin(challenge_id, interaction.user.id)
        await update(interaction, _under_way(posted, match.id))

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
        posted = await challenges.load(self.bot.db.read, challenge_id)
        if posted and posted.host_id != interaction.user.id:
            raise Refused("Only the member who made this challenge can withdraw it.")
        await self.decline(interaction, challenge_id)

    @route("match.rematch", debounced=True)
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
            await start_now(interaction, terms, others, ref=own.ref, origin="rematch")
            return
        invited = [seat.user_id for seat in others if seat.user_id]
        # A match that people joined midway starts again as it first did.
        most = len(invited) + 1 if len(match.game.sides(match.state)) > 2 else 2
        await invite(interaction, terms, own.ref, invited, (2, max(most, 2)), "rematch")

    @route("cancel")
    async def cancel(self, interaction: Interaction) -> None:
        await update(interaction, "Cancelled. Nothing has changed.")


def _under_way(posted: challenges.Challenge, match_id: int) -> Post:
    names = listed([bold(entered.name) for entered in posted.entrants])
    return Post(content=f"✅ {names} are playing match #{match_id}.")
