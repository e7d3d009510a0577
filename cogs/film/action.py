"""Draws the ring at one instant of the fight."""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence

from PIL import Image, ImageDraw

from cogs.film.effects import EFFECTS, Bit, circle, rising
from cogs.film.props import TONES, prop, words
from cogs.film.script import FRAME_MS, Actor, Cue, Gesture, Layout, Pop, State, Storyboard, Tone, Volley, Who
from cogs.ui.pictures import parts
from cogs.ui.pictures.portraits import Look
from cogs.ui.pictures.shapes import INK, PAPER, TRACK, put
from cogs.ui.pictures.stage.places import HEIGHT, WIDTH, Facing, Lanes, Place
from cogs.ui.pictures.stage.sprites import rays, shadow, sprite
from cogs.ui.pictures.stage.volleys import bullet

SIDESTEP_MS = VOLLEY_LEAD_MS = 180
SMALL_BAR, BELOW_HEADLINE = 60, 72
BAR_COLOURS = ((0.5, "#5fd068"), (0.2, "#ffc83d"), (-1, "#f0564a"))


def bar_colour(share: float) -> str:
    return next(colour for least, colour in BAR_COLOURS if share > least)


def draw_action(image: Image.Image, film: Storyboard, now: int, states: Sequence[State]) -> None:
    """`states` are as things stand now, and stood in each of the last few frames."""
    cues = [each for each in film.cues if each.at <= now < each.at + each.lasts]
    homes = _homes(film, states)
    cues = [each for each in cues if each.who in homes and (each.toward is None or each.toward in homes)]
    for volley in film.volleys:
        if volley.at - VOLLEY_LEAD_MS <= now < volley.at + volley.lasts and (lanes := film.boards[volley.side]):
            _draw_volley(image, volley, lanes, now)
    moving = {each.who for each in cues if each.gesture is Gesture.LUNGE}
    hp, stands = states[0].hp, {}
    for who in sorted(homes, key=lambda who: (who in moving, bool(hp[who[0]][who[1]]), homes[who].y)):
        own = [each for each in cues if each.who == who]
        stands[who] = _draw_creature(image, film.teams[who[0]][who[1]].look, homes, who, own, now, hp[who[0]][who[1]])
    for (side, slot), place in homes.items():
        if film.layout is Layout.ROWS and len(film.teams[side]) > 1 and hp[side][slot]:
            bar = _small_bar(max(2, SMALL_BAR * hp[side][slot] // film.teams[side][slot].max_hp))
            put(image, bar, place.x, min(place.y, HEIGHT - 7))
    for cue in cues:
        place = stands[cue.who]
        scatter(image, _bits(cue, (now - cue.at) / cue.lasts), place, cue.heavy)
        if cue.toward:
            _draw_flight(image, cue, (now - cue.at + FRAME_MS / 2) / cue.lasts, place, homes[cue.toward])
    latest = {(each.who, _row_of(each)): each for each in film.pops if each.at <= now < each.at + each.lasts}
    for pop in latest.values():
        if pop.who in homes:
            _draw_pop(image, pop, now - pop.at, homes[pop.who])


def _homes(film: Storyboard, states: Sequence[State]) -> dict[Who, Place]:
    homes = {}
    for side, team in enumerate(film.teams):
        for slot in range(len(team)) if film.layout is Layout.ROWS else [states[0].active[side]]:
            place = team[slot].place
            if lanes := film.boards[side]:
                steps = [lanes.x(each.lanes[side] or 0) for each in states[: SIDESTEP_MS // FRAME_MS]]
                place = place._replace(x=sum(steps) // len(steps))
            homes[side, slot] = place
    return homes


def _draw_creature(
    image: Image.Image, look: Look, homes: dict[Who, Place], who: Who, cues: Sequence[Cue], now: int, hp: int
) -> Place:
    """Returns where it is."""
    home, ahead = homes[who], -1 if who[0] else 1
    (x, y), lift, tilt, flash, fallen = map(float, home[:2]), 0.0, 0.0, False, not hp
    for cue in cues:
        age, p, size = now - cue.at, (now - cue.at) / cue.lasts, home.size
        there = 1 - abs(2 * (age + FRAME_MS) / (cue.lasts + 2 * FRAME_MS) - 1)  # out and back
        if cue.gesture is Gesture.LUNGE and cue.toward:
            foe = homes[cue.toward]
            reach = (1 if cue.heavy or size == foe.size > 150 else 0.4) * there**1.5
            x += (foe.x - ahead * (foe.size + size) * 0.3 - home.x) * reach
            y, lift, tilt = y + (foe.y - home.y) * reach * (size <= foe.size), lift + 8 * there, 12 * there
        elif cue.gesture in (Gesture.CAST, Gesture.SHOOT):
            x, tilt = x + ahead * size * 0.1 * there, 12 * there * cue.heavy
        elif cue.gesture is Gesture.FEINT:
            x += ahead * size * (-0.06 if p < 0.3 else 0.4 * math.sin(math.pi * min(1, (p - 0.3) * 2)))
            tilt = -12 if p < 0.3 else 12 if p < 0.55 else 0
        elif cue.gesture in (Gesture.FLINCH, Gesture.SHATTER) and age < (180 if cue.heavy else 120):
            x -= ahead * size * (0.1, 0.02, 0.07)[age // FRAME_MS]
            flash, tilt = flash or (age < FRAME_MS and cue.heavy), -12 * cue.heavy
        elif cue.gesture is Gesture.DODGE:
            x, lift = x - ahead * size * 0.28 * there, lift + size * 0.1 * there
        elif cue.gesture is Gesture.WINDUP:
            x, tilt = x - ahead * size * 0.06, -12
        elif cue.gesture is Gesture.HOP or (cue.gesture is Gesture.GLOW and cue.heavy and p < 0.5):
            lift += size * 0.12 * math.sin(math.pi * min(1, (age + FRAME_MS) / 360))
        elif cue.gesture is Gesture.ENTER:
            x, lift = x - ahead * 240 * (1 - p) ** 2 * 0.7, lift + 40 * math.sin(math.pi * (0.3 + 0.7 * p))
        elif cue.gesture is Gesture.FALL and p < 0.8:
            fallen, toppled = False, max(0, (p - 0.4) / 0.4)
            tilt, lift = tilt - 90 * toppled, lift + size * 0.2 * math.sin(math.pi * toppled)
    at = Place(round(x), round(y - lift), home.size, home.facing)
    if not fallen and (look.radiant or any(each.gesture is Gesture.GLOW for each in cues)):
        put(image, rays(at.size), at.x, at.y - at.size * 9 // 20)
    put(image, flat_shadow(at.size), at.x, round(y) - at.size // 24)
    step = 12 if tilt > -18 else 30
    turn = 0 if fallen else round(tilt / step) * step * ahead
    put(image, posed(look, at.size, at.facing, fallen, turn, flash), at.x, at.y - at.size // 2)
    return at


@parts.kept
def posed(
    look: Look, size: int, facing: Facing, fallen: bool = False, turn: int = 0, flash: bool = False
) -> Image.Image:
    image = sprite(look, size, facing, fallen)
    if flash:
        outline, image = image.getchannel("A"), Image.new("RGBA", image.size, "#fff")
        image.putalpha(outline)
    return image.rotate(-turn, Image.Resampling.BILINEAR, expand=True) if turn else image


@parts.kept
def scaled(actor: Actor, size: int, facing: Facing) -> Image.Image:
    """Shrinking the sprite that the ring needs anyway is quicker than drawing another."""
    if size >= actor.place.size:
        return posed(actor.look, size, facing)
    return posed(actor.look, actor.place.size, facing).resize((size, size), Image.Resampling.BICUBIC)


@functools.lru_cache(maxsize=8)
def flat_shadow(size: int) -> Image.Image:
    """Without the empty square around it, which would be pasted thousands of times."""
    return shadow(size).crop((0, size * 2 // 5, size, size - size * 2 // 5))


def _bits(cue: Cue, p: float) -> Iterator[Bit]:
    token, effect = EFFECTS[cue.element] if cue.element else ("star", None)
    match cue.gesture:
        case Gesture.FLINCH:
            if p < 0.2 and (cue.heavy or not effect):
                yield Bit("burst", -0.15, 0, 0.6)
            yield from effect(p) if effect else ()
        case Gesture.WINDUP:
            yield from circle(token, 6, 0.62 - 0.3 * p, 0.16, 0.15 * p)
            yield Bit("alarm", -0.36, -0.4, 0.24)
        case Gesture.FEINT:
            yield from circle(token, 6, 0.62 - p, 0.16, p / 2) if p < 0.3 else ()
            yield from circle("puff", 3, 0.3 * p + 0.25, 0.2, 0.25) if p > 0.55 else ()
        case Gesture.GUARD:
            yield from (Bit("bubble", 0, 0.04, 1.08), Bit("shield", -0.44, 0.1, 0.3 if p < 0.1 else 0.4))
        case Gesture.SHATTER:
            yield from circle("chip", 7, 0.36 + 0.34 * p, 0.2 - 0.1 * p, 0.03, 1)
        case Gesture.GLOW:
            yield from circle("sparkle", 4, 0.4 + 0.12 * p, 0.18, 0.12 + 0.15 * p)
        case Gesture.SHIELD:
            yield Bit("shield", -0.3, 0.1 - 0.2 * p, 0.34)
        case Gesture.HEAL:
            yield from rising("plus", p, 0.16)
        case Gesture.AIL:
            yield from rising(token, p, 0.14)
        case Gesture.FALL if p > 0.75:
            yield from (Bit("puff", x * p, 0.4, 0.26) for x in (-0.5, 0.5))


def scatter(image: Image.Image, bits: Iterable[Bit], place: Place, heavy: bool = False) -> None:
    """Sizes and turns come in steps, so that few props need drawing."""
    scale, way = min(184, max(place.size, 124 if heavy else 0)), 1 if place.facing == "left" else -1
    for bit in bits:
        size = bit.size * scale
        step = 4 if size < 40 else 12
        shape = prop(bit.prop, max(12, step * round(size / step)), 30 * round(bit.turn / 30) % 360)
        shape = shape if way > 0 else shape.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        put(image, shape, round(place.x + way * bit.x * scale), round(place.y - place.size / 2 + bit.y * scale))


def _draw_flight(image: Image.Image, cue: Cue, p: float, start: Place, end: Place) -> None:
    """What passes from one creature to another."""
    if cue.gesture is Gesture.CAST and cue.element:
        shape, gone = prop(EFFECTS[cue.element][0], 60 if cue.heavy else 36), [2 * p - 0.13 * n for n in range(3)]
    elif cue.gesture is Gesture.SHOOT:
        shape, gone = bullet("o"), [1.6 * p - 0.15 * n for n in range(5)]
    elif cue.gesture is Gesture.SOOTHE:
        shape, gone = prop("heart", 48 if cue.heavy else 36), [1.5 * p - 0.13 * n for n in range(5 if cue.heavy else 3)]
    else:
        return
    for number, share in enumerate(gone):
        if 0.1 < share < 1:
            x = start.x + (end.x - start.x) * share
            y = start.y - start.size / 2 + (end.y - end.size / 2 - start.y + start.size / 2) * share
            put(image, shape, round(x), round(y - (44, 20, 60)[number % 3] * math.sin(math.pi * share)))


def _draw_volley(image: Image.Image, volley: Volley, lanes: Lanes, now: int) -> None:
    """A row reaches the dodger's head as it lands."""
    beat = volley.lands_at(1) - volley.lands_at(0)
    for number, row in enumerate(volley.rows):
        y = 168 - round(44 * (volley.lands_at(number) - now) / beat)
        for lane, sign in enumerate(row):
            if sign != "." and -16 < y < HEIGHT - 16:
                put(image, bullet(sign), lanes.x(lane), y)


@functools.lru_cache(maxsize=SMALL_BAR)
def _small_bar(filled: int) -> Image.Image:
    draw = ImageDraw.Draw(image := Image.new("RGBA", (SMALL_BAR + 5, 12)))
    draw.rounded_rectangle((0, 0, SMALL_BAR + 4, 11), 4, TRACK, INK, 2)
    draw.rectangle((2, 2, 2 + filled, 9), bar_colour(filled / SMALL_BAR))
    return image


def _row_of(pop: Pop) -> int:
    """Blows, other numbers and words each have a height of their own."""
    return 2 if not pop.events else int(pop.tone in (Tone.HEAL, Tone.HURT))


def _draw_pop(image: Image.Image, pop: Pop, age: int, place: Place) -> None:
    """Beside a large creature and above a small one, to leave its face clear."""
    row, large, outward = _row_of(pop), place.size > 150, 1 if pop.who[0] else -1
    size = ((56, 36, 28) if large else (36, 26, 24))[row] + 8 * (pop.tone is Tone.CRITICAL)
    text = words(pop.text, size, TONES[pop.tone], 280, 4 if size > 30 else 3)
    note = words(pop.note, 22 if large else 18, PAPER, 160, 3)
    across, up = ((0.56, 0.8), (0.6, 0.36), (0, 0.04))[row] if large else ((0, 0.86), (0.45, 0.36), (-0.1, 0.14))[row]
    reach, edge = min(place.size, 184), max(text.width, note.width) // 2
    x = min(max(place.x + round(outward * across * reach), edge), WIDTH - edge)
    y = max(BELOW_HEADLINE, place.y - round(up * reach)) + (14, -4, 0)[min(2, age // FRAME_MS)]
    put(image, text, x, min(y, HEIGHT - 18))
    if pop.note:
        put(image, note, x, y + size * 2 // 3)
