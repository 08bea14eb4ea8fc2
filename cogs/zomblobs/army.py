"""/zomblobs army: the list of saved armies, and the panel that builds one."""

from discord import app_commands
from discord.app_commands import Choice, Range

from bot import confirm
from bot.answers import TextField, filled_in, picked, reply, show_form, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import now
from bot.markdown import bold
from bot.posts import Post, route_id
from bot.routing import command, route
from cogs.base import Cog, content_here, guild_id_of
from cogs.profiles import find_profile, suggest_profiles
from cogs.zomblobs import army_messages, saved_armies
from cogs.zomblobs.army_messages import ArmyDraft
from cogs.zomblobs.saved_armies import ARMIES
from data.db.database import Reader, Transaction
from data.files.documents import validate
from data.profiles import Profile, id_in
from data.store import drafts
from rules.values import NAME_LIMIT, Refused
from rules.zomblobs.armies import addable, checked, read_army, value_of, with_lessons
from rules.zomblobs.content import BUDGET_LIMIT, Army, Content, Player, Recruit
from rules.zomblobs.removed import without_removed


def _content(interaction: Interaction) -> Content:
    content: Content = content_here(interaction, "zomblobs")
    return content


async def _saved(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await suggest_profiles(interaction, ARMIES, typed)


class DeleteArmy(Confirmable):
    kind = "zomblobs delete"
    for_moderators = False
    profile_id: int

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with interaction.client.db.transaction() as tx:
            saved = await find_profile(interaction, ARMIES, f"#{self.profile_id}")
            question = f"Delete {bold(saved.body.name)}, and every Action that it has absorbed?"
            await consent.require(tx, question, "Delete", saved.body)
            await ARMIES.delete(tx, saved.id)
        await update(interaction, f"{bold(saved.body.name)} is deleted.")


class Armies(Cog):
    @command("army", "Build, change or list your saved armies")
    @app_commands.describe(
        name="A new army's name, or a saved one to change",
        units="Such as: Rhino, 2 Jackals. Leave it out to pick from menus",
        budget="The most Value that it may have",
    )
    @app_commands.autocomplete(name=_saved)
    async def army(
        self,
        interaction: Interaction,
        name: Range[str, 1, 100] | None = None,
        units: Range[str, 1, 300] | None = None,
        budget: Range[int, 1, BUDGET_LIMIT] | None = None,
    ) -> None:
        read, guild_id, user_id = self.bot.db.read, guild_id_of(interaction), interaction.user.id
        if not (name or units or budget) and (owned := await ARMIES.owned(read, guild_id, user_id)):
            await reply(interaction, army_messages.army_list(_content(interaction), owned))
            return
        saved = await saved_armies.named(read, guild_id, user_id, name) if name else None
        if name and not saved and id_in(name.strip().rpartition(" · ")[2]) is not None:
            saved = await find_profile(interaction, ARMIES, name)
        draft = self._draft(_content(interaction), saved, name and _army_name(name), budget)
        if units:
            army = checked(
                _content(interaction), read_army(_content(interaction), units), draft.budget
            )
            draft = draft.model_copy(update={"army": army})
        # Replacing a saved army could lose what it has absorbed, so that waits for Save.
        if units and not saved:
            async with self.bot.db.transaction() as tx:
                post = await self._store(tx, interaction, draft)
        else:
            post = await self._keep(interaction, draft)
        await reply(interaction, post)

    @route("zomblobs.army.open")
    async def open(self, interaction: Interaction) -> None:
        """From the list: a saved army if one was picked, or else a new one."""
        chosen = picked(interaction)
        saved = await find_profile(interaction, ARMIES, chosen[0]) if chosen else None
        await update(
            interaction,
            await self._keep(interaction, self._draft(_content(interaction), saved, None, None)),
        )

    @route("zomblobs.army.edit")
    async def edit(self, interaction: Interaction, draft_id: int, part: str) -> None:
        draft = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, ArmyDraft)
        army, (value,) = without_removed(_content(interaction), draft.army), picked(interaction)
        units = list(army.units)
        if part == "breed":
            breed = _content(interaction).breed_named(value).name
            army = army if breed == army.breed else Army(breed=breed)
        elif part == "add":
            if value not in [
                card.name for card in addable(_content(interaction), army, draft.budget)
            ]:
                raise Refused(f"{value} no longer fits in this army.")
            army = Army(breed=army.breed, units=(*units, Recruit(unit=value)))
        else:
            places = [n for n, recruit in enumerate(units) if recruit.unit == value]
            kept = (recruit for n, recruit in enumerate(units) if n not in places[-1:])
            army = Army(breed=army.breed, units=tuple(kept))
        changed = draft.model_copy(update={"army": army})
        await update(interaction, await self._keep(interaction, changed, draft_id))

    @route("zomblobs.army.name")
    async def ask_name(self, interaction: Interaction, draft_id: int) -> None:
        draft = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, ArmyDraft)
        field = TextField("name", "Name", value=draft.name or "", limit=NAME_LIMIT)
        form_id = route_id("zomblobs.army.named", draft_id)
        await show_form(interaction, form_id, "Name your army", [field])

    @route("zomblobs.army.named")
    async def named(self, interaction: Interaction, draft_id: int) -> None:
        draft = await drafts.load(self.bot.db.read, draft_id, interaction.user.id, ArmyDraft)
        changed = draft.model_copy(update={"name": _army_name(filled_in(interaction)["name"])})
        await update(interaction, await self._keep(interaction, changed, draft_id))

    @route("zomblobs.army.save")
    async def save(self, interaction: Interaction, draft_id: int) -> None:
        async with self.bot.db.transaction() as tx:
            draft = await drafts.take(tx, draft_id, interaction.user.id, ArmyDraft)
            post = await self._store(tx, interaction, draft)
        await update(interaction, post)

    @route("zomblobs.army.delete")
    async def delete(self, interaction: Interaction, profile_id: int) -> None:
        await confirm.ask(interaction, DeleteArmy(profile_id=profile_id), in_place=True)

    @route("zomblobs.army.deleted")
    async def press_delete(self, interaction: Interaction, profile_id: int) -> None:
        await self.delete(interaction, profile_id)

    def _draft(
        self, content: Content, saved: Profile[Player] | None, name: str | None, budget: int | None
    ) -> ArmyDraft:
        usual = content.sizes.full.budget
        if saved is None:
            return ArmyDraft(name=name, budget=budget or usual)
        units = tuple(Recruit(unit=recruit.unit) for recruit in saved.body.units)
        army = without_removed(content, Army(units=units))
        budget = budget or max(usual, value_of(content, army.units))
        return ArmyDraft(profile_id=saved.id, name=saved.body.name, army=army, budget=budget)

    async def _keep(
        self, interaction: Interaction, draft: ArmyDraft, draft_id: int | None = None
    ) -> Post:
        army = without_removed(_content(interaction), draft.army)
        draft = draft.model_copy(update={"army": army})
        async with self.bot.db.transaction() as tx:
            draft_id = await drafts.save(tx, interaction.user.id, draft, now(), draft_id)
            lessons = await self._lessons(tx, draft)
        return army_messages.builder(_content(interaction), draft, draft_id, lessons)

    async def _lessons(self, reader: Reader, draft: ArmyDraft) -> list[Recruit]:
        """Read afresh, since a campaign fight may end while the panel is open."""
        saved = await ARMIES.get(reader, draft.profile_id) if draft.profile_id else None
        return list(saved.body.units if saved else ())

    async def _store(self, tx: Transaction, interaction: Interaction, draft: ArmyDraft) -> Post:
        guild_id, user_id = guild_id_of(interaction), interaction.user.id
        army = checked(_content(interaction), draft.army, draft.budget)
        army = with_lessons(army, await self._lessons(tx, draft))
        name, copy = draft.name or f"{army.breed} army", 1
        while (twin := await saved_armies.named(tx, guild_id, user_id, name)) and (
            twin.id != draft.profile_id
        ):
            if draft.name:
                raise Refused(f"You already have an army called {name}. Give this another name.")
            copy += 1
            name = f"{army.breed} army {copy}"
        body = Player(name=name, breed=army.breed, units=army.units)
        if draft.profile_id and await ARMIES.get(tx, draft.profile_id):
            await ARMIES.save(tx, draft.profile_id, body)
        else:
            await ARMIES.add(tx, guild_id, user_id, body)
        return army_messages.saved(_content(interaction), body)


def _army_name(typed: str) -> str:
    return validate({"name": typed}, Player, "That army").name
