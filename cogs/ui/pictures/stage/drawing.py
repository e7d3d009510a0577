"""Draws a stage."""

import io

from PIL import Image, ImageDraw

from cogs.ui.pictures import parts
from cogs.ui.pictures.lettering import legible, write
from cogs.ui.pictures.shapes import INK, put
from cogs.ui.pictures.stage.backdrops import backdrop
from cogs.ui.pictures.stage.model import Stage
from cogs.ui.pictures.stage.places import SIZE, WIDTH
from cogs.ui.pictures.stage.sprites import rays, shadow, sprite
from cogs.ui.pictures.stage.volleys import draw_board

LEFT_COLOUR, RIGHT_COLOUR = "#3568dc", "#d8433b"
TAG_HEIGHT, TAG_ROOM, MARGIN = 31, 236, 6


def draw(stage: Stage) -> bytes:
    """As WebP."""
    file = io.BytesIO()
    picture(stage).save(file, "WEBP", quality=45, method=2)
    return file.getvalue()


def picture(stage: Stage) -> Image.Image:
    image = backdrop(stage.backdrop, SIZE).copy()
    for board in stage.boards:
        draw_board(image, board)
    for look, (x, y, size, _), fallen in stage.figures:  # first, so that no glow hides a neighbour
        if look.radiant and not fallen:
            put(image, rays(size), x, y - size * 9 // 20)
        put(image, shadow(size), x, y - size // 24)
    for look, (x, y, size, facing), fallen in sorted(stage.figures, key=lambda each: each.place.y):
        put(image, sprite(look, size, facing, fallen), x, y - size // 2)
    for tag in stage.tags:
        if text := legible(tag.text, tag.instead):
            plate = _plate(text, tag.left)
            edge = plate.width // 2 + MARGIN
            put(image, plate, min(max(tag.x, edge), WIDTH - edge), tag.y)
    return image


@parts.kept
def _plate(text: str, left: bool) -> Image.Image:
    words = Image.new("RGBA", (TAG_ROOM + 24, TAG_HEIGHT), "#ffffff00")
    width = write(words, (11, TAG_HEIGHT // 2 - 1), text, 24, "#fff", room=TAG_ROOM) + 22
    large = Image.new("RGBA", (3 * width, 3 * TAG_HEIGHT))
    box = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(box, 36, LEFT_COLOUR if left else RIGHT_COLOUR, INK, 8)
    plate = large.reduce(3)
    plate.alpha_composite(words)
    return plate
