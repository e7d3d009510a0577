"""How each element's blow looks, as props placed around its target."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

from engine.combat.elements import Element


class Bit(NamedTuple):
    """Its offsets from the target's middle and its size are shares of the target's size."""

    prop: str
    x: float
    y: float
    size: float
    turn: float = 0


Effect = Callable[[float], Iterator[Bit]]
"""Given how far along it is, from 0 to 1. The blow comes from the left."""


def circle(prop: str, count: int, radius: float, size: float, turned: float = 0, spin: float = 0) -> Iterator[Bit]:
    for number in range(count):
        angle = math.tau * (number / count + turned)
        yield Bit(prop, radius * math.cos(angle), radius * math.sin(angle), size, spin * math.degrees(angle))


def rising(prop: str, p: float, size: float = 0.2) -> Iterator[Bit]:
    for x, y in ((-0.36, 0.3), (0.34, 0.2), (-0.08, 0.42), (0.16, 0.02)):
        yield Bit(prop, x, y - 0.5 * p, size)


def _swell(p: float) -> float:
    return math.sin(math.pi * (0.18 + 0.72 * p))


def _fire(p: float) -> Iterator[Bit]:
    for x, tall in ((-0.34, 0.44), (0.34, 0.4), (0, 0.62)):
        yield Bit("flame", x, 0.5 - tall * _swell(p) / 2 - 0.12 * p, tall * _swell(p))
    yield from (Bit("flame", x, -0.55 * p, 0.16) for x in (-0.42, 0.44))


def _water(p: float) -> Iterator[Bit]:
    if p < 0.7:
        yield Bit("wave", -0.4 + 0.7 * p, 0.16, 0.72)
    for x in (-0.6, -0.3, 0.3, 0.6):
        yield Bit("drop", x * (0.3 + p), -(1.9 - abs(x)) * p + 1.5 * p * p, 0.2, 90 * x)


def _nature(p: float) -> Iterator[Bit]:
    return circle("leaf", 7, 0.22 + 0.3 * p, 0.25, 0.4 * p, 1)


def _electric(p: float) -> Iterator[Bit]:
    if p < 0.65:
        yield Bit("bolt", 0.08 * (-1) ** int(p * 8), -0.2, 1.05)
    yield from circle("spark", 4, 0.34 + 0.22 * p, 0.24, 0.12 + 0.08 * (int(p * 8) % 2))


def _flying(p: float) -> Iterator[Bit]:
    yield from (Bit("gust", x + 0.8 * p, y, 0.52) for x, y in ((-0.45, -0.18), (-0.3, 0.24)))
    yield from (Bit("feather", x + 0.6 * p, y + 0.25 * p, 0.24, 200 * p) for x, y in ((-0.2, -0.45), (-0.55, 0.05)))


def _normal(p: float) -> Iterator[Bit]:
    return circle("star", 5, 0.2 + 0.38 * math.sqrt(p), 0.28 - 0.1 * p, 0.05)


def _psychic(p: float) -> Iterator[Bit]:
    yield from (Bit("ring", 0, 0, 0.3 + 0.8 * ((p + phase) % 1)) for phase in (0, 0.5))
    yield Bit("eye", 0, -0.1, 0.36 * _swell(p))


def _ghost(p: float) -> Iterator[Bit]:
    for number in range(3):
        sway = math.sin(math.tau * (number / 3 + 0.6 * p))
        yield Bit("wisp", 0.42 * sway, 0.34 - 0.16 * number - 0.42 * p, 0.34, 20 * sway)


def _earth(p: float) -> Iterator[Bit]:
    for x, tall in ((-0.32, 0.52), (0.32, 0.56), (0, 0.78)):
        yield Bit("spike", x, 0.52 - tall * _swell(p) / 2, tall * _swell(p))
    yield from (Bit("clod", x * (0.6 + p), 0.3 - 2 * p + 1.8 * p * p, 0.16) for x in (-0.45, 0.45))


def _rock(p: float) -> Iterator[Bit]:
    for x, size, lead in ((-0.3, 0.3, 0.25), (0.3, 0.34, 0), (0, 0.46, 0.12)):
        fallen = min(1, 1.5 * (p + lead))
        yield Bit("boulder", x * (1 + p / 2), -0.6 + (1.1 - size / 2) * fallen**2, size, 90 * fallen)


def _ice(p: float) -> Iterator[Bit]:
    for x, tall in ((-0.34, 0.44), (0.34, 0.44), (-0.13, 0.6), (0.13, 0.54)):
        grown = tall * min(1, 0.5 + 2 * p)
        yield Bit("shard", x, 0.52 - grown / 2, grown, 90 * x)
    yield from (Bit("flake", x, y + 0.3 * p, 0.2) for x, y in ((-0.42, -0.35), (0.4, -0.42)))


def _steel(p: float) -> Iterator[Bit]:
    if p < 0.8:
        yield from (Bit("slash", 0, 0, 0.9, turn) for turn in (0, 90)[: 1 + (p > 0.1)])
    yield from circle("gear", 3, 0.3 + 0.3 * p, 0.2, 0.08)


EFFECTS: dict[Element, tuple[str, Effect]] = {
    Element.FIRE: ("flame", _fire),
    Element.WATER: ("drop", _water),
    Element.NATURE: ("leaf", _nature),
    Element.ELECTRIC: ("spark", _electric),
    Element.FLYING: ("feather", _flying),
    Element.NORMAL: ("star", _normal),
    Element.PSYCHIC: ("eye", _psychic),
    Element.GHOST: ("wisp", _ghost),
    Element.EARTH: ("clod", _earth),
    Element.ROCK: ("boulder", _rock),
    Element.ICE: ("flake", _ice),
    Element.STEEL: ("gear", _steel),
}
"""With the prop that stands for it in flight, in a wind-up and in an ailment."""
