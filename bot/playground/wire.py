"""SimCord's Discord, wired to a bot on a plain event loop. The benchmarks use it too.

`simcord.Env` wraps every task so that it can wait for a bot to settle, and holds each click until
near timers have fired. This module joins the same backend, gateway and transports without those
hooks. It reaches into SimCord, which is why SimCord's minor version is pinned.
"""

import asyncio
import contextvars
import time
from collections.abc import Iterable, Mapping
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from discord import InteractionType
from simcord import _dpy_internals as internals
from simcord import interactions
from simcord.backend import Backend, serializers
from simcord.backend.models import Message
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

Json = dict[str, Any]
Upload = tuple[str, bytes]
"""A file's name and its contents."""

ENTITIES = (OptionType.user, OptionType.channel, OptionType.role, OptionType.mentionable)


class Rest(FakeHTTPClient):
    async def request(self, route: Any, **options: Any) -> Any:
        await asyncio.sleep(0)  # A real request gives up the loop.
        return await super().request(route, **options)


class _Answers(FakeWebhookAdapter):
    """Tells whoever awaits an interaction when its first response left discord.py."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.awaited: dict[str, asyncio.Future[float]] = {}

    async def request(self, route: Any, session: Any, **options: Any) -> Any:
        answered, left = self.awaited.pop(route.webhook_token, None), time.perf_counter()
        try:
            await asyncio.sleep(0)
            return await super().request(route, session, **options)
        finally:
            if answered and not answered.done():
                answered.set_result(left)


class Wire:
    """One server with an #arena, and the interactions that its members can send."""

    def __init__(self, backend: Backend, name: str, owner_id: int | None = None) -> None:
        self.backend = backend
        # SimCord would otherwise keep every request and event for good.
        backend.transcript = backend.http_requests = _Unkept()
        self.guild = backend.create_guild(name, owner_id=owner_id)
        self.channel = backend.create_channel(self.guild.id, "arena")
        self._answers = _Answers(backend)
        # Only work that starts in this context has its answers sent to SimCord.
        self._context = contextvars.copy_context()
        self._context.run(internals.set_webhook_adapter, self._answers)

    async def connect(self, bot: discord.AutoShardedClient, rest: Rest | None = None) -> None:
        """Log in and announce the server. The bot becomes ready soon afterwards."""
        backend, state = self.backend, internals.get_state(bot)
        loop, reads = asyncio.get_running_loop(), bot.intents.message_content
        internals.install_http(bot, rest or Rest(backend, loop, message_content_access=reads))
        internals.set_guild_ready_timeout(bot, 0)
        bot.shard_count = state.shard_count = 1
        state.shard_ids = [0]
        self._parsers = state.parsers
        gateway = ShardRouter(backend, state, bot.dispatch, 1, (0,))
        backend.subscribers.append(lambda *event: self._context.copy().run(gateway.feed, *event))
        await asyncio.create_task(bot.login("simcord.fake.token"), context=self._context.copy())
        internals.install_shards(bot, gateway.shards)
        self._context.copy().run(gateway.identify, 0)
        backend.emit("GUILD_CREATE", serializers.guild_create_payload(backend, self.guild))

    async def disconnect(self, bot: discord.AutoShardedClient) -> None:
        internals.clear_shards(bot)  # Closing would wait on their sockets.
        await bot.close()

    def commands(self) -> dict[str, Json]:
        """Every slash command that the bot has registered, by its full name."""
        return {
            " ".join(path): leaf
            for (_, kind), root in self.backend.commands[None].items()
            if kind == discord.AppCommandType.chat_input.value
            for path, leaf in interactions.command_leaves(root)
        }

    def command(
        self,
        user_id: int,
        channel_id: int,
        path: str,
        given: Mapping[str, Any],
        focused: str | None = None,
    ) -> Json:
        """A slash command's payload. With `focused`, a request for that option's suggestions."""
        name, *below = path.split()
        root, options = self.backend.commands[None][name, 1], []
        resolved: Json = {}
        for declared in self.commands()[path].get("options") or ():
            if (value := given.get(declared["name"])) is None:
                continue
            if OptionType(declared["type"]) is OptionType.attachment:
                [value] = self.upload([value], channel_id, resolved)
            elif OptionType(declared["type"]) in ENTITIES:
                [value] = self.resolve([value], user_id, resolved)
            option = {"name": declared["name"], "type": declared["type"], "value": value}
            options.append(option | ({"focused": True} if option["name"] == focused else {}))
        data = {"id": root["id"], "name": name, "type": 1, "resolved": resolved}
        data["options"] = interactions.nest_options(root, below, options)
        kind = InteractionType.autocomplete if focused else InteractionType.application_command
        return self.interaction(kind, user_id, channel_id, data)

    def click(self, user_id: int, message: Message, custom_id: str, **menu: Any) -> Json:
        """The payload of a press. A menu adds its `component_type`, `values` and `resolved`."""
        data = {"custom_id": custom_id, "component_type": discord.ComponentType.button.value} | menu
        return self.interaction(
            InteractionType.component, user_id, message.channel_id, data, message
        )

    def interaction(
        self,
        kind: InteractionType,
        user_id: int,
        channel_id: int,
        data: Json,
        source: Message | None = None,
    ) -> Json:
        record, payload = interactions.base_payload(
            self.backend,
            type=kind.value,
            channel_id=channel_id,
            guild_id=self.backend.get_channel(channel_id).guild_id,
            user_id=user_id,
            data=data,
        )
        record.initial_response_deadline = None  # A busy machine's late answer still counts.
        if source:
            record.source_message_id = source.id
            payload["message"] = serializers.message_payload(self.backend, source)
        return payload

    def upload(self, files: Iterable[Upload], channel_id: int, resolved: Json) -> list[str]:
        """Store files and describe them in `resolved`. Returns their ids."""
        store = interactions.store_interaction_attachment
        return [store(self.backend, channel_id, *file, resolved) for file in files]

    def resolve(self, ids: Iterable[int | str], user_id: int, resolved: Json) -> list[str]:
        """Describe members, roles and channels in `resolved`. Returns their ids."""
        backend, guild, found = self.backend, self.guild, list(map(str, ids))
        for key in found:
            parts: Json
            if role := guild.roles.get(int(key)):
                parts = {"roles": serializers.role_payload(role)}
            elif channel := backend.channels.get(int(key)):
                allowed = backend.compute_permissions(guild.id, user_id, channel.id)
                payload = serializers.channel_payload(backend, channel)
                parts = {"channels": {**payload, "permissions": str(allowed)}}
            else:
                member = guild.members[int(key)]
                parts = {
                    "users": serializers.user_payload(backend.get_user(member.user_id)),
                    "members": serializers.member_payload(backend, guild, member, with_user=False),
                }
            for kind, part in parts.items():
                resolved.setdefault(kind, {})[key] = part
        return found

    def send(self, payload: Json) -> asyncio.Future[float]:
        """Hand an interaction to discord.py's parser. The future is the time of its answer."""
        answered = asyncio.get_running_loop().create_future()
        self._answers.awaited[payload["token"]] = answered
        self._context.run(self._parsers["INTERACTION_CREATE"], payload)
        return answered


class _Unkept(list[Any]):
    def append(self, entry: Any) -> None:
        pass
