"""Draws a storyboard as a GIF. It imports nothing of Discord or the database, since it runs in a process of its own."""

import bisect
import functools

from PIL import Image, ImageDraw

from cogs.film.action import BAR_COLOURS, draw_action, posed
from cogs.film.bands import BOTTOM, SIDE_COLOURS, TOP, caption_band, draw_sides, plain_band
from cogs.film.cards import TALL, canvas, ending_card, lighter, sunburst, title_card
from cogs.film.gif import Reel, palette_of
from cogs.film.props import SHAPES, TONES, prop, words
from cogs.film.script import FRAME_MS, Storyboard, Tone
from cogs.ui.pictures.shapes import INK, MUTED, PAPER, TRACK, put
from cogs.ui.pictures.stage.backdrops import backdrop
from cogs.ui.pictures.stage.places import HEIGHT, WIDTH, Lanes

SIZE = (WIDTH, TALL + BOTTOM)
MOST_BYTES = 6 * 2**20
MOST_A_FRAME = 2 * SIZE[0] * SIZE[1]
"""LZW takes at most 12 bits for a pixel."""
DRAIN_FRAMES = 6
LANE_COLOUR = "#3b3260"
EXACT = (
    INK,
    PAPER,
    MUTED,
    TRACK,
    *SIDE_COLOURS,
    *map(lighter, SIDE_COLOURS),
    *TONES.values(),
    *dict(BAR_COLOURS).values(),
)


def render(film: Storyboard) -> bytes:
    """If a pack's pictures pack badly, frames are dropped to keep within the size."""
    reel = Reel(SIZE, palette_of(_samples(film), EXACT))
    reel.add(frame(film, 0), film.begins_at)
    last = film.lasts - FRAME_MS
    for now in range(film.begins_at, film.lasts, FRAME_MS):
        if now == last or len(reel) < (MOST_BYTES - 3 * MOST_A_FRAME) * now / last + MOST_A_FRAME:
            reel.add(frame(film, now), FRAME_MS)
        else:
            reel.hold(FRAME_MS)
    return reel.finish()


def frame(film: Storyboard, now: int) -> Image.Image:
    image = Image.new("RGB", SIZE)
    if now < film.begins_at:
        image.paste(title_card(film))
        band = plain_band(film.title)
    elif now >= film.ending.at:
        image.paste(ending_card(film, now - film.ending.at))
        band = plain_band(film.ending.line)
    else:
        band = _draw_fight(image, film, now)
    image.paste(band, (0, TALL))
    return image


def _draw_fight(image: Image.Image, film: Storyboard, now: int) -> Image.Image:
    """Returns the band that goes below."""
    times = (max(0, now - FRAME_MS * back) for back in range(DRAIN_FRAMES))
    states = [film.states[bisect.bisect(film.states, at, key=lambda each: each.at) - 1] for at in times]
    caption = next((each for each in film.captions if each.at <= now < each.at + each.lasts), None)
    ring = _scenery(film.backdrop, film.boards, dimmed=bool(caption) and not any(film.boards)).copy()
    draw_action(ring, film, now, states)
    jolt = 0
    if caption and (age := (now - caption.headline_at) // FRAME_MS) >= 0:
        size = 56 if age == 0 else 44
        put(ring, words(caption.headline, size, TONES[caption.tone], outline=5), WIDTH // 2, 30)
        jolt = 5 if age == 0 and caption.tone in (Tone.CRITICAL, Tone.STRONG) else 0
    image.paste(INK, (0, TOP, WIDTH, TOP + jolt))
    image.paste(ring, (0, TOP + jolt))
    draw_sides(image, film, states)
    return caption_band(caption.line, caption.side) if caption else plain_band(states[0].clock, hurrying=True)


@functools.lru_cache(maxsize=4)
def _scenery(name: str, boards: tuple[Lanes | None, ...], *, dimmed: bool) -> Image.Image:
    """The lights go down for a turning point."""
    image = backdrop(name).copy()
    for lanes in filter(None, boards):
        for x in map(lanes.x, range(5)):
            half = lanes.pitch // 2 - 3
            ImageDraw.Draw(image).rounded_rectangle((x - half, -14, x + half, HEIGHT - 5), 14, LANE_COLOUR)
    if dimmed:
        veil = f'<rect width="100%" height="100%" fill="{INK}" opacity=".6"/>'
        put(image, canvas(veil + sunburst(WIDTH // 2, 140, PAPER, 0.1), HEIGHT), WIDTH // 2, HEIGHT // 2)
    return image


def _samples(film: Storyboard) -> Image.Image:
    """Every colour that the film will need, in a small picture."""
    parts = [_scenery(film.backdrop, film.boards, dimmed=dimmed) for dimmed in (False, True)]
    parts += [frame(film, 0), frame(film, film.lasts)]
    sheet = Image.new("RGB", (WIDTH, 200), INK)
    for number, part in enumerate(parts):
        sheet.paste(part.resize((WIDTH // 4, 60), Image.Resampling.NEAREST), (number * WIDTH // 4, 0))
    for number, actor in enumerate(each for team in film.teams for each in team):
        picture = posed(actor.look, actor.place.size, actor.place.facing).resize((60, 60), Image.Resampling.NEAREST)
        put(sheet, picture, 30 + 60 * number, 90)
    for number, name in enumerate(SHAPES):
        put(sheet, prop(name, 24), 12 + 24 * (number % 25), 132 + 24 * (number // 25))
    sheet.paste(Image.linear_gradient("L").rotate(90).resize((WIDTH, 8)).convert("RGB"), (0, 192))
    return sheet
