"""The playground's wiring, set up for measuring.

SimCord's clock stands still here, so that a payload can be built long before it is sent. Uploads
are thrown away, and requests are counted.
"""

import asyncio
import json
import time
from datetime import UTC, datetime

from discord import ComponentType, InteractionType
from simcord.backend import Backend, serializers

from bot.playground import wire

SERVERS = 100
"""The stocked matches are on servers 1 to this."""


class _Forgetful(dict):
    def __setitem__(self, key, value):
        pass


class _Rest(wire.Rest):
    """Notes when each request that counts against the global limit is made."""

    def __init__(self, backend, times):
        super().__init__(backend, asyncio.get_running_loop())
        self._times = times

    async def request(self, route, **options):
        self._times.append(time.perf_counter())
        if (
            route.method == "GET"
            and route.channel_id
            and route.channel_id not in self.backend.channels
        ):
            await asyncio.sleep(0)
            return []  # The history of a stocked match's channel, where nobody has typed.
        return await super().request(route, **options)


class Wire(wire.Wire):
    def __init__(self):
        backend = Backend()
        backend.advance_clock((datetime.now(UTC) - backend.clock.now()).total_seconds())
        backend.cdn._blobs = _Forgetful()
        super().__init__(backend, "Club")
        self.requests = []

    async def connect(self, bot, threads=0):
        """Log in and become ready. `threads` more are announced, for discord.py to cache."""
        await super().connect(bot, _Rest(self.backend, self.requests))
        server = serializers.guild_create_payload(self.backend, self.guild)
        self._announce_other_servers(server, threads)
        await bot.wait_until_ready()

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

    def again(self, click):
        """The same member presses the same button once more."""
        channel_id, user_id = int(click["channel_id"]), int(click["member"]["user"]["id"])
        payload = self.interaction(InteractionType.component, user_id, channel_id, click["data"])
        return payload | {"message": click["message"]}

    def filled_form(self, opener, fields):
        opened, resolved, parts = self.backend.interactions[int(opener["id"])], {}, []
        for custom_id, value in fields.items():
            filled = {"type": ComponentType.text_input.value, "value": value}
            if isinstance(value, list):
                picked = self.resolve(value, opened.user_id, resolved)
                filled = {"type": ComponentType.user_select.value, "values": picked}
            filled["custom_id"] = custom_id
            parts.append({"type": ComponentType.label.value, "component": filled})
        data = {"custom_id": opened.modal["custom_id"], "components": parts, "resolved": resolved}
        source = self.backend.messages[opened.channel_id].get(opened.source_message_id)
        kind = InteractionType.modal_submit
        return self.interaction(kind, opened.user_id, opened.channel_id, data, source)

    def forget(self, click):
        """Drop SimCord's record of an answered click, which no real bot's heap would hold."""
        del self.backend.interactions[int(click["id"])]
        self.last_message(int(click["channel_id"]))

    async def handled(self, payload):
        """Send an interaction, and wait until its handler has ended."""
        before = asyncio.all_tasks()
        answered = self.send(payload)
        await asyncio.gather(answered, *asyncio.all_tasks() - before)

    async def time(self, payload):
        start = time.perf_counter()
        return await self.send(payload) - start
