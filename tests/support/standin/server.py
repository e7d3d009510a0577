"""The stand-in itself, and what members do in it. Gather several calls to make them simultaneous."""

import asyncio
import time
from typing import Any

from aiohttp import web

from tests.support.standin.api import Api
from tests.support.standin.gateway import Gateway
from tests.support.standin.limits import Json, walk
from tests.support.standin.model import (
    APP,
    AUTOCOMPLETE,
    COMMAND,
    COMPONENT,
    MODAL,
    ORDINARY,
    Interaction,
    Member,
    Message,
    channel_of,
    snowflake,
)

CHANNEL_OPTION = 7


class StandIn:
    def __init__(self, guilds: int = 1) -> None:
        first = int(snowflake())
        self.guilds = [str(first + (number << 22)) for number in range(guilds)]  # dealt to shards in turn
        self.bot_permissions = ORDINARY
        self.faults: list[str] = []  # what the real Discord would have refused, or a player would have suffered
        self.ack_seconds: list[float] = []
        self.gateway = Gateway(self.guilds, self.faults)
        self.api = Api(self.gateway, self.faults)

    async def __aenter__(self) -> "StandIn":
        app = web.Application(client_max_size=25 << 20)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self.api.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.api_base, self.gateway.url = f"http://{host}/api/v10", f"ws://{host}/gateway"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def slash(self, member: Member, name: str, /, focused: str | None = None, **values: Any) -> Interaction:
        """Run a command such as "duel challenge"; with `focused`, ask for that option's autocomplete."""
        root, *branches = name.split()
        declared = {option["name"]: option["type"] for option in self.leaves()[name]}
        options = leaves = [
            {"name": key, "type": declared[key], "value": getattr(value, "id", value), "focused": key == focused}
            for key, value in values.items()
        ]
        for depth, branch in enumerate(reversed(branches)):
            options = [{"name": branch, "type": 2 if depth else 1, "options": options}]
        named = [value for value in values.values() if isinstance(value, Member)]
        resolved = {"users": {m.id: m.user() for m in named}, "members": {m.id: m.member() for m in named}}
        resolved["channels"] = {
            each["value"]: channel_of(each["value"]) | {"permissions": str(self.bot_permissions)}
            for key, each in zip(values, leaves, strict=True)
            if declared[key] == CHANNEL_OPTION
        }
        data = {"id": APP, "name": root, "type": 1, "options": options, "resolved": resolved}
        return await self._interact(member, AUTOCOMPLETE if focused else COMMAND, data, f"/{name} {values}"[:160])

    async def click(
        self, member: Member, message: Message, control: Json, values: list[str] | None = None
    ) -> Interaction:
        first = [option["value"] for option in control.get("options", [])[:1]]
        data = {"custom_id": control["custom_id"], "component_type": control["type"], "values": values or first}
        return await self._interact(member, COMPONENT, data, control["custom_id"], message)

    async def submit(self, opened: Interaction, text: str) -> Interaction:
        """Fill each text input of the modal that an interaction opened."""
        modal = opened.callback["data"]
        rows = [
            {
                "type": 1,
                "components": [
                    {"type": 4, "custom_id": part["custom_id"], "value": text[: part.get("max_length") or 4000]}
                ],
            }
            for part in walk(modal["components"])
            if part["type"] == 4
        ]
        data = {"custom_id": modal["custom_id"], "components": rows}
        return await self._interact(opened.member, MODAL, data, f"modal {modal['custom_id']}", opened.message)

    def visible(self, member: Member) -> list[Message]:
        """The messages a member sees, newest first."""
        return [
            m
            for m in reversed(self.api.in_channel[member.guild])
            if (m.only_for is None or m.only_for.id == member.id) and m.data["id"] in self.api.messages
        ]

    def leaves(self) -> dict[str, list[Json]]:
        """Each runnable command's full name, with its options."""
        found, pending = {}, [(c["name"], c) for c in self.api.commands if c.get("type", 1) == 1]
        while pending:
            name, node = pending.pop()
            options = node.get("options") or []
            if options and options[0]["type"] in (1, 2):
                pending += [(f"{name} {option['name']}", option) for option in options]
            else:
                found[name] = options
        return found

    async def _interact(
        self, member: Member, kind: int, data: Json, label: str, message: Message | None = None
    ) -> Interaction:
        token, self.api.members[member.id] = snowflake(), member
        interaction = self.api.interactions[token] = Interaction(member, label, message)
        await self.gateway.dispatch(
            "INTERACTION_CREATE",
            {
                "id": token,
                "token": token,
                "application_id": APP,
                "type": kind,
                "version": 1,
                "data": data,
                "guild_id": member.guild,
                "channel": channel_of(member.guild),
                "channel_id": member.guild,
                "context": 0,
                "member": member.member(),
                "locale": member.locale,
                "guild_locale": "en-US",
                "app_permissions": str(self.bot_permissions),
                "attachment_size_limit": 10 << 20,
                **({"message": message.data} if message else {}),
            },
        )
        try:
            async with asyncio.timeout(3):  # Python 3.11's wait_for can swallow a cancellation
                await interaction.answered.wait()
        except TimeoutError:
            self.faults.append(f"no answer within 3 s: {label}")
        self.ack_seconds.append(time.monotonic() - interaction.sent)
        return interaction
