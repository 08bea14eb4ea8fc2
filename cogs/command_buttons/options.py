"""A command's option as a field of a form, and the field's text as the option's value."""

import inspect
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from discord.app_commands import Parameter

from bot.answers import ChannelField, Field, FileField, MemberField, MenuField, RoleField, TextField
from bot.availability import playable
from bot.client import Interaction
from bot.delivery.failures import FAULTS
from bot.next_steps import MENU_SIZE, MODERATED
from bot.posts import Menu, Option
from rules.tables.cells import whole_number
from rules.values import Refused

_FREE_TEXT = ("name", "options")
"""These options suggest a few values and take many others, so a menu would not do."""
_LONGEST_TEXT = 4000
_YES_OR_NO = (Option(label="Yes", value="True"), Option(label="No", value="False"))


def label_of(option: Parameter) -> str:
    return option.display_name.replace("_", " ").capitalize()


async def offered(
    interaction: Interaction, option: Parameter, given: Mapping[str, str]
) -> tuple[Option, ...]:
    """The values that Discord would list for an option, after the ones already `given`."""
    if option.type is Kind.boolean:
        return _YES_OR_NO
    choices, command = option.choices, option.command
    if option.name == "game" and not command.qualified_name.startswith(f"{MODERATED} "):
        games = await playable(interaction.client, interaction.guild_id)
        choices = [choice for choice in choices if choice.value in games]
    # discord.py has no public way to call an option's autocomplete.
    if suggester := command._params[option.name].autocomplete:
        numbers = {p.name for p in command.parameters if p.type is Kind.integer}
        vars(interaction.namespace).update(
            (name, int(text) if name in numbers and text.isdecimal() else text)
            for name, text in given.items()
        )
        bound = [command.binding] if getattr(suggester, "pass_command_binding", False) else []
        choices = await suggester(*bound, interaction, "")
    return tuple(Option(label=choice.name, value=str(choice.value)) for choice in choices)


async def field_for(interaction: Interaction, option: Parameter, given: Mapping[str, str]) -> Field:
    name, label, hint, required = option.name, label_of(option), option.description, option.required
    held = given.get(name, "")
    if option.type is Kind.attachment:
        return FileField(name, label, hint, required=required)
    if option.type in (Kind.user, Kind.role, Kind.channel):
        chosen = (int(held),) if held else ()
        if option.type is Kind.channel:
            kinds = tuple(option.channel_types)
            return ChannelField(name, label, hint, required=required, chosen=chosen, kinds=kinds)
        kind = MemberField if option.type is Kind.user else RoleField
        return kind(name, label, hint, required=required, chosen=chosen)
    values = await offered(interaction, option, given)
    # A full list of suggestions may have been cut short.
    if values and not (option.autocomplete and (len(values) >= MENU_SIZE or name in _FREE_TEXT)):
        marked = tuple(each.model_copy(update={"default": each.value == held}) for each in values)
        prompt = "Choose one" if required else "Optional"
        menu = Menu(id=name, placeholder=prompt, options=marked, fewest=int(required))
        return MenuField(menu, label, hint)
    limit = int(option.max_value or _LONGEST_TEXT) if option.type is Kind.string else 30
    example = f"Such as {values[0].label.partition(' · ')[0]}" if values else ""
    return TextField(name, label, hint, example, held, min(limit, _LONGEST_TEXT), required)


async def value_of(interaction: Interaction, option: Parameter, text: str) -> Any:
    """What Discord would have passed to the command. Refuses what Discord would not send."""
    if option.choices and text not in (str(choice.value) for choice in option.choices):
        raise Refused(f"{label_of(option)}: that choice is no longer offered.")
    match option.type:
        case Kind.boolean:
            return text == "True"
        case Kind.integer:
            return _number(option, text)
        case Kind.string:
            return text
        case Kind.attachment:
            data: Any = interaction.data
            if upload := data.get("resolved", {}).get("attachments", {}).get(text):
                return discord.Attachment(data=upload, state=interaction._state)
            raise Refused("Please attach the file again.")
    found = await _on_server(interaction, option.type, int(text))
    wanted = inspect.signature(option.command.callback).parameters[option.name].annotation
    if found and (wanted is not discord.Member or isinstance(found, discord.Member)):
        return found
    raise Refused(f"{label_of(option)}: I can't find that one on this server. Pick another.")


def _number(option: Parameter, text: str) -> int:
    try:
        number = whole_number(text.removeprefix("#"))
    except ValueError as error:
        raise Refused(f"{label_of(option)}: {error}.") from None
    # Discord's own options stop at the largest whole number that JavaScript holds exactly.
    low = -(2**53) if option.min_value is None else option.min_value
    high = 2**53 if option.max_value is None else option.max_value
    if not low <= number <= high:
        bound = f"at least {low:,}" if number < low else f"at most {high:,}"
        raise Refused(f"{label_of(option)} must be {bound}.")
    return number


async def _on_server(interaction: Interaction, kind: Kind, number: int) -> object:
    guild = interaction.guild
    if kind is not Kind.user:
        return guild and (guild.get_role if kind is Kind.role else guild.get_channel)(number)
    if number == interaction.user.id:
        return interaction.user
    # Someone who has left the server still has a record here.
    for fetch in [*([guild.fetch_member] if guild else []), interaction.client.fetch_user]:
        with suppress(*FAULTS):
            return await fetch(number)
    return None
