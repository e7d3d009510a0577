"""The pictures behind the application's emojis."""

import functools
import hashlib
import io
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.emojis import BAR_COLOURS, QUARTERS, bar_key, portrait_key
from cogs.ui.pictures.portraits import Look, look_of, portrait
from engine.content.pack.model import Pack

SIZE = 128
MOST_EMOJIS = 1990
"""An application may have 2,000."""
_FILLS = dict(zip(BAR_COLOURS, ("#43c463", "#f2a93b", "#ef5140", "#ffd84d"), strict=True))
_TRACK = "#1f2023"


class Art(NamedTuple):
    key: str
    draw: Callable[[], bytes]


def wanted_art(pack: Pack) -> dict[str, Art]:
    """By emoji name, which changes with the picture. Bars first, as every panel has them. Reads files."""
    wanted = {}
    for colour, fill in _FILLS.items():
        for quarters in range(QUARTERS + 1):
            key = bar_key(colour, quarters)
            wanted[_name(key, (fill * bool(quarters) + _TRACK).encode())] = Art(
                key, functools.partial(_bar, fill, quarters)
            )
    for species in sorted(pack.species.values(), key=lambda each: not each.starter):
        look, key = look_of(pack, species.id), portrait_key(species.id)
        source = look.art.read_bytes() if look.art else look.elements[0].encode()
        wanted[_name(key, source)] = Art(key, functools.partial(_portrait, look))
    return dict(list(wanted.items())[:MOST_EMOJIS])


def sample_name(number: int) -> str:
    """For the live test's emoji."""
    return _name("wildring_test", str(number).encode())


def sample_art() -> bytes:
    return _bar(_FILLS["green"], QUARTERS)


def _name(key: str, source: bytes) -> str:
    return f"{key}_{hashlib.sha256(source).hexdigest()[:5]}"


def _bar(fill: str, quarters: int) -> bytes:
    image = Image.new("RGBA", (SIZE, SIZE))
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 40, SIZE, 92), _TRACK)
    if quarters:
        pen.rectangle((0, 40, SIZE * quarters // QUARTERS, 92), fill)
    return _png(image)


def _portrait(look: Look) -> bytes:
    return _png(portrait(look, SIZE))


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
