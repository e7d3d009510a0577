"""Keeps garbage collections short, since each one stops every battle, and the process small."""

import gc

from cogs.runtime import allocator

YOUNG_OBJECTS = 10_000
LOOK_SECONDS = 5
MOST_OLD_OBJECTS = 30_000
LATER_FREEZES = 3
"""A cycle that is frozen is never freed, so there are only as many as it takes to cover the caches."""


def freeze() -> None:
    """Later collections skip all that is alive now, and come less often than Python's default.

    Measured under load: the longest takes 24-36 ms with this, and 139-187 ms without.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


class Upkeep:
    """Play fills caches that then stay, above all SQLAlchemy's compiled statements, of over 100 objects each.

    Measured in soaks: the longest collection takes about 35 ms when they are frozen too, and 70-96 ms otherwise.
    """

    def __init__(self) -> None:
        self._freezes_left = LATER_FREEZES

    async def look(self) -> None:
        if self._freezes_left and len(gc.get_objects(generation=2)) > MOST_OLD_OBJECTS:
            self._freezes_left -= 1
            freeze()
        allocator.give_back()
