"""Moves per CPU second of the tempo engine, beside a peer measured in the same run.

    python -m benchmarks.engine [--peer "COMMAND"]

COMMAND prints {"moves_per_cpu_second": N}. Exits 1 under 30 times the peer.
"""

import itertools
import json
import shlex
import subprocess
import time

import click

from engine.analysis.simulate import random_setups
from engine.combat.kernel import Battle
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

TARGET = 30


def moves_per_cpu_second(seconds: float) -> float:
    """Teams are drawn beforehand. Setting up each battle, and keeping all its events, are counted."""
    setups = itertools.cycle(list(random_setups(bundled_pack(), Rules(), "tempo", 200, seed=1)))
    moves, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        battle = Battle(next(setups))
        battle.finish()
        moves += battle.moves
    return moves / spent


@click.command()
@click.option("--peer", help="The peer's benchmark, as one command line.")
@click.option("--seconds", default=10.0)
def main(peer: str | None, seconds: float) -> None:
    ours = moves_per_cpu_second(seconds)
    click.echo(f"tempo: {ours:,.0f} moves per CPU second")
    if peer:
        printed = subprocess.run(shlex.split(peer), check=True, capture_output=True, text=True).stdout
        theirs = json.loads(printed)["moves_per_cpu_second"]
        click.echo(f"peer: {theirs:,}; ratio {ours / theirs:.0f}x (target {TARGET}x)")
        raise SystemExit(ours < TARGET * theirs)


if __name__ == "__main__":
    main()
