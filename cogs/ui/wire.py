"""Puts screens on the wire. The one place that leans on discord.py's inner workings."""

from typing import Any

import discord
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from cogs.ui.screen import Json, Screen

NOBODY: Json = {"parse": []}


class _Controls(discord.ui.View):
    """Ready-made components. Presses are routed by custom_id, so discord.py has nothing to remember."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__()
        self._components = components
        self.stop()

    def to_components(self) -> list[Json]:
        return self._components


def arguments(screen: Screen) -> dict[str, Any]:
    """For discord.py's own send and edit methods."""
    mentions = discord.AllowedMentions.none()
    if screen.ping:
        mentions.users = [discord.Object(screen.ping)]
    return {
        "content": f"<@{screen.ping}>" if screen.ping else None,
        "embed": discord.Embed.from_dict(screen.embed()),
        "view": _Controls(screen.components()),
        "allowed_mentions": mentions,
    }


async def edit_by_token(client: discord.Client, token: str, screen: Screen) -> None:
    """discord.py does this only through an `Interaction`, which a restart does not keep."""
    assert client.application_id
    session = discord.Webhook.partial(client.application_id, token, client=client).session
    await async_context.get().edit_original_interaction_response(
        client.application_id, token, session=session, payload=_payload(screen)
    )


async def edit_in_channel(client: discord.Client, channel_id: int, message_id: int, screen: Screen) -> None:
    await client.http.edit_message(channel_id, message_id, params=MultipartParameters(_payload(screen), None, None))


async def send_to_channel(client: discord.Client, channel_id: int, screen: Screen) -> int:
    message = await client.http.send_message(channel_id, params=MultipartParameters(_payload(screen), None, None))
    return int(message["id"])


def _payload(screen: Screen) -> Json:
    return {"content": None, "embeds": [screen.embed()], "components": screen.components(), "allowed_mentions": NOBODY}
