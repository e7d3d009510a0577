"""Starts the bot as a fork of a process that has imported it already, which saves two seconds of CPU a life."""

import asyncio
import multiprocessing
import os
import signal

from tests.support.standin.kills import forked_bot
from tests.support.standin.table import PATIENCE, Table, until


class Fork:
    """What a table needs of an `asyncio.subprocess.Process`."""

    def __init__(self, table: Table, cue: str | None) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([f"{__package__}.warm_parent"])
        self._cues, sender = context.Pipe(duplex=False)
        self._process = context.Process(target=forked_bot.live, args=(table.env, table.log, cue, sender), daemon=True)
        with sender:
            self._process.start()
        self.pid = self._process.pid

    @property
    def returncode(self) -> int | None:
        return self._process.exitcode

    def send_signal(self, number: int) -> None:
        os.kill(self.pid, number)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    async def wait(self) -> int:
        await until(lambda: self.returncode is not None, "the bot to end", PATIENCE)
        self._cues.close()
        return self.returncode

    async def cued(self) -> None:
        """Returns as the bot begins the work that it was to give a cue for, or dies."""
        loop, readable = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._cues, readable.set)
        try:
            await readable.wait()
        finally:
            loop.remove_reader(self._cues)
