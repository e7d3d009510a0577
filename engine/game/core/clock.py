"""Time, passed in so that tests and the demo can own it."""

import asyncio
import time

BEAT_MS = 250
STALL_MS = 1000


class Clock:
    _beat_at: int | None = None
    _stalled = 0

    def now(self) -> int:
        """Unix milliseconds."""
        return time.time_ns() // 1_000_000

    def steady(self) -> int:
        """Milliseconds that never jump, for battles. While it is watched, a stall of the process does not count."""
        now = time.monotonic_ns() // 1_000_000
        if self._beat_at is not None:
            if now - self._beat_at > STALL_MS:
                self._stalled += now - self._beat_at - BEAT_MS
            self._beat_at = now
        return now - self._stalled

    async def watch(self) -> None:
        """Reads the clock so often that a longer gap can only be a stall."""
        self._beat_at = time.monotonic_ns() // 1_000_000
        try:
            while True:
                await self.sleep(BEAT_MS / 1000)
                self.steady()
        finally:
            self._beat_at = None

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
