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
        self._moved_at = 0.0

    def moved(self) -> None:
        """A writer has got the database's own lock."""
        self._moved_at = asyncio.get_running_loop().time()

    @contextlib.asynccontextmanager
    async def waiting(self, stuck_seconds: float) -> AsyncIterator[None]:
        """Refuses once the queue has stood still for that long."""
        loop = asyncio.get_running_loop()
        began = loop.time()
        timer: asyncio.TimerHandle

        def look() -> None:
            nonlocal timer
            if (due := min(self._moved_at + stuck_seconds, began + LONGEST_SECONDS)) > loop.time():
                timer = loop.call_at(due, look)
            else:
                limit.reschedule(began)

        timer = loop.call_at(began + stuck_seconds, look)
        try:
            async with asyncio.timeout(None) as limit:
                yield
        except TimeoutError:
            raise Unavailable("too many writers are waiting") from None
        finally:
            timer.cancel()
            for listener in self.on_wait:
                listener(loop.time() - began)
