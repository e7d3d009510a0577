"""Background tasks: kept alive while they run, logged if they fail, and stopped together. Loops outlive a failure."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from engine.errors import Unavailable
from engine.game.core.clock import Clock

log = logging.getLogger(__name__)

Step = Callable[[], Awaitable[float | None]]
"""One pass of a loop. It may return the seconds until the next, or DONE."""
DONE = math.inf
RETRY_SECONDS = 60
FAILURES_IN_A_ROW = 3


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._failures: dict[str, int] = {}
        self._running: set[asyncio.Task[None]] = set()

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def repeat(self, name: str, step: Step, seconds: float) -> None:
        """Runs `step` now, and `seconds` after each pass. A name that is running is left alone."""
        if name not in self._failures:
            self._failures[name] = 0
            self.start(self._repeat(name, step, seconds))

    @property
    def failing(self) -> list[str]:
        return [name for name, failures in self._failures.items() if failures >= FAILURES_IN_A_ROW]

    async def stop(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    async def _repeat(self, name: str, step: Step, seconds: float) -> None:
        while True:
            try:
                asked = await step()
                self._failures[name], wait = 0, seconds if asked is None else asked
            except Exception as error:
                self._failures[name], wait = self._failures[name] + 1, min(seconds, RETRY_SECONDS)
                if isinstance(error, Unavailable):
                    log.warning("The loop for %s is waiting for the database: %s", name, error)
                else:
                    log.exception("The loop for %s failed, and goes on", name)
            if wait == DONE:
                return
            await self._clock.sleep(wait)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("A background task failed", exc_info=error)
