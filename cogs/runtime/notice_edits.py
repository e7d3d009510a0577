"""The edits of notices that are under way, so that none lands on a battle that takes its message over."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from engine.game.core.clock import Clock

GRACE_MS = 1000
"""Enough for a request that has left. One that takes longer is most likely waiting out a rate limit."""


class NoticeEdits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._out: dict[int, asyncio.Timeout] = {}

    @contextlib.asynccontextmanager
    async def editing(self, message_id: int) -> AsyncIterator[None]:
        """Raises TimeoutError if the edit is given up."""
        async with asyncio.timeout(None) as self._out[message_id]:
            try:
                yield
            finally:
                del self._out[message_id]

    async def finish(self, message_id: int) -> None:
        """Lets an edit of that message land, or gives it up."""
        until = self._clock.steady() + GRACE_MS
        while message_id in self._out and self._clock.steady() < until:
            await self._clock.sleep(0.05)
        if (limit := self._out.get(message_id)) and not limit.expired():
            limit.reschedule(-1)
