"""Bullet patterns. A volley is a few beats, each a bullet or a gap for every lane."""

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

_SHAPES = {
    "rain": ("..o.o", ".o.o.", ".o.oo", "..o.."),
    "sweep": (".o.o.", ".oo.o", "..oo.", "....o"),
    "pincer": ("o...o", ".o.o.", ".o.o.", "o...o"),
    "wave": (".oo..", ".o..o", "..oo.", "...oo"),
    "wall": (".oooo", ".o..o", ".....", "..oo."),
    "spiral": (".oo.o", "..oo.", "...oo", ".o..."),
}
"""Laid out as a volley is. So that no species has the better one, each has eight bullets and the same lanes in another
order: one clear, two that cost a hit and two that cost two."""
PATTERNS = tuple(_SHAPES)


def draw_volley(pattern: str, rules: MercyParameters, dice: Dice, *, relentless: bool = False) -> Volley:
    """One lane is always clear, though it may be out of reach; a relentless volley leaves one bullet even there."""
    shift, way = between(dice, 0, LANES - 1), pick(dice, (1, -1))
    grid = [[Cell(beat[(shift + way * lane) % LANES]) for lane in range(LANES)] for beat in _SHAPES[pattern]]
    if relentless:
        gap = next(lane for lane in range(LANES) if all(beat[lane] is Cell.EMPTY for beat in grid))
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


def safest(volley: Volley, lane: int, reach: int) -> list[int]:
    """The lanes in reach that cost least, those nearest the middle first: from there, most is in reach next time."""
    risks = {each: danger(volley, each) for each in within(lane, reach)}
    least = min(risks.values())
    return sorted((each for each in risks if risks[each] == least), key=lambda each: abs(each - LANES // 2))
