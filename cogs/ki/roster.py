"""Reading a character as they are now, and changing one safely."""

from collections.abc import Callable
from dataclasses import replace

from bot.durations import now
from data.database import Database, Reader
from data.ki import store
from data.ki.store import CHARACTERS, Character
from rules.ki.sheets import Sheet
from rules.values import Refused

NO_CHARACTER = "You have no character on this server yet. Make one with /ki create."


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
    db: Database, character_id: int, how: Callable[[Sheet], Sheet]
) -> tuple[Sheet, Sheet]:
    """Change a character who is not in a battle. Returns the sheet before and after."""
    async with db.transaction() as tx:
        before = (await load_idle(tx, character_id)).body
        after = how(before)
        await CHARACTERS.save(tx, character_id, after)
    return before, after
