"""Draws pictures off the event loop, or leaves them out."""

import asyncio
import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from cogs.ui.screen import Picture

log = logging.getLogger(__name__)

DRAW_SECONDS = 1.0
"""A picture that takes longer is left out, so that the answer is never late."""
LONGEST_QUEUE = 8
SHED = Counter(dict.fromkeys(("loop_lag", "drawing", "rate_limit", "refused"), 0))
"""How many pictures have been left out, by cause."""
_THREAD = ThreadPoolExecutor(1, "pictures")
"""One thread: more would only fight the event loop for the interpreter."""
_waiting: set[asyncio.Future[bytes]] = set()


async def draw(picture: Picture) -> bytes | None:
    """None if the bot is too busy for it: a live frame simply asks again next time."""
    if picture.made:
        return picture.draw()
    if len(_waiting) >= LONGEST_QUEUE:
        SHED["drawing"] += 1
        return None
    _waiting.add(drawing := asyncio.get_running_loop().run_in_executor(_THREAD, picture.draw))
    try:
        async with asyncio.timeout(DRAW_SECONDS):
            return await drawing
    except TimeoutError:
        SHED["drawing"] += 1
        return None
    except Exception:
        log.exception("The picture %s could not be drawn", picture.name)
        return None
    finally:
        _waiting.discard(drawing)
