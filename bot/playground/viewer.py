"""One member in one place: what they can see, and what they can do there."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from discord import AppCommandType, ComponentType, InteractionType
from simcord.backend import serializers
from simcord.backend.access import channel_accessible
from simcord.backend.models import Channel, Interaction, Message
from simcord.components import walk_components

from bot.playground.guild import Guild
from bot.playground.wire import Json, Upload
from rules.values import Refused

DMS = "dm"
MESSAGE_LIMIT = 2000
_PATIENCE = 60

ENTITY_MENUS = {
    ComponentType.user_select.value: OptionType.user,
    ComponentType.role_select.value: OptionType.role,
    ComponentType.mentionable_select.value: OptionType.mentionable,
    ComponentType.channel_select.value: OptionType.channel,
}


class Viewer:
    def __init__(self, guild: Guild, name: str, place: str = "") -> None:
        """An unknown name or place, as in an old address, gives the one that a page opens on."""
        self.guild, self.backend = guild, guild.backend
        self.name = name if name in guild.members else next(iter(guild.members))
        self.id = guild.members[self.name]
        self.places = self._places()
        self.place = place if place in self.places else str(guild.start.id)
        self.channel = self.places[self.place]

    def _places(self) -> dict[str, Channel]:
        """Each channel is followed by its threads, newest first."""
        channels = sorted(
            (c for c in self.backend.channels.values() if c.guild_id),
            key=lambda c: (c.permission_channel_id(), c.is_thread, -c.id),
        )
        seen = {str(c.id): c for c in channels if channel_accessible(self.backend, c.id, self.id)}
        return {DMS: self.backend.get_dm_channel(self.id)} | seen

    def messages(self) -> list[Message]:
        return [m for m in self.backend.messages[self.channel.id].values() if m.visible_to(self.id)]

    def message(self, message_id: int) -> Message:
        found = self.backend.messages[self.channel.id].get(message_id)
        if found is None or not found.visible_to(self.id):
            raise Refused("That message is gone.")
        return found

    def commands(self, kind: AppCommandType) -> dict[str, Json]:
        """The top-level commands of one kind that this member may use here."""
        where = {"user_id": self.id, "channel_id": self.channel.id, "type": kind.value}
        return {command["name"]: command for command in self.backend.visible_commands(**where)}

    def may_delete(self, message: Message) -> bool:
        if message.author_id == self.id or message.is_ephemeral:
            return True
        if (guild_id := self.channel.guild_id) is None:
            return False
        allowed = self.backend.compute_permissions(guild_id, self.id, self.channel.id)
        return discord.Permissions(allowed).manage_messages

    # Messages

    def say(self, text: str, files: Sequence[Upload] = (), reply_to: int | None = None) -> None:
        if not (text.strip() or files):
            raise Refused("Type something first.")
        reference = {"message_id": str(self.message(reply_to).id)} if reply_to else None
        self.backend.create_message(
            self.channel.id,
            self.id,
            self._content(text),
            reference=reference,
            attachments=self.backend.store_attachments(self.channel.id, files),
        )

    def edit(self, message_id: int, text: str) -> None:
        if self.message(message_id).author_id != self.id:
            raise Refused("You can edit only your own messages.")
        if not text.strip():
            raise Refused("Type something, or delete the message.")
        self.backend.edit_message(self.channel.id, message_id, {"content": self._content(text)})

    def delete(self, message_id: int) -> None:
        if not self.may_delete(self.message(message_id)):
            raise Refused("You can delete only your own messages.")
        self.backend.delete_message(self.channel.id, message_id)

    def _content(self, text: str) -> str:
        content = self.guild.with_mentions(text.strip())
        if len(content) > MESSAGE_LIMIT:
            raise Refused(
                f"That is {len(content):,} characters, and Discord takes {MESSAGE_LIMIT:,}."
            )
        return content

    # Interactions

    async def press(
        self, message_id: int, custom_id: str, values: Sequence[str] = ()
    ) -> Interaction:
        """Press a button, or choose `values` from a menu."""
        message = self.message(message_id)
        for control in walk_components(message.components):
            if control.get("custom_id") == custom_id and not control.get("disabled"):
                break
        else:
            raise Refused("That message has changed. Look again.")
        menu: Json = {}
        if control["type"] != ComponentType.button.value:
            menu = {"component_type": control["type"], "resolved": {}}
            menu["values"] = self._chosen(control, values, menu["resolved"])
        return await self.ask(self.guild.click(self.id, message, custom_id, **menu))

    async def use_app(self, message_id: int, name: str) -> Interaction:
        """Run a command from a message's menu."""
        message, command = self.message(message_id), self.commands(AppCommandType.message).get(name)
        if command is None:
            raise Refused(f"You can't use “{name}” here.")
        target = {str(message.id): serializers.message_payload(self.backend, message)}
        data = {key: command[key] for key in ("id", "name", "type")}
        data |= {"target_id": str(message.id), "resolved": {"messages": target}}
        kind = InteractionType.application_command
        return await self.ask(self.guild.interaction(kind, self.id, self.channel.id, data))

    async def submit(self, form_id: int, answers: Mapping[str, Sequence[Any]]) -> Interaction:
        """Send the form that answered interaction `form_id`. Each field has a list of values."""
        opened = self.backend.interactions.get(form_id)
        if not (opened and opened.modal and opened.user_id == self.id) or opened.modal_consumed:
            raise Refused("That form is no longer open.")
        resolved: Json = {}
        fields = [self._filled(part, answers, resolved) for part in opened.modal["components"]]
        data = {"custom_id": opened.modal["custom_id"], "components": fields, "resolved": resolved}
        source = self.backend.messages[opened.channel_id].get(opened.source_message_id or 0)
        opened.modal_consumed = True
        kind = InteractionType.modal_submit
        return await self.ask(
            self.guild.interaction(kind, self.id, opened.channel_id, data, source)
        )

    def _filled(self, part: Json, answers: Mapping[str, Sequence[Any]], resolved: Json) -> Json:
        filled: Json = {key: part[key] for key in ("type", "id", "custom_id") if key in part}
        values = answers.get(part.get("custom_id", ""), ())
        match ComponentType(part["type"]):
            case ComponentType.action_row:
                filled["components"] = [
                    self._filled(p, answers, resolved) for p in part["components"]
                ]
            case ComponentType.label:
                filled["component"] = self._filled(part["component"], answers, resolved)
            case ComponentType.text_input:
                filled["value"] = values[0] if values else ""
            case ComponentType.radio_group:
                filled["value"] = values[0] if values else None
            case ComponentType.checkbox:
                filled["value"] = bool(values)
            case ComponentType.file_upload:
                filled["values"] = self.guild.upload(values, self.channel.id, resolved)
            case ComponentType.text_display:
                pass
            case _:
                optional = not values and part.get("required") is False
                filled["values"] = [] if optional else self._chosen(part, values, resolved)
        return filled

    def options(self, menu: Json) -> list[Json]:
        """What a menu offers, whether the bot listed it or it comes from the server."""
        if menu["type"] not in ENTITY_MENUS:
            return list(menu["options"])
        named = self.guild.choices(ENTITY_MENUS[menu["type"]], menu.get("channel_types"))
        defaults = {int(default["id"]) for default in menu.get("default_values") or ()}
        return [
            {"label": name, "value": str(key), "default": key in defaults}
            for key, name in named.items()
        ]

    def _chosen(self, menu: Json, values: Sequence[str], resolved: Json) -> list[str]:
        fewest = 1 if menu.get("min_values") is None else menu["min_values"]
        most = menu.get("max_values") or 1
        if not fewest <= len(values) <= most:
            raise Refused(f"Choose {most}." if fewest == most else f"Choose {fewest} to {most}.")
        if set(values) - {option["value"] for option in self.options(menu)}:
            raise Refused("That menu has changed. Look again.")
        if menu["type"] in ENTITY_MENUS:
            return self.guild.resolve(values, self.id, resolved)
        return list(values)

    async def ask(self, payload: Json) -> Interaction:
        """Send an interaction, and wait for the bot's first response."""
        try:
            await asyncio.wait_for(self.guild.send(payload), _PATIENCE)
        except TimeoutError:
            raise Refused("The bot did not answer. Its log is in the terminal.") from None
        return self.backend.interactions[int(payload["id"])]
