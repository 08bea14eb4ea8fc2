"""What members do again and again in Brawl's tests."""

from cogs.brawl.roster import PROFILES
from tests.server import buttons_of, components_of

MOTH = """\
name: Moth
game: Lamp Quest
attacks:
  - {name: Dust, die: d8, special: Counter-Attack, description: A faceful.}
  - {name: Bonk, die: D6, special: combo, description: Again and again.}
grapple: {name: Cocoon, die: 10, description: Snug.}
dodge: {name: Flit, die: 4, description: Erratic.}
"""


def move_words(slots, words=None):
    return {
        f"{slot} {part}": words[part] if words else text
        for slot, name in slots.items()
        for part, text in [("name", name), ("description", f"About the {name}.")]
    }


def forms(name, portrait="", words=None):
    return [
        {"name": name, "game": "Lamp Quest", "portrait": portrait},
        move_words({"attack 1": "Jab", "attack 2": "Kick"}, words),
        move_words({"grapple": "Hug", "dodge": "Duck"}, words),
    ]


async def press(member, message, start):
    """Click the button whose label starts this way."""
    label = next(label for label in buttons_of(message) if label.startswith(start))
    return await member.click(message, label=label)


async def choose(member, panel, menu, value):
    menus = [c["custom_id"] for c in components_of(panel) if c["type"] == 3]
    return (await member.select(panel, [value], custom_id=menus[menu])).response


async def fill_in(server, member, pages):
    """/brawl create as far as the last step. Returns the panel."""
    shown = await member.slash(server.channel, "brawl create")
    panel = (await member.submit_modal(shown, pages[0])).response
    for page in pages[1:]:
        panel = (await member.submit_modal(await press(member, panel, "Next"), page)).response
    return panel


async def create(server, member, name, specials=("combo", "critical"), dice="8-6-10-4", **words):
    panel = await fill_in(server, member, forms(name, **words))
    for menu, value in enumerate([*specials, dice]):
        panel = await choose(member, panel, menu, value)
    return await member.click(panel, label="Save")


async def upload(server, member, text=MOTH):
    raw = text if isinstance(text, bytes) else text.encode()
    return await member.slash(server.channel, "brawl import", file=("moth.yaml", raw))


async def owned(server, member):
    found = await PROFILES.owned(server.bot.db.read, server.guild.id, member.id)
    return [profile.body for profile in found]


def prefilled(shown):
    boxes = [row["component"] for row in shown.modal["components"]]
    return {box["custom_id"]: box.get("value", "") for box in boxes}
