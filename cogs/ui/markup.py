"""Small pieces of Discord text."""

import functools
import re
from collections.abc import Iterable

from engine.combat.elements import Element
from engine.game.creatures.names import FILLERS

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
_MAGIC = re.compile(r"([@<:]|(?<=\w)\.(?=[a-zA-Z]{2,}/))")
_INVISIBLE = re.compile(
    "[\\s\u00ad\u034f\u180b-\u180f\u200b-\u200f\u2060-\u206f\ufe00-\ufe0f\ufeff\U000e0000-\U000e01ef]*"
)

_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
_DIRECTION_MARKS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
_RTL = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_NEEDS_ISOLATING = re.compile(_RTL[:-1] + _DIRECTION_MARKS.pattern[1:])
_RTL_WORDS = re.compile(f"{_RTL}(?:[ '.\u200c\u200d-]*{_RTL})*")


@functools.lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A player's text, made inert: no markdown, mentions, links or new lines, and never invisible."""
    line = " ".join(FILLERS.sub(" ", _isolated(text)).split())
    if text.strip() and _INVISIBLE.fullmatch(line):
        return "?"
    escaped = _MAGIC.sub(rf"\1{BLANK}", _MARKDOWN.sub(r"\\\1", line))
    return BLANK + escaped if escaped.startswith(("#", "-")) else escaped


def clip(text: str, limit: int) -> str:
    """Every label passes through here on its way to Discord, so this also keeps names from reordering them."""
    text = _isolated(text)
    if len(text) <= limit:
        return text
    kept = text[: limit - 1]
    if kept.count(_ISOLATE) > kept.count(_END_ISOLATE):
        kept = _isolated(kept[:-1])
    return kept + "…"


@functools.lru_cache(maxsize=4096)
def inert(name: str, limit: int) -> str:
    """Cut, and ready for markdown. Every frame asks for the same few."""
    return plain(clip(name, limit))


def _isolated(text: str) -> str:
    """Right-to-left words would pull the numbers and signs around them into their own order."""
    if text.isascii() or not _NEEDS_ISOLATING.search(text):
        return text
    return _RTL_WORDS.sub(rf"{_ISOLATE}\g<0>{_END_ISOLATE}", _DIRECTION_MARKS.sub("", text))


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
