"""Turns Ctrl-C and SIGTERM into an orderly stop, on every platform."""

import asyncio
import contextlib
import signal
from collections.abc import Coroutine, Iterator
from typing import Any

STOPS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGBREAK") if hasattr(signal, name)]


@contextlib.contextmanager
def stop_requests() -> Iterator[asyncio.Event]:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    with contextlib.ExitStack() as undo:
        for number in STOPS:
            try:
                loop.add_signal_handler(number, stop.set)
                undo.callback(loop.remove_signal_handler, number)
            except NotImplementedError:  # Windows
                previous = signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
                undo.callback(signal.signal, number, previous)
        yield stop


async def run_until(stop: asyncio.Event, *works: Coroutine[Any, Any, None]) -> None:
    """Cancels every work on a stop, or once one of them ends; raises whatever they raise before that."""
    tasks = [asyncio.create_task(work) for work in (*works, stop.wait())]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
