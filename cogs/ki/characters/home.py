"""A character's sheet as their home: it has a button for each thing that they can do now."""

from collections.abc import Callable

from bot.answers import reply, update
from bot.client import Interaction
from bot.durations import HOUR, now, spell
from bot.markdown import timestamp
from bot.next_steps import command_button
from bot.posts import Button, Post, Row, Section, route_id
from cogs.base import content_here
from cogs.ki.characters import roster
from cogs.ki.characters.cards import MINE
from cogs.ki.characters.choosing import full_card
from data.ki import store
from data.ki.store import CHARACTERS, Character
from data.profiles import UNCLAIMED
from rules.ki.characters import afterlife, downtime
from rules.ki.characters.sheets import Sheet
from rules.ki.content import Content, Item
from rules.values import Refused

Step = tuple[Button, str]
"""A button, and the line that explains it."""


def back(character_id: int) -> Button:
    return Button(label="Back to the sheet", id=route_id("ki.sheet", character_id))


def is_allowed(act: Callable[..., object], *arguments: object) -> bool:
    """Whether the rules would take an act. Asking them keeps a button true to its command."""
    try:
        act(*arguments)
    except Refused:
        return False
    return True


async def turn_to(interaction: Interaction, post: Post | str) -> None:
    """Replace the member's private screen. A public message stays as it is."""
    private = interaction.message and interaction.message.flags.ephemeral
    await (update if private else reply)(interaction, post)


async def show(interaction: Interaction, character_id: int, said: str = "") -> None:
    character = await roster.load(interaction.client.db.read, character_id)
    await turn_to(interaction, await card(interaction, character, said))


async def card(interaction: Interaction, character: Character, said: str = "") -> Post:
    """What is `said` stands near the buttons, since a phone shows only the foot of a long sheet."""
    post = await full_card(interaction, character)
    post = post.but(sections=(*post.sections, *[Section(name="Just now", text=said)] * bool(said)))
    if character.owner_id != interaction.user.id:
        return post.but(rows=(await _visitors_row(interaction, character),))
    read, sheet, number = interaction.client.db.read, character.body, character.id
    battle = await store.battle_of(read, character)
    if battle:
        steps, lines = [], ["Training, shopping and trading wait until the battle ends."]
    else:
        steps = _upkeep(content_here(interaction, "ki"), character)
        lines = [f"**{button.label}** {line}" for button, line in steps]
    dealings = {
        command_button("Show the battle", "match status", main=True, match=battle): bool(battle),
        _button("Shop", "ki.shelf", 0, number, "items"): not battle,
        _button("Challenge", "ki.fights", number): True,
        _button("Trade", "ki.whom", "ki.trade", number): not (battle or sheet.hiatus),
    }
    owned = await CHARACTERS.names(read, character.guild_id, character.owner_id)
    waits = battle or sheet.resting_until or any(button.disabled for button, _ in steps)
    keeping = {
        _button("Edit", "ki.edit_sheet", number): True,
        _button("Switch", "ki.switch", number): len(owned) > 1,
        _button("More", "ki.more", number): True,
        _button("Refresh", "ki.sheet", number): bool(waits),
    }
    rows: list[Row] = [tuple(button for button, _ in steps)] if steps else []
    rows += [tuple(button for button, shown in row.items() if shown) for row in (dealings, keeping)]
    explained = Section(name="What next", text="\n".join(lines))
    return post.but(sections=(*post.sections, *[explained] * bool(lines)), rows=tuple(rows))


def _button(label: str, route: str, *arguments: object) -> Button:
    return Button(label=label, id=route_id(route, *arguments))


def _upkeep(content: Content, character: Character) -> list[Step]:
    sheet, at, steps = character.body, now(), list[Step]()

    def add(label: str, route: str, does: str, ready_at: float = 0) -> None:
        waits = ready_at > at
        button = Button(
            label=label,
            id=route_id(route, character.id),
            style="secondary" if waits else "primary",
            disabled=waits,
        )
        steps.append((button, f"is ready {timestamp(ready_at)}." if waits else does))

    if sheet.hiatus:
        add("End hiatus", "ki.return", "returns them to training, battles and the rankings.")
        return steps
    ready = downtime.ready_at(sheet, sheet.trains_again_at, content.training.while_resting, at)
    add("Train", "ki.training", "raises one stat.", ready)
    if sheet.realm(at) == "among the living":
        ready = downtime.ready_at(sheet, sheet.searches_again_at, content.search.while_resting, at)
        add("Search", "ki.search", "finds zeni, and with luck an item or a dragonball.", ready)
    if is_allowed(downtime.rest, content, sheet, at):
        add("Rest", "ki.rest", f"heals every wound in {spell(content.rest_hours * HOUR)}.")
    if usable(content, sheet):
        add("Use item", "ki.pantry", "heals wounds at once.")
    if sheet.dead:
        add("Revive", "ki.revive", "shows the ways back to life.", sheet.in_hell_until)
    elif afterlife.full_sets(content, sheet):
        add("Wish", "ki.revive", "spends a full set of dragonballs on another's life.")
    return steps


def usable(content: Content, sheet: Sheet) -> list[Item]:
    return [item for item in content.items if is_allowed(downtime.use, sheet, item, content)]


async def _visitors_row(interaction: Interaction, character: Character) -> tuple[Button, ...]:
    bot, buttons = interaction.client, [MINE]
    own = await roster.active(bot.db.read, character.guild_id, interaction.user.id)
    if character.owner_id == UNCLAIMED:
        claim = command_button("Claim", "ki claim", character=character.ref)
        buttons += [claim] * (not character.body.npc)
    elif own and not character.body.hiatus:
        buttons.append(command_button("Challenge", "ki challenge", opponent=character.owner_id))
        buttons.append(_button("Trade", "ki.trade", own.id, character.id))
    if await bot.moderation.is_moderator(interaction.user, character.guild_id):
        buttons.append(_button("Manage", "mod.ki_sheet", character.id))
    return tuple(buttons)
