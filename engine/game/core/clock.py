"""Time, passed in so that tests and the demo can own it."""

import asyncio
import time


class Clock:
    def now(self) -> int:
        """Unix milliseconds."""
        return time.time_ns() // 1_000_000

    def steady(self) -> int:
        """Milliseconds that never jump, for battles."""
        return time.monotonic_ns() // 1_000_000

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
