"""Undoing and restoring entries of a sheet's history: one of them, or all that one act made."""

from dataclasses import replace
from functools import partial

from bot import confirm
from bot.answers import picked, update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent, Outdated
from bot.durations import now
from bot.markdown import bold
from bot.moderation.conflicts import has_colleague
from bot.posts import Button, Post, route_id
from bot.routing import route
from bot.workers import off_loop
from cogs.base import Cog, guild_id_of
from cogs.ki.admin import requests
from cogs.ki.admin.keeping import on_this_server
from cogs.ki.characters import cards, roster
from cogs.ki.characters.choosing import member_names
from cogs.ki.characters.outcomes import outcome_lines
from cogs.reports import with_lines
from data.db import snapshots
from data.db.database import Reader
from data.ki import history, rosters, undoing
from data.ki.undoing import Plan
from rules.ki.characters.history import Cause
from rules.values import Refused
from rules.words import counted


def _touches(planned: Plan, user_id: int) -> bool:
    return any(user_id in (o.before.owner_id, o.write.owner_id) for o in planned.outcomes)


class UndoEntry(Confirmable):
    kind = "ki.undo"
    entry_id: int
    restore: bool = False

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
        entry = await roster.undoable(bot.db.read, self.entry_id, restore=self.restore)
        character = await on_this_server(interaction, entry.character_id)
        # Whatever asks Discord must come before the transaction.
        foreseen = await roster.plan_undo(bot.db.read, guild_id, entry, restore=self.restore)
        must_ask = _touches(foreseen, user_id) and await has_colleague(interaction)
        owners = {o.write.owner_id for o in foreseen.outcomes if o.changes_hands} - {0}
        names = await member_names(interaction, owners)
        verb = "Restore" if self.restore else "Undo"
        async with bot.db.transaction() as tx:
            entry = await roster.undoable(tx, self.entry_id, restore=self.restore)
            planned = await roster.plan_undo(tx, guild_id, entry, restore=self.restore)
            if planned != foreseen:
                raise Outdated
            lines = outcome_lines(planned) or [_why_nothing(entry.waiting)]
            question = f"{verb} that change to {bold(character.body.name)}?"
            question += "".join(f" They go to {cards.member(n, names.get(n, ''))}." for n in owners)
            question += " A second moderator must agree, since it is for you." * must_ask
            shown = with_lines(Post(content=question), lines, "changes.txt")
            writes = [outcome.write for outcome in planned.outcomes]
            await consent.require(tx, shown, verb, rosters.digest(writes))
            if must_ask:
                own = next(o for o in planned.outcomes if o.before.id == character.id)
                asked = requests.request_from(interaction).about(character)
                asked = asked.but(change=own.change, undoes=entry.id, restores=self.restore)
                done = await requests.submit(tx, interaction, asked)
            else:
                await undoing.save(tx, guild_id, planned, Cause(verb, now(), "note", user_id))
                detail = f"{entry.cause.what}. {' '.join(lines)}"
                await requests.log(tx, interaction, verb.lower(), "", detail, character.owner_id)
                said = Post(content="Restored." if self.restore else "Undone.")
                done = with_lines(said, lines, "changes.txt")
        if not must_ask:
            await roster.follow_renames(bot.names, guild_id, writes)
        buttons = (
            Button(label="History", id=route_id("mod.ki_history", 0, character.id)),
            Button(label="Back to the sheet", id=route_id("mod.ki_sheet", character.id)),
        )
        gone = any(outcome.deleted for outcome in planned.outcomes)
        await update(interaction, done if gone else done.but(rows=(buttons,)))


def _why_nothing(waiting: bool) -> str:
    if waiting:
        return "The sheet stays as it is for now, since that change waits for a battle to end."
    return "The sheet stays as it is, since later changes have overtaken that one."


class UndoImport(Confirmable):
    kind = "ki.undo_import"
    act_id: int
    what: str = "import"
    """What to call the act. A grant to a role is undone in the same way."""

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        bot, guild_id, user_id = interaction.client, guild_id_of(interaction), interaction.user.id
        barred = user_id if await has_colleague(interaction) else None
        version = await rosters.version(bot.db.read, guild_id)
        work = partial(snapshots.read, bot.db.path, self._work_out, guild_id, barred, now())
        planned, summary, question, facts = await off_loop(user_id, work)
        async with bot.db.transaction() as tx:
            if version != await rosters.version(tx, guild_id):
                raise Outdated
            await roster.check_new_owners(tx, guild_id, planned)
            await consent.require(tx, question, "Undo", facts)
            await undoing.save(tx, guild_id, planned, Cause("Undo", now(), "note", user_id))
            await requests.log(tx, interaction, "undo", "", f"a whole {self.what}: {summary}")
        await roster.follow_renames(bot.names, guild_id, planned.writes)
        said = f"The {self.what} is undone. {summary}"
        await update(interaction, Post(content=said, rows=((requests.PANEL,),)))

    async def _work_out(
        self, read: Reader, guild_id: int, barred: int | None, at: float
    ) -> tuple[Plan, str, Post, str]:
        """In a worker: what to save, its summary, the question, and the digest of it all."""
        standing = await history.standing_in_act(read, guild_id, self.act_id)
        marks = {row["id"]: True for row in standing if row["owner_id"] != barred}
        if not marks:
            rest = "Only your own characters are left, which needs a second moderator."
            done = f"That {self.what} has been undone already, or its characters are gone."
            raise Refused(rest if standing else done)
        planned = await undoing.plan(read, guild_id, marks, at)
        if barred and _touches(planned, barred):
            raise Refused(
                "That would change a character of yours, so another moderator must do it."
            )
        summary = _summary(planned, len(standing) - len(marks))
        asked = Post(content=f"Undo that {self.what}? {summary}")
        question = with_lines(asked, outcome_lines(planned), "changes.txt")
        facts = rosters.digest([outcome.write for outcome in planned.outcomes])
        return replace(planned, outcomes=[]), summary, question, facts


def _summary(planned: Plan, own: int) -> str:
    left = [outcome for outcome in planned.outcomes if not outcome.deleted]
    deleted, kept = len(planned.outcomes) - len(left), sum(outcome.stays for outcome in left)
    changed = sum(bool(outcome.change or outcome.changes_hands) for outcome in left)
    parts = {
        f"{counted(deleted, 'character')} deleted": deleted,
        f"{counted(changed, 'sheet')} put back": changed,
        f"{kept:,} kept for what they have done since": kept,
        f"{own:,} of your own left for a second moderator": own,
    }
    said = ", ".join(words for words, holds in parts.items() if holds)
    return f"{said or 'No sheet changes now'}."


class KiUndo(Cog):
    @route("mod.ki_undo")
    async def pick(self, interaction: Interaction) -> None:
        entry_id, _, restore = picked(interaction)[0].partition(" ")
        act = UndoEntry(entry_id=int(entry_id), restore=bool(restore))
        await confirm.ask(interaction, act, in_place=True)

    @route("mod.ki_unimport")
    async def undo_import(self, interaction: Interaction, act_id: int) -> None:
        await confirm.ask(interaction, UndoImport(act_id=act_id))

    @route("mod.ki_ungrant")
    async def undo_grant(self, interaction: Interaction, act_id: int) -> None:
        await confirm.ask(interaction, UndoImport(act_id=act_id, what="grant"))

    # Version 0.2.0 posted these two buttons.

    @route("mod.ki_undone")
    async def ask_again(self, interaction: Interaction, entry_id: int) -> None:
        await confirm.ask(interaction, UndoEntry(entry_id=entry_id), in_place=True)

    @route("mod.ki_unimported")
    async def ask_again_for_import(self, interaction: Interaction, act_id: int) -> None:
        await confirm.ask(interaction, UndoImport(act_id=act_id), in_place=True)
