"""discord.py waits out a 429 in silence, holding a frame that grows stale. A task can ask to be told instead."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar

import aiohttp

PATIENT_SECONDS = 2
"""A shorter wait is one token's or one route's own bucket, which the library handles well."""
impatient: ContextVar[bool] = ContextVar("impatient", default=False)


class RateLimited(Exception):
    def __init__(self, seconds: float) -> None:
        super().__init__(f"rate limited for {seconds:g} s")
        self.seconds = seconds


def watcher(listeners: Sequence[Callable[[], object]] = ()) -> aiohttp.TraceConfig:
    """For a client's `http_trace`. The listeners are told of every 429."""

    async def answered(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.status != 429:
            return
        for listener in listeners:
            listener()
        if impatient.get() and response.content_type == "application/json":
            seconds = float((await response.json()).get("retry_after", 0))
            if seconds > PATIENT_SECONDS:
                raise RateLimited(seconds)

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(answered)
    return trace
