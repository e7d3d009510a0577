"""Measures, from inside a process, how long its event loop goes without a turn, and how much memory it holds."""

import asyncio
import atexit
import gc
import resource
import signal
import sys
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from types import FrameType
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
        gc.callbacks.append(self._time_collection)
        signal.signal(signal.SIGVTALRM, self._sample)
        signal.setitimer(signal.ITIMER_VIRTUAL, LOOK_SECONDS, LOOK_SECONDS)
        atexit.register(signal.setitimer, signal.ITIMER_VIRTUAL, 0)  # the signal would kill a process that is ending
        self._timer = self._loop.call_later(BEAT_SECONDS, self._beat)

    def stop(self) -> None:
        self._timer.cancel()
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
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

    def _sample(self, _: int, top: FrameType | None) -> None:
        """Run by a signal, in the loop's own thread: walking its stack from another can meet a freed frame."""
        if time.thread_time() - self._cpu > SUSPECT_SECONDS:
            frames = [frame.f_code for frame, _ in traceback.walk_stack(top)]
            own = [e for e in frames if e.co_filename.startswith(ROOT) and "site-packages" not in e.co_filename]
            named = (f"{Path(each.co_filename).stem}.{each.co_name}" for each in own[:-3][:6] or frames[:3])
            self._stacks.append(" < ".join(named))
