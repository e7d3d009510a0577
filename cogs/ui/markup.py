"""Small pieces of Discord text."""

import functools
import re
from collections.abc import Iterable

from engine.combat.elements import Element

ELEMENT_ICONS = dict(zip(Element, ("🔥", "🌿", "⚡", "🪶", "⭐", "🔮", "👻", "🏜️", "🪨", "💧", "❄️", "⚙️"), strict=True))
ELEMENT_COLOURS = dict(
    zip(
        Element,
        (
            0xF0703C,
            0x5DB85A,
            0xF2C230,
            0x8FB8F0,
            0xC8BBA0,
            0xE36FB4,
            0x8B6FD0,
            0xC4915A,
            0x9C917F,
            0x3F9BE8,
            0x8ADDE8,
            0x9AA7B8,
        ),
        strict=True,
    )
)
BLANK = "\u200b"
"""Keeps a line that Discord would trim."""

_MARKDOWN = re.compile(r"([\\*_~`|>\[\]])")
_MAGIC = re.compile(r"([@<:])")


@functools.lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A player's text, made inert: no markdown, mentions, links or new lines."""
    escaped = _MAGIC.sub(rf"\1{BLANK}", _MARKDOWN.sub(r"\\\1", " ".join(text.split())))
    return BLANK + escaped if escaped.startswith(("#", "-")) else escaped


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def icons(elements: Iterable[Element]) -> str:
    return "".join([ELEMENT_ICONS[element] for element in elements])


def bar(value: float, full: float, width: int = 10) -> str:
    """Empty only at nothing, and full only at everything."""
    filled = width if value >= full else min(width - 1, max(value > 0, round(width * value / full)))
    return "▰" * filled + "▱" * (width - filled)


def edge_mark(multiplier: float) -> str:
    return "" if multiplier == 1 else "▲" if multiplier > 1 else "▼" if multiplier else "✕"


def seconds(milliseconds: int) -> str:
    return f"{-(-milliseconds // 1000)}s"


def minutes(milliseconds: int) -> str:
    whole = -(-milliseconds // 1000)
    return f"{whole // 60}:{whole % 60:02}"


def moment(unix_ms: int) -> str:
    """Shown by Discord as "in 5 minutes", in the reader's own language."""
    return f"<t:{unix_ms // 1000}:R>"
