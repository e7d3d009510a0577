"""The film's first and last pictures: who meets whom, and who won."""

import functools
import math
from collections.abc import Sequence

from PIL import Image, ImageColor, ImageDraw

from cogs.film.action import scaled
from cogs.film.bands import SIDE_COLOURS, TOP
from cogs.film.props import prop, words
from cogs.film.script import Actor, Storyboard
from cogs.ui.pictures.shapes import GOLD, INK, PAPER, put
from cogs.ui.pictures.stage.places import HEIGHT, WIDTH
from cogs.ui.pictures.stage.sprites import shadow

TALL = TOP + HEIGHT
DRAW_COLOUR = "#6b5f8c"
CHEER_MS, HOP_MS = 960, 480
SHOWERED = 16


def lighter(colour: str) -> str:
    return "#" + "".join(f"{part + (255 - part) // 6:02x}" for part in ImageColor.getrgb(colour))


def sunburst(image: Image.Image, y: int, colour: str) -> None:
    draw, x = ImageDraw.Draw(image, "RGBA"), WIDTH // 2
    for turn in range(0, 360, 30):
        ends = (
            (x + 700 * math.cos(each), y + 700 * math.sin(each)) for each in map(math.radians, (turn - 7, turn + 7))
        )
        draw.polygon([(x, y), *ends], colour)


@functools.lru_cache(maxsize=3)
def _glory(colour: str) -> Image.Image:
    sunburst(image := Image.new("RGB", (WIDTH, TALL), colour), 200, lighter(colour))
    return image


@functools.cache
def _clash() -> Image.Image:
    edge, image = [(336, -9), (296, 140), (308, 160), (272, TALL + 9)], _glory(SIDE_COLOURS[0]).copy()
    right = Image.new("L", image.size)
    ImageDraw.Draw(right).polygon([*edge, (WIDTH, TALL), (WIDTH, 0)], 255)
    image.paste(_glory(SIDE_COLOURS[1]), mask=right)
    for colour, width in ((INK, 14), (PAPER, 7)):
        line = Image.new("L", (3 * WIDTH, 3 * TALL))  # shrunk afterwards, for a smooth edge
        ImageDraw.Draw(line).line([(3 * x, 3 * y) for x, y in edge], 255, 3 * width)
        image.paste(colour, mask=line.reduce(3))
    return image


def title_card(film: Storyboard) -> Image.Image:
    """Whole from the first frame, which is all that a paused GIF shows."""
    image = _clash().copy()
    for side, team in enumerate(film.teams):
        lead = film.states[0].active[side]
        others = [each for slot, each in enumerate(team) if slot != lead]
        spots = ((48, 200), (50, 300), (122, 158), (208, 156)) if len(others) > 2 else ((58, 190), (52, 300))
        for actor, (x, y) in zip(others, spots, strict=False):
            _stand(image, actor, WIDTH - x if side else x, y, 96, side)
        x = 176 if others else 146
        _stand(
            image,
            team[lead],
            WIDTH - x if side else x,
            302,
            136 if len(others) > 2 else max(184, team[lead].place.size),
            side,
        )
        put(image, words(film.trainers[side], 44, "#fff", 270, 5), 458 if side else 150, 40)
    put(image, prop("burst", 120), 302, 150)
    put(image, words(film.versus, 44, GOLD, 120, 5), 302, 150)
    return image


def ending_card(film: Storyboard, age: int) -> Image.Image:
    """It comes to rest, so that the last frame can stay up."""
    ending, age = film.ending, min(age, CHEER_MS)
    image = _glory(DRAW_COLOUR if ending.winner is None else SIDE_COLOURS[ending.winner]).copy()
    count = len(ending.cast)
    size, pitch = (220, 250) if count < 3 else (184, 186) if count == 3 else (136, 560 // count)
    for number, (side, slot) in _outside_in(ending.cast):
        x = WIDTH // 2 + round(pitch * (number - (count - 1) / 2))
        hops = ending.shower and age < CHEER_MS and (age // HOP_MS + number) % 2 == 0
        lift = round(22 * math.sin(math.pi * (age % HOP_MS) / HOP_MS)) if hops else 0
        _stand(image, film.teams[side][slot], x, 306 if size > 150 else 274, size, int(x > WIDTH // 2), lift)
    for number in range(SHOWERED if ending.shower else 0):
        x, y = number * 229 % WIDTH + 12, (number * 83 + age * (8 + number % 4) // 100) % TALL
        name = f"confetti{number % 4}" if ending.shower == "confetti" else ending.shower
        put(image, prop(name, 24, (number + age // 180) % 6 * 30 * (ending.shower == "confetti")), x, y)
    put(image, words(ending.headline, 60 if age else 72, GOLD if ending.shower else PAPER, outline=6), WIDTH // 2, 56)
    return image


def _outside_in(cast: Sequence[tuple[int, int]]) -> list[tuple[int, tuple[int, int]]]:
    return sorted(enumerate(cast), key=lambda each: -abs(2 * each[0] - len(cast) + 1))


def _stand(image: Image.Image, actor: Actor, x: int, y: int, size: int, side: int, lift: int = 0) -> None:
    put(image, shadow(size), x, y - size // 24)
    put(image, scaled(actor, size, "left" if side else "right"), x, y - size // 2 - lift)
