"""With many battles, lets the network's events gather, so that the process wakes once for several.

Each wake-up finds the processor's caches cold. In three interleaved pairs with 300 duels, the median was 0.42 of a core
with naps of 30 ms, and 0.50 without.
"""

import asyncio
import time

from engine.game.core.context import Game

NAP_SECONDS = 0.04
LOOK_SECONDS, IDLE_SECONDS = 0.001, 0.001
"""A look during which the thread worked for longer than that found the loop at work."""


async def gather_events(game: Game) -> None:
    """It naps only with nothing to do, and never inside or before a transaction, which would wait for it."""
    while True:
        if not game.is_crowded:
            await asyncio.sleep(1)
            continue
        began = time.thread_time()
        await asyncio.sleep(LOOK_SECONDS)
        if time.thread_time() - began < IDLE_SECONDS and not game.database.is_in_use:
            time.sleep(NAP_SECONDS)  # noqa: ASYNC251
