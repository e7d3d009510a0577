"""Where each creature stands on a stage. The viewer's side is the left one."""

from typing import Literal, NamedTuple

WIDTH, HEIGHT = SIZE = (600, 240)
TAG_ABOVE, TAG_BELOW = 22, 224
Facing = Literal["left", "right"]


class Place(NamedTuple):
    x: int
    """Of its middle."""
    y: int
    """Of its feet. Whoever has the greater is in front."""
    size: int
    facing: Facing = "right"

    def on(self, *, left: bool) -> "Place":
        """This place of the left side's, or its mirror image."""
        return self if left else Place(WIDTH - self.x, self.y, self.size, "left")


class Lanes(NamedTuple):
    """Where a volley falls."""

    left: int
    pitch: int
    """From one lane to the next."""
    facing: Facing = "right"

    def x(self, lane: int) -> int:
        return self.left + self.pitch * lane + self.pitch // 2

    def bullet(self, lane: int, beat: int) -> tuple[int, int]:
        """The first beat is the lowest."""
        return self.x(lane), 132 - 26 * beat

    def soul(self, lane: int) -> Place:
        return Place(self.x(lane), 215, 74, self.facing)


BOSS = Place(452, 236, 240, "left")
OWN_LANES, MERCY_FOE = Lanes(12, 70), Place(482, 226, 190, "left")
BOTH_LANES = (Lanes(10, 56), Lanes(310, 56, "left"))
"""Of a duel under mercy, for its spectators."""


def ring(*, left: bool, benched: bool = False) -> Place:
    """Of one who fights alone. `benched` leaves room behind it."""
    return Place(184 if benched else 164, 226, 190).on(left=left)


def bench(count: int, *, left: bool) -> list[Place]:
    if count <= 2:
        return [Place(x, y, 72).on(left=left) for x, y in ((58, 148), (42, 222))[2 - count :]]
    return [Place((64, 34)[at % 2], y, 60).on(left=left) for at, y in enumerate(_spread(count, 118, 230))]


def rows(count: int, front_row: int, *, left: bool) -> list[Place]:
    """By slot. The first `front_row` stand nearer the foe."""
    if count == 1:
        return [ring(left=left)]
    ahead, behind = min(count, front_row), max(0, count - front_row)
    size = (128, 100, 86)[(max(ahead, behind) > 1) + (max(ahead, behind) > 3)]
    places = [*_row(ahead, (220 if ahead < 3 else 206) if behind else 170, size), *_row(behind, 92, size)]
    return [each.on(left=left) for each in places]


def party(count: int) -> list[Place]:
    """By slot. Raiders have no rows: they huddle before the boss."""
    spots = ((240, 214), (192, 138), (146, 218), (98, 140), (52, 214))
    return [Place(x - (40 if count < 4 else 0), y, 92) for x, y in spots[:count]]


def _row(count: int, middle: int, size: int) -> list[Place]:
    """It leans towards the middle as it recedes, and a crowded one zigzags, so that every face shows."""
    ys = _spread(count, *((142, 228) if count == 2 else (114, 235))) if count > 1 else [200] * count
    if count > 3:
        return [Place(middle + (30, -36)[at % 2], y, size) for at, y in enumerate(ys)]
    return [Place(middle + (178 - y) * count * 2 // 9, y, size) for y in ys]


def _spread(count: int, first: int, last: int) -> list[int]:
    return [first + (last - first) * at // (count - 1) for at in range(count)]
