"""Keeps a long-running bot's memory level, and its garbage collections short: each one stops every battle."""

import asyncio
import ctypes
import gc
import platform

YOUNG_OBJECTS = 10_000
FIRST_FREEZE_SECONDS = 5
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8
LARGE_BLOCK = 256 * 1024


def limit_arenas() -> None:
    """Left alone, glibc gives each thread a heap, in which exports and pictures leave holes that it cannot free."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, LARGE_BLOCK)


def freeze() -> None:
    """Later collections skip all that is alive now, and come less often than Python's default."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS)


async def freeze_as_caches_fill() -> None:
    """A cycle that is frozen alive is never freed, so each pause is twice the last: 22 freezes in a year."""
    pause = FIRST_FREEZE_SECONDS
    while True:
        await asyncio.sleep(pause)
        freeze()
        pause *= 2
