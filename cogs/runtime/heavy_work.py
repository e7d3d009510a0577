"""Bounds the commands that cost far more than a press, so that one member cannot slow every server."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from cogs.runtime.throttle import Allowance, Rate
from engine.game.core.clock import Clock
from engine.game.core.context import Who
from engine.game.core.messages import Refusal

PER_MINUTE = 6
LONGEST_QUEUE = 8


class HeavyWork:
    def __init__(self, clock: Clock) -> None:
        self._allowance = Allowance(clock, Rate(PER_MINUTE, PER_MINUTE / 60))
        self._turn = asyncio.Lock()
        self._queued: set[int] = set()

    @contextlib.asynccontextmanager
    async def turn(self, who: Who) -> AsyncIterator[None]:
        """One job runs at a time in the whole process, and a member has one in the queue."""
        if who.user_id in self._queued:
            raise Refusal("heavy_running")
        if len(self._queued) >= LONGEST_QUEUE:
            raise Refusal("heavy_busy", limit=LONGEST_QUEUE)
        if not self._allowance.take(who.user_id):
            raise Refusal("heavy_often", limit=PER_MINUTE)
        self._queued.add(who.user_id)
        try:
            async with self._turn:
                yield
        finally:
            self._queued.discard(who.user_id)
