"""A creature cut out to stand on a backdrop. What is cached is shared between threads: paste it, never draw on it."""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

from cogs.ui.pictures import parts
from cogs.ui.pictures.portraits import Look, add_sparkles, likeness
from cogs.ui.pictures.shapes import GOLD, INK, PAPER, figure, mark
from cogs.ui.pictures.stage.places import Facing

FAINT = 60
"""Of 255. A portrait's own shadow is fainter than this, and would leave the ground with it."""
_SOLID = [0 if alpha < FAINT else alpha for alpha in range(256)]
_SPREAD = [min(255, max(0, alpha - 14) * 9) for alpha in range(256)]
_RAYS = "".join(f'<path d="M27 14l5-14 5 14zM36 14l6-7v11z" transform="rotate({45 * at} 32 32)"/>' for at in range(8))


def sprite(look: Look, size: int, facing: Facing = "left", fallen: bool = False) -> Image.Image:
    """A transparent square, with its feet on the lower edge and no shadow."""
    image = _fallen(look, size) if fallen else _standing(look, size)
    return image if facing == "left" else ImageOps.mirror(image)


@parts.kept
def shadow(size: int) -> Image.Image:
    return figure(f'<ellipse cx="32" cy="32" rx="24" ry="4.5" fill="{INK}" opacity=".28" stroke="none"/>', size)


@parts.kept
def rays(size: int) -> Image.Image:
    """The glow behind a radiant."""
    return figure(
        f'<g stroke="none"><g fill="#ffd84d">{_RAYS}</g><circle cx="32" cy="32" r="20" fill="#fff3a8"/></g>',
        size * 6 // 5,
    )


@parts.kept
def _standing(look: Look, size: int) -> Image.Image:
    image = _rimmed(_cut_out(look, size - 2 * _rim(size)), size, GOLD if look.radiant else PAPER)
    if look.radiant:
        add_sparkles(image)
    return image


@parts.kept
def _fallen(look: Look, size: int) -> Image.Image:
    """Grey, on its back, and crossed out."""
    body = _cut_out(look, size * 3 // 4).transpose(Image.Transpose.ROTATE_270)
    body = body.resize((body.width, body.height * 4 // 5 + 1))
    grey = ImageOps.colorize(body.convert("L"), "#2f293c", "#e2dfe8")
    grey.putalpha(body.getchannel("A"))
    image = _rimmed(grey, size, "#c9c5d2")
    cross = mark("cross", 14 + size // 7)
    image.alpha_composite(cross, ((size - cross.width) // 2, size - body.height - cross.height // 3))
    return image


def _cut_out(look: Look, size: int) -> Image.Image:
    image = likeness(look, size)
    image.putalpha(image.getchannel("A").point(_SOLID))
    image = image.crop(image.getbbox())
    return _as_card(image) if image.getchannel("A").histogram()[255] > 0.95 * image.width * image.height else image


def _as_card(picture: Image.Image) -> Image.Image:
    """A picture with no transparency, such as a photograph, gets round corners and the roster's outline."""
    picture = ImageOps.scale(picture, 0.86) if min(picture.size) > 1 else picture
    twice = (picture.width * 2, picture.height * 2)
    frame, box, radius = Image.new("RGBA", twice), (0, 0, twice[0] - 1, twice[1] - 1), min(twice) // 6
    ImageDraw.Draw(frame).rounded_rectangle(box, radius, outline=INK, width=max(twice) // 36 + 1)
    inside = Image.new("L", twice)
    ImageDraw.Draw(inside).rounded_rectangle(box, radius, 255)
    picture.alpha_composite(frame.reduce(2))
    picture.putalpha(ImageChops.darker(picture.getchannel("A"), inside.reduce(2)))
    return picture


def _rim(size: int) -> int:
    return 2 + size // 100


def _rimmed(body: Image.Image, size: int, colour: str) -> Image.Image:
    """A light edge, so that an outline in ink shows against the night too."""
    placed = Image.new("RGBA", (size, size))
    placed.paste(body, ((size - body.width) // 2, size - _rim(size) - body.height))
    image = Image.new("RGBA", placed.size, colour)
    image.putalpha(placed.getchannel("A").filter(ImageFilter.GaussianBlur(_rim(size) * 0.6)).point(_SPREAD))
    image.alpha_composite(placed)
    return image
