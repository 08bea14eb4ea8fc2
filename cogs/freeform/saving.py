"""Saving a set-up under a name, changing it and deleting it."""

from typing import Literal

from discord import app_commands

from bot import confirm
from bot.answers import TextField, filled_in, reply, show_form, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import now
from bot.game_options import OPTIONS_OPTION, read_options, with_options
from bot.markdown import bold
from bot.posts import Button, Post, route_id
from bot.routing import command, route
from cogs.base import Cog, guild_id_of
from cogs.freeform import messages, retry
from cogs.freeform.commands import host_setup
from cogs.freeform.finding import all_setups, find_setup, setup_names
from cogs.freeform.forms import CHOICES_HINT
from cogs.freeform.judging import check_host
from cogs.freeform.messages import FreeMatch
from cogs.hosting.commands import HostRequest
from data.db.database import Transaction
from data.freeform import setups
from data.freeform.setups import Saved
from data.store import drafts
from rules.freeform import reading
from rules.freeform.content import (
    PROMPT_LIMIT,
    RULES_LIMIT,
    Options,
    Settings,
    Setup,
    fault_in,
    spelling,
)
from rules.values import NAME_LIMIT, Frozen, Refused

BY_A_MEMBER, ON_A_SERVER = 5, 100
"""Set-ups. A moderator is held only to the second."""


class SetupDraft(Frozen):
    starting_from: Options
    editing: str = ""
    """The name of the saved set-up that this one replaces."""


class DeleteSetup(Confirmable):
    kind = "delete a set-up"
    for_moderators = False
    name: str

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, guild_id = interaction.client, guild_id_of(interaction)
        saved = await find_setup(bot, guild_id, self.name)
        if saved.author_id is None:
            raise Refused("That is one of the examples, which only house rules can remove.")
        _check_own(
            interaction, saved, await bot.moderation.is_moderator(interaction.user, guild_id)
        )
        name = bold(saved.setup.name)
        async with bot.db.transaction() as tx:
            await consent.require(tx, f"Delete the set-up {name}?", "Delete", saved)
            setups.delete(tx, guild_id, saved.setup.name)
        await update(interaction, f"{name} is deleted. Matches that use it play on.")


def _check_own(interaction: Interaction, saved: Saved, is_moderator: bool) -> None:
    if saved.author_id != interaction.user.id and not is_moderator:
        raise Refused(
            f"Only its author or a moderator can change {saved.setup.name}. "
            "You can save a copy under another name."
        )


class SavingSetups(Cog):
    @command(
        "save", "Save a game's rules, choices and counters under a name, or change a saved one"
    )
    @app_commands.describe(
        name="A new name, or a set-up to change or copy",
        mode="Secret answers that are revealed together, or posts in turn",
        options=OPTIONS_OPTION,
    )
    @app_commands.autocomplete(name=setup_names)
    async def save(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, NAME_LIMIT],
        mode: Literal["sealed", "ordered"] | None = None,
        options: str = "",
    ) -> None:
        bot, guild_id = self.bot, guild_id_of(interaction)
        adapter = bot.referee.adapters["freeform"]
        saved = (await all_setups(bot, bot.db.read, guild_id)).get(spelling(name))
        base = saved.setup.options() if saved else Options(writing={"name": name})
        chosen = read_options(adapter, options) | ({"mode": mode} if mode else {})
        # Its choices are still to be typed, so they are not checked yet.
        base = base.model_copy(update={"host_opens": True})
        changed = with_options(adapter, guild_id, base, chosen)
        assert isinstance(changed, Options)
        await self._begin(
            interaction, SetupDraft(starting_from=changed, editing=name * bool(saved))
        )

    @route("freeform.keep")
    async def keep(self, interaction: Interaction, match_id: int) -> None:
        """Start from a match as it is being played."""
        match: FreeMatch = await self.bot.referee.load(match_id)
        await check_host(interaction, match)
        game, state = match.game, match.state
        writing = game.options.writing | {
            "prompt": game.writing.prompt(state.asked_by),
            "choices": "\n".join(game.choices(state)),
            "counters": "\n".join(map(game.writing.counter, state.counters)),
        }
        changes = {"writing": writing, "counters": tuple(c.start for c in state.counters)}
        options = game.options.model_copy(update=state.settings.model_dump() | changes)
        await self._begin(interaction, SetupDraft(starting_from=options, editing=game.writing.name))

    async def _begin(self, interaction: Interaction, draft: SetupDraft) -> None:
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, draft, now())
        await self.form(interaction, draft_id, 0)

    @route("freeform.setup")
    async def form(self, interaction: Interaction, draft_id: int, typed_id: int) -> None:
        draft = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, SetupDraft)
        options, written = draft.starting_from, draft.starting_from.writing
        named = zip(written.get("counters", "").splitlines(), options.counters, strict=False)
        written = written | {"counters": "\n".join(f"{name}: {start}" for name, start in named)}

        def box(name: str, hint: str, limit: int) -> TextField:
            return TextField(
                name, name.title(), hint, "", written.get(name, ""), limit, False, True
            )

        fields = [
            TextField("name", "Name", value=written.get("name", ""), limit=NAME_LIMIT),
            box("rules", "Players read these before they press Ready", RULES_LIMIT),
            box("prompt", "What the first round asks", PROMPT_LIMIT),
            *[box("choices", CHOICES_HINT, 2100)] * (options.mode == "sealed"),
            box("counters", "One on each line, with its start, such as HP: 100", 500),
        ]
        refilled = await retry.refilled(interaction, fields, typed_id)
        await show_form(interaction, route_id("freeform.saved", draft_id), "A set-up", refilled)

    @route("freeform.saved")
    async def saved(self, interaction: Interaction, draft_id: int) -> None:
        bot, guild_id, user = self.bot, guild_id_of(interaction), interaction.user
        draft = await drafts.load(bot.db.read, draft_id, user.id, SetupDraft)
        is_moderator = await bot.moderation.is_moderator(user, guild_id)
        try:
            setup = _read(draft.starting_from, filled_in(interaction))
            async with bot.db.transaction() as tx:
                await self._check_room(tx, interaction, draft, setup, is_moderator)
                await drafts.discard(tx, draft_id, user.id)
                setups.save(tx, guild_id, user.id, setup)
        except Refused as refusal:
            await retry.offer(interaction, refusal, "freeform.setup", draft_id)
            return
        host = Button(label="Host it", id=route_id("freeform.host", setup.name), style="primary")
        said = f"{bold(setup.name)} is saved. Anyone here can host it with `/freeform host`."
        text = "\n".join(messages.summary(setup.options()))
        await reply(interaction, Post(content=said, text=text, rows=((host,),)))

    async def _check_room(
        self,
        tx: Transaction,
        interaction: Interaction,
        draft: SetupDraft,
        setup: Setup,
        is_moderator: bool,
    ) -> None:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        await self.bot.referee.check_ban(tx, guild_id, user_id)
        known = await all_setups(self.bot, tx, guild_id)
        if old := known.pop(spelling(setup.name), None):
            if spelling(draft.editing) != spelling(setup.name):
                raise Refused(f"There is a set-up called {old.setup.name}. Choose another name.")
            _check_own(interaction, old, is_moderator)
        authors = [saved.author_id for saved in known.values() if saved.author_id]
        if len(authors) >= ON_A_SERVER:
            raise Refused(f"A server can have {ON_A_SERVER} set-ups. /freeform delete makes room.")
        if authors.count(user_id) >= BY_A_MEMBER and not is_moderator:
            raise Refused(f"You can save {BY_A_MEMBER} set-ups here. /freeform delete makes room.")

    @route("freeform.host")
    async def host(self, interaction: Interaction, name: str) -> None:
        await host_setup(interaction, name, HostRequest(game="freeform"))

    @command("delete", "Delete a saved set-up")
    @app_commands.describe(setup="One of your own or, for a moderator, anyone's")
    @app_commands.autocomplete(setup=setup_names)
    async def delete(self, interaction: Interaction, setup: str) -> None:
        await confirm.ask(interaction, DeleteSetup(name=setup))


def _read(options: Options, form: dict[str, str]) -> Setup:
    choices = reading.read_choices(form.get("choices", ""))
    if fault := fault_in(choices, options):
        raise Refused(f"I can't save that: {fault}.")
    return Setup(
        **options.model_dump(include=set(Settings.model_fields)),
        name=reading.read_name(form["name"]),
        rules=form.get("rules", "").strip(),
        prompt=form.get("prompt", "").strip(),
        choices=tuple(choices),
        counters=reading.read_counters(form.get("counters", "")),
    )
