"""Both sides' HP over time. It holds only figures and shapes, so it serves every language."""

import io
from bisect import bisect_right
from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.ui.markup import minutes
from cogs.ui.pictures import lettering

Series = Sequence[tuple[int, float]]
"""(time, share of HP) in order of time. A share holds until the next."""

WIDTH, HEIGHT = 720, 320
LEFT, RIGHT, TOP, BOTTOM = 84, 684, 24, 274
PAPER, GRID, INK = "#1e1f22", "#3c3f45", "#dbdee1"
COLOURS = ("#5aa9ff", "#7ddc6a")
DASH = 9
BLOCKS = "▁▂▃▄▅▆▇█"


def share_at(series: Series, at: float) -> float:
    return series[max(0, bisect_right(series, at, key=lambda point: point[0]) - 1)][1]


def sparkline(series: Series, end: int, width: int = 16) -> str:
    """The lowest block is kept for a side with no HP left."""
    shares = (share_at(series, end * step / (width - 1)) for step in range(width))
    return "".join(BLOCKS[max(share > 0, round(share * (len(BLOCKS) - 1)))] for share in shares)


def draw(sides: Sequence[Series], end: int, now: int) -> bytes:
    """The first side is solid with diamonds and the second dashed with discs, as their marks are in text."""
    image = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
    pen, font, span = ImageDraw.Draw(image), lettering.font(24), max(end, 1)

    def place(at: float, share: float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * at / span, BOTTOM - (BOTTOM - TOP) * share

    for part in (0, 0.5, 1):
        x, y = place(span * part, part)
        pen.line((LEFT, y, RIGHT, y), GRID, 2)
        pen.text((LEFT - 16, y), f"{part:.0%}", INK, font, "rm")
        pen.text((x, BOTTOM + 16), minutes(int(end * part)), INK, font, "mt")
    marker = place(now, 0)[0]
    pen.line((marker, TOP - 8, marker, BOTTOM), INK, 2)
    pen.polygon([(marker - 9, TOP - 22), (marker + 9, TOP - 22), (marker, TOP - 8)], INK)
    for side, series in enumerate(sides):
        previous = place(0, share_at(series, 0))
        for column in range(RIGHT - LEFT + 1):
            at = span * column / (RIGHT - LEFT)
            point = place(at, share_at(series, at))
            if not side or column // DASH % 2 == 0 or point[1] != previous[1]:
                pen.line((previous, point), COLOURS[side], 3 if side else 5)
            previous = point
        for at in (0, now, end):
            x, y = place(at, share_at(series, at))
            if side:
                pen.ellipse((x - 8, y - 8, x + 8, y + 8), COLOURS[side], PAPER)
            else:
                pen.polygon([(x - 14, y), (x, y - 14), (x + 14, y), (x, y + 14)], COLOURS[side], PAPER)
    output = io.BytesIO()
    image.save(output, "PNG")
    return output.getvalue()
