"""Joining a cup, leaving it and looking at it."""

from functools import partial

from discord import app_commands

from bot import confirm
from bot.answers import picked, reply, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.cups import card as cup_card
from bot.cups import entries, pages, starting
from bot.cups.view import CupView
from bot.delivery.editing import edit_message
from bot.markdown import bold, timestamp
from bot.members.visibility import Viewer
from bot.next_steps import command_button
from bot.posts import Button, Menu, Option, Post, Row, TextFile, route_id
from bot.routing import command, route
from bot.workers import off_loop
from cogs.base import Cog
from cogs.cups.finding import CUP_OPTION, GOING, cup_label, cups, find_cup
from cogs.matches import cards
from cogs.matches.starting import entrant
from data.db.database import Reader
from data.store import cups as stored_cups
from data.store.cups import Cup, CupEntrant
from rules.values import Refused


async def current_post(interaction: Interaction, cup_id: int, page: int | None = None) -> Post:
    """A cup's card until it starts, and then its bracket or table."""
    read = interaction.client.db.read
    view = await CupView.of(read, cup := await entries.load(read, cup_id, interaction.guild_id))
    if cup.stage == "open":
        return cup_card.card(cup, view.entrants)
    if not view.entrants or view.entrants[0].seed is None:
        return Post(content=f"🏆 {bold(cup.name)} was called off.")
    user_id = interaction.user.id
    return await off_loop(user_id, partial(pages.page, view, page, user_id))


def closed_card(cup: Cup) -> Post:
    """What a card becomes once nobody can join."""
    state = {"running": "has started", "finished": "is over"}.get(cup.stage, "was called off")
    show = Button(label="Show the cup", id=route_id("cup.show", cup.id))
    return Post(content=f"🏆 {bold(cup.name)} {state}.", rows=((show,),))


class LeaveCup(Confirmable):
    kind = "leave cup"
    for_moderators = False
    cup_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot = interaction.client
        async with bot.db.transaction() as tx:
            cup, own = await _entry_of_member(tx, interaction, self.cup_id)
            playing = await entries.matches_of(bot, tx, cup, own)
            cost = "".join(f" You forfeit match #{match_id}." for match_id in playing)
            await consent.require(tx, f"Leave {bold(cup.name)} for good?{cost}", "Leave")
            entries.drop(bot, tx, cup, own, "has left the cup.")
        await update(interaction, f"You have left {bold(cup.name)}.")


class FollowingCups(Cog):
    @command("show", "See a cup's bracket or table, or join it")
    @app_commands.describe(cup="Which cup. Leave it out for the latest, with a menu of the others")
    @app_commands.autocomplete(cup=cups)
    async def show(self, interaction: Interaction, cup: str | None = None) -> None:
        latest = await Viewer(interaction).cups()
        found = latest[0] if latest and not cup else await find_cup(interaction, cup)
        await self._present(interaction, found.id)

    @route("cup.show")
    async def press_show(self, interaction: Interaction, cup_id: int) -> None:
        await self._present(interaction, cup_id)

    @route("cup.pick")
    async def pick(self, interaction: Interaction) -> None:
        await Viewer(interaction).require_cup(cup_id := int(picked(interaction)[0]))
        await self._present(interaction, cup_id)

    @route("cup.page")
    async def turn_page(self, interaction: Interaction, cup_id: int, page: int) -> None:
        await self._present(interaction, cup_id, page)

    async def _present(
        self, interaction: Interaction, cup_id: int, page: int | None = None
    ) -> None:
        """A public post stays as it is, and each reader turns the pages of their own copy."""
        post = await current_post(interaction, cup_id, page)
        post = post.but(rows=(*post.rows, *await self._own_rows(interaction, cup_id)))
        await (reply if cards.was_clicked(interaction) else update)(interaction, post)

    async def _own_rows(self, interaction: Interaction, cup_id: int) -> list[Row]:
        read, buttons = self.bot.db.read, []
        cup = await entries.load(read, cup_id, interaction.guild_id)
        own = await _own_entry(read, cup, interaction.user.id)
        if cup.stage == "running" and own and not own.out:
            buttons.append(Button(label="Leave", id=route_id("cup.leave", cup.id)))
        elsewhere = cup.stage in GOING and cup.plan.terms.channel_id != interaction.channel_id
        if elsewhere and await self.bot.moderation.is_moderator(interaction.user, cup.guild_id):
            buttons.append(
                Button(label="Move it to this channel", id=route_id("mod.cup_move", cup.id))
            )
        rows: list[Row] = [(*buttons, command_button("New cup", "cup create"))]
        if len(found := (await Viewer(interaction).cups())[:25]) > 1:
            options = tuple(Option(label=cup_label(each), value=str(each.id)) for each in found)
            rows.append(Menu(id="cup.pick", placeholder="Another cup", options=options))
        return rows

    @route("cup.rules")
    async def rules(self, interaction: Interaction, cup_id: int) -> None:
        await reply(
            interaction,
            cup_card.rules(await entries.load(self.bot.db.read, cup_id, interaction.guild_id)),
        )

    @command("export", "Get a cup's standings and matches as a JSON file")
    @app_commands.describe(cup=CUP_OPTION)
    @app_commands.autocomplete(cup=cups)
    async def export(self, interaction: Interaction, cup: str | None = None) -> None:
        found = await find_cup(interaction, cup, ("running",))
        view = await CupView.of(self.bot.db.read, found)
        file = TextFile(
            name=f"cup-{found.id}.json", text=await off_loop(interaction.user.id, view.export)
        )
        await reply(interaction, Post(content=f"{bold(found.name)}, as it stands.", file=file))

    @route("cup.join")
    async def join(self, interaction: Interaction, cup_id: int) -> None:
        cup = await entries.load(self.bot.db.read, cup_id, interaction.guild_id)
        if cup.stage != "open":
            await update(interaction, closed_card(cup))
        public = interaction.message if cards.was_clicked(interaction) else None
        if card := await self._enter_or_ask(interaction, cup, public.id if public else 0):
            await update(interaction, card)

    @route("cup.accept")
    async def accept(self, interaction: Interaction, cup_id: int) -> None:
        """Join from an invitation, which stays as it is for the others whom it names."""
        cup = await entries.load(self.bot.db.read, cup_id, interaction.guild_id)
        if card := await self._enter_or_ask(interaction, cup, 0):
            await reply(interaction, card.but(content=f"You're in. {card.content}".strip()))

    async def _enter_or_ask(self, interaction: Interaction, cup: Cup, card_id: int) -> Post | None:
        """The cup's new card, or None if the member has been asked what they will play."""
        terms, user_id = cup.plan.terms, interaction.user.id
        await entries.check_may_join(self.bot, self.bot.db.read, cup, user_id)
        offers = await self.bot.referee.adapters[terms.game].offers(terms, user_id)
        if len(offers) <= 1:
            return await self._enter(interaction, cup.id, offers[0].value if offers else None)
        menu = Menu(
            id=route_id("cup.bring", cup.id, card_id),
            placeholder="Choose, and you're in",
            options=tuple(offers[:25]),
        )
        await reply(interaction, Post(content="What will you play in this cup?", rows=(menu,)))
        return None

    @route("cup.check_in")
    async def check_in(self, interaction: Interaction, cup_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            cup, own = await _entry_of_member(tx, interaction, cup_id)
            await starting.check_in(self.bot, tx, cup, own)
        if cup.stage != "open":
            said = f"{bold(cup.name)} is starting."
        elif cup.check_in:
            said = f"{bold(cup.name)} starts {timestamp(cup.check_in.until)} at the latest."
        else:
            said = "That start was called off, so I will ask you again before the next."
        await reply(interaction, f"You have checked in. {said}")

    @route("cup.bring")
    async def bring(self, interaction: Interaction, cup_id: int, card_id: int) -> None:
        card = await self._enter(interaction, cup_id, picked(interaction)[0])
        await update(
            interaction, "You're in. Until the cup starts, **Join** lets you choose again."
        )
        await edit_message(
            self.bot, (interaction.channel_id or 0, card_id) if card_id else None, card
        )

    async def _enter(self, interaction: Interaction, cup_id: int, ref: str | None) -> Post:
        async with self.bot.db.transaction() as tx:
            cup = await entries.load(tx, cup_id, interaction.guild_id)
            await entries.join(self.bot, tx, cup, entrant(interaction.user, ref))
            await starting.after_joining(self.bot, tx, cup)
            await starting.start_if_all_are_in(self.bot, tx, cup)
            entrants = await stored_cups.entrants(tx, cup_id)
        return cup_card.card(cup, entrants) if cup.stage == "open" else closed_card(cup)

    @route("cup.leave")
    async def leave(self, interaction: Interaction, cup_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            cup, own = await _entry_of_member(tx, interaction, cup_id)
            if cup.stage == "open":
                entries.drop(self.bot, tx, cup, own)
        if cup.stage == "open":
            await update(interaction, await current_post(interaction, cup_id))
            return
        await confirm.ask(interaction, LeaveCup(cup_id=cup_id))

    @route("cup.quit")
    async def quit(self, interaction: Interaction, cup_id: int) -> None:
        """The button of a question that was posted by 0.2.0."""
        await confirm.ask(interaction, LeaveCup(cup_id=cup_id), in_place=True)


async def _own_entry(reader: Reader, cup: Cup, user_id: int) -> CupEntrant | None:
    return next(
        (e for e in await stored_cups.entrants(reader, cup.id) if e.user_id == user_id), None
    )


async def _entry_of_member(
    reader: Reader, interaction: Interaction, cup_id: int
) -> tuple[Cup, CupEntrant]:
    cup = await entries.load(reader, cup_id, interaction.guild_id)
    entries.check_not_over(cup)
    own = await _own_entry(reader, cup, interaction.user.id)
    if own is None or own.out:
        raise Refused(f"You aren't in {cup.name}.")
    return cup, own
