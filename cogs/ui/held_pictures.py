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


_HELD: WeakKeyDictionary[discord.Client, OrderedDict[int, Held]] = WeakKeyDictionary()


def held_by(client: discord.Client, message_id: int | None) -> Held | None:
    return _HELD[client].get(message_id or 0) if client in _HELD else None


def note_written(client: discord.Client, message: Json, name: str, digest: bytes) -> None:
    """From Discord's reply to a write. `name` is empty if that showed no picture."""
    held = _HELD.setdefault(client, OrderedDict())
    held.pop(int(message["id"]), None)
    if name and (media := next(_pictures(message["components"]), None)):
        held[int(message["id"])] = Held(name, str(media["attachment_id"]), digest)
        if len(held) > REMEMBERED:
            held.popitem(last=False)


def note_pressed(client: discord.Client, message: Json) -> None:
    """What a press brings outlives a restart, but may be older than the last write."""
    if not held_by(client, int(message["id"])) and (media := next(_pictures(message.get("components", [])), None)):
        note_written(client, message, urlsplit(media["url"]).path.rpartition("/")[2], b"")


def _pictures(parts: list[Json]) -> Iterator[Json]:
    for part in parts:
        if part.get("media", {}).get("attachment_id"):
            yield part["media"]
        elif inner := part.get("components") or part.get("items"):
            yield from _pictures([*inner, part.get("accessory", {})])
