"""/mod ki sheet: one panel to set anything on a sheet, transfer it, and undo its changes."""

from discord import app_commands

from bot.answers import MemberField, filled_in, picked, picked_a_bot, show_form, update
from bot.client import Interaction
from bot.markdown import escape, timestamp
from bot.next_steps import ASK, command_button
from bot.posts import Button, Menu, Option, Post, Row, route_id
from bot.routing import command, route
from cogs.base import Cog
from cogs.ki.admin import keeping
from cogs.ki.admin.keeping import on_this_server
from cogs.ki.admin.requests import PANEL
from cogs.ki.characters import cards, forms, sheet_forms
from cogs.ki.characters.choosing import (
    ANYONES,
    all_characters,
    chosen,
    full_card,
    member_names,
    sheet_reader,
)
from cogs.ki.characters.forms import REASON, FormDraft
from cogs.ki.characters.sheet_forms import FORMS
from cogs.moderation.choices import optional_reason
from cogs.paging import PAGE, page_buttons
from data.ki import history as sheet_history
from data.profiles import UNCLAIMED
from rules.ki.characters.changes import describe
from rules.ki.characters.history import Entry
from rules.values import Refused
from rules.words import clip


class SheetPanel(Cog):
    @command("sheet", "Change anything on a sheet, transfer it, or undo from its history")
    @app_commands.describe(character=ANYONES)
    @app_commands.autocomplete(character=all_characters)
    async def sheet(self, interaction: Interaction, character: str) -> None:
        await self.panel(interaction, (await chosen(interaction, character, anyones=True)).id)

    @route("mod.ki_sheet")
    async def panel(self, interaction: Interaction, character_id: int) -> None:
        await self._show(interaction, character_id, "")

    async def _show(self, interaction: Interaction, character_id: int, done: Post | str) -> None:
        character = await on_this_server(interaction, character_id)
        options = tuple(
            Option(label=form.title, value=key, description=form.about or None)
            for key, form in FORMS.items()
        )
        rows: tuple[Row, ...] = (
            Menu(id=route_id("mod.ki_part", character_id), placeholder="Change…", options=options),
            (
                Button(label="History", id=route_id("mod.ki_history", 0, character_id)),
                Button(label="Transfer", id=route_id("mod.ki_transfer", character_id)),
                Button(
                    label="End hiatus" if character.body.hiatus else "Put on hiatus",
                    id=route_id("mod.ki_hiatus", character_id, int(not character.body.hiatus)),
                ),
            ),
            (
                command_button(
                    "Grant", "mod ki grant", character=character.ref, what=ASK, amount=ASK
                ),
                PANEL,
            ),
        )
        said = done.content if isinstance(done, Post) else done and f"{escape(done)}."
        post = await full_card(interaction, character, unveiled=True)
        await update(interaction, post.but(content=said, rows=rows))

    @route("mod.ki_hiatus")
    async def set_hiatus(self, interaction: Interaction, character_id: int, away: int) -> None:
        character = await on_this_server(interaction, character_id)
        done = await keeping.change_sheet(
            interaction, character, lambda sheet: sheet.but(hiatus=bool(away)), "hiatus", ""
        )
        await self._show(interaction, character_id, done)

    @route("mod.ki_part")
    async def pick_form(self, interaction: Interaction, character_id: int) -> None:
        (key,) = picked(interaction)
        character = await on_this_server(interaction, character_id)
        sheet = (await sheet_history.ahead(self.bot.db.read, character)).body
        draft = FormDraft(shown=sheet_forms.boxes(sheet, FORMS[key]))
        await self.open_form(interaction, await forms.keep(interaction, draft), character_id, key)

    @route("mod.ki_form")
    async def open_form(
        self, interaction: Interaction, draft_id: int, character_id: int, key: str
    ) -> None:
        draft = await forms.kept(interaction, draft_id)
        name = (await on_this_server(interaction, character_id)).body.name
        fields = forms.filled([*FORMS[key].fields, REASON], draft.shown | draft.typed)
        await show_form(
            interaction, route_id("mod.ki_save", draft_id, character_id, key), name, fields
        )

    @route("mod.ki_save")
    async def save(
        self, interaction: Interaction, draft_id: int, character_id: int, key: str
    ) -> None:
        typed, shown = filled_in(interaction), (await forms.kept(interaction, draft_id)).shown
        character = await on_this_server(interaction, character_id)
        reader = await sheet_reader(interaction)
        try:
            done = await keeping.change_sheet(
                interaction,
                character,
                lambda sheet: sheet_forms.edited(sheet, reader, shown, typed),
                "edit",
                optional_reason(typed.get("reason")),
                "stated",
            )
        except Refused as refusal:
            await forms.offer_again(
                interaction, refusal, draft_id, "mod.ki_form", character_id, key
            )
            return
        await self._show(interaction, character_id, done)

    @route("mod.ki_transfer")
    async def ask_for_owner(self, interaction: Interaction, character_id: int) -> None:
        name = (await on_this_server(interaction, character_id)).body.name
        owner = MemberField("owner", "New owner", "Leave it empty, and anyone may claim them")
        form_id = route_id("mod.ki_give", character_id)
        await show_form(interaction, form_id, f"Transfer {name}", [owner, REASON])

    @route("mod.ki_give")
    async def transfer(self, interaction: Interaction, character_id: int) -> None:
        typed, character = filled_in(interaction), await on_this_server(interaction, character_id)
        if picked_a_bot(interaction):
            raise Refused("Bots don't play here.")
        owner_id, reason = (
            int(typed.get("owner") or UNCLAIMED),
            optional_reason(typed.get("reason")),
        )
        done = await keeping.transfer(interaction, character, owner_id, reason)
        await self._show(interaction, character_id, done)

    @route("mod.ki_history")
    async def history(self, interaction: Interaction, page: int, character_id: int) -> None:
        character = await on_this_server(interaction, character_id)
        lines = await sheet_history.latest(self.bot.db.read, character_id, page * PAGE, PAGE + 1)
        numbered = list(enumerate(lines[:PAGE], page * PAGE + 1))
        names = await member_names(interaction, {line.cause.moderator_id or 0 for line in lines})
        options = tuple(_option(n, entry) for n, entry in numbered if entry.can_be_undone)
        menu = Menu(
            id=route_id("mod.ki_undo"), placeholder="Undo or restore a change", options=options
        )
        back = Button(label="Back to the sheet", id=route_id("mod.ki_sheet", character_id))
        post = Post(
            title=escape(f"{character.body.name}'s history"),
            text="\n".join(_entry(n, line, names) for n, line in numbered)
            or "Nothing has changed yet.",
            colour=cards.COLOUR,
            rows=(
                *[menu] * bool(options),
                *page_buttons("mod.ki_history", page, len(lines), character_id),
                (back,),
            ),
        )
        await update(interaction, post)


def _option(number: int, entry: Entry) -> Option:
    verb, value = ("Restore", f"{entry.id} restore") if entry.undone else ("Undo", str(entry.id))
    label = f"{verb} {number}. {entry.cause.what}"
    return Option(label=label, value=value, description=_changed(entry))


def _changed(entry: Entry) -> str:
    if entry.cause.kind == "opening":
        return "came in as a new character"
    parts = describe(entry.change) + ["changed hands"] * bool(entry.owners)
    return clip("; ".join(parts), 150) or "no change to the sheet"


def _entry(number: int, entry: Entry, names: dict[int, str]) -> str:
    cause = entry.cause
    head = [f"**{number}. {cause.what}**", timestamp(cause.at, "d")]
    head += [f"match #{cause.match_id}, which `/mod correct` can change"] * bool(cause.match_id)
    if by := cause.moderator_id:
        head.append(f"by {cards.member(by, names.get(by, ''))}")
    head += [escape(clip(cause.reason, 60))] * bool(cause.reason)
    if entry.undone:
        head.append("undone")
    elif entry.waiting:
        head.append("waits for a battle to end")
    elif entry.unpaid:
        head.append("lapsed" if entry.lapsed else "less the spoils that were not there to take")
    return f"{' · '.join(head)}\n{escape(_changed(entry))}"
