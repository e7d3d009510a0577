"""The process keeps its collections short, and lets go of what it no longer needs."""

import gc
import platform
import subprocess
import sys

import pytest
from sqlalchemy import select

from benchmarks.scratch import enrol_pairs
from cli import heap
from tests.support.schema import tables

GIVES_BACK = """
import asyncio, mmap, threading
from cli import heap
from cogs.runtime import allocator

def resident_mib():
    return int(open("/proc/self/statm").read().split()[1]) * mmap.PAGESIZE >> 20

def export():
    for size in (30_000_000, 20_000_000):  # the first teaches glibc to keep the second
        b"x" * size

allocator.share_one_arena()
before = resident_mib()
(thread := threading.Thread(target=export)).start()
thread.join()
asyncio.run(heap.Upkeep().look())
print(resident_mib() - before)
"""


@pytest.mark.parametrize(("old", "expected"), [(0, 0), (1, heap.LATER_FREEZES)])
async def test_only_a_grown_heap_is_frozen_again_and_only_a_few_times(monkeypatch, old, expected):
    upkeep, freezes = heap.Upkeep(), []
    monkeypatch.setattr(heap, "freeze", lambda: freezes.append(True))
    monkeypatch.setattr(heap.gc, "get_objects", lambda generation: range(heap.MOST_OLD_OBJECTS + old))
    for _ in range(3 * heap.LATER_FREEZES):
        await upkeep.look()
    assert len(freezes) == expected


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is asked")
def test_what_a_thread_has_freed_is_given_back():
    assert int(subprocess.run([sys.executable, "-c", GIVES_BACK], capture_output=True, check=True).stdout) < 5


async def test_the_collector_need_not_walk_an_exports_rows(game):
    await enrol_pairs(game, 1)
    async with game.database.read() as tx:
        rows = await tx.mappings(select(*tables.players.c["id", "name"]))
    assert rows and not any(map(gc.is_tracked, rows))
