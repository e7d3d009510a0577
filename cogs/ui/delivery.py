"""Puts screens on the wire. The one place that leans on discord.py's inner workings.

Payloads are plain data, which costs far less than building discord.py's objects for every frame. Presses are routed
by custom_id, so the library has nothing to remember.
"""

import functools
import io
import json
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import aiohttp
import discord
from discord import InteractionResponseType as Response
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

from cogs.ui.drawing import draw
from cogs.ui.form import Form
from cogs.ui.layout import LAYOUTS, Commands
from cogs.ui.screen import Json, Screen

log = logging.getLogger(__name__)

T = TypeVar("T")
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
    picture: str
    """The name of the picture that the message will hold, if any."""
    files: list[Upload] | None
    """None keeps the message's files as they are."""
    strict: bool = False
    """Whether a refusal is raised, with no plainer layout tried."""


def skip_pressed_components(client: discord.Client) -> None:
    """Each press brings its whole message, and discord.py would build an object for every part of it."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def parse_less(data: Json) -> None:
        if "message" in data:
            data = {**data, "message": {**data["message"], "components": []}}
        parse(data)

    parsers["INTERACTION_CREATE"] = parse_less


async def wrap(screen: Screen, *, may_attach: bool, holding: str | None = None) -> Parcel:
    """`holding` is the picture that the message has now: empty for none, and None if that is not known."""
    picture = screen.picture if may_attach else None
    name = picture.name if picture else ""
    if name == holding and not screen.files:
        return Parcel(screen, name, None)
    files = [Upload(*each) for each in screen.files]
    if not picture or not (drawn := await draw(picture)):
        return Parcel(screen, "", files if files or holding != "" else None)
    return Parcel(screen, name, [*files, Upload(name, drawn)])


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
    request = MultipartParameters({"type": Response.modal.value, "data": form.payload()}, None, None)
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
    extra = {"nonce": nonce, "enforce_nonce": True} if nonce else {}
    sent = await _deliver(client, parcel, lambda request: client.http.send_message(channel_id, params=request), extra)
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
    send: Callable[[MultipartParameters], Awaitable[T]],
    extra: Json,
    response: Response | None = None,
) -> T:
    """Tries each layout in turn, until Discord takes one."""
    refusal: discord.HTTPException | None = None
    for layout in LAYOUTS[:1] if parcel.strict else LAYOUTS:
        uploads = [each for each in parcel.files or () if not (refusal and each.name == parcel.picture)]
        body = layout(parcel.screen, parcel.picture, COMMANDS.get(client, {}))
        body = extra | body | {"flags": body["flags"] | extra.get("flags", 0)}
        body["allowed_mentions"] = {"parse": [], "users": [*parcel.screen.pings]} if parcel.screen.pings else NOBODY
        if parcel.files is not None:
            body["attachments"] = [{"id": number, "filename": each.name} for number, each in enumerate(uploads)]
        try:
            sent = await send(_request({"type": response.value, "data": body} if response else body, uploads))
        except discord.HTTPException as error:
            if error.status != 400 or error.code in NOT_THE_PAYLOAD:
                raise
            refusal = refusal or error
        else:
            if refusal:
                _log_once(layout.__name__, re.sub(r"\d+", "N", refusal.text)[:300])
            return sent
    assert refusal
    raise refusal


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
