"""/mod ki npc: making an NPC, and hiding or showing its stats."""

from discord import app_commands

from bot import confirm
from bot.answers import update
from bot.client import Interaction
from bot.confirm import Confirmable, Consent
from bot.durations import now
from bot.markdown import bold, escape, mention
from bot.posts import Button, Post, route_id
from bot.routing import command
from cogs.base import Cog, content_here, guild_id_of
from cogs.ki.admin import requests
from cogs.ki.admin.keeping import on_this_server
from cogs.ki.characters import roster
from cogs.ki.characters.choosing import all_characters
from cogs.profiles import find_profile
from data.db.database import Transaction
from data.ki import history, npcs, rosters
from data.ki.history import Edit
from data.ki.rosters import Write
from data.ki.store import CHARACTERS
from data.namesakes import spelling
from data.profiles import UNCLAIMED, id_in
from rules.ki.characters.history import Cause
from rules.ki.characters.sheets import Sheet
from rules.values import NAME_LIMIT, Refused, check_new_name, one_line


async def show(tx: Transaction, character_id: int, moderator_id: int) -> None:
    """Show an NPC's stats on its sheet and in the battles that it has had."""
    npc = await CHARACTERS.get(tx, character_id)
    if npc:
        cause = Cause("Stats shown", now(), "stated", moderator_id)
        await history.record(tx, cause, Edit(npc, npc.body.but(hidden=False)))
        npcs.show_in_past_battles(tx, [npc.id])


class MakeNpc(Confirmable):
    kind = "ki npc"
    name: str
    character_id: int | None
    """None for a new one."""
    hidden: bool | None

    async def run(self, interaction: Interaction, consent: Consent) -> None:
        async with interaction.client.db.transaction() as tx:
            act = self._change if self.character_id else self._create
            character_id, done = await act(tx, interaction, consent)
            await requests.log(tx, interaction, "npc", "", done)
        edit = Button(label="Edit the sheet", id=route_id("mod.ki_sheet", character_id))
        said = f"{escape(done)}. `/host` starts a battle with them."
        await update(interaction, Post(content=said, rows=((edit,),)))

    async def _create(
        self, tx: Transaction, interaction: Interaction, consent: Consent
    ) -> tuple[int, str]:
        guild_id, hidden = guild_id_of(interaction), bool(self.hidden)
        if spelling(self.name) in await _spellings(interaction):
            raise Refused(f"There is a character called {self.name} by now.")
        question = f"Make a new NPC called {bold(self.name)}{', with hidden stats' * hidden}?"
        await consent.require(tx, question, "Make NPC")
        sheet = Sheet.new(content_here(interaction, "ki"), name=self.name)
        cause = Cause("New NPC", now(), "stated", interaction.user.id)
        write = Write.of(None, UNCLAIMED, sheet.but(npc=True, hidden=hidden, listed_owner=""))
        _, (made,) = await rosters.write(tx, guild_id, [write], cause)
        return made, f"{self.name} is a new NPC, with a new character's stats"

    async def _change(
        self, tx: Transaction, interaction: Interaction, consent: Consent
    ) -> tuple[int, str]:
        found = await on_this_server(interaction, self.character_id or 0)
        character, user_id = await roster.load_idle(tx, found.id), interaction.user.id
        old = character.body
        hidden = old.hidden if self.hidden is None else self.hidden
        stats = "whose stats are hidden" if hidden else "whose stats anyone can see"
        # Showing can be repeated, for a battle that was still under way the first time.
        if old.npc and hidden == old.hidden and self.hidden is not False:
            raise Refused(f"{old.name} is already an NPC {stats}. /mod ki sheet edits them.")
        lines = [f"Make {bold(old.name)} an NPC {stats}?"]
        if character.owner_id:
            lines.append(f"They are taken from {mention(character.owner_id)}.")
        if old.npc:
            lines.append("A battle under way keeps them as they entered it.")
        label = ("Hide stats" if hidden else "Show stats") if old.npc else "Make NPC"
        await consent.require(tx, " ".join(lines), label)
        sheet = old.but(npc=True, hidden=hidden, listed_owner="")
        edit = Edit(character, sheet, UNCLAIMED if character.owner_id else None)
        await history.record(tx, Cause("NPC", now(), "stated", user_id), edit)
        npcs.show_in_past_battles(tx, [character.id])
        return character.id, f"{old.name} is an NPC {stats}"


async def _spellings(interaction: Interaction) -> set[str]:
    names = await CHARACTERS.names(interaction.client.db.read, guild_id_of(interaction), None)
    return {*map(spelling, names.values())}


class KiNpcs(Cog):
    @command("npc", "Make an NPC, turn a character into one, or hide or show its stats")
    @app_commands.describe(
        name="A character on this server, or the name of a new NPC",
        hidden="Whether only moderators can see its stats",
    )
    @app_commands.autocomplete(name=all_characters)
    async def npc(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, 100],
        hidden: bool | None = None,
    ) -> None:
        name, character_id = one_line(name), None
        if id_in(name.rpartition(" · ")[2]) or spelling(name) in await _spellings(interaction):
            character_id = (await find_profile(interaction, CHARACTERS, name, anyones=True)).id
        else:
            check_new_name(name)
            if len(name) > NAME_LIMIT:
                raise Refused(f"A name can be at most {NAME_LIMIT} characters long.")
        await confirm.ask(interaction, MakeNpc(name=name, character_id=character_id, hidden=hidden))
