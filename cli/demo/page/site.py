"""The page's web server. It listens on loopback only, under a path that no other site can guess."""

import asyncio
import contextlib
import mimetypes
import secrets
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path

import simcord
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from cli.demo import internals
from cli.demo.members import Json, Member
from cli.demo.page import views
from cli.demo.page.tab import Gone, Tab
from cli.demo.world import World
from config.errors import SetupError

HOST = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
STEP_SECONDS, LONGEST_STEP_SECONDS = 0.1, 1.0
"""After a stall, the game does not rush to catch up."""
LOOK_SECONDS = 0.03
CLOCK_NEWS_MS = 5000
"""A page hears the game's time this often, even if the bot is silent."""
LARGEST_REQUEST = 16 * 2**20
"""Room for a file of 10 MiB, which is the page's limit, in base64."""
# The system's own table of types may be wrong, and a browser refuses a module that is not called JavaScript.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".webp": "image/webp"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Site:
    def __init__(self, world: World, viewers: Sequence[Member]) -> None:
        self._world, self._viewers = world, viewers
        self._sockets: set[web.WebSocketResponse] = set()
        self.url = ""
        self.turn = asyncio.Lock()
        """simcord refuses a press that overlaps anything else, so presses and time take turns."""

    async def run(self) -> None:
        """Keeps the game's time in step with real time, until cancelled."""
        last = time.perf_counter()
        while True:
            await asyncio.sleep(STEP_SECONDS)
            async with self.turn:
                before, last = last, time.perf_counter()
                await self._world.wait(min(last - before, LONGEST_STEP_SECONDS))

    def application(self, root: str) -> web.Application:
        app = web.Application(middlewares=[_only_our_page])
        app.router.add_get(f"{root}live", self._live)
        app.router.add_get(root + "cdn/{path:.+}", self._media)
        app.router.add_static(f"{root}fonts", internals.FONTS)
        app.router.add_get(root + r"{name:(\w+\.\w+)?}", _static)
        app.on_shutdown.append(self._hang_up)
        return app

    async def _media(self, request: web.Request) -> web.Response:
        url, world = f"{internals.CDN}/{request.match_info['path']}", self._world
        if (content := world.emoji_pictures.get(url) or internals.attachment(world.env, url)) is None:
            raise web.HTTPNotFound
        kind = _TYPES.get(Path(url).suffix) or mimetypes.guess_type(url)[0] or ""
        return web.Response(
            body=content,
            content_type=kind if kind.startswith("image/") else "application/octet-stream",
            headers={"Cache-Control": "private, max-age=86400, immutable"},
        )

    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        world, query = self._world, request.query
        viewer = next((each for each in self._viewers if each.actor.name == query.get("viewer")), self._viewers[0])
        tab = Tab(world, viewer, world.guild.channels.get(query.get("channel", ""), world.channel))
        socket = web.WebSocketResponse(max_msg_size=LARGEST_REQUEST, compress=False)
        await socket.prepare(request)
        self._sockets.add(socket)
        following = asyncio.create_task(self._follow(tab, socket))
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    answer = await self._answer(tab, asked := frame.json())
                    await _send(socket, {"news": tab.news(), "answer": answer, "to": asked.get("number")})
        finally:
            following.cancel()
            self._sockets.discard(socket)
        return socket

    async def _follow(self, tab: Tab, socket: web.WebSocketResponse) -> None:
        """It takes no turn, so the bot's first answer shows while the bot is still at work on the rest."""
        await _send(socket, {"opening": tab.opening() | {"players": views.players(self._world, self._viewers)}})
        seen = None
        while True:
            stamp = len(self._world.env.http_requests), self._world.clock.now() // CLOCK_NEWS_MS
            if stamp != seen:
                seen = stamp
                await _send(socket, {"news": tab.news()})
            await asyncio.sleep(LOOK_SECONDS)

    async def _answer(self, tab: Tab, asked: Json) -> Json:
        try:
            async with self.turn:
                return await tab.act(asked)
        except (Gone, simcord.BackendError):
            return {"refusal": "gone"}
        except (simcord.SetupError, ValueError) as error:
            return {"refusal": "refused", "cause": str(error)}

    async def _hang_up(self, app: web.Application) -> None:
        for socket in [*self._sockets]:
            await socket.close()


async def _send(socket: web.WebSocketResponse, data: Json) -> None:
    with contextlib.suppress(ConnectionError):  # the page has just closed
        await socket.send_json(data)


async def _static(request: web.Request) -> web.FileResponse:
    path = STATIC / (request.match_info["name"] or "index.html")
    if path.suffix not in _TYPES:
        raise web.HTTPNotFound
    return web.FileResponse(path, headers={"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8"})


@web.middleware
async def _only_our_page(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses another site's page, and another site's name that has been pointed at this machine."""
    ours = f"http://{request.host}"
    if request.url.host not in (HOST, "localhost") or request.headers.get("Origin", ours) != ours:
        raise web.HTTPForbidden
    if request.match_info.http_exception:
        raise web.HTTPNotFound(text="Open the whole address that `wildring demo` printed.")
    response = await handler(request)
    if not response.prepared:
        response.headers.update(_HEADERS)
    return response


@contextlib.asynccontextmanager
async def open_site(world: World, viewers: Sequence[Member], port: int = 0) -> AsyncIterator[Site]:
    """It also uploads the emojis. Time stands still until `run`."""
    site, root = Site(world, viewers), f"/{secrets.token_urlsafe(12)}/"
    runner = web.AppRunner(site.application(root), access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, HOST, port).start()
        except OSError:
            raise SetupError(f"Port {port} cannot be used: choose another with --port.") from None
        site.url = f"http://{HOST}:{runner.addresses[0][1]}{root}"
        await world.upload_emojis()  # slow, so only once the port is ours
        with world.keeping_emojis():  # /arena check uploads one
            yield site
    finally:
        await runner.cleanup()
