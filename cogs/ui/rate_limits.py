"""discord.py waits out a 429 in silence, holding a frame that grows stale. A task can ask to be told instead."""

import asyncio
import contextlib
from collections.abc import Callable, Iterator, Sequence

import aiohttp
from aiohttp.connector import Connection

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


def watcher(listeners: Sequence[Callable[[], object]] = ()) -> type[aiohttp.ClientResponse]:
    """For a session's `response_class`. The listeners are told of every 429."""

    class Watched(aiohttp.ClientResponse):
        async def start(self, connection: Connection) -> aiohttp.ClientResponse:
            await super().start(connection)
            if self.status == 429:
                for listener in listeners:
                    listener()
                if asyncio.current_task() in _impatient and self.content_type == "application/json":
                    seconds = float((await self.json()).get("retry_after", 0))
                    if seconds > PATIENT_SECONDS:
                        raise RateLimited(seconds)
            return self

    return Watched
