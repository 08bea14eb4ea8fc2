"""Reading a character as they are now, and changing one safely."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.durations import now
from bot.markdown import bold, mention
from bot.members.names import Names
from data.db.database import Database, Reader, Transaction
from data.ki import history, store, undoing
from data.ki.history import Edit
from data.ki.rosters import Write
from data.ki.store import CHARACTERS, Character
from data.ki.undoing import Plan
from data.namesakes import tagged
from data.profiles import PER_MEMBER, UNCLAIMED, Profile
from rules.ki.characters.history import Cause, Entry
from rules.ki.characters.sheets import Sheet
from rules.values import Refused


def up_to_date(character: Character) -> Character:
    """Rests end without a timer: a sheet is brought up to date whenever it is read."""
    return replace(character, body=character.body.at(now()))


async def load(reader: Reader, character_id: int) -> Character:
    character = await CHARACTERS.get(reader, character_id)
    if character is None:
        raise Refused("That character has been retired.")
    return up_to_date(character)


async def load_idle(reader: Reader, character_id: int) -> Character:
    """A battle settles the sheet that entered it, so nothing else may spend or heal meanwhile."""
    character = await load(reader, character_id)
    if match_id := await store.battle_of(reader, character):
        raise Refused(
            f"{character.body.name} is in a real battle, match #{match_id}, until it ends."
        )
    return character


async def active(reader: Reader, guild_id: int, user_id: int) -> Character | None:
    """After the active character is retired, the oldest of the others stands in."""
    owned = await CHARACTERS.owned(reader, guild_id, user_id)
    found = max(owned, key=lambda character: character.active, default=None)
    return found and up_to_date(found)


async def change(
    db: Database, character_id: int, how: Callable[[Sheet], Sheet], what: str
) -> tuple[Sheet, Sheet]:
    """Change a character who is not in a battle. Returns the sheet before and after."""
    async with db.transaction() as tx:
        character = await load_idle(tx, character_id)
        after = how(character.body)
        await history.record(tx, Cause(what, now()), Edit(character, after))
    return character.body, after


async def follow_renames(names: Names, guild_id: int, writes: Iterable[Write]) -> None:
    """Call this once they are saved, so that spars under way show the new names."""
    for write in writes:
        if old := write.renamed:
            before = Profile(old.id, guild_id, old.owner_id, False, old.sheet)
            await names.follow_profile("ki", before, write.name)


async def check_room(reader: Reader, guild_id: int, owner_id: int) -> None:
    if len(await CHARACTERS.names(reader, guild_id, owner_id)) >= PER_MEMBER:
        raise Refused(
            f"A member may have {PER_MEMBER} characters here, and has to retire one first."
        )


async def hand_over(tx: Transaction, character: Character, owner_id: int, cause: Cause) -> None:
    await load_idle(tx, character.id)
    if owner_id != UNCLAIMED:
        await check_room(tx, character.guild_id, owner_id)
    sheet = character.body
    if character.owner_id != UNCLAIMED:  # It would name someone who is no longer the owner.
        sheet = sheet.but(listed_owner=None)
    sheet = sheet.but(npc=False, hidden=False) if owner_id else sheet
    await history.record(tx, cause, Edit(character, sheet, owner_id))


async def undoable(reader: Reader, entry_id: int, *, restore: bool) -> Entry:
    entry = await history.entry(reader, entry_id)
    if entry is None or not entry.can_be_undone:
        raise Refused("That change can't be undone or restored any more.")
    if entry.undone != restore:
        raise Refused(f"That change has been {'restored' if restore else 'undone'} already.")
    return entry


async def plan_undo(reader: Reader, guild_id: int, entry: Entry, *, restore: bool) -> Plan:
    """An act between players, such as a wish, is undone or restored on all its sheets at once."""
    whole = await history.of_act(reader, entry.act_id) if entry.cause.kind == "play" else [entry]
    planned = await undoing.plan(reader, guild_id, {e.id: not restore for e in whole}, now())
    await check_new_owners(reader, guild_id, planned)
    return planned


async def check_new_owners(reader: Reader, guild_id: int, planned: Plan) -> None:
    """An undo hands a character over on the same conditions as a transfer."""
    for write in planned.writes:
        if write.id and write.old_owner_id is not None:
            await load_idle(reader, write.id)
            if write.owner_id != UNCLAIMED:
                await check_room(reader, guild_id, write.owner_id)


async def called(reader: Reader, character: Character) -> str:
    """A character's name in a message, with its owner if another member's has the same."""
    if not await CHARACTERS.has_namesake(reader, character):
        return bold(character.body.name)
    owner = (
        mention(character.owner_id)
        if character.owner_id
        else "NPC"
        if character.body.npc
        else "unclaimed"
    )
    return tagged(bold(character.body.name), owner)
