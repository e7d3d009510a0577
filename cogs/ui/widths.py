"""Keeps lines and labels to a phone's width, so that nothing wraps and no button moves between frames.

Widths are estimates in pixels, for a font a little wider than Discord's own.
"""

import functools
import math
import re
import unicodedata
from collections.abc import Callable

from cogs.ui.markup import BLANK, clip, inert

LINE = 276
"""Inside a container, on a screen 400 px wide."""
LABEL_SCALE = 14 / 16
_SCALES = {"-# ": 0.875, "## ": 1.35}
SMALL_LINE = LINE / _SCALES["-# "]
"""The width, at full size, of what fits a small line."""
_BOLD = 1.08
_EMOJI, _LABEL_EMOJI = 23, 20
_CODE_PADDING = 12
_ROW, _SMALL_ROW = 22, 19
SHORTEST_NAME = 3
_NAME_LIMITS = (24, 18, 14, 11, 9, 7, 5, SHORTEST_NAME)
_PIECES = re.compile(r"<:\w+:\d+>|\*\*|~~|\*|\\.|.\ufe0f?\u20e3?", re.DOTALL)
_ZEROS = bytes.maketrans(b"123456789", b"000000000")
_ESCAPED = re.compile(r"\\[\\*]")
_LETTERS = {
    letter: pixels
    for letters, pixels in (
        ("\u2009", 2.7), (" il.,:;!|'’·jíìJ", 4.3), ("-›", 5.2), ("Ift()/", 6.1), ("r", 6.8), ("cszçvy", 8.0),
        ("kxFL", 8.6), ("aeáàãâéê0123456789+×–ESTYZ\u2007", 9.1), ("bdghnopquóõôúCKPRVX", 10.0), ("AÁB", 10.5),
        ("DGHNOQU", 12.0), ("w%…◆●✕✓▰▱", 13.4), ("mMW→", 15.2), ("—▲▼", 16.0),
    )
    for letter in letters
}  # fmt: skip
_SPACE = _LETTERS[" "]
_WIDE_SPACE, _THIN_SPACE = "\u2007", "\u2009"


@functools.lru_cache(maxsize=2048)
def width(text: str) -> float:
    """Of one line of markdown."""
    return _width_of_pattern(text.encode().translate(_ZEROS))


@functools.lru_cache(maxsize=4096)
def _width_of_pattern(pattern: bytes) -> float:
    """Digits are all as wide, and they are most of what changes between frames."""
    text = pattern.decode()
    scale = _SCALES.get(text[:3])
    text = text[3:] if scale else text
    if "\\" in text:  # so that an escaped star is not read as half of a mark
        text = _ESCAPED.sub("?", text)
    total, weight = 0.0, 1.0
    for run in text.split("**"):
        words = run.split(" ")
        total += (sum(map(_word_width, words)) + _SPACE * (len(words) - 1)) * weight
        weight = _BOLD if weight == 1 else 1
    return total * (scale or 1)


@functools.lru_cache(maxsize=2048)
def _word_width(word: str) -> float:
    return sum(map(_width_of, _PIECES.findall(word)))


@functools.lru_cache(maxsize=2048)
def one_line(text: str) -> str:
    """Cut, if need be, without breaking an emoji or leaving bold open."""
    if width(text) <= LINE:
        return text
    pieces = _PIECES.findall(text)
    while width(cut := "".join(pieces).rstrip() + "…") > LINE:
        pieces.pop()
    return cut + "".join(mark for mark in ("*", "**", "~~") if pieces.count(mark) % 2)


def fitted(sentence: Callable[[int], str]) -> str:
    """`sentence` takes how long its names may be. Unless losing its bold will do, they are cut before its words."""
    for limit in _NAME_LIMITS:
        if width(text := sentence(limit)) <= LINE:
            break
        if limit == _NAME_LIMITS[0] and width(unbolded := text.replace("**", "")) <= LINE:
            return unbolded
    return one_line(text)


def row(place: str, name: str, figures: str, *, bold: bool = True) -> str:
    """One line of a table. Only the name gives way."""
    mark, head = "**" * bold, width(place.replace("`", "")) + (_CODE_PADDING if "`" in place else 0)
    for limit in range(min(24, max(len(name), 2)), 1, -1):
        if head + width(rest := f" {mark}{inert(name, limit)}{mark} {figures}") <= LINE:
            break
    return place + rest


def best_fit(*forms: str) -> str:
    """The first that fits a line, or else the last, cut."""
    for form in forms:
        if form and width(form) <= LINE:
            return form
    return one_line(forms[-1])


@functools.lru_cache(maxsize=1024)
def label_width(label: str) -> float:
    return LABEL_SCALE * _label_width(label)


@functools.lru_cache(maxsize=1024)
def padded(name: str, pixels: int, suffix: str = "") -> str:
    """A button's label, cut or padded to one width whatever it says."""
    for limit in range(max(2, len(name)), 1, -1):
        label = clip(name, limit) + suffix
        if (spare := pixels / LABEL_SCALE - _label_width(label)) >= 0:
            break
    wide, rest = divmod(max(0, spare), _LETTERS[_WIDE_SPACE])
    return (
        label + _WIDE_SPACE * int(wide) + _THIN_SPACE * round(rest / _LETTERS[_THIN_SPACE]) + BLANK
    )  # or Discord trims the spaces


def _label_width(label: str) -> float:
    return sum(map(_width_in_label, label))


@functools.lru_cache(maxsize=512)
def _width_in_label(letter: str) -> float:
    return _LABEL_EMOJI if (pixels := _width_of(letter)) == _EMOJI else pixels


@functools.lru_cache(maxsize=2048)
def _width_of(piece: str) -> float:
    if piece in ("**", "~~", "*"):
        return 0
    letter = piece.removeprefix("\\") or piece
    if len(letter) > 1:
        return _EMOJI
    if letter in _LETTERS:
        return _LETTERS[letter]
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.category(letter) == "So":
        return _EMOJI
    return 16.5 if unicodedata.east_asian_width(letter) in "WF" else 12 if letter.isupper() else 10.5


def wrapped(text: str, count: int) -> list[str]:
    """Always `count` lines. Bold must not span a break."""
    shown = [""]
    for word in re.findall(r"(?:\*\*.*?\*\*|\S)+", text):
        if shown[-1] and len(shown) < count and width(f"{shown[-1]} {word}") > LINE:
            shown.append("")
        shown[-1] = f"{shown[-1]} {word}".lstrip()
    return shown + [BLANK] * (count - len(shown))


def paged(text: str, pixels: int) -> list[str]:
    """Splits between lines, so that no page is taller once it has wrapped. A heading stays with its first line."""
    pages: list[str] = []
    for block in re.findall(r"(?:\*\*.*\n)?.+", text):
        if pages and _height(f"{pages[-1]}\n{block}") <= pixels:
            pages[-1] += f"\n{block}"
        else:
            pages.append(block)
    return pages


def _height(text: str) -> int:
    return sum(
        math.ceil(width(line) / LINE) * (_SMALL_ROW if line.startswith("-# ") else _ROW) for line in text.split("\n")
    )
