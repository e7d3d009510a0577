"""The loop naps only among many battles, and never inside or before a transaction."""

import asyncio
import contextlib

import pytest

from cli import batching
from engine.game.core.context import MANY_BATTLES

DOING = {
    "nothing": lambda database: contextlib.nullcontext(),
    "reading": lambda database: database.read(),
    "waiting to write": lambda database: database.queue.waiting(60),
}


@pytest.mark.parametrize(
    ("battles", "doing", "naps"),
    [
        (MANY_BATTLES, "nothing", True),
        (MANY_BATTLES, "reading", False),
        (MANY_BATTLES, "waiting to write", False),
        (5, "nothing", False),
    ],
)
async def test_when_it_naps(game, monkeypatch, battles, doing, naps):
    taken = []
    monkeypatch.setattr(batching.time, "sleep", taken.append)
    monkeypatch.setattr(batching.time, "thread_time", lambda: 0)
    monkeypatch.setattr(batching, "LOOK_SECONDS", 0)
    monkeypatch.setattr(game, "live", dict.fromkeys(range(battles)))
    async with DOING[doing](game.database):
        task = asyncio.create_task(batching.gather_events(game))
        for _ in range(5):
            await asyncio.sleep(0)
        task.cancel()
    assert bool(taken) == naps
