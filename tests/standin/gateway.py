"""The websocket side: greets a bot, checks who it is, and sends it events."""

import asyncio
import itertools
import json

from aiohttp import web

from tests.standin.limits import Json
from tests.standin.model import (
    ADMIN,
    ADMIN_ROLE,
    APP,
    BOT,
    JOINED,
    ORDINARY,
    TOKEN,
    channel_of,
)


class Gateway:
    def __init__(self, guilds: list[str], faults: list[str]) -> None:
        self.guilds, self.faults = guilds, faults
        self.url = ""
        self.token = TOKEN  # any other is closed with 4004
        self.connected = asyncio.Event()
        self._sequence = itertools.count(1)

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
        if identify["intents"] & (1 << 1 | 1 << 8 | 1 << 15):
            self.faults.append("asks for a privileged intent")
        await self.dispatch(
            "READY",
            {
                "v": 10,
                "user": BOT,
                "session_id": "s",
                "resume_gateway_url": self.url,
                "shard": identify.get("shard", [0, 1]),
                "application": {"id": APP, "flags": 0},
                "guilds": [{"id": guild, "unavailable": True} for guild in self.guilds],
            },
        )
        for guild in self.guilds:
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
            )
        self.connected.set()

    async def dispatch(self, name: str, data: Json) -> None:
        await self._socket.send_json({"op": 0, "t": name, "s": next(self._sequence), "d": data})
