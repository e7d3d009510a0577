"""A tournament at a glance: the rounds around the present one, or a Swiss table."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw

from cogs.ui.pictures.cards import WIDTH
from cogs.ui.pictures.lettering import SMALLEST, legible, write
from cogs.ui.pictures.shapes import GOLD, INK, MUTED, PAPER, TRACK, encode

COLUMNS = 3
MOST_IN_A_COLUMN = 8
"""Matches. A larger round has the picture to itself."""
LETTERS, LINE, HEADING, MARGIN, GAP = 28, 35, 46, 8, 16


class Line(NamedTuple):
    number: int
    """0 for an empty place."""
    name: str = ""
    score: str = ""
    colour: str = PAPER


Box = tuple[Line, Line]


def draw_tree(rounds: Sequence[tuple[str, Sequence[Box]]]) -> bytes:
    """Each round is a heading and its matches, and has half as many as the one before."""
    tall = len(rounds[0][1]) * (2 * LINE + 10)
    image, step = _canvas(tall), (WIDTH - 2 * MARGIN + GAP) // len(rounds)
    pen = ImageDraw.Draw(image)
    for column, (heading, boxes) in enumerate(rounds):
        left, pitch = MARGIN + column * step, tall // len(boxes)
        write(image, (left + 4, HEADING // 2), heading, 24, GOLD, room=step - GAP)
        for row, box in enumerate(boxes):
            middle = HEADING + pitch * row + pitch // 2
            if column:
                x, upper, lower = left - GAP // 2, middle - pitch // 4, middle + pitch // 4
                pen.line([(left - GAP, upper), (x, upper), (x, lower), (left - GAP, lower)], MUTED, 2)
                pen.line([(x, middle), (left, middle)], MUTED, 2)
            _box(image, box, left, middle - LINE, step - GAP)
    return encode(image)


def draw_round(heading: str, boxes: Sequence[Box]) -> bytes:
    rows, step, pitch = -(-len(boxes) // COLUMNS), (WIDTH - MARGIN) // COLUMNS, 2 * LINE + MARGIN
    image = _canvas(rows * pitch)
    write(image, (MARGIN + 4, HEADING // 2), heading, 24, GOLD)
    for at, box in enumerate(boxes):
        _box(image, box, MARGIN + at // rows * step, HEADING + at % rows * pitch, step - MARGIN)
    return encode(image)


def draw_table(heading: str, table: Sequence[Line]) -> bytes:
    columns = min(COLUMNS, -(-len(table) // 12))
    rows, step = -(-len(table) // columns), (WIDTH - MARGIN) // columns
    image = _canvas(rows * (LINE + 3))
    write(image, (MARGIN + 4, HEADING // 2), heading, 24, GOLD)
    for at, line in enumerate(table):
        _box(image, [line], MARGIN + at // rows * step, HEADING + at % rows * (LINE + 3), step - MARGIN)
    return encode(image)


def _canvas(height: int) -> Image.Image:
    return Image.new("RGB", (WIDTH, HEADING + height + MARGIN), INK)


def _box(image: Image.Image, box: Sequence[Line], left: int, top: int, width: int) -> None:
    ImageDraw.Draw(image).rounded_rectangle((left, top, left + width, top + LINE * len(box)), 6, TRACK)
    for row, line in enumerate(box):
        y = top + row * LINE + LINE // 2
        if line.number:
            taken = write(image, (left + width - 6, y), line.score, LETTERS, line.colour, align=1)
            write(image, (left + 31, y), str(line.number), SMALLEST, MUTED, align=1)
            write(image, (left + 36, y), legible(line.name, "?"), LETTERS, line.colour, room=width - taken - 44)
