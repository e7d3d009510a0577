"""Keeps garbage collections short, since each one stops every battle, and the process small."""

import functools
import gc
import itertools
import sys
from typing import Any

from cogs.runtime import allocator

YOUNG_OBJECTS = 10_000
LOOK_SECONDS = 5
MOST_OLD_OBJECTS = 30_000
LATER_FREEZES = 3
"""A cycle that is frozen is never freed, so there are only as many as it takes to cover the caches."""
LARGE_CACHE = 1024
"""Entries."""


def freeze() -> None:
    """Later collections skip all that is alive now, and come less often than Python's default.

    Measured under load: the longest takes 24-36 ms with this, and 139-187 ms without.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


class Upkeep:
    def __init__(self) -> None:
        self._freezes_left = LATER_FREEZES
        self._caches = itertools.cycle(large_text_caches())

    async def look(self) -> None:
        next(self._caches).cache_clear()
        self._freeze_what_stays()
        allocator.give_back()

    def _freeze_what_stays(self) -> None:
        """Play fills caches that then stay, above all SQLAlchemy's compiled statements, of over 100 objects each."""
        if self._freezes_left and len(gc.get_objects(generation=2)) > MOST_OLD_OBJECTS:
            self._freezes_left -= 1
            freeze()


def large_text_caches() -> "list[functools._lru_cache_wrapper[Any]]":
    """They have room for hundreds of battles at once, which a small bot would fill with those that ended long ago."""
    return [
        each
        for name, module in list(sys.modules.items())
        if name.startswith("cogs.")
        for each in vars(module).values()
        if type(each) is functools._lru_cache_wrapper
        and each.__module__ == name
        and (each.cache_info().maxsize or 0) >= LARGE_CACHE
    ]
