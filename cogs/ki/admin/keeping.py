"""A moderator's change to one sheet. One to their own character waits for a second moderator."""

from collections.abc import Callable

from bot.client import Interaction
from bot.durations import now
from bot.moderation.conflicts import has_colleague
from bot.posts import Post
from cogs.base import guild_id_of
from cogs.ki.admin import requests
from cogs.ki.characters import roster
from data.ki import history
from data.ki.history import Edit
from data.ki.store import Character
from rules.ki.characters import changes
from rules.ki.characters.history import Cause, Kind
from rules.ki.characters.sheets import Sheet
from rules.values import Refused


async def on_this_server(interaction: Interaction, character_id: int) -> Character:
    character = await roster.load(interaction.client.db.read, character_id)
    if character.guild_id != guild_id_of(interaction):
        raise Refused(f"There is no character #{character_id} on this server.")
    return character


async def change_sheet(
    interaction: Interaction,
    character: Character,
    how: Callable[[Sheet], Sheet],
    act: str,
    reason: str,
    kind: Kind = "given",
) -> Post | str:
    """Returns what changed as plain text, or else the request that now waits."""
    user_id = interaction.user.id
    must_ask = character.owner_id == user_id and await has_colleague(interaction)
    async with interaction.client.db.transaction() as tx:
        character = await history.ahead(tx, await roster.load(tx, character.id))
        sheet = how(character.body)
        if not (change := changes.between(character.body, sheet)):
            raise Refused(f"That changes nothing on {sheet.name}'s sheet.")
        if must_ask:
            asked = requests.request_from(interaction).about(character, reason)
            return await requests.submit(tx, interaction, asked.but(change=change))
        cause = Cause(act.capitalize(), now(), kind, user_id, reason)
        waits = await history.record(tx, cause, Edit(character, sheet))
        detail = f"{character.body.name}: {'; '.join(changes.describe(change))}"
        if waits:
            detail += f". This waits until match #{waits[character.id]} ends"
        await requests.log(tx, interaction, act, reason, detail, character.owner_id)
    if "name" in change and not waits:
        await interaction.client.names.follow_profile("ki", character, sheet.name)
    return detail


async def transfer(
    interaction: Interaction,
    character: Character,
    owner_id: int,
    reason: str,
) -> Post | str:
    """Returns the same as `change_sheet`."""
    user_id = interaction.user.id
    must_ask = owner_id == user_id and await has_colleague(interaction)
    async with interaction.client.db.transaction() as tx:
        character = await roster.load(tx, character.id)
        if character.owner_id == owner_id:
            raise Refused(f"That changes nothing on {character.body.name}'s sheet.")
        if must_ask:
            asked = requests.request_from(interaction).about(character, reason)
            return await requests.submit(tx, interaction, asked)
        cause = Cause("Transfer", now(), "given", user_id, reason)
        await roster.hand_over(tx, character, owner_id, cause)
        # A line for each of the two members, so that each finds it in their own record.
        for member_id, way in ((character.owner_id, "taken from"), (owner_id, "given to")):
            if member_id:
                detail = f"{character.body.name} is {way} them"
                await requests.log(tx, interaction, "transfer", reason, detail, member_id)
    return f"{character.body.name} {'has a new owner' if owner_id else 'can now be claimed'}"
