"""Runs a function in a process of low priority, which starts on demand, is used again and goes away when idle.

A `ProcessPoolExecutor` would import the whole bot into its process, and cannot stop a job that hangs.
"""

import contextlib
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from cogs.runtime.films import child

A = TypeVar("A")
R = TypeVar("R")

IDLE_SECONDS = 60.0
LONGEST_SECONDS = 60.0
"""Far more than a film needs, since on a busy machine its process is the last to run."""


class WorkerFailed(Exception):
    pass


class Worker:
    """`run` blocks, and takes one job at a time. `stop` may be called from any thread."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None
        self._in_use = threading.Lock()

    def run(self, function: Callable[[A], R], argument: A) -> R:
        job = pickle.dumps((function, argument))
        with self._in_use:
            if self._process and self._process.poll() is not None:
                self._discard()
            process = self._process = self._process or _start()
            assert process.stdin and process.stdout
            self._after(LONGEST_SECONDS, process.kill)
            result: R
            try:
                pickle.dump(job, process.stdin)
                process.stdin.flush()
                result, trouble = pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                self._discard()
                raise WorkerFailed(f"It crashed, or took over {LONGEST_SECONDS:g} s: {process.returncode}") from error
            self._after(IDLE_SECONDS, self.rest)
        if trouble:
            raise WorkerFailed(trouble)
        return result

    def rest(self) -> None:
        """Ends the process, once any job is done."""
        with self._in_use:
            self._discard()

    def stop(self) -> None:
        """Ends the process now, and fails any job."""
        if process := self._process:
            process.kill()
        self.rest()

    def _after(self, seconds: float, action: Callable[[], None]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, action)
        self._timer.daemon = True
        self._timer.start()

    def _discard(self) -> None:
        if self._timer:
            self._timer.cancel()
        if process := self._process:
            self._process = None
            with contextlib.suppress(OSError), process:  # closes its pipes, and waits for it
                process.kill()


def _start() -> "subprocess.Popen[bytes]":
    """In a group of its own, so that Ctrl-C reaches only the bot."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
    return subprocess.Popen(
        [sys.executable, "-P", "-m", child.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        creationflags=flags,
        process_group=0,
    )
