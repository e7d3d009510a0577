"""Pairs of bars: hollow for the current rules, solid for the proposed ones."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.pictures.lettering import font, legible

WIDTH, MARGIN, BARS_FROM, LONGEST_BAR = 640, 20, 250, 280
LEGEND, TITLE, ROW, BAR = 60, 44, 54, 18
PAPER, INK, CURRENT, PROPOSED = "#232428", "#f2f3f5", "#b5bac1", "#3fb68b"


class Bars(NamedTuple):
    label: str
    before: float
    after: float
    before_text: str
    after_text: str


class Panel(NamedTuple):
    title: str
    rows: Sequence[Bars]
    full: float
    """The value of a bar of full length."""


def draw_chart(panels: Sequence[Panel], current: str, proposed: str) -> bytes:
    panels = [panel for panel in panels if panel.rows]
    height = LEGEND + sum(TITLE * bool(panel.title) + ROW * len(panel.rows) for panel in panels) + MARGIN // 2
    image = Image.new("RGB", (WIDTH, height), PAPER)
    pen = ImageDraw.Draw(image)

    def bar(left: int, top: int, length: float, text: str, *, solid: bool) -> None:
        right, colour = left + max(2, round(length)), PROPOSED if solid else CURRENT
        pen.rectangle((left, top, right, top + BAR), colour if solid else None, colour, 2)
        pen.text((right + 8, top + BAR // 2), legible(text), INK if solid else CURRENT, font(20, text), "lm")

    bar(MARGIN, MARGIN, 36, current, solid=False)
    bar(BARS_FROM, MARGIN, 36, proposed, solid=True)
    top = LEGEND
    for panel in panels:
        if panel.title:
            pen.line((MARGIN, top, WIDTH - MARGIN, top), CURRENT)
            pen.text((MARGIN, top + TITLE // 2), legible(panel.title), CURRENT, font(24, panel.title), "lm")
            top += TITLE
        scale = LONGEST_BAR / (panel.full or 1)
        for row in panel.rows:
            label = legible(row.label)
            while pen.textlength(label, font(24, label)) > BARS_FROM - MARGIN - 8:
                label = label[:-1]
            pen.text((MARGIN, top + BAR + 2), label, INK, font(24, label), "lm")
            bar(BARS_FROM, top, scale * row.before, row.before_text, solid=False)
            bar(BARS_FROM, top + BAR + 4, scale * row.after, row.after_text, solid=True)
            top += ROW
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
