"""Draws a storyboard as a GIF. It imports nothing of Discord or the database, since it runs in a process of its own."""

import bisect
import functools
from itertools import pairwise

from PIL import Image, ImageDraw

from cogs.film.action import BAR_COLOURS, VOLLEY_LEAD_MS, draw_action, posed
from cogs.film.bands import BOTTOM, SIDE_COLOURS, TOP, caption_band, draw_sides, plain_band
from cogs.film.cards import CHEER_MS, TALL, ending_card, lighter, sunburst, title_card
from cogs.film.gif import Reel, palette_of
from cogs.film.props import SHAPES, TONES, prop, words
from cogs.film.script import FRAME_MS, Storyboard
from cogs.ui.pictures.shapes import INK, MUTED, PAPER, TRACK, put
from cogs.ui.pictures.stage.backdrops import backdrop
from cogs.ui.pictures.stage.places import HEIGHT, WIDTH, Lanes

SIZE = (WIDTH, TALL + BOTTOM)
MOST_BYTES = 6 * 2**20
MOST_A_FRAME = SIZE[0] * SIZE[1] * 8 // 5
"""LZW takes at most 12 bits for a pixel, and the rest is for headers."""
HEAD_START = 0.2
"""The share of its size that a film may use ahead of its time."""
DRAIN_FRAMES = 6
LANE_COLOUR, VEIL, SPOTLIGHTS = "#3b3260", "#241a5eb8", "#fff8ec1a"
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


def render(film: Storyboard, most_bytes: int = MOST_BYTES) -> bytes:
    """If a pack's pictures pack badly, frames are dropped to keep within the size."""
    reel = Reel(SIZE, palette_of(samples(film), EXACT))
    reel.add(frame(film, 0), film.begins_at)
    last, changes, behind = film.lasts - FRAME_MS, _changes(film), False
    for now in range(film.begins_at, film.lasts, FRAME_MS):
        behind |= now // FRAME_MS in changes
        allowed = (most_bytes - 2 * MOST_A_FRAME) * (HEAD_START + (1 - HEAD_START) * now / last)
        if behind and (now == last or len(reel) < allowed):
            reel.add(frame(film, now), FRAME_MS)
            behind = False
        else:
            reel.hold(FRAME_MS)
    return reel.finish()


def _changes(film: Storyboard) -> set[int]:
    """The frames that may differ from the one before. The rest need no drawing."""
    spans = [(each.at, each.lasts) for each in film.cues]
    spans += [(each.at - VOLLEY_LEAD_MS, each.lasts + VOLLEY_LEAD_MS) for each in film.volleys]
    spans += [(film.begins_at, 0), (film.ending.at, CHEER_MS)]
    for before, state in pairwise(film.states):
        if before[1:] != state[1:]:
            spans.append((state.at, (DRAIN_FRAMES - 1) * FRAME_MS))
    for pop in film.pops:
        spans += [(pop.at, 2 * FRAME_MS), (pop.at + pop.lasts, 0)]
    for each in film.captions:
        spans += [(each.at, 0), (each.headline_at, FRAME_MS), (each.headline_until, 0), (each.at + each.lasts, 0)]
    return {number for at, lasts in spans for number in range(at // FRAME_MS, -(-(at + lasts) // FRAME_MS) + 1)}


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
    if caption and caption.headline_at <= now < caption.headline_until:
        size = 56 if now < caption.headline_at + FRAME_MS else 44
        put(ring, words(caption.headline, size, TONES[caption.tone], outline=5), WIDTH // 2, 30)
    image.paste(ring, (0, TOP))
    draw_sides(image, film, states)
    return caption_band(caption.line, caption.side) if caption else plain_band(states[0].clock, hurrying=True)


@functools.lru_cache(maxsize=4)
def _scenery(name: str, boards: tuple[Lanes | None, ...], *, dimmed: bool) -> Image.Image:
    """The lights go down for a turning point."""
    image = backdrop(name).copy()
    draw = ImageDraw.Draw(image)
    for lanes, colour in zip(boards, SIDE_COLOURS, strict=True):
        if lanes:
            draw.rounded_rectangle(
                (lanes.left - 7, -20, lanes.left + 5 * lanes.pitch + 7, HEIGHT - 2), 18, INK, colour, 4
            )
            for x, half in ((lanes.x(lane), lanes.pitch // 2 - 3) for lane in range(5)):
                draw.rounded_rectangle((x - half, -14, x + half, HEIGHT - 11), 12, LANE_COLOUR)
    if dimmed:
        ImageDraw.Draw(image, "RGBA").rectangle((0, 0, WIDTH, HEIGHT), VEIL)
        sunburst(image, 140, SPOTLIGHTS)
    return image


def samples(film: Storyboard) -> Image.Image:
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
