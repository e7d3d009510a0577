"""A species' portrait, at any size and in either colouring."""

import contextlib
import struct
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PIL import Image, ImageOps

from cogs.ui.pictures import parts
from cogs.ui.pictures.shapes import PAPER, figure, mark, render, tint
from engine.combat.elements import Element

if TYPE_CHECKING:  # the film worker draws portraits, and should not wait for pydantic
    from engine.content.pack.model import Pack

HUE_TURN = 112
"""Out of 256."""
LEAST_SATURATION = 48
"""So that grey and white creatures change too."""
OUTLINE_VALUE = 60
SPARKLES = ((0.12, 0.16, 0.22), (0.88, 0.26, 0.16), (0.1, 0.68, 0.13))
"""(x, y, size), as shares of the portrait."""


class Look(NamedTuple):
    art: Path | None
    elements: tuple[Element, ...]
    radiant: bool = False


def look_of(pack: "Pack", species_id: str, radiant: bool = False) -> Look:
    """An old battle may name a species that today's pack lacks."""
    species = pack.species.get(species_id)
    return Look(pack.art.get(species_id), species.elements if species else (Element.NORMAL,), radiant)


@parts.kept
def portrait(look: Look, size: int) -> Image.Image:
    """A transparent square, facing left. It is shared between threads: paste it, never draw on it."""
    image = likeness(look, size)
    if look.radiant:
        add_sparkles(image)
    return image


def likeness(look: Look, size: int) -> Image.Image:
    """A new portrait, without a radiant's sparkles."""
    if not look.art:
        return _emblem(look.elements, size)
    image = _load(look.art, size)
    return _turn_hues(image) if look.radiant else image


def add_sparkles(image: Image.Image) -> None:
    size = image.width
    for x, y, share in SPARKLES:
        side = round(size * share)
        image.alpha_composite(mark("sparkle", side), (round(size * x - side / 2), round(size * y - side / 2)))


def dimmed(image: Image.Image) -> Image.Image:
    grey = image.convert("L")
    return Image.merge("RGBA", (grey, grey, grey, image.getchannel("A").point(lambda alpha: alpha * 3 // 5)))


def _load(path: Path, size: int) -> Image.Image:
    if path.suffix.lower() == ".svg":
        image = render(path.read_text(encoding="utf-8-sig", errors="replace"), size)
    else:
        with Image.open(path, formats=("PNG", "JPEG", "WEBP")) as file:
            image = _upright(file.convert("RGBA"))
    return ImageOps.pad(image, (size, size), Image.Resampling.LANCZOS, (0, 0, 0, 0), (0.5, 1))


def _upright(image: Image.Image) -> Image.Image:
    """As a camera noted that it was held. A picture whose note is damaged is still drawn."""
    with contextlib.suppress(SyntaxError, ValueError, TypeError, struct.error):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _emblem(elements: tuple[Element, ...], size: int) -> Image.Image:
    toes = "".join(f'<circle cx="{x}" cy="{y}" r="3.6"/>' for x, y in ((20, 32), (27, 24), (37, 24), (44, 32)))
    return figure(
        f'<circle cx="32" cy="34" r="24" fill="{tint(elements[0])}" stroke-width="1.6"/>'
        f'<g fill="{PAPER}" stroke-width="1.2">{toes}<path d="M32 32q5 0 9 9 2 8-9 5-11 3-9-5 4-9 9-9z"/></g>',
        size,
    )


def _turn_hues(image: Image.Image) -> Image.Image:
    hue, saturation, value = image.convert("RGB").convert("HSV").split()
    hue = hue.point(lambda each: (each + HUE_TURN) % 256)
    saturation = saturation.point(lambda each: max(each * 7 // 8, min(LEAST_SATURATION, each * 4)))
    turned = Image.merge("HSV", (hue, saturation, value)).convert("RGBA")
    turned.putalpha(image.getchannel("A"))
    return Image.composite(turned, image, value.point(lambda each: min(255, max(0, each - OUTLINE_VALUE) * 10)))
