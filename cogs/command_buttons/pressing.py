"""From a press of `command_button` to the command's handler, asking for options on the way."""

from urllib.parse import parse_qsl

from bot.answers import FormAfterForm, MenuField, filled_in, picked, reply, show_form
from bot.availability import game_of
from bot.client import Interaction
from bot.delivery.access import require_speaking
from bot.durations import now
from bot.guard import NotYet, check_command
from bot.markdown import escape
from bot.next_steps import ASK, AnyCommand, find_command, offering
from bot.posts import Button, Menu, Option, Post, route_id, rows_of
from bot.routing import handler_of, route
from cogs.base import Cog, guild_id_of
from cogs.command_buttons.options import field_for, label_of, offered, value_of
from data.store import drafts
from rules.catalog import GAMES
from rules.values import Frozen, Refused

_FORM_SIZE = 5
_STARTS_A_MATCH = ("challenge", "lobby", "practice", "start")
_ASK_FIRST = (*_STARTS_A_MATCH, "away", "reminders")
"""These commands need no option, but a member wants to see the options before they run."""

_MORE = MenuField(
    Menu(
        id="-more",
        placeholder="Not now",
        options=(Option(label="Show more options", value="yes"),),
        fewest=0,
    ),
    "More options",
)


class Filling(Frozen):
    """A command whose options are being asked for. It waits in a draft."""

    command: str
    given: dict[str, str]
    asked: tuple[str, ...] = ()
    start: int = 0
    """Where in `asked` the next form begins."""

    @property
    def page(self) -> tuple[str, ...]:
        """The options on that form. If they don't all fit, its last field offers the rest."""
        rest = self.asked[self.start :]
        return rest if len(rest) <= _FORM_SIZE else rest[: _FORM_SIZE - 1]

    @property
    def has_more(self) -> bool:
        return self.start + len(self.page) < len(self.asked)

    def but(self, **changes: object) -> "Filling":
        return self.model_copy(update=changes)


class CommandButtons(Cog):
    @route("command")
    async def press(self, interaction: Interaction, name: str, options: str) -> None:
        await self._begin(interaction, name, options, ask_all=False)

    @route("command.pick")
    async def pick(self, interaction: Interaction, number: int, options: str) -> None:
        """From `command_menus`. `number` only keeps two menus from sharing an id."""
        await self._begin(interaction, picked(interaction)[0], options, ask_all=True)

    async def _begin(
        self, interaction: Interaction, name: str, options: str, *, ask_all: bool
    ) -> None:
        command = await self._allowed(interaction, name)
        if command.name in _STARTS_A_MATCH:  # Refuse the place before a form is filled in for it.
            guild_id_of(interaction)
            require_speaking(interaction)
        preset = dict(parse_qsl(options, keep_blank_values=True))
        given = {option: text for option, text in preset.items() if text != ASK}
        asked = [option for option in preset if option not in given]
        unset = [option for option in command.parameters if option.name not in given]
        needed = any(option.required for option in unset)
        if not asked and (ask_all or needed or command.name in _ASK_FIRST):
            asked = [option.name for option in unset]
        await self._go_on(interaction, Filling(command=name, given=given, asked=tuple(asked)))

    @route("command.choose")
    async def choose(self, interaction: Interaction, draft_id: int, option: str) -> None:
        filling = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Filling)
        given = filling.given | {option: picked(interaction)[0]}
        asked = tuple(name for name in filling.asked if name != option)
        await self._go_on(interaction, filling.but(given=given, asked=asked))

    @route("command.resume")
    async def resume(self, interaction: Interaction, draft_id: int) -> None:
        filling = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, Filling)
        await self._go_on(interaction, filling)

    @route("command.form")
    async def submit(self, interaction: Interaction, draft_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            filling = await drafts.take(tx, draft_id, interaction.user.id, Filling)
        typed = filled_in(interaction)
        given = filling.given | {name: typed.get(name, "").strip() for name in filling.page}
        filling = filling.but(given={name: text for name, text in given.items() if text})
        if typed.get(_MORE.menu.id):
            following = filling.but(start=filling.start + len(filling.page))
            await self._offer(interaction, following, "Noted. Nothing is done yet.", "More options")
        else:
            await self._run(interaction, filling)

    async def _allowed(self, interaction: Interaction, name: str) -> AnyCommand:
        if (command := find_command(self.bot.tree, name)) is None:
            raise Refused("This bot no longer offers that. /help shows what there is.")
        await check_command(interaction, command)
        await self.bot.overrides.require(interaction, (command.root_parent or command).name)
        return command

    async def _go_on(self, interaction: Interaction, filling: Filling) -> None:
        """Ask for the next options or, if none is left, run the command."""
        command = await self._allowed(interaction, filling.command)
        options = {option.name: option for option in command.parameters}
        asked = [options[name] for name in filling.asked if name in options]
        # The other options' suggestions may depend on which game, match or cup is meant.
        for option in asked:
            leads = option.name in ("match", "cup") or (option.name == "game" and option.required)
            leads &= any(other.autocomplete for other in asked if other is not option)
            if leads and (values := await offered(interaction, option, filling.given)):
                draft_id = await self._keep(interaction, filling)
                menu_id = route_id("command.choose", draft_id, option.name)
                menu = Menu(id=menu_id, placeholder=label_of(option), options=values)
                await reply(interaction, Post(content=f"Which {option.name}?", rows=(menu,)))
                return
        filling = filling.but(asked=tuple(option.name for option in asked))
        if not asked:
            await self._run(interaction, filling)
            return
        fields = [await field_for(interaction, options[n], filling.given) for n in filling.page]
        form_id = route_id("command.form", await self._keep(interaction, filling))
        await show_form(interaction, form_id, _title(command), fields + [_MORE] * filling.has_more)

    async def _run(self, interaction: Interaction, filling: Filling) -> None:
        command = await self._allowed(interaction, filling.command)
        # A slash command has no message behind it, so its answer must not replace the one pressed.
        interaction.message = None
        try:
            values = {}
            for option in command.parameters:
                if text := filling.given.get(option.name):
                    values[option.name] = await value_of(interaction, option, text)
                elif option.required:
                    raise Refused(f"{label_of(option)} can't be left empty.")
            await handler_of(command)(command.binding, interaction, **values)
        except FormAfterForm:
            await self._offer(interaction, filling.but(asked=()), "One more form.", "Continue")
        except NotYet:
            raise
        except Refused as refusal:
            # A refusal may say to use an option that the member has had no chance to give.
            named = [o.name for o in command.parameters if f"the {o.name} option" in str(refusal)]
            if not (asked := tuple(dict.fromkeys([*filling.asked, *named]))):
                raise
            label = "Try again" if filling.asked else f"Choose the {named[0]}"
            again, others = filling.but(asked=asked, start=0), offering(interaction, str(refusal))
            await self._offer(interaction, again, escape(str(refusal)), label, *others)

    async def _offer(
        self, interaction: Interaction, filling: Filling, said: str, label: str, *others: Button
    ) -> None:
        """Discord lets no form answer a form, so a button goes between the two."""
        button_id = route_id("command.resume", await self._keep(interaction, filling))
        button = Button(label=label, id=button_id, style="primary")
        await reply(interaction, Post(content=said, rows=rows_of([button, *others])))

    async def _keep(self, interaction: Interaction, filling: Filling) -> int:
        async with self.bot.db.transaction() as tx:
            return await drafts.save(tx, interaction.user.id, filling, now())


def _title(command: AnyCommand) -> str:
    game = game_of(command)
    return f"{GAMES[game].title}: {command.name}" if game else f"/{command.qualified_name}"
