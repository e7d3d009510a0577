"""The soak's and the kill benchmark's checks can fail."""

import asyncio
import sys
import time
from collections import Counter

import pytest

if sys.platform != "linux":
    pytest.skip("The watch reads /proc", allow_module_level=True)

from benchmarks import kills
from benchmarks.soak import targets
from benchmarks.soak.watch import Second, Watch
from benchmarks.soak.watched_bot import burn
from tests.support.standin.kills.lane import Tally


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


@pytest.mark.parametrize("lacking", ["sales", "raids_cleared", "cups_between_kills"])
def test_a_long_run_of_kills_must_reach_everything(lacking):
    told = Counter(["market purchase", "raid clear", "prize"])
    tally = Tally(Counter(any=24), resumed=Counter(any=1), told=told, sales=1, raids_cleared=1, cups_between_kills=1)
    assert not kills.misses(tally, lanes=2)
    setattr(tally, lacking, 0)
    assert len(kills.misses(tally, lanes=2)) == 1
    assert not kills.misses(tally, lanes=4)
