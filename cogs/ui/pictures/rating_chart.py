"""A rating, duel by duel. It holds only figures and shapes, so it serves every language."""

import io
import math
from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.ui.pictures import lettering

WIDTH, HEIGHT = 720, 340
LEFT, RIGHT, TOP, BOTTOM = 104, 590, 30, 280
MOST_DOTS = 31
PAPER, GRID, INK, LINE = "#1e1f22", "#3c3f45", "#dbdee1", "#5aa9ff"
BLOCKS = "▁▂▃▄▅▆▇█"


def sparkline(ratings: Sequence[int], width: int = 16) -> str:
    low, span, blocks = min(ratings), max(ratings) - min(ratings) or 1, min(width, len(ratings))
    picked = (ratings[round(step * (len(ratings) - 1) / (blocks - 1))] for step in range(blocks))
    return "".join(BLOCKS[round((each - low) / span * (len(BLOCKS) - 1))] for each in picked)


def draw(ratings: Sequence[int], played: int) -> bytes:
    """Two ratings or more. The last is the one after duel number `played`."""
    image = Image.new("RGB", (2 * WIDTH, 2 * HEIGHT), PAPER)  # halved at the end, which smooths the slopes
    pen, font, duels = ImageDraw.Draw(image), lettering.font(56), len(ratings) - 1
    step = next(each for each in (20, 50, 100, 200, 500, 10_000) if max(ratings) - min(ratings) <= 4 * each)
    low = min(ratings) // step * step
    high = max(math.ceil(max(ratings) / step) * step, low + step)

    def place(duel: int, rating: int) -> tuple[float, float]:
        return 2 * (LEFT + (RIGHT - LEFT) * duel / duels), 2 * (BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low))

    for level in range(low, high + 1, step):
        x, y = place(0, level)
        pen.line((x, y, 2 * RIGHT, y), GRID, 4)
        pen.text((x - 32, y), str(level), INK, font, "rm")
    for duel in {0, duels // 2, duels}:
        x, y = place(duel, low)
        pen.text((x, y + 40), str(played - duels + duel), INK, font, "mt")
    points = [place(*each) for each in enumerate(ratings)]
    pen.line(points, LINE, 10, "curve")
    for point in points if len(points) <= MOST_DOTS else ():
        pen.circle(point, 11, LINE)
    x, y = points[-1]
    pen.circle((x, y), 19, LINE, INK, 5)
    pen.text((x + 36, y), str(ratings[-1]), LINE, lettering.font(72), "lm")
    output = io.BytesIO()
    image.reduce(2).save(output, "PNG")
    return output.getvalue()
