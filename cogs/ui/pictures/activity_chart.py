"""Weeks side by side, in a panel for each measure. The last week is in progress, and so is striped."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.pictures.lettering import write
from cogs.ui.pictures.rating_chart import GRID, INK, LINE, PAPER

WIDTH, MARGIN, TITLE, FIGURE, BARS, GAP, DATES = 720, 20, 54, 38, 88, 18, 44
WIDEST_COLUMN, DATE_ROOM, STRIPE = 170, 110, 14
LETTERS = 28
"""11 px when the picture is 280 px wide."""
BAND, FAINT = "#2b2d31", "#a3a8b0"
BLUE, WHITE, GREEN, GOLD, CORAL = LINE, INK, "#3fb68b", "#f0c04a", "#f07a62"
FORMATS = ("#b48cff", "#ff8fc7", "#5fd4d9", "#8a9099")


class Series(NamedTuple):
    label: str
    colour: str
    values: Sequence[int]


class Panel(NamedTuple):
    title: str
    stacked: Sequence[Series]
    figures: Sequence[str]
    """One over each week's bar."""
    hanging: Series | None = None
    """Drawn downwards, to the same scale."""
    hanging_figures: Sequence[str] = ()


def draw(panels: Sequence[Panel], weeks: Sequence[str]) -> bytes:
    heights = [TITLE + FIGURE + BARS + GAP + (FIGURE if each.hanging else 0) for each in panels]
    image = Image.new("RGB", (WIDTH, sum(heights) + DATES + MARGIN), PAPER)
    column = min(WIDEST_COLUMN, (WIDTH - 2 * MARGIN) // len(weeks))
    middles = [(WIDTH + column * (2 * place + 1 - len(weeks))) // 2 for place in range(len(weeks))]
    top = MARGIN // 2
    for panel, height in zip(panels, heights, strict=True):
        _heading(image, panel, top + TITLE // 2)
        band = (middles[-1] - column // 2, top + TITLE - 2, middles[-1] + column // 2, top + height - GAP + 6)
        ImageDraw.Draw(image).rounded_rectangle(band, 10, BAND)
        _bars(image, panel, middles, column, top + TITLE + FIGURE)
        top += height
    every = 1 if column >= DATE_ROOM else 2
    for middle, label in list(zip(middles, weeks, strict=True))[::-every]:
        write(image, (middle, top + DATES // 3), label, LETTERS, INK, room=DATE_ROOM, align=0.5)
    file = io.BytesIO()
    image.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _heading(image: Image.Image, panel: Panel, y: int) -> None:
    left, right = MARGIN + write(image, (MARGIN, y), panel.title, 34, INK, room=220), WIDTH - MARGIN
    named = [each for each in (*panel.stacked, panel.hanging) if each and each.label]
    for place, series in reversed(list(enumerate(named, 1))):
        room = (right - left) // place - 44
        right -= write(image, (right, y), series.label, LETTERS, FAINT, room=room, align=1) + 16
        ImageDraw.Draw(image).circle((right, y), 10, series.colour)
        right -= 28


def _bars(image: Image.Image, panel: Panel, middles: Sequence[int], column: int, top: int) -> None:
    pen, half = ImageDraw.Draw(image), column * 3 // 8
    highest = max(map(sum, zip(*(each.values for each in panel.stacked), strict=True)))
    lowest = max(panel.hanging.values) if panel.hanging else 0
    scale = BARS / (highest + lowest or 1)
    base = top + BARS - round(lowest * scale)
    pen.line((MARGIN, base, WIDTH - MARGIN, base), GRID, 3)
    for week, middle in enumerate(middles):
        last, y = week == len(middles) - 1, base
        for series in panel.stacked:
            if value := series.values[week]:
                height = max(3, round(value * scale))
                _bar(image, (middle - half, y - height, middle + half, y), series.colour, striped=last)
                y -= height
        write(image, (middle, y - FIGURE // 2), panel.figures[week], LETTERS, INK, room=column - 4, align=0.5)
        if panel.hanging:
            y = base + 2
            if value := panel.hanging.values[week]:
                y += max(3, round(value * scale))
                _bar(image, (middle - half, base + 2, middle + half, y), panel.hanging.colour, striped=last)
            figure = panel.hanging_figures[week]
            write(image, (middle, y + FIGURE // 2), figure, LETTERS, panel.hanging.colour, room=column - 4, align=0.5)


def _bar(image: Image.Image, box: tuple[int, int, int, int], colour: str, *, striped: bool) -> None:
    bar = Image.new("RGB", (box[2] - box[0], box[3] - box[1]), colour)
    if striped:
        pen = ImageDraw.Draw(bar)
        for x in range(-bar.height, bar.width + STRIPE, STRIPE):
            pen.line((x, bar.height, x + bar.height, 0), BAND, 5)
        pen.rectangle((0, 0, bar.width - 1, bar.height - 1), None, colour, 2)
    image.paste(bar, box[:2])
