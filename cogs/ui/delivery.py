"""Puts screens on the wire.

Components go as plain data, which costs far less than building discord.py's items for every frame. Presses are routed
by custom_id, so the library has nothing to remember.
"""

import hashlib
import io
import logging
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import discord
from discord import InteractionResponseType as Response

from cogs.ui import discord_internals, layout
from cogs.ui.drawing import SHED, draw
from cogs.ui.form import Form
from cogs.ui.held_pictures import Held, note_written
from cogs.ui.layout import Commands, Layout
from cogs.ui.screen import Json, Screen
from cogs.ui.stamps import stamped, with_stamps

log = logging.getLogger(__name__)

COMMANDS: WeakKeyDictionary[discord.Client, Commands] = WeakKeyDictionary()
"""Each bot's commands, so that their names in text can be clicked."""
NOBODY = discord.AllowedMentions.none()
NOT_THE_PAYLOAD = (30046, 40060, 50083, 200000)
NO_UPLOADS = (40005, 50013, 400001)
"""Too large, no Attach Files, and a server whose uploads Discord has limited."""
FELL_BACK = "so such messages are sent in the plainer layout"
_LOGGED: WeakKeyDictionary[discord.Client, set[str]] = WeakKeyDictionary()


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


class _Components(discord.ui.LayoutView):
    def __init__(self, components: list[Json]) -> None:
        super().__init__(timeout=None)
        self._components = components
        self.stop()  # or discord.py would keep a private one, and a task, for 15 minutes

    def to_components(self) -> list[Json]:
        return self._components

    def has_components_v2(self) -> bool:
        return True


class _Modal(discord.ui.Modal):
    def __init__(self, body: Json) -> None:
        super().__init__(title=body["title"])
        self._body = body
        self.stop()  # or discord.py would keep it, to wait for its answer

    def to_dict(self) -> Json:
        return self._body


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
    return Parcel(parcel.screen, layout=layout.call) if parcel.screen.pings else None


async def respond(interaction: discord.Interaction, kind: Response, parcel: Parcel, *, private: bool = False) -> int:
    """The first answer to an interaction. Returns the message's id."""
    client = interaction.client
    if kind is Response.message_update:
        return await _deliver(client, parcel, partial(discord_internals.edit_pressed, interaction), new=False)

    async def send(**message: Any) -> object:
        return (await interaction.response.send_message(ephemeral=private, **message)).resource

    return await _deliver(client, parcel, _with_real_view(send), new=True)


async def open_form(interaction: discord.Interaction, form: Form) -> None:
    await interaction.response.send_modal(_Modal(with_stamps(interaction.client, form.payload())))


async def follow_up(client: discord.Client, token: str, parcel: Parcel, *, private: bool) -> int:
    assert client.application_id
    webhook = discord.Webhook.partial(client.application_id, token, client=client)
    webhook.type = discord.WebhookType.application
    send = partial(webhook.send, ephemeral=private, wait=True)
    return await _deliver(client, parcel, _with_real_view(send), new=True)


async def edit_by_token(client: discord.Client, token: str, parcel: Parcel, follow_up_id: int | None = None) -> int:
    """Returns the message's id. It needs no `Interaction`, which a restart does not keep."""
    edit = partial(discord_internals.edit_by_token, client, token, follow_up_id)
    return await _deliver(client, parcel, edit, new=False)


async def edit_in_channel(client: discord.Client, channel_id: int, message_id: int, parcel: Parcel) -> None:
    message = client.get_partial_messageable(channel_id).get_partial_message(message_id)
    await _deliver(client, parcel, _with_real_view(message.edit), new=False)


async def send_to_channel(client: discord.Client, channel_id: int, parcel: Parcel, nonce: str | None = None) -> int:
    """For a few minutes, Discord answers a repeated `nonce` with the first message, unchanged."""
    send = partial(client.get_partial_messageable(channel_id).send, nonce=nonce and stamped(client, nonce))
    first = herald(parcel)
    message_id = await _deliver(client, first or parcel, _with_real_view(send), new=True)
    if first:
        await edit_in_channel(client, channel_id, message_id, parcel)
    return message_id


def _with_real_view(send: Callable[..., Awaitable[Any]]) -> Callable[..., Awaitable[Any]]:
    """For discord.py's public calls."""

    def sending(**message: Any) -> Awaitable[Any]:
        if "view" in message:
            message["view"] = _Components(message["view"].components)
        return send(**message)

    return sending


async def _deliver(client: discord.Client, parcel: Parcel, send: Callable[..., Awaitable[Any]], *, new: bool) -> int:
    """If Discord refuses it, a kept picture is uploaded again, then left out, and then the plainer layout is tried."""
    screen, picture = parcel.screen, parcel.picture
    try:
        sent = await send(**_message(client, parcel, new=new))
    except discord.HTTPException as error:
        no_uploads = picture and error.code in NO_UPLOADS
        if (error.status != 400 and not no_uploads) or error.code in NOT_THE_PAYLOAD or parcel.layout:
            raise
        if isinstance(picture, Held):
            return await _deliver(client, await wrap(screen, may_attach=True), send, new=new)
        message_id = await _deliver(client, Parcel(screen, layout=None if picture else layout.bare), send, new=new)
        SHED["refused"] += bool(picture)
        logged = _LOGGED.setdefault(client, set())
        if (cause := re.sub(r"\d+", "N", error.text)[:300]) not in logged:
            logged.add(cause)
            if picture:
                log.warning("Discord refused a message (%s), so it is sent without its picture", cause)
            else:
                log.error("Discord refused a message (%s), %s", cause, FELL_BACK)
        return message_id
    return note_written(client, sent, *((picture.name, _digest(picture)) if picture else ("", b"")))


def _message(client: discord.Client, parcel: Parcel, *, new: bool) -> Json:
    """The arguments of a send or an edit. discord.py does not rewind a file, so each request gets its own."""
    screen, picture = parcel.screen, parcel.picture
    body = (parcel.layout or layout.full)(screen, picture.name if picture else "", COMMANDS.get(client, {}))
    mentions = (
        NOBODY.merge(discord.AllowedMentions(users=[*map(discord.Object, screen.pings)])) if screen.pings else NOBODY
    )
    message: Json = {"content": body.get("content"), "allowed_mentions": mentions}  # an edit clears a herald's content
    if "components" not in body:
        return message
    message["view"] = discord_internals.Rows(with_stamps(client, body)["components"])
    uploads = [*screen.files, *([picture] if isinstance(picture, Upload) else [])]
    files = [discord.File(io.BytesIO(content), name) for name, content in uploads]
    if not new:
        message["attachments"] = [*files, picture] if isinstance(picture, Held) else files
    elif files:
        message["files"] = files
    return message


def _digest(picture: Upload | Held) -> bytes:
    return picture.digest if isinstance(picture, Held) else hashlib.sha256(picture.content).digest()
