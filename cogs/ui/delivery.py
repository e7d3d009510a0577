"""Puts screens on the wire. The one place that leans on discord.py's inner workings."""

import asyncio
import io
import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import discord
from discord.http import MultipartParameters, handle_message_parameters
from discord.webhook.async_ import async_context

from cogs.ui.screen import Json, Picture, Screen

log = logging.getLogger(__name__)

DRAW_SECONDS = 1.0
"""A picture that takes longer is left out, so that the answer is never late."""
LONGEST_QUEUE = 8
_EASEL = ThreadPoolExecutor(1, "pictures")
"""One thread: more would only fight the event loop for the interpreter."""
_waiting: set[asyncio.Future[bytes]] = set()
NOBODY: Json = {"parse": []}


class _Controls(discord.ui.View):
    """Ready-made components. Presses are routed by custom_id, so discord.py has nothing to remember."""

    def __init__(self, components: list[Json]) -> None:
        super().__init__()
        self._components = components
        self.stop()

    def to_components(self) -> list[Json]:
        return self._components


@dataclass(frozen=True, slots=True)
class Parcel:
    """A screen that is ready to go."""

    screen: Screen
    picture: str
    """The name of the picture that the message will hold, if any."""
    files: list[discord.File] | None
    """None keeps the message's files as they are."""

    def for_sending(self) -> dict[str, Any]:
        return self._common() | ({"files": self.files} if self.files else {})

    def for_editing(self) -> dict[str, Any]:
        return self._common() | ({} if self.files is None else {"attachments": self.files})

    def request(self, nonce: str | None = None) -> MultipartParameters:
        if self.files is not None:
            return handle_message_parameters(**self.for_editing(), nonce=nonce)
        body: Json = {"content": None, "embeds": [self._embed()], "components": self.screen.components()}
        if nonce:
            body |= {"nonce": nonce, "enforce_nonce": True}
        return MultipartParameters(body | {"allowed_mentions": NOBODY}, None, None)

    def _embed(self) -> Json:
        embed = self.screen.embed()
        if self.picture and self.screen.picture:
            embed["thumbnail" if self.screen.picture.small else "image"] = {"url": f"attachment://{self.picture}"}
        return embed

    def _common(self) -> dict[str, Any]:
        ping, mentions = self.screen.ping, discord.AllowedMentions.none()
        if ping:
            mentions.users = [discord.Object(ping)]
        return {
            "content": f"<@{ping}>" if ping else None,
            "embed": discord.Embed.from_dict(self._embed()),
            "view": _Controls(self.screen.components()),
            "allowed_mentions": mentions,
        }


async def wrap(screen: Screen, *, may_attach: bool, holding: str | None = None) -> Parcel:
    """`holding` is the picture that the message has now: empty for none, and None if that is not known."""
    picture = screen.picture if may_attach else None
    name = picture.name if picture else ""
    if name == holding and not screen.files:
        return Parcel(screen, name, None)
    files = [discord.File(io.BytesIO(data), filename) for filename, data in screen.files]
    if not picture or not (drawn := await _draw(picture)):
        return Parcel(screen, "", files if files or holding != "" else None)
    return Parcel(screen, name, [*files, discord.File(io.BytesIO(drawn), name, description=picture.alt[:1024])])


async def _draw(picture: Picture) -> bytes | None:
    """None if the bot is too busy for it: a live frame simply asks again next time."""
    if len(_waiting) >= LONGEST_QUEUE:
        return None
    _waiting.add(drawing := asyncio.get_running_loop().run_in_executor(_EASEL, picture.draw))
    try:
        async with asyncio.timeout(DRAW_SECONDS):
            return await drawing
    except TimeoutError:
        return None
    except Exception:
        log.exception("The picture %s could not be drawn", picture.name)
        return None
    finally:
        _waiting.discard(drawing)


async def edit_by_token(client: discord.Client, token: str, parcel: Parcel) -> int:
    """Returns the message's id. discord.py does this only through an `Interaction`, which a restart does not keep."""
    assert client.application_id
    session = discord.Webhook.partial(client.application_id, token, client=client).session
    request = parcel.request()
    message = await async_context.get().edit_original_interaction_response(
        client.application_id,
        token,
        session=session,
        payload=request.payload,
        multipart=request.multipart,
        files=request.files,
    )
    return int(message["id"])


async def edit_in_channel(client: discord.Client, channel_id: int, message_id: int, parcel: Parcel) -> None:
    await client.http.edit_message(channel_id, message_id, params=parcel.request())


async def send_to_channel(client: discord.Client, channel_id: int, parcel: Parcel, nonce: str | None = None) -> int:
    """For a few minutes, Discord answers a repeated `nonce` with the first message, unchanged."""
    return int((await client.http.send_message(channel_id, params=parcel.request(nonce)))["id"])
