"""The process that draws films. Pickled jobs come in on standard input, and their answers go out on standard output."""

import os
import pickle
import queue
import sys
import threading
import traceback
from typing import Any, BinaryIO

from cogs.runtime import allocator

NICENESS = 10


def serve() -> None:
    if sys.platform != "win32":  # there, its parent sets the priority
        os.nice(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr  # a stray print must not pass for an answer
    jobs: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, jobs), daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(jobs.get()), answers)
            answers.flush()
            allocator.give_back()
    except BrokenPipeError:  # the bot died as an answer was on its way
        os._exit(0)


def _listen(source: BinaryIO, jobs: "queue.SimpleQueue[bytes]") -> None:
    """The pipe closes however the bot ends, and that ends this process, even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(source))
    finally:
        os._exit(0)


def _answer(job: bytes) -> tuple[Any, str]:
    """The result, or a traceback."""
    try:
        function, argument = pickle.loads(job)
        return function(argument), ""
    except Exception:
        return None, traceback.format_exc()


if __name__ == "__main__":
    serve()
