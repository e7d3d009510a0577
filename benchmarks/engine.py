"""Moves per CPU second of the tempo engine, beside a fixed workload measured in the same run.

Run `python -m benchmarks.engine`. Exits 1 under 100 times the peer, whose speed is estimated from that workload unless
`--peer` measures it.
"""

import itertools
import json
import math
import random
import shlex
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import click

from benchmarks.scratch import verdict
from engine.analysis.simulate import random_setups
from engine.combat.kernel import Battle
from engine.content.pack.files import bundled_pack
from engine.content.rules.model import Rules

TARGET = 100
STEPS_PER_PEER_MOVE = 2200
"""Steps of `reference` in the CPU time of one move by the peer, on Python 3.11. Measure it again if either changes."""
TURN_SECONDS = 0.05


@dataclass(slots=True)
class _Walker:
    place: float = 0

    def step(self, roll: float) -> int:
        self.place += math.sqrt(roll) if roll < 0.5 else -roll / 2
        return int(self.place)


def reference(steps: int = 2000) -> int:
    """Calls, attributes, arithmetic and small tuples, as in a battle, but with none of the engine's code."""
    dice, walkers, trail = random.Random(1).random, (_Walker(), _Walker()), []
    for number in range(steps):
        roll = dice()
        trail.append((number, roll, walkers[number % 2].step(roll)))
    return len(trail)


def rates(seconds: float, *works: Callable[[], int]) -> list[float]:
    """What each gets done in a CPU second. They take short turns, so that a busy machine slows them alike."""
    done: Counter[int] = Counter()
    spent = [0.0] * len(works)
    while sum(spent) < seconds:
        for index, work in enumerate(works):
            began = time.process_time()
            while (turn := time.process_time() - began) < TURN_SECONDS:
                done[index] += work()
            spent[index] += turn
    return [done[index] / total for index, total in enumerate(spent)]


def tempo_battles() -> Callable[[], int]:
    """Teams are drawn beforehand. Setting up each battle, and keeping all its events, are counted."""
    setups = itertools.cycle(list(random_setups(bundled_pack(), Rules(), "tempo", 200, seed=1)))

    def play_one() -> int:
        battle = Battle(next(setups))
        battle.finish()
        return battle.moves

    return play_one


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--peer", help='The peer\'s benchmark: one command line that prints {"moves_per_cpu_second": N}.')
@click.option("--seconds", type=click.FloatRange(0.1), default=10.0, help="Of CPU, for the engine and the workload.")
def main(peer: str | None, seconds: float) -> None:
    ours, steps = rates(seconds, tempo_battles(), reference)
    click.echo(f"tempo: {ours:,.0f} moves per CPU second; reference: {steps:,.0f} steps")
    theirs = steps / STEPS_PER_PEER_MOVE
    click.echo(f"peer, estimated: {theirs:,.0f}; ratio {ours / theirs:.0f}x")
    if peer:
        printed = subprocess.run(shlex.split(peer), check=True, capture_output=True, text=True).stdout
        theirs = json.loads(printed)["moves_per_cpu_second"]
        click.echo(f"peer, measured: {theirs:,}; ratio {ours / theirs:.0f}x; {steps / theirs:,.0f} steps a move")
    click.echo(f"target {TARGET}x: {verdict(met := ours >= TARGET * theirs)}")
    sys.exit(not met)


if __name__ == "__main__":
    main()
