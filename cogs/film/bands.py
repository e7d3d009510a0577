"""The bands above and below the ring: who is fighting and their HP, and the caption or the clock."""

import functools
from collections.abc import Sequence

from PIL import Image, ImageDraw

from cogs.film.action import bar_colour, scaled
from cogs.film.props import TONES, prop, words
from cogs.film.script import Actor, Layout, State, Storyboard, Tone
from cogs.ui.pictures.portraits import dimmed
from cogs.ui.pictures.shapes import INK, MUTED, PAPER, TRACK, mark, put
from cogs.ui.pictures.stage.drawing import LEFT_COLOUR, RIGHT_COLOUR
from cogs.ui.pictures.stage.places import WIDTH

TOP, BOTTOM = 72, 44
SIDE_COLOURS = (LEFT_COLOUR, RIGHT_COLOUR)
HALF, EDGE, FACE = WIDTH // 2, 8, 30
BAR = HALF - 2 * EDGE
BRAND = "Wildring"


def draw_sides(image: Image.Image, film: Storyboard, states: Sequence[State]) -> None:
    """A bar is at a stored HP at once. What was lost stays white, and drains over the frames that `states` cover."""
    state = states[0]
    for side, team in enumerate(film.teams):
        slots = range(len(team)) if film.layout is Layout.ROWS else [state.active[side]]
        full, history = sum(team[slot].max_hp for slot in slots), [sum(s.hp[side][n] for n in slots) for s in states]
        draining = round(BAR * min(1, sum(history) / len(history) / full))
        name = team[slots[0]].name if len(slots) == 1 else ""
        mercy = None if state.mercy[side] is None else sum(each.mercy[side] or 0 for each in states) / len(states)
        standing = tuple(map(bool, state.hp[side]))
        image.paste(_heading(side, film.trainers[side], team, standing, mercy), (side * HALF, 0))
        image.paste(_bar(side, name, history[0], full, draining), (side * HALF, TOP // 2))


def _across(side: int, x: int) -> int:
    """From a half's outer edge."""
    return HALF - x if side else x


def _span(side: int, start: int, length: int, top: int, bottom: int) -> tuple[int, int, int, int]:
    left, right = sorted((_across(side, start), _across(side, start + length)))
    return left, top, right, bottom


@functools.lru_cache(maxsize=16)
def _heading(
    side: int, trainer: str, team: tuple[Actor, ...], standing: tuple[bool, ...], mercy: float | None
) -> Image.Image:
    image = Image.new("RGB", (HALF, TOP // 2), INK)
    faces = len(team) if len(team) > 1 else 0
    pitch = FACE if faces < 4 else 24
    draw, taken = ImageDraw.Draw(image), 126 if mercy is not None else faces * pitch
    name = words(trainer, 24, "#fff", BAR - taken - 22)
    draw.rounded_rectangle(_span(side, EDGE, name.width + 16, 4, 33), 9, SIDE_COLOURS[side])
    put(image, name, _across(side, EDGE + 8 + name.width // 2), 18)
    for slot in range(faces):
        x = _across(side, HALF - EDGE - pitch * (faces - slot - 1) - FACE // 2 + 2)
        put(image, _face(team[slot], standing[slot]), x, 19)
    if mercy is not None:
        draw.rounded_rectangle(_span(side, HALF - EDGE - 100, 100, 12, 26), 6, TRACK)
        if mercy:
            draw.rounded_rectangle(_span(side, HALF - EDGE - 100, round(100 * mercy), 12, 26), 6, TONES[Tone.MERCY])
        put(image, prop("heart", 28), _across(side, HALF - EDGE - 106), 19)
    return image


@functools.lru_cache(maxsize=32)
def _face(actor: Actor, standing: bool) -> Image.Image:
    image = Image.new("RGBA", (FACE, FACE))
    ImageDraw.Draw(image).ellipse((1, 1, FACE - 2, FACE - 2), PAPER if standing else TRACK)
    small = scaled(actor, FACE, actor.place.facing)
    image.alpha_composite(small if standing else dimmed(small))
    if not standing:
        image.alpha_composite(mark("cross", 18), (6, 6))
    return image


@functools.lru_cache(maxsize=16)
def _bar(side: int, name: str, hp: int, full: int, draining: int) -> Image.Image:
    image = Image.new("RGB", (HALF, TOP // 2), INK)
    draw, filled = ImageDraw.Draw(image), max(round(BAR * min(1, hp / full)), 4 * bool(hp))
    for length, colour in ((BAR, TRACK), (draining, "#fff"), (filled, bar_colour(hp / full))):
        if length:
            draw.rounded_rectangle(_span(side, EDGE, length, 2, 30), 7, colour)
    number = words(str(hp) if hp < 10**9 else f"{hp:.1e}", 22, "#fff", 130, 3)
    label = words(name, 22, "#fff", BAR - number.width - 16, 3)
    put(image, label, _across(side, EDGE + 5 + label.width // 2), 16)
    put(image, number, _across(side, HALF - EDGE - 5 - number.width // 2), 16)
    return image


@functools.lru_cache(maxsize=4)
def caption_band(line: str, side: int) -> Image.Image:
    image = Image.new("RGB", (WIDTH, BOTTOM), SIDE_COLOURS[side])
    put(image, words(line, 28, "#fff"), HALF, BOTTOM // 2 - 1)
    return image


@functools.lru_cache(maxsize=4)
def plain_band(text: str, *, hurrying: bool = False) -> Image.Image:
    """With the game's mark."""
    image, brand = Image.new("RGB", (WIDTH, BOTTOM), INK), words(BRAND, 22, MUTED)
    put(image, brand, WIDTH - 10 - brand.width // 2, BOTTOM // 2)
    put(image, prop("logo", 28), WIDTH - 28 - brand.width, BOTTOM // 2)
    if hurrying:
        put(image, prop("forward", 24), 24, BOTTOM // 2)
    line = words(text, 26, MUTED if hurrying else PAPER, WIDTH - brand.width - 66)
    put(image, line, (44 if hurrying else 12) + line.width // 2, BOTTOM // 2 - 1)
    return image
