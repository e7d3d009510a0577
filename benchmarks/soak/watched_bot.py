"""`wildring run`, with a watch on its loop from the moment it is ready. It writes a line of JSON a second to a file.

python -m benchmarks.soak.watched_bot FILE MILLISECONDS_TO_BLOCK_ONCE
"""

import asyncio
import contextlib
import json
import sys
import time
from pathlib import Path

from benchmarks.soak.watch import Second, Watch, resident
from bot import Wildring
from cli.main import main
from engine.game.tournaments import store

ROUND_MS = 20_000
"""In place of three minutes, which no rule shortens: a round that nobody attends is then resolved every 20 s."""


def burn(seconds: float) -> None:
    until = time.thread_time() + seconds
    while time.thread_time() < until:
        pass


def with_worker(bot: Wildring, second: Second) -> Second:
    with contextlib.suppress(OSError):  # it has just ended
        if process := bot.films._worker._process:
            return second._replace(worker=resident(process.pid))
    return second


def run(readings: Path, block_ms: int) -> int:
    on_ready = Wildring.on_ready
    with readings.open("w", buffering=1) as lines:

        async def watched(self: Wildring) -> None:
            Wildring.on_ready = on_ready  # type: ignore[method-assign]
            Watch(lambda second: print(json.dumps(with_worker(self, second)), file=lines))
            asyncio.get_running_loop().call_later(5, burn, block_ms / 1000)
            await on_ready(self)

        Wildring.on_ready = watched  # type: ignore[method-assign]
        store.AT_ONCE_MS = ROUND_MS
        return main(["run"])


if __name__ == "__main__":
    sys.exit(run(Path(sys.argv[1]), int(sys.argv[2])))
