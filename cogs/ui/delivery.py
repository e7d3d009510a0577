"""Puts screens on the wire. The one place that leans on discord.py's inner workings.

Payloads are plain data, which costs far less than building discord.py's objects for every frame. Presses are routed
by custom_id, so the library has nothing to remember.
"""

import io
import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from cogs.ui.drawing import draw
from cogs.ui.screen import Json, Screen

T = TypeVar("T")
PRIVATE = discord.MessageFlags(ephemeral=True).value


class Upload(NamedTuple):
    name: str
    content: bytes
    alt: str = ""


@dataclass(frozen=True, slots=True)
class Parcel:
    """A screen that is ready to go, as often as need be."""

    screen: Screen
    picture: str
    """The name of the picture that the message will hold, if any."""
    files: list[Upload] | None
    """None keeps the message's files as they are."""


async def wrap(screen: Screen, *, may_attach: bool, holding: str | None = None) -> Parcel:
    """`holding` is the picture that the message has now: empty for none, and None if that is not known."""
    picture = screen.picture if may_attach else None
    name = picture.name if picture else ""
    if name == holding and not screen.files:
        return Parcel(screen, name, None)
    files = [Upload(*each) for each in screen.files]
    if not picture or not (drawn := await draw(picture)):
        return Parcel(screen, "", files if files or holding != "" else None)
    return Parcel(screen, name, [*files, Upload(name, drawn, picture.alt[:1024])])


async def respond(interaction: discord.Interaction, kind: Response, parcel: Parcel, *, private: bool = False) -> int:
    """The first answer to an interaction. Returns the message's id."""

    async def send(request: MultipartParameters) -> Any:
        session = _session(interaction.client)
        return await async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=session, params=request
        )

    answer = await _deliver(parcel, send, private=private, response=kind)
    return int(answer["interaction"].get("response_message_id") or 0)


async def follow_up(client: discord.Client, token: str, parcel: Parcel, *, private: bool) -> int:
    send = _by_token(client, token, async_context.get().execute_webhook, wait=True, with_components=True)
    return int((await _deliver(parcel, send, private=private))["id"])


async def edit_by_token(client: discord.Client, token: str, parcel: Parcel, follow_up_id: int | None = None) -> int:
    """Returns the message's id. discord.py does this only through an `Interaction`, which a restart does not keep."""
    adapter = async_context.get()
    if follow_up_id:
        send = _by_token(client, token, adapter.edit_webhook_message, follow_up_id)
    else:
        send = _by_token(client, token, adapter.edit_original_interaction_response)
    return int((await _deliver(parcel, send))["id"])


async def edit_in_channel(client: discord.Client, channel_id: int, message_id: int, parcel: Parcel) -> None:
    await _deliver(parcel, lambda request: client.http.edit_message(channel_id, message_id, params=request))


async def send_to_channel(client: discord.Client, channel_id: int, parcel: Parcel, nonce: str | None = None) -> int:
    """For a few minutes, Discord answers a repeated `nonce` with the first message, unchanged."""
    sent = await _deliver(parcel, lambda request: client.http.send_message(channel_id, params=request), nonce=nonce)
    return int(sent["id"])


def _session(client: discord.Client) -> aiohttp.ClientSession:
    return discord.Webhook.partial(0, "", client=client).session


def _by_token(
    client: discord.Client, token: str, call: Callable[..., Awaitable[Any]], *arguments: int, **options: bool
) -> Callable[[MultipartParameters], Awaitable[Any]]:
    def send(request: MultipartParameters) -> Awaitable[Any]:
        return call(client.application_id, token, *arguments, session=_session(client), **request._asdict(), **options)

    return send


async def _deliver(
    parcel: Parcel,
    send: Callable[[MultipartParameters], Awaitable[T]],
    *,
    private: bool = False,
    response: Response | None = None,
    nonce: str | None = None,
) -> T:
    body = _body(parcel)
    if private:
        body["flags"] = body.get("flags", 0) | PRIVATE
    if nonce:
        body |= {"nonce": nonce, "enforce_nonce": True}
    return await send(_request({"type": response.value, "data": body} if response else body, parcel.files or []))


def _body(parcel: Parcel) -> Json:
    screen, embed = parcel.screen, parcel.screen.embed()
    if parcel.picture and screen.picture:
        embed["thumbnail" if screen.picture.small else "image"] = {"url": f"attachment://{parcel.picture}"}
    body: Json = {
        "content": f"<@{screen.ping}>" if screen.ping else None,
        "embeds": [embed],
        "components": screen.components(),
        "allowed_mentions": {"parse": [], "users": [screen.ping] if screen.ping else []},
    }
    if parcel.files is not None:
        body["attachments"] = [
            {"id": number, "filename": each.name} | ({"description": each.alt} if each.alt else {})
            for number, each in enumerate(parcel.files)
        ]
    return body


def _request(payload: Json, uploads: list[Upload]) -> MultipartParameters:
    """discord.py does not rewind a file for a second request, so each request gets its own."""
    if not uploads:
        return MultipartParameters(payload, None, None)
    files = [discord.File(io.BytesIO(each.content), each.name, description=each.alt or None) for each in uploads]
    parts: list[Json] = [
        {
            "name": f"files[{number}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for number, file in enumerate(files)
    ]
    return MultipartParameters(None, [{"name": "payload_json", "value": json.dumps(payload)}, *parts], files)
