"""The web server: the page's files, a socket for news, and one address for what a viewer does."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib.resources import files
from typing import Literal

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import Base64Bytes, Field, ValidationError
from simcord.backend.errors import BackendError
from simcord.backend.models import Interaction

from bot.playground import commands
from bot.playground.feed import Feed, View
from bot.playground.guild import Guild
from bot.playground.html import ATTACHMENTS, Painter, picture_size
from bot.playground.suggestions import suggest
from bot.playground.viewer import Viewer
from rules.values import Frozen, Refused

HOST = "127.0.0.1"
_REQUEST_LIMIT = 15 * 2**20
"""Room for the 10 MB of files that page/link.js allows, in base64."""
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'self'; form-action 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Act(Frozen):
    """Something that a viewer does. Each kind uses only some of the fields."""

    do: Literal["say", "edit", "delete", "press", "app", "submit", "suggest"]
    viewer: str
    place: str
    text: str = ""
    """What was typed, a control's `custom_id`, or a menu command's name."""
    target: int = 0
    """A message or a form."""
    values: tuple[str, ...] = ()
    files: tuple[tuple[str, Base64Bytes], ...] = ()
    answers: dict[str, list[str | tuple[str, Base64Bytes]]] = Field(default_factory=dict)


class Site:
    def __init__(self, guild: Guild) -> None:
        self.guild = guild
        self._secret = secrets.token_urlsafe(16)
        self._hosts: tuple[str, ...] = ()
        self._sockets: set[web.WebSocketResponse] = set()
        served = [*files("bot.playground").joinpath("page").iterdir()]
        served.append(files("bot.story").joinpath("markup.css"))
        self._files = {file.name: file for file in served if file.name != "parts.html"}

    @asynccontextmanager
    async def listening(self, port: int) -> AsyncIterator[str]:
        """Serve until the block ends. Yields the page's address."""
        app = web.Application(middlewares=[self._guard], client_max_size=_REQUEST_LIMIT)
        app.router.add_get("/{secret}/news", self._news)
        app.router.add_post("/{secret}/act", self._act)
        app.router.add_get("/{secret}/files/{path:.+}", self._attachment)
        app.router.add_get("/{secret}/{name:[^/]*}", self._static)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, HOST, port).start()
            except OSError as error:
                raise Refused(
                    f"The playground can't start ({error}). Try another --port."
                ) from None
            port = runner.addresses[0][1]
            self._hosts = (f"{HOST}:{port}", f"localhost:{port}")
            yield f"http://{HOST}:{port}/{self._secret}/"
        finally:
            await asyncio.gather(*(socket.close() for socket in self._sockets))
            await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        own, secret = f"http://{request.host}", request.match_info.get("secret", "")
        if not (
            request.host in self._hosts
            and request.headers.get("Origin", own) == own
            and secrets.compare_digest(secret.encode(errors="replace"), self._secret.encode())
        ):
            raise web.HTTPForbidden(text="Open the address that the playground printed.")
        response = await handler(request)
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    async def _static(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._files:
            raise web.HTTPNotFound
        kind = _TYPES[name.rpartition(".")[2]]
        return web.Response(text=self._files[name].read_text("utf-8"), content_type=kind)

    async def _attachment(self, request: web.Request) -> web.Response:
        """A browser runs nothing that is served like this, so an uploaded page stays a file."""
        data = self.guild.backend.cdn.get(ATTACHMENTS + request.match_info["path"])
        if data is None:
            raise web.HTTPNotFound
        kind = "image/png" if picture_size(data) else "application/octet-stream"
        return web.Response(body=data, content_type=kind, headers={"Cache-Control": "max-age=3600"})

    async def _news(self, request: web.Request) -> web.WebSocketResponse:
        socket, feed = web.WebSocketResponse(compress=False, timeout=1), Feed(self.guild)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            with self.guild.backend.watching() as changed:
                async with asyncio.TaskGroup() as tasks:
                    telling = tasks.create_task(_tell(socket, feed, changed))
                    async for message in socket:
                        if message.type is WSMsgType.TEXT:
                            feed.view = View.model_validate_json(message.data)
                            changed.set()
                    telling.cancel()
        finally:
            self._sockets.discard(socket)
        return socket

    async def _act(self, request: web.Request) -> web.Response:
        try:
            act = Act.model_validate_json(await request.read())
        except ValidationError:
            return web.json_response({"error": "That could not be read."}, status=400)
        viewer = Viewer(self.guild, act.viewer, act.place)
        try:
            if (viewer.name, viewer.place) != (act.viewer, act.place):
                raise Refused("That place is gone, or closed to this member.")
            if act.do == "suggest":
                hint, found = await suggest(viewer, act.text)
                return web.json_response({"hint": hint, "found": [s._asdict() for s in found]})
            answer = await _carry_out(viewer, act)
        except (Refused, BackendError) as refusal:
            return web.json_response({"error": str(refusal)})
        if answer and answer.modal:
            return web.json_response({"form": Painter(viewer).form(answer)})
        posted = answer and answer.message_id != answer.source_message_id
        return web.json_response({"posted": bool(posted)})


async def _tell(socket: web.WebSocketResponse, feed: Feed, changed: asyncio.Event) -> None:
    with suppress(ConnectionError):
        while await changed.wait():
            changed.clear()
            if news := feed.news():
                await socket.send_json(news)


async def _carry_out(viewer: Viewer, act: Act) -> Interaction | None:
    match act.do:
        case "say" if act.text.lstrip().startswith("/"):
            return await commands.run(viewer, act.text, act.files)
        case "say":
            viewer.say(act.text, act.files, reply_to=act.target)
        case "edit":
            viewer.edit(act.target, act.text)
        case "delete":
            viewer.delete(act.target)
        case "press":
            return await viewer.press(act.target, act.text, act.values)
        case "app":
            return await viewer.use_app(act.target, act.text)
        case "submit":
            return await viewer.submit(act.target, act.answers)
    return None
