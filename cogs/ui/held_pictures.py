"""Which picture each message holds. An edit keeps a file only by listing its id, which Discord tells in components."""

from collections import OrderedDict
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

import discord

from cogs.ui.screen import Json

REMEMBERED = 10_000
"""Messages. Forgetting one costs an upload."""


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
    return _HELD[client].get(message_id or 0) if client in _HELD else None


def note_written(client: discord.Client, message: discord.Message | Json, name: str, digest: bytes) -> int:
    """From Discord's reply to a write. `name` is empty if that showed no picture. Returns the message's id."""
    message_id = int(message["id"]) if isinstance(message, dict) else message.id
    held = _HELD.setdefault(client, OrderedDict())
    held.pop(message_id, None)
    if name and (found := next(_pictures(message), None)):
        held[message_id] = Held(name, str(found[0]), digest)
        if len(held) > REMEMBERED:
            held.popitem(last=False)
    return message_id


def note_pressed(client: discord.Client, message: discord.Message) -> None:
    """What a press brings outlives a restart, but may be older than the last write."""
    if held_by(client, message.id) or not message.components:
        return
    if found := next(_pictures(message.components[0]), None):  # the rest are rows of controls
        note_written(client, message, urlsplit(found[1]).path.rpartition("/")[2], b"")


def _pictures(part: object) -> Iterator[tuple[int | str, str]]:
    """The attachment id and address of each, from plain data or from discord.py's objects."""
    match part:
        case {"media": {"attachment_id": kept, "url": url}} if kept:
            yield kept, url
        case discord.MediaGalleryComponent():
            yield from ((each.media.attachment_id, each.media.url) for each in part.items if each.media.attachment_id)
        case (
            {"components": parts}
            | {"items": parts}
            | discord.Message(components=parts)
            | discord.Container(children=parts)
        ):
            for each in parts:
                yield from _pictures(each)
