"""Reading a character as they are now, and changing one safely."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.durations import now
from bot.markdown import bold, mention
from bot.members.names import Names
from data.db.database import Database, Reader, Transaction
from data.ki import store
from data.ki.history import Cause, add_line, save_sheet
from data.ki.rosters import Write
from data.ki.store import CHARACTERS, Character
from data.namesakes import tagged
from data.profiles import PER_MEMBER, UNCLAIMED, Profile
from rules.ki.characters import changes
from rules.ki.characters.sheets import Sheet
from rules.values import Refused

NO_CHARACTER = "You have no character on this server yet. Make one with /ki create."
_FREE_IN_BATTLE = {"name", "bio", "portrait", "uploaded_portrait", "details", "master"}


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
        await save_sheet(tx, character, after, Cause(what, now()))
    return character.body, after


async def amend(tx: Transaction, character: Character, sheet: Sheet, cause: Cause) -> None:
    """Save a sheet. During a battle, only what the battle does not settle may change."""
    if changes.between(character.body, sheet).keys() - _FREE_IN_BATTLE:
        await load_idle(tx, character.id)
    await save_sheet(tx, character, sheet, cause)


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
    if character.owner_id != UNCLAIMED:  # It would name someone who is no longer the owner.
        await CHARACTERS.save(tx, character.id, character.body.but(listed_owner=None))
    await CHARACTERS.give(tx, character, owner_id)
    await add_line(tx, character.id, cause, {}, character.owner_id)


async def called(reader: Reader, character: Character) -> str:
    """A character's name in a message, with its owner if another member's has the same."""
    if not await CHARACTERS.has_namesake(reader, character):
        return bold(character.body.name)
    owner = mention(character.owner_id) if character.owner_id else "unclaimed"
    return tagged(bold(character.body.name), owner)
