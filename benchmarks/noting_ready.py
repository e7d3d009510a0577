"""Runs a bot's module with its arguments, and writes the time and CPU time of its `ready` to a file of that name."""

import runpy
import sys
import time
from pathlib import Path

import discord

dispatch = discord.Client.dispatch


def noting(client: discord.Client, event: str, /, *arguments: object) -> None:
    if event == "ready":
        Path("ready").write_text(f"{time.time()} {time.process_time()}")
    dispatch(client, event, *arguments)


if __name__ == "__main__":
    discord.Client.dispatch = noting
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__")
