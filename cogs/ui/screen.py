"""A message as plain data, kept inside Discord's limits."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple

from cogs.ui.markup import clip

Json = dict[str, Any]

BRAND = 0x3FB68B
WARNING = 0xE0A030
DANGER = 0xE8503A


class Style(IntEnum):
    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4


class Button(NamedTuple):
    id: str
    label: str
    emoji: str = ""
    style: Style = Style.GREY
    disabled: bool = False

    def payload(self) -> Json:
        data: Json = {"type": 2, "custom_id": self.id, "style": int(self.style)}
        if self.label:
            data["label"] = _button_label(self.label)
        if self.emoji:
            data["emoji"] = {"name": self.emoji}
        if self.disabled:
            data["disabled"] = True
        return data


@functools.lru_cache(maxsize=2048)
def _button_label(label: str) -> str:
    return clip(label, 80)


class Option(NamedTuple):
    value: str
    label: str
    description: str = ""
    emoji: str = ""
    chosen: bool = False

    def payload(self) -> Json:
        data: Json = {"value": self.value, "label": clip(self.label, 100), "default": self.chosen}
        if self.description:
            data["description"] = clip(self.description, 100)
        if self.emoji:
            data["emoji"] = {"name": self.emoji}
        return data


class Menu(NamedTuple):
    id: str
    placeholder: str
    options: Sequence[Option]
    most: int = 1
    of_members: bool = False
    """Discord lists the server's members in place of `options`."""
    of_roles: bool = False
    of_channels: Sequence[int] = ()
    """The types of channel that Discord is to list."""
    disabled: bool = False

    def payload(self) -> Json:
        named: Json = {"custom_id": self.id, "placeholder": clip(self.placeholder, 150)}
        if self.disabled:
            named["disabled"] = True
        if self.of_members or self.of_roles:
            return {"type": 5 if self.of_members else 6, **named}
        if self.of_channels:
            return {"type": 8, **named, "channel_types": list(self.of_channels)}
        options = [option.payload() for option in self.options[:25]]
        return {
            "type": 3,
            **named,
            "options": options,
            "min_values": 1,
            "max_values": min(self.most, len(options)),
        }


Row = Sequence[Button | Menu]


class Picture(NamedTuple):
    """An extra: a screen must read as well without it."""

    name: str
    """A file name. A battle's message draws and uploads a picture only when the name changes."""
    alt: str
    draw: Callable[[], bytes]
    """Runs off the event loop."""
    replaces: str = ""
    """The heading of a field that it shows too, which is left out while it is attached."""
    on_top: bool = False
    made: bool = False
    """`draw` only hands it over, so it is never left out under load."""


@dataclass(slots=True)
class Screen:
    title: str = ""
    body: str = ""
    rows: list[Row] = field(default_factory=list)
    fields: list[tuple[str, str]] = field(default_factory=list)
    footer: str = ""
    colour: int = BRAND
    pings: Sequence[int] = ()
    """The members whom this message calls."""
    picture: Picture | None = None
    files: Sequence[tuple[str, bytes]] = ()
    inner_row: Row = ()
    """Controls inside the frame, under the text."""
    way_home: bool = True
    """Whether it gets a Home button when it is a private answer."""
    entries: Sequence[tuple[str, Button]] = ()
    """At most five short texts under the rest, each with its own button. Where that cannot be, its label must do."""
    call: str = ""
    """What the phones of `pings` show. If empty, the title or else the body's first line."""


def lines(*parts: str | None) -> str:
    """Joins the parts, leaving out each None."""
    return "\n".join([part for part in parts if part is not None])
