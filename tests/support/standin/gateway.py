"""The websocket side: greets a bot, checks who it is, and sends it events."""

import asyncio
import itertools
import json

from aiohttp import web

from tests.support.standin.limits import Json
from tests.support.standin.model import (
    ADMIN,
    ADMIN_ROLE,
    APP,
    BOT,
    JOINED,
    ORDINARY,
    TOKEN,
    channel_of,
)


def shard_of(guild: str, count: int) -> int:
    return (int(guild) >> 22) % count


class Gateway:
    def __init__(self, guilds: list[str], faults: list[str]) -> None:
        self.guilds, self.faults = guilds, faults
        self.url = ""
        self.token = TOKEN  # any other is closed with 4004
        self.connected = asyncio.Event()
        self._sequence = itertools.count(1)
        self._socket_of: dict[str, web.WebSocketResponse] = {}  # by guild: its shard's latest connection

    @property
    def served(self) -> set[str]:
        """The guilds whose shard is connected."""
        return {guild for guild, socket in self._socket_of.items() if not socket.closed}

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            event = json.loads(frame.data)
            if event["op"] == 1:
                await socket.send_json({"op": 11})
            elif event["op"] == 6:
                await socket.send_json({"op": 9, "d": False})  # sessions are not kept: identify again
            elif event["op"] == 2 and event["d"]["token"] != self.token:
                await socket.close(code=4004)
            elif event["op"] == 2:
                self._socket = socket
                await self._identify(event["d"])
        return socket

    async def _identify(self, identify: Json) -> None:
        socket, (shard, count) = self._socket, identify.get("shard", [0, 1])
        guilds = [guild for guild in self.guilds if shard_of(guild, count) == shard]
        self._socket_of.update(dict.fromkeys(guilds, socket))
        if identify["intents"] & (1 << 1 | 1 << 8 | 1 << 15):
            self.faults.append("asks for a privileged intent")
        await self.dispatch(
            "READY",
            {
                "v": 10,
                "user": BOT,
                "session_id": "s",
                "resume_gateway_url": self.url,
                "shard": [shard, count],
                "application": {"id": APP, "flags": 0},
                "guilds": [{"id": guild, "unavailable": True} for guild in guilds],
            },
            socket,
        )
        for guild in guilds:
            await self.dispatch(
                "GUILD_CREATE",
                {
                    "id": guild,
                    "name": "Test server",
                    "owner_id": "1",
                    "member_count": 3,
                    "unavailable": False,
                    "preferred_locale": "en-US",
                    "channels": [channel_of(guild)],
                    "roles": [
                        {"id": guild, "name": "@everyone", "permissions": str(ORDINARY), "colors": {}},
                        {"id": ADMIN_ROLE, "name": "Admins", "permissions": str(ADMIN), "colors": {}},
                    ],
                    "members": [{"user": BOT, "roles": [], "joined_at": JOINED, "flags": 0}],
                },
                socket,
            )
        self.connected.set()

    async def dispatch(self, name: str, data: Json, socket: web.WebSocketResponse | None = None) -> None:
        if socket is None:
            socket = self._socket_of.get(data.get("guild_id"), self._socket)
        await socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})
