"""`wildring run` in a fork. Two idle waits are shorter, and it can say when it begins a piece of work."""

import importlib
import os
import sys
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from bot import Wildring
from cli import main, run

READY_SECONDS = 0.3
"""discord.py waits 2 s for more servers."""
FIRST_BACKUP_SECONDS = 1


class SoonReady(Wildring):
    async def setup_hook(self) -> None:
        self._connection.guild_ready_timeout = READY_SECONDS
        await super().setup_hook()


def live(env: dict[str, str], log: Path, cue: str | None, cues: Connection) -> None:
    """`cue` is the full name of a function, each call of which is reported."""
    os.environ.clear()
    os.environ.update(env)
    os.chdir(log.parent)
    with log.open("ab") as file:
        os.dup2(file.fileno(), 1)
        os.dup2(file.fileno(), 2)
    run.Wildring, run.FIRST_BACKUP_SECONDS = SoonReady, FIRST_BACKUP_SECONDS
    if cue:
        path, _, name = cue.rpartition(".")
        module = importlib.import_module(path)
        setattr(module, name, partial(_report, cues, getattr(module, name)))
    sys.exit(main.main(["run"]))


def _report(cues: Connection, work, /, *arguments, **options):
    cues.send_bytes(b"!")
    return work(*arguments, **options)
