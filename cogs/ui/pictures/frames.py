"""The borders that members buy for their creature cards."""

from typing import NamedTuple

from PIL import Image

from cogs.ui.pictures import parts
from cogs.ui.pictures.shapes import INK, render

BORDER = 28


class _Frame(NamedTuple):
    colours: tuple[str, ...]
    """From one corner to the other."""
    stud: str
    """An outline about 20 across, centred on 0."""
    stud_colour: str
    studs_along: int


_STAR = "M0-12Q2-2 12 0Q2 2 0 12Q-2 2-12 0Q-2-2 0-12z"
_FRAMES = {
    "timber": _Frame(("#b07d48", "#7c5230", "#b07d48"), "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0z", "#d9d2c5", 1),
    "ivy": _Frame(("#2f7d45", "#58a84f", "#2f7d45"), "M-10 10Q-12-12 10-10Q12 12-10 10L3-3", "#b6ec7c", 6),
    "tide": _Frame(("#1f5fb8", "#3fc0e0", "#1f5fb8"), "M0-12Q14 8 0 11Q-14 8 0-12z", "#dcf6ff", 6),
    "ember": _Frame(("#b3202a", "#f58a2c", "#b3202a"), "M1-12Q16 8 0 11Q-13 9-7-4L-3 0z", "#ffe066", 8),
    "frost": _Frame(("#8fd0f0", "#f4fcff", "#8fd0f0"), "M0-12L4-6H10L7 0 10 6H4L0 12-4 6H-10L-7 0-10-6H-4z", "#fff", 8),
    "starlight": _Frame(("#1b1a5e", "#7a3fc4", "#1b1a5e"), _STAR, "#fff3a8", 11),
    "gilded": _Frame(("#b8801a", "#ffe9a0", "#d9a021", "#ffe9a0", "#b8801a"), "M0-12L9 0 0 12-9 0z", "#e0344c", 8),
    "prism": _Frame(("#ff5d73", "#ffb13d", "#f5ee58", "#5fe08a", "#4cc3ff", "#b47cff"), _STAR, "#fff", 14),
}


def framed(card: Image.Image, name: str) -> Image.Image:
    """The border goes around the card, and hides none of it."""
    image = _border(name, card.width + 2 * BORDER, card.height + 2 * BORDER).copy()
    image.paste(card, (BORDER, BORDER))
    return image


@parts.kept
def _border(name: str, width: int, height: int) -> Image.Image:
    frame, edge = _FRAMES[name], BORDER / 2 - 1
    along, down = frame.studs_along, max(1, round(frame.studs_along * height / width))
    places = [(edge + (width - 2 * edge) * at / along, y) for at in range(along + 1) for y in (edge, height - edge)]
    places += [(x, edge + (height - 2 * edge) * at / down) for at in range(1, down) for x in (edge, width - edge)]
    last = len(frame.colours) - 1
    stops = "".join(f'<stop offset="{at / last}" stop-color="{each}"/>' for at, each in enumerate(frame.colours))
    studs = "".join(f'<path transform="translate({x} {y})" d="{frame.stud}"/>' for x, y in places)
    return render(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">'
        f'<linearGradient id="band" x2="1" y2="1">{stops}</linearGradient>'
        f'<rect width="{width}" height="{height}" fill="url(#band)"/>'
        f'<g stroke="{INK}" stroke-width="1.5" stroke-linejoin="round" fill="{frame.stud_colour}">{studs}</g></svg>'
    ).convert("RGB")
