"""discord.py waits out a 429 in silence, holding a frame that grows stale. A task can ask to be told instead."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence

import aiohttp

PATIENT_SECONDS = 2
"""A shorter wait is one token's or one route's own bucket, which the library handles well."""
_impatient: set[asyncio.Task[object] | None] = set()


class RateLimited(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"rate limited for {seconds:g} s")
        self.seconds = seconds


@contextlib.contextmanager
def impatient() -> Iterator[None]:
    """For this task alone. A context variable would pass to each task that it starts, and none expects the error."""
    _impatient.add(task := asyncio.current_task())
    try:
        yield
    finally:
        _impatient.discard(task)


def watcher(listeners: Sequence[Callable[[], object]] = ()) -> aiohttp.TraceConfig:
    """For a client's `http_trace`. The listeners are told of every 429."""

    async def answered(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.status != 429:
            return
        for listener in listeners:
            listener()
        if asyncio.current_task() in _impatient and response.content_type == "application/json":
            seconds = float((await response.json()).get("retry_after", 0))
            if seconds > PATIENT_SECONDS:
                raise RateLimited(seconds)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(answered)
    return trace
