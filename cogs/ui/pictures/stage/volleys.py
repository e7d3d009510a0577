"""Mercy's lanes, and what falls down them. What is cached is shared between threads: paste it, never draw on it."""

import functools

from PIL import Image

from cogs.ui.pictures.lettering import write
from cogs.ui.pictures.shapes import GOLD, INK, MUTED, figure, put, render
from cogs.ui.pictures.stage.model import Board
from cogs.ui.pictures.stage.places import HEIGHT

_FIREBALL = "M32 62Q9 60 9 38 9 24 16 10l7 12 9-20 9 20 7-12q7 14 7 28 0 22-23 24z"
_BULLETS = {
    "o": f'<path d="{_FIREBALL}" fill="#ff6a3c"/><circle cx="32" cy="43" r="13" fill="{GOLD}" stroke="none"/>',
    "~": '<path d="M32 4l25 14v28L32 60 7 46V18z" fill="#7fd4f5"/>'
    '<path d="M32 16v32M18 24l28 16M46 24L18 40" stroke="#fff" stroke-width="5" stroke-linecap="round"/>',
    "+": '<path d="M32 59Q3 39 3 22 5 6 19 6q9 0 13 9 4-9 13-9 14 0 16 16 0 17-29 37z" fill="#6fdc7a"/>',
}
BULLET_SIZE = 30
OPEN, SHUT, STRUCK = "#463c78", "#1d1830", "#a82c3c"


@functools.lru_cache(maxsize=12)
def bullet(sign: str, size: int = BULLET_SIZE) -> Image.Image:
    return figure(_BULLETS[sign], size)


def draw_board(image: Image.Image, board: Board) -> None:
    """Only the lanes in reach are lit."""
    lanes = board.lanes
    for lane in range(len(board.beats[0])):
        strip = _lane(lane + 1, lanes.pitch, lane in board.reach, lane == board.struck)
        put(image, strip, lanes.x(lane), HEIGHT // 2)
    for beat, signs in reversed(list(enumerate(board.beats))):
        for lane, sign in enumerate(signs):
            if sign in _BULLETS:
                put(image, bullet(sign), *lanes.bullet(lane, beat))


@functools.lru_cache(maxsize=40)
def _lane(number: int, pitch: int, in_reach: bool, struck: bool) -> Image.Image:
    wide, middle = pitch - 7, pitch // 2
    fill, edge = STRUCK if struck else OPEN if in_reach else SHUT, "#cfc4f2" if in_reach else "#4a4060"
    arrows = "".join(f"M{middle - 16} {y}l16 12 16-12" for y in range(56, 210, 28)) * struck
    image = render(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{pitch}" height="{HEIGHT}">'
        f'<rect x="3.5" y="6" width="{wide}" height="228" rx="14" fill="{fill}" stroke="{INK}" stroke-width="7"/>'
        f'<path d="M3.5 36V20q0-14 14-14h{wide - 28}q14 0 14 14v16z" fill="{edge}"/>'
        f'<rect x="3.5" y="6" width="{wide}" height="228" rx="14" fill="none" stroke="{edge}" stroke-width="2"/>'
        f'<path d="{arrows}" fill="none" stroke="#f0705e" stroke-width="6" stroke-linecap="round"/></svg>'
    )
    write(image, (middle, 21), str(number), 26, INK if in_reach else MUTED, align=0.5)
    return image
