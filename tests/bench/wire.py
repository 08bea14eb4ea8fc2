"""SimCord's Discord, wired to a bot on a plain event loop and the real clock.

`simcord.Env` wraps and lists every callback and task so that it can wait for a bot to settle,
which would cost more than a click does. This joins the same backend, gateway and transports
without those hooks, and throws away the logs and uploads that SimCord would keep.
"""

import asyncio
import contextvars
import json
import time
from collections import deque
from datetime import UTC, datetime

from simcord import _dpy_internals as internals
from simcord import interactions
from simcord.backend import Backend, serializers
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

SERVERS = 100
"""The stocked matches are on servers 1 to this."""
_COMMAND, _COMPONENT, _SUGGESTION = 2, 3, 4
_BUTTON, _USER, _CHANNEL, _ATTACHMENT = 2, 6, 7, 11


class _Forgetful(dict):
    def __setitem__(self, key, value):
        pass


class _Rest(FakeHTTPClient):
    """Notes when each request that counts against the global limit is made."""

    def __init__(self, backend, times):
        super().__init__(backend, asyncio.get_running_loop())
        self._times = times

    async def request(self, route, **options):
        self._times.append(time.perf_counter())
        await asyncio.sleep(0)  # A real request gives up the loop.
        if (
            route.method == "GET"
            and route.channel_id
            and route.channel_id not in self.backend.channels
        ):
            return []  # The history of a stocked match's channel, where nobody has typed.
        return await super().request(route, **options)


class _Answers(FakeWebhookAdapter):
    """Stops an interaction's watch as its first response leaves discord.py."""

    def __init__(self, backend):
        super().__init__(backend)
        self.awaited = {}

    async def request(self, route, session, **options):
        if answered := self.awaited.pop(route.webhook_token, None):
            answered.set_result(time.perf_counter())
        await asyncio.sleep(0)
        return await super().request(route, session, **options)


class Wire:
    def __init__(self):
        backend = self.backend = Backend()
        backend.advance_clock((datetime.now(UTC) - backend.clock.now()).total_seconds())
        backend.transcript = backend.http_requests = deque(maxlen=0)
        backend.cdn._blobs = _Forgetful()
        self.guild = backend.create_guild("Club")
        self.channel = backend.create_channel(self.guild.id, "arena")
        self.requests = []
        self._answers = _Answers(backend)
        self._context = contextvars.copy_context()
        self._context.run(internals.set_webhook_adapter, self._answers)

    async def connect(self, bot, threads=0):
        """Log in and become ready. `threads` more are announced, for discord.py to cache."""
        backend, state = self.backend, internals.get_state(bot)
        internals.install_http(bot, _Rest(backend, self.requests))
        internals.set_guild_ready_timeout(bot, 0)
        bot.shard_count = state.shard_count = 1
        state.shard_ids = [0]
        self._parsers = state.parsers
        gateway = ShardRouter(backend, state, bot.dispatch, 1, (0,))
        backend.subscribers.append(gateway.feed)
        # Background work inherits this context, and may answer an interaction too.
        await asyncio.create_task(bot.login("simcord.fake.token"), context=self._context.copy())
        internals.install_shards(bot, gateway.shards)
        gateway.identify(0)
        server = serializers.guild_create_payload(backend, self.guild)
        backend.emit("GUILD_CREATE", server)
        self._announce_other_servers(server, threads)
        await bot.wait_until_ready()

    async def disconnect(self, bot):
        internals.clear_shards(bot)  # Closing would wait on their sockets.
        await bot.close()

    def _announce_other_servers(self, server, threads):
        thread = self.backend.create_thread(
            self.channel.id, "A match: Ada vs Bo", self.backend.bot_user.id, broadcast=False
        )
        text = json.dumps(serializers.thread_payload(self.backend, thread))
        for guild_id in range(1, SERVERS + 1) if threads else ():
            numbers = range(SERVERS + guild_id, SERVERS + threads + 1, SERVERS)
            active = [json.loads(text) | {"id": str(number)} for number in numbers]
            other = json.loads(json.dumps(server)) | {"id": str(guild_id), "threads": active}
            self._parsers["GUILD_CREATE"](other)

    def member(self, name, *, moderator=False):
        user = self.backend.make_user(name)
        self.backend.add_member(self.guild.id, user.id)
        if moderator:
            self.guild.owner_id = user.id
        return user.id

    def last_message(self, channel_id):
        """The newest message that is not private. The older ones are thrown away."""
        kept = self.backend.messages[channel_id]
        last = next(message for message in reversed(kept.values()) if not message.is_ephemeral)
        self.backend.messages[channel_id] = {last.id: last}
        return last

    def click(self, user_id, message, custom_id):
        """An interaction's payload, built ahead so that building it is not timed."""
        data = {"custom_id": custom_id, "component_type": _BUTTON}
        record, payload = self._interaction(_COMPONENT, user_id, message.channel_id, data)
        record.source_message_id = message.id
        return payload | {"message": serializers.message_payload(self.backend, message)}

    def again(self, click):
        """The same member presses the same button once more."""
        channel_id, user_id = int(click["channel_id"]), int(click["member"]["user"]["id"])
        _, payload = self._interaction(_COMPONENT, user_id, channel_id, click["data"])
        return payload | {"message": click["message"]}

    def commands(self):
        """Every command's options, by its full name."""
        return {
            " ".join(path): leaf.get("options") or []
            for root in self.backend.commands[None].values()
            for path, leaf in interactions.command_leaves(root)
        }

    def command(self, user_id, channel_id, path, given, focused=None):
        """With `focused`, a request for that option's suggestions."""
        name, *below = path.split()
        root, options, resolved = self.backend.commands[None][name, 1], [], {}
        for declared in self.commands()[path]:
            if (value := given.get(declared["name"])) is not None:
                value = self._resolve(declared["type"], value, channel_id, resolved)
                option = {"name": declared["name"], "type": declared["type"], "value": value}
                options.append(option | ({"focused": True} if option["name"] == focused else {}))
        data = {"id": root["id"], "name": name, "type": 1, "resolved": resolved}
        data["options"] = interactions.nest_options(root, below, options)
        return self._interaction(_SUGGESTION if focused else _COMMAND, user_id, channel_id, data)[1]

    def _resolve(self, kind, value, channel_id, resolved):
        backend = self.backend
        if kind == _ATTACHMENT:
            return interactions.store_interaction_attachment(backend, channel_id, *value, resolved)
        if kind == _USER:
            user = serializers.user_payload(backend.get_user(value))
            resolved.setdefault("users", {})[str(value)] = user
        if kind == _CHANNEL:
            channel = serializers.channel_payload(backend, backend.get_channel(value))
            resolved.setdefault("channels", {})[str(value)] = channel | {"permissions": "0"}
        return str(value) if kind in (_USER, _CHANNEL) else value

    def _interaction(self, kind, user_id, channel_id, data):
        return interactions.base_payload(
            self.backend,
            type=kind,
            channel_id=channel_id,
            guild_id=self.backend.get_channel(channel_id).guild_id,
            user_id=user_id,
            data=data,
        )

    def send(self, payload):
        """Hand an interaction to discord.py's parser. The future is the time of its answer."""
        answered = asyncio.get_running_loop().create_future()
        self._answers.awaited[payload["token"]] = answered
        self._context.run(self._parsers["INTERACTION_CREATE"], payload)
        return answered

    async def time(self, payload):
        start = time.perf_counter()
        return await self.send(payload) - start
