"""Makes glibc give freed memory back to the system. Other C libraries lack these calls.

Left alone, it keeps as much as each thread ever needed: 16 MiB for each that has written a large export.
Seven minutes into a soak, it had 82 MiB free in its arenas, and was still growing.
"""

import ctypes
import platform

M_ARENA_MAX = -8
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share_one_arena() -> None:
    """Call it before any thread starts. `give_back` cannot shorten the arena of another thread."""
    if _GLIBC:
        _GLIBC.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
