"""The loop naps only among many battles, and never inside a transaction."""

import asyncio
import contextlib

import pytest

from cli import batching
from engine.game.core.context import MANY_BATTLES


@pytest.mark.parametrize(
    ("battles", "reading", "naps"), [(MANY_BATTLES, False, True), (MANY_BATTLES, True, False), (5, False, False)]
)
async def test_when_it_naps(game, monkeypatch, battles, reading, naps):
    taken = []
    monkeypatch.setattr(batching.time, "sleep", taken.append)
    monkeypatch.setattr(batching.time, "thread_time", lambda: 0)
    monkeypatch.setattr(batching, "LOOK_SECONDS", 0)
    monkeypatch.setattr(game, "live", dict.fromkeys(range(battles)))
    async with game.database.read() if reading else contextlib.nullcontext():
        task = asyncio.create_task(batching.gather_events(game))
        for _ in range(5):
            await asyncio.sleep(0)
        task.cancel()
    assert bool(taken) == naps
