"""How long a writer waits for its turn: through a rush, but not through an outage."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable

from engine.errors import Unavailable

LONGEST_SECONDS = 10


class WriteQueue:
    def __init__(self) -> None:
        self.on_wait: list[Callable[[float], object]] = []
        """Told how many seconds each writer waited, whether or not it got its turn."""
        self.length = 0
        self._moved_at = 0.0

    def moved(self) -> None:
        """A writer has got the database's own lock."""
        self._moved_at = asyncio.get_running_loop().time()

    @contextlib.asynccontextmanager
    async def waiting(self, stuck_seconds: float) -> AsyncIterator[None]:
        """Refuses once the queue has stood still for that long."""
        loop = asyncio.get_running_loop()
        began = loop.time()
        self.length += 1
        try:
            async with asyncio.timeout(None) as limit:
                deadline = _Deadline(
                    limit, lambda: min(max(began, self._moved_at) + stuck_seconds, began + LONGEST_SECONDS)
                )
                with contextlib.closing(deadline):
                    yield
        except TimeoutError:
            raise Unavailable("too many writers are waiting") from None
        finally:
            self.length -= 1
            for listener in self.on_wait:
                listener(loop.time() - began)


class _Deadline:
    """Ends a time limit at a moment that may move later. A closure would be a cycle, and keep the task in memory."""

    def __init__(self, limit: asyncio.Timeout, due: Callable[[], float]) -> None:
        self._limit, self._due, self._loop = limit, due, asyncio.get_running_loop()
        self._timer = self._loop.call_at(due(), self._look)

    def close(self) -> None:
        self._timer.cancel()

    def _look(self) -> None:
        if (due := self._due()) > self._loop.time():
            self._timer = self._loop.call_at(due, self._look)
        else:
            self._limit.reschedule(due)
