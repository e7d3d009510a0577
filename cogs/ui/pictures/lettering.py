"""The fonts that pictures are lettered in."""

import functools
import threading
import unicodedata
from importlib import resources

from PIL import Image, ImageDraw, ImageFont

from cogs.ui.pictures import parts

FONT_FILES = (
    str(resources.files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"),
    str(resources.files("font_source_sans_pro") / "files" / "SourceSansPro-Black.ttf"),
)
"""The second has Cyrillic, Greek and more of Latin."""
SMALLEST = 22
"""About 10 px once a phone has shrunk the card."""


def font(size: int, text: str = "") -> ImageFont.FreeTypeFont:
    """The first that can write all of `text`."""
    return _font(_file_for(text) or FONT_FILES[0], size, threading.get_ident())


@functools.lru_cache(maxsize=128)
def _font(path: str, size: int, _thread: int) -> ImageFont.FreeTypeFont:
    """FreeType does not let threads share a face."""
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


def _file_for(text: str) -> str | None:
    return next((path for path in FONT_FILES if _characters(path).issuperset(text)), None)


@functools.cache
def _characters(path: str) -> frozenset[str]:
    from fontTools.ttLib import TTFont  # slow to import, so it is left to a drawing thread

    with TTFont(path, lazy=True) as file:
        return frozenset(map(chr, file.getBestCmap()))


def legible(*choices: str) -> str:
    """The first choice of which one font has every character, or nothing."""
    for choice in choices:
        text = unicodedata.normalize("NFC", " ".join(choice.split()))
        if text and text.isprintable() and _file_for(text):
            return text
    return ""


def write(
    image: Image.Image, at: tuple[int, int], text: str, size: int, colour: str, *, room: int = 600, align: float = 0
) -> int:
    """`at` is on the line's middle; `align` is 0 for left, 0.5 for centre, 1 for right. Returns the width used."""
    mask = _stamp(legible(text), size, room)
    image.paste(colour, (at[0] - round(mask.width * align), at[1] - mask.height // 2), mask)
    return mask.width


@parts.kept
def _stamp(text: str, size: int, room: int) -> Image.Image:
    """Shrinks the text to fit, and then cuts it."""
    while size > SMALLEST and font(size, text).getlength(text) > room:
        size -= 2
    face, kept = font(size, text), text
    while kept and face.getlength(text) > room:
        kept = kept[:-1]
        text = kept.rstrip() + "…"
    mask = Image.new("L", (round(face.getlength(text)) + 2, size * 3 // 2))
    ImageDraw.Draw(mask).text((1, mask.height // 2), text, 255, face, "lm")
    return mask
