"""Names that members choose: which are allowed, and how one stored under looser rules is shown."""

import functools
import re
import unicodedata

from engine.content.matching import fold
from engine.game.core.messages import Refusal

LONGEST_NAME = 20
RADIANT_MARK = "✨"
FILLERS = re.compile("[\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\U0001d159]")
"""Unicode files these as letters, marks or symbols, but they draw nothing."""
LINK = re.compile(r"://|\w\.[a-z]{2,}/|\bwww\.\w", re.IGNORECASE)
NUMBER = re.compile(r"\s*(?:#(\d{1,9})(?:\s.*)?|(\d{1,9})\s*)")
"""How a creature's number is typed: `7`, `#7`, or a suggestion's whole label; but "7 Leagues" is a nickname."""
_JOINER = "\u200d"


def tidy_name(text: str, limit: int = LONGEST_NAME) -> str:
    """One visible line, with no link in it."""
    name = _one_line(text[: 10 * limit])
    if len(name) > limit:
        raise Refusal("name_too_long", limit=limit)
    if text and not fold(name):
        raise Refusal("name_blank")
    if LINK.search(fold(name)):
        raise Refusal("name_link")
    return name


def tidy_nickname(text: str) -> str:
    name = tidy_name(text)
    if RADIANT_MARK in name:
        raise Refusal("name_radiant")
    if NUMBER.fullmatch(fold(name)):
        raise Refusal("name_number")
    return name


@functools.lru_cache(maxsize=4096)
def shown_nickname(stored: str) -> str:
    """Empty if nothing of it may be shown."""
    name = _one_line(re.sub(f"{RADIANT_MARK}\ufe0f?", " ", stored))
    return name if fold(name) and not LINK.search(fold(name)) else ""


def _one_line(text: str) -> str:
    """The joiner stays, because emoji are built with it."""
    spaced = " ".join(FILLERS.sub(" ", unicodedata.normalize("NFC", text)).split())
    kept = (letter for letter in spaced if letter == _JOINER or unicodedata.category(letter) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip()
