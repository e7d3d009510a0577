"""The soak's checks can fail."""

import asyncio
import sys
import time

import pytest

if sys.platform != "linux":
    pytest.skip("The watch reads /proc", allow_module_level=True)

from benchmarks.soak import targets
from benchmarks.soak.watch import Second, Watch
from benchmarks.soak.watched_bot import burn


async def watched(hold_up):
    readings = asyncio.Queue()
    watch = Watch(readings.put_nowait, every=0)
    try:
        hold_up(0.12)
        return await readings.get()
    finally:
        watch.stop()


async def test_work_on_the_loop_is_a_miss():
    (miss,) = targets.misses([await watched(burn)])
    assert "blocked for over 100 ms" in miss


async def test_time_in_which_the_loop_had_no_processor_is_not_counted():
    reading = await watched(time.sleep)
    assert reading.wall_gap - reading.cpu_gap >= 0.1


@pytest.mark.parametrize(
    ("size_at", "flat"),
    [
        (lambda second: 1000 + min(second, 300), True),
        (lambda second: 1000 + 500 * (second % 30 == 0), True),
        (lambda second: 1000 + second // 20, False),
    ],
    ids=["warm-up", "peaks", "leak"],
)
def test_memory_is_flat_unless_it_grows_after_warm_up(size_at, flat):
    assert (not targets.misses([Second(size_at(second), 0, 0, 0, "", 0) for second in range(1200)])) == flat
    assert (not targets.misses([Second(1, 0, 0, 0, "", 0, size_at(second)) for second in range(1200)])) == flat
