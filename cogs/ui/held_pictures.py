"""Which picture each message holds. An edit keeps a file only by listing its id, which Discord tells in components."""

from collections import OrderedDict
from typing import NamedTuple
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

import discord

from cogs.ui.screen import Json

REMEMBERED = 3000
"""Messages: three for each of 1,000 duels. Forgetting one costs an upload."""


class Held(NamedTuple):
    name: str
    attachment_id: str
    digest: bytes = b""
    """Empty if another process uploaded it."""

    def to_dict(self) -> Json:
        """As discord.py asks of an attachment that an edit keeps."""
        return {"id": self.attachment_id, "filename": self.name}


_HELD: WeakKeyDictionary[discord.Client, OrderedDict[int, Held]] = WeakKeyDictionary()


def held_by(client: discord.Client, message_id: int | None) -> Held | None:
    held = _HELD.get(client)
    return held.get(message_id or 0) if held else None


def note_written(client: discord.Client, message: discord.Message | Json, name: str, digest: bytes) -> int:
    """From Discord's reply to a write. `name` is empty if that showed no picture. Returns the message's id."""
    message_id = int(message["id"]) if isinstance(message, dict) else message.id
    if (held := _HELD.get(client)) is None:
        held = _HELD[client] = OrderedDict()
    held.pop(message_id, None)
    if name and (found := _picture_in_data(message) if isinstance(message, dict) else _picture_in(message)):
        held[message_id] = Held(name, str(found[0]), digest)
        if len(held) > REMEMBERED:
            held.popitem(last=False)
    return message_id


def note_pressed(client: discord.Client, message: discord.Message) -> None:
    """What a press brings outlives a restart, but may be older than the last write."""
    if (found := _picture_in(message)) and not held_by(client, message.id):
        note_written(client, message, urlsplit(found[1]).path.rpartition("/")[2], b"")


def _picture_in(message: discord.Message) -> tuple[int, str] | None:
    """Its attachment id and address. A screen's one picture is in its container, which comes first."""
    if message.components and isinstance(container := message.components[0], discord.Container):
        for part in container.children:
            if isinstance(part, discord.MediaGalleryComponent) and (media := part.items[0].media).attachment_id:
                return media.attachment_id, media.url
    return None


def _picture_in_data(message: Json) -> tuple[str, str] | None:
    for container in message.get("components", ())[:1]:
        for part in container.get("components", ()):
            if "items" in part and (media := part["items"][0]["media"]).get("attachment_id"):
                return media["attachment_id"], media["url"]
    return None
