"""Measures, from inside a process, how long its event loop goes without a turn, and how much memory it holds."""

import asyncio
import gc
import resource
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

ROOT = f"{Path(__file__).parents[2]}/"
BEAT_SECONDS = 0.005
LOOK_SECONDS = 0.01
SUSPECT_SECONDS = 0.02
"""Of CPU since the last beat, from which the loop's stack is sampled."""


class Second(NamedTuple):
    resident: int
    blocks: int
    """Python's own allocations, which tell a leak from a fragmented heap."""
    cpu_gap: float
    """The most CPU time that the loop's thread spent between two beats."""
    collecting: float
    """How much of that was garbage collection."""
    where: str
    wall_gap: float
    worker: int = 0
    """The resident size of the process that draws films, while there is one."""


def resident(process: int | str = "self") -> int:
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * resource.getpagesize()


class Watch:
    """Only a timer and the thread's own clock, so any event loop will do, and a loaded machine adds nothing."""

    def __init__(self, report: Callable[[Second], object], every: float = 1) -> None:
        self._report, self._every = report, every
        self._loop, self._thread = asyncio.get_running_loop(), threading.get_ident()
        self._cpu, self._wall = time.thread_time(), time.monotonic()
        self._due, self._worst, self._wall_gap = self._wall + every, (0.0, 0.0, ""), 0.0
        self._collecting = 0.0
        self._stacks: list[str] = []
        self._stopped = threading.Event()
        gc.callbacks.append(self._time_collection)
        threading.Thread(target=self._sample, args=(time.pthread_getcpuclockid(self._thread),), daemon=True).start()
        self._timer = self._loop.call_later(BEAT_SECONDS, self._beat)

    def stop(self) -> None:
        self._timer.cancel()
        self._stopped.set()
        gc.callbacks.remove(self._time_collection)

    def _beat(self) -> None:
        cpu, wall = time.thread_time(), time.monotonic()
        if cpu - self._cpu > self._worst[0]:
            where = "".join(stack for stack, _ in Counter(self._stacks).most_common(1))
            self._worst = (cpu - self._cpu, self._collecting, where)
        self._wall_gap = max(self._wall_gap, wall - self._wall)
        self._cpu, self._wall, self._collecting, self._stacks = cpu, wall, 0.0, []
        if wall >= self._due:
            self._report(Second(resident(), sys.getallocatedblocks(), *self._worst, self._wall_gap))
            self._due, self._worst, self._wall_gap = wall + self._every, (0.0, 0.0, ""), 0.0
        self._timer = self._loop.call_later(BEAT_SECONDS, self._beat)

    def _time_collection(self, phase: str, _: object) -> None:
        if threading.get_ident() == self._thread:
            self._collecting += time.thread_time() * (-1 if phase == "start" else 1)

    def _sample(self, clock: int) -> None:
        while not self._stopped.wait(LOOK_SECONDS):
            if time.clock_gettime(clock) - self._cpu > SUSPECT_SECONDS:
                frames = [frame.f_code for frame, _ in traceback.walk_stack(sys._current_frames()[self._thread])]
                own = [e for e in frames if e.co_filename.startswith(ROOT) and "site-packages" not in e.co_filename]
                named = (f"{Path(each.co_filename).stem}.{each.co_name}" for each in own[:-3][:6] or frames[:3])
                self._stacks.append(" < ".join(named))
