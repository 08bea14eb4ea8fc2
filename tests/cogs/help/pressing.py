"""Using the bot as someone who knows no command but /help."""

from tests.server import components_of


async def walk(member, channel, *labels):
    """Type /help, and press each label on the answer before it. Returns the last result."""
    result = await member.slash(channel, "help")
    for label in labels:
        result = await member.click(result.response, label=label)
    return result


async def choose(member, message, placeholder, *values):
    menu = next(c for c in components_of(message) if c.get("placeholder") == placeholder)
    return await member.select(message, list(values), custom_id=menu["custom_id"])


def fields_of(shown):
    """A form's controls, by id."""
    return {row["component"]["custom_id"]: row["component"] for row in shown.modal["components"]}


async def submit(member, shown, answers):
    """Send a form. A menu takes one value."""
    typed = {name for name, field in fields_of(shown).items() if field["type"] in (4, 19)}
    values = {name: value if name in typed else [value] for name, value in answers.items()}
    return await member.submit_modal(shown, values)
