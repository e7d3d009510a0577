"""Bullet patterns. A volley is a few beats, each a bullet or a gap for every lane."""

from collections.abc import Callable
from enum import StrEnum

from engine.combat.dice import Dice, between, pick
from engine.combat.mercy.parameters import MercyParameters

LANES = 5
BEATS = 4


class Cell(StrEnum):
    EMPTY = "."
    BULLET = "o"
    GREEN = "+"
    SLOW = "~"


Volley = tuple[tuple[Cell, ...], ...]
"""By beat, first to arrive first, then by lane."""

_SHAPES: dict[str, Callable[[int, int, Dice], bool]] = {  # is there a bullet at (beat, lane)?
    "rain": lambda beat, lane, dice: dice() < 0.5,
    "sweep": lambda beat, lane, dice: lane in (beat, beat + 1),
    "pincer": lambda beat, lane, dice: abs(lane - 2) == abs(beat - 2),
    "wave": lambda beat, lane, dice: (beat + lane) % 2 == 0,
    "wall": lambda beat, lane, dice: beat == 0 or (beat == 3 and lane % 2 == 1),
    "spiral": lambda beat, lane, dice: (lane - 2 * beat) % LANES in (0, 1),
}
PATTERNS = tuple(_SHAPES)


def draw_volley(pattern: str, rules: MercyParameters, dice: Dice, *, relentless: bool = False) -> Volley:
    """One lane is always clear, though it may be out of reach; a relentless volley leaves one bullet even there."""
    shape, shift, gap = _SHAPES[pattern], between(dice, 0, LANES - 1), between(dice, 0, LANES - 1)
    grid = [
        [
            Cell.BULLET if lane != gap and shape(beat, (lane + shift) % LANES, dice) else Cell.EMPTY
            for lane in range(LANES)
        ]
        for beat in range(BEATS)
    ]
    if relentless:
        grid[between(dice, 0, BEATS - 1)][gap] = Cell.BULLET
    for chance, old, new in ((rules.green_chance, Cell.EMPTY, Cell.GREEN), (rules.slow_chance, Cell.BULLET, Cell.SLOW)):
        spots = [(beat, lane) for beat in range(BEATS) for lane in range(LANES) if grid[beat][lane] is old]
        if dice() < chance and spots:
            beat, lane = pick(dice, spots)
            grid[beat][lane] = new
    return tuple(map(tuple, grid))


def danger(volley: Volley, lane: int) -> float:
    """About how many hits a lane costs: INV covers the beat after each hit."""
    hits, covered = 0.0, False
    for beat in volley:
        covered = beat[lane] in (Cell.BULLET, Cell.SLOW) and not covered
        hits += covered * (1.5 if beat[lane] is Cell.SLOW else 1) - 0.5 * (beat[lane] is Cell.GREEN)
    return hits


def within(lane: int, reach: int) -> range:
    return range(max(0, lane - reach), min(LANES, lane + reach + 1))


def instinct(volley: Volley, lane: int) -> int:
    """The lane of a soul that picked none: one step aside, if that is safer."""
    return min(within(lane, 1), key=lambda each: (danger(volley, each), each != lane))
