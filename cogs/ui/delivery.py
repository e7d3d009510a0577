"""Puts screens on the wire. The one place that leans on discord.py's inner workings.

Payloads are plain data, which costs far less than building discord.py's objects for every frame. Presses are routed
by custom_id, so the library has nothing to remember.
"""

import functools
import hashlib
import io
import json
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from cogs.ui.drawing import draw
from cogs.ui.form import Form
from cogs.ui.held_pictures import Held, note_pressed, note_written
from cogs.ui.layout import LAYOUTS, Commands, Layout, call
from cogs.ui.screen import Json, Screen
from cogs.ui.stamps import stamped, unstamped, with_stamps

log = logging.getLogger(__name__)

COMMANDS: WeakKeyDictionary[discord.Client, Commands] = WeakKeyDictionary()
"""Each bot's commands, so that their names in text can be clicked."""
NOBODY: Json = {"parse": []}
EDIT: Json = {"content": None, "embeds": []}
"""A message of the first release holds an embed, which must go before it can take components."""
NOT_THE_PAYLOAD = (30046, 40060, 50083, 200000)
PRIVATE = discord.MessageFlags(ephemeral=True).value


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True, slots=True)
class Parcel:
    """A screen that is ready to go, as often as need be."""

    screen: Screen
    picture: Upload | Held | None = None
    """To be uploaded, or kept by the message that holds it."""
    layout: Layout | None = None
    """The only one to try. A refusal is then raised, even of a kept picture."""


def skip_pressed_components(client: discord.Client) -> None:
    """Each press brings its whole message, and discord.py would build an object for every part of it.

    Its stamp is checked and taken off here, before anything else reads its custom_id.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: Json) -> None:
        if "message" in data:
            note_pressed(client, data["message"])
            data = {**data, "message": {**data["message"], "components": []}}
        if "custom_id" in (pressed := data.get("data", {})):
            data = {**data, "data": {**pressed, "custom_id": unstamped(client, pressed["custom_id"])}}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


async def wrap(screen: Screen, *, may_attach: bool, holding: Held | None = None, trust_name: bool = False) -> Parcel:
    """A picture that the message is `holding` already is kept. With `trust_name`, it is not even drawn to compare."""
    if not (may_attach and (picture := screen.picture)):
        return Parcel(screen)
    held = holding if holding and holding.name == picture.name else None
    if held and trust_name:
        return Parcel(screen, held)
    if not (drawn := await draw(picture)):
        return Parcel(screen)
    upload = Upload(picture.name, drawn)
    return Parcel(screen, held if held and held.digest == _digest(upload) else upload)


def herald(parcel: Parcel) -> Parcel | None:
    """What a new message that calls members is sent as, before it is edited into the parcel.

    A phone's notification shows nothing of Components V2. It has no buttons, so no press can cross that edit.
    """
    return Parcel(parcel.screen, layout=call) if parcel.screen.pings else None


async def respond(interaction: discord.Interaction, kind: Response, parcel: Parcel, *, private: bool = False) -> int:
    """The first answer to an interaction. Returns the message's id."""

    async def send(request: MultipartParameters) -> Any:
        session = _session(interaction.client)
        return await async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=session, params=request
        )

    answer = await _deliver(
        interaction.client, parcel, send, EDIT if kind is Response.message_update else _new(private), kind
    )
    return int(answer["interaction"].get("response_message_id") or 0)


async def open_form(interaction: discord.Interaction, form: Form) -> None:
    body = with_stamps(interaction.client, form.payload())
    request = MultipartParameters({"type": Response.modal.value, "data": body}, None, None)
    session = _session(interaction.client)
    await async_context.get().create_interaction_response(
        interaction.id, interaction.token, session=session, params=request
    )


async def follow_up(client: discord.Client, token: str, parcel: Parcel, *, private: bool) -> int:
    send = _by_token(client, token, async_context.get().execute_webhook, wait=True, with_components=True)
    return int((await _deliver(client, parcel, send, _new(private)))["id"])


async def edit_by_token(client: discord.Client, token: str, parcel: Parcel, follow_up_id: int | None = None) -> int:
    """Returns the message's id. discord.py does this only through an `Interaction`, which a restart does not keep."""
    adapter = async_context.get()
    if follow_up_id:
        send = _by_token(client, token, adapter.edit_webhook_message, follow_up_id)
    else:
        send = _by_token(client, token, adapter.edit_original_interaction_response)
    return int((await _deliver(client, parcel, send, EDIT))["id"])


async def edit_in_channel(client: discord.Client, channel_id: int, message_id: int, parcel: Parcel) -> None:
    await _deliver(
        client, parcel, lambda request: client.http.edit_message(channel_id, message_id, params=request), EDIT
    )


async def send_to_channel(client: discord.Client, channel_id: int, parcel: Parcel, nonce: str | None = None) -> int:
    """For a few minutes, Discord answers a repeated `nonce` with the first message, unchanged."""
    extra = {"nonce": stamped(client, nonce), "enforce_nonce": True} if nonce else {}
    first = herald(parcel)
    sent = await _deliver(
        client, first or parcel, lambda request: client.http.send_message(channel_id, params=request), extra
    )
    if first:
        await edit_in_channel(client, channel_id, int(sent["id"]), parcel)
    return int(sent["id"])


def _new(private: bool) -> Json:
    return {"flags": PRIVATE} if private else {}


def _session(client: discord.Client) -> aiohttp.ClientSession:
    session: aiohttp.ClientSession = client.http._HTTPClient__session  # type: ignore[attr-defined]
    return session


def _by_token(
    client: discord.Client, token: str, call: Callable[..., Awaitable[Any]], *arguments: int, **options: bool
) -> Callable[[MultipartParameters], Awaitable[Any]]:
    def send(request: MultipartParameters) -> Awaitable[Any]:
        return call(client.application_id, token, *arguments, session=_session(client), **request._asdict(), **options)

    return send


async def _deliver(
    client: discord.Client,
    parcel: Parcel,
    send: Callable[[MultipartParameters], Awaitable[Any]],
    extra: Json,
    response: Response | None = None,
) -> Any:
    """Tries each layout in turn, until Discord takes one. A kept picture that is refused is first uploaded again."""
    screen, refusal = parcel.screen, None
    for layout in [parcel.layout] if parcel.layout else LAYOUTS:
        picture = None if refusal else parcel.picture
        body = layout(screen, picture.name if picture else "", COMMANDS.get(client, {}))
        body = extra | with_stamps(client, body) | {"flags": body["flags"] | extra.get("flags", 0)}
        body["allowed_mentions"] = {"parse": [], "users": [*screen.pings]} if screen.pings else NOBODY
        uploads = [Upload(*each) for each in screen.files if layout is not call]
        uploads += [picture] if isinstance(picture, Upload) else []
        body["attachments"] = [{"id": number, "filename": each.name} for number, each in enumerate(uploads)]
        if isinstance(picture, Held):
            body["attachments"].append({"id": picture.attachment_id, "filename": picture.name})
        try:
            sent = await send(_request({"type": response.value, "data": body} if response else body, uploads))
        except discord.HTTPException as error:
            if error.status != 400 or error.code in NOT_THE_PAYLOAD or parcel.layout:
                raise
            if isinstance(picture, Held):
                return await _deliver(client, await wrap(screen, may_attach=True), send, extra, response)
            refusal = refusal or error
        else:
            if refusal:
                _log_once(layout.__name__, re.sub(r"\d+", "N", refusal.text)[:300])
            if message := sent.get("resource", {}).get("message") if response else sent:
                note_written(client, message, *((picture.name, _digest(picture)) if picture else ("", b"")))
            return sent
    assert refusal
    raise refusal


def _digest(picture: Upload | Held) -> bytes:
    return picture.digest if isinstance(picture, Held) else hashlib.sha256(picture.content).digest()


@functools.lru_cache(maxsize=256)
def _log_once(layout: str, cause: str) -> None:
    log.warning("Discord refused a message (%s), so such messages are sent in the %s layout", cause, layout)


def _request(payload: Json, uploads: list[Upload]) -> MultipartParameters:
    """discord.py does not rewind a file for a second request, so each request gets its own."""
    if not uploads:
        return MultipartParameters(payload, None, None)
    files = [discord.File(io.BytesIO(each.content), each.name) for each in uploads]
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
