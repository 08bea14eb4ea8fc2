"""SimCord's page, with a clock that runs and a box that takes whole commands."""

import asyncio
from collections.abc import Mapping, Sequence
from typing import Any

import simcord
from simcord.preview import Preview

from bot.playground.real_time import catch_up
from bot.playground.typed_commands import read_command

TICK = 0.5

NOT_A_COMMAND = (
    "I couldn't run that as it was typed. Type `/` and the command's name, pick it from the list, "
    "and fill in its options there."
)


class LivePage(Preview):
    def __init__(self, env: simcord.Env, channel: Any, viewers: Sequence[Any], port: int) -> None:
        super().__init__(
            env,
            channel,
            tuple(viewers),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=port,
        )
        self._busy = asyncio.Lock()
        """SimCord refuses to do two things at once."""
        self._requests_shown = 0

    async def keep_time(self) -> None:
        """Until the page is closed, let clocks run out and show what the bot then posts."""
        while True:
            await asyncio.sleep(TICK)
            async with self._busy:
                if self._closed:
                    return
                await catch_up(self.env)
                # A click that was made before a refresh is refused, so none is made idly.
                if len(self.env.http_requests) != self._requests_shown:
                    await self._show()

    async def _show(self) -> None:
        self._requests_shown = len(self.env.http_requests)
        await self.refresh()

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._busy:
            sent = isinstance(body, Mapping) and body.get("kind") == "send_message"
            if sent and str(body.get("content")).lstrip().startswith("/"):
                return await self._run_typed(context_id, body)
            return await self._act(context_id, body)

    async def _act(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        before = len(self.env.http_requests)
        result = await super()._action(context_id, body)
        self._requests_shown += len(self.env.http_requests) - before
        return result

    async def _run_typed(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        commands = self._get_page(context_id).command_catalog["entries"]
        members = {viewer.name: viewer.id for viewer in self.viewers}
        run = {**body, "kind": "run_command"}
        if found := read_command(body["content"], commands, members):
            command, options = found
            run |= {
                "command_id": command["commandId"],
                "path": command["path"],
                "schema_fingerprint": command["schemaFingerprint"],
                "options": options,
            }
        result = await self._act(context_id, run)
        if result["rejected"]:  # The page then keeps what was typed.
            await self.env.bot.get_partial_messageable(self.channel.id).send(NOT_A_COMMAND)
            await self._show()
        return result
