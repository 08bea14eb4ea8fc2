"""/host, and the panel that asks for the sides when the command has none."""

from typing import Literal

from discord import app_commands
from pydantic import Field

from bot import game_options
from bot.adapter import AnyAdapter
from bot.answers import MemberField, TextField, all_picked, filled_in, reply, show_form, update
from bot.client import Battleboard, Interaction
from bot.durations import HOUR, now
from bot.game_options import OPTIONS_OPTION, read_options, with_options
from bot.hosting import arranging, card, seating, sides
from bot.markdown import bold, escape, mention
from bot.members.rates import Counts
from bot.posts import Button, Menu, Post, route_id
from bot.routing import command, route
from bot.times import TIME_OPTION
from cogs.base import GAME_CHOICES, Cog, guild_id_of
from cogs.matches.starting import CLOCK_OPTION, agree_terms
from data.match import Terms
from data.store import drafts, hosting
from data.store.hosting import Arrangement
from rules.values import Frozen, Refused

AN_HOUR = 6
"""Matches that a member who is no moderator can arrange."""
_SHORT_TEXT = 100


class HostRequest(Frozen):
    """What a host has typed. It waits in a draft while the panel asks for the sides."""

    game: str
    sides: str = ""
    starts: str = ""
    clock: str = ""
    options: str = ""
    quiet: bool = False
    extras: dict[str, str] = Field(default_factory=dict)
    """Options of the command that belong to one game, for its adapter's `hosted_options`."""


async def _options(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    adapter = interaction.client.referee.adapters.get(interaction.namespace.game)
    found = game_options.suggestions(adapter, typed) if adapter else []
    return [app_commands.Choice(name=text, value=text) for text in found if len(text) <= 100][:25]


class HostCommand(Cog):
    def __init__(self, bot: Battleboard) -> None:
        super().__init__(bot)
        self._made = Counts(HOUR)

    @command("host", "Arrange a match between members whom you name, and referee it")
    @app_commands.describe(
        game="Any game with sides",
        sides=sides.SIDES_OPTION,
        starts=TIME_OPTION,
        clock=CLOCK_OPTION,
        options=OPTIONS_OPTION,
        quiet="Remove spectators' messages from the board, so that nobody is coached",
        mode="Free-form only: secret answers revealed together (the default), or posts in turn",
        prompt="Free-form only: what the first round asks, or the scene that the posts start from",
        stakes="Ki only: a spar (the default), lasting wounds, or death too",
        rewards="Ki only: each winner's, in place of the usual, such as 10% power, 500 zeni",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.autocomplete(options=_options)
    @app_commands.guild_only()
    async def host(
        self,
        interaction: Interaction,
        game: str,
        sides: str = "",
        starts: str = "",
        clock: str = "",
        options: str = "",
        quiet: bool = False,
        mode: Literal["sealed", "ordered"] | None = None,
        prompt: app_commands.Range[str, 0, 1500] = "",
        stakes: Literal["spar", "wounds", "death"] | None = None,
        rewards: app_commands.Range[str, 0, 300] = "",
    ) -> None:
        request = HostRequest(
            game=game, sides=sides, starts=starts, clock=clock, options=options, quiet=quiet
        )
        given = {"mode": mode, "prompt": prompt, "stakes": stakes, "rewards": rewards}
        extras = {name: text for name, text in given.items() if text}
        await self.begin(interaction, request.model_copy(update={"extras": extras}))

    async def begin(self, interaction: Interaction, request: HostRequest) -> None:
        """Post the card or, if the request names no sides, a panel that asks for them."""
        if request.sides.strip():
            await self._post(interaction, await self._arrange(interaction, request))
            return
        await self._read(interaction, request)
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, request, now())
        await reply(interaction, self._panel(request, draft_id))

    def _adapter(self, game: str) -> AnyAdapter:
        adapter = self.bot.referee.adapters.get(game)
        if adapter is None:
            raise Refused("That game is not played here.")
        if not adapter.contested:
            raise Refused(f"{adapter.game.title} has no sides. /help shows how to start it.")
        return adapter

    async def _read(self, interaction: Interaction, request: HostRequest) -> Arrangement:
        """Everything but the seats."""
        bot, user, guild_id = self.bot, interaction.user, guild_id_of(interaction)
        adapter = self._adapter(request.game)
        await bot.referee.check_ban(bot.db.read, guild_id, user.id)
        usual = await adapter.hosted_options(interaction, request.extras)
        options = with_options(adapter, guild_id, usual, read_options(adapter, request.options))
        by_moderator = await bot.moderation.is_moderator(user, guild_id)
        rated = by_moderator and not adapter.favours_a_seat(options)
        terms = await agree_terms(interaction, request.game, options, request.clock, rated=rated)
        terms = terms.model_copy(update={"arranger_id": user.id, "quiet": request.quiet})
        terms = adapter.hosted_terms(terms, by_moderator=by_moderator)
        if terms.quiet:
            await self._check_has_thread(terms)
        return Arrangement(terms, [], await arranging.read_start(user.id, request.starts))

    async def _check_has_thread(self, terms: Terms) -> None:
        channel = self.bot.get_channel(terms.channel_id)
        threads = await self.bot.referee.uses_threads(self.bot.db.read, terms.guild_id)
        if not (threads and hasattr(channel, "create_thread")):
            raise Refused(
                "A match here gets no thread of its own, so its board can't be kept quiet."
            )

    async def _arrange(self, interaction: Interaction, request: HostRequest) -> Arrangement:
        arranged = await self._read(interaction, request)
        arranged.seats = await seating.read_sides(interaction, arranged.terms, request.sides)
        adapter = self._adapter(request.game)
        arranged.terms = seating.terms_for(adapter, arranged.terms, arranged.seats)
        return arranged

    async def _post(
        self, interaction: Interaction, arranged: Arrangement, draft_id: int = 0
    ) -> None:
        """`draft_id` is the panel's draft, which is used up so that it makes only one card."""
        bot, user = self.bot, interaction.user
        by_moderator = await bot.moderation.is_moderator(user, arranged.terms.guild_id)
        async with bot.db.transaction() as tx:
            if draft_id:
                await drafts.discard(tx, draft_id, user.id)
            await arranging.create(self.bot, tx, arranged, by_moderator=by_moderator)
            if not by_moderator and self._made.add(user.id) > AN_HOUR:
                raise Refused(f"You can host {AN_HOUR} matches in an hour. Try again later.")
        async with arranging.locks[arranged.id]:
            if draft_id:
                await update(interaction, "Your match is arranged. Its card is below.")
            interaction.extras.pop("message_id", None)
            post = card.card(bot, arranged).but(ping=tuple(arranged.players))
            await reply(interaction, post, public=True)
            if message_id := interaction.extras.get("message_id"):
                async with bot.db.transaction() as tx:
                    hosting.note_card(tx, arranged.id, (interaction.channel_id or 0, message_id))

    def _panel(self, request: HostRequest, draft_id: int, fault: str = "") -> Post:
        adapter = self._adapter(request.game)
        choose = Button(
            label="Choose the players", id=route_id("host.choose", draft_id), style="primary"
        )
        return Post(
            content=f"⚠️ {escape(fault)}" if fault else "",
            text=f"{adapter.emoji} You are hosting {bold(adapter.game.title)}. Who plays, and "
            "when?\nOnly those whom you name can take a seat, and each of them presses **Ready**.",
            colour=adapter.colour,
            rows=((choose, Button(label="Cancel", id=route_id("confirm.no", draft_id))),),
        )

    @route("host.choose")
    async def choose(self, interaction: Interaction, draft_id: int) -> None:
        request = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, HostRequest)
        adapter = self._adapter(request.game)
        others = min(adapter.game.seats[1] - 1, 25)
        against = "Second player" if others == 1 else "The other players"

        def text(name: str, label: str, hint: str, limit: int = _SHORT_TEXT) -> TextField:
            return TextField(name, label, hint, "", getattr(request, name), limit, required=False)

        fields: list[TextField | Menu | MemberField] = [
            MemberField("first", "First player", adapter.seat_role(0)),
            MemberField("others", against, adapter.seat_role(1), most=others),
            text("sides", "Or type the sides", "By name, as in Ann vs Bo", sides.LONGEST),
            text("starts", "Starts (if empty, once all are ready)", TIME_OPTION),
            text("clock", "Clock", CLOCK_OPTION),
        ]
        title = f"Host {adapter.game.title}"
        await show_form(interaction, route_id("host.chosen", draft_id), title, fields)

    @route("host.chosen")
    async def chosen(self, interaction: Interaction, draft_id: int) -> None:
        user_id, form = interaction.user.id, filled_in(interaction)
        request = await drafts.load(self.bot.db.read, draft_id, user_id, HostRequest)
        typed = {name: form.get(name, "") for name in ("sides", "starts", "clock")}
        request = request.model_copy(update=typed)
        picks = [*all_picked(interaction, "first"), *all_picked(interaction, "others")]
        try:
            if bool(picks) == bool(request.sides.strip()):
                raise Refused("Either pick the players from the menus, or type the sides.")
            named = " vs ".join(mention(int(pick)) for pick in picks) or request.sides
            arranged = await self._arrange(interaction, request.model_copy(update={"sides": named}))
        except Refused as refusal:
            async with self.bot.db.transaction() as tx:
                await drafts.save(tx, user_id, request, now(), draft_id)
            await update(interaction, self._panel(request, draft_id, str(refusal)))
            return
        await self._post(interaction, arranged, draft_id)
