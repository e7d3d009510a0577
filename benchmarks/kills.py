"""SIGKILLs real bot processes during mixed play, and checks the database and the messages after each.

    python -m benchmarks.kills [--kills 100] [--lanes 2] [--seed 1]
    scripts/with-postgres.sh python -m benchmarks.kills

Each lane has its own stand-in and database. The seed fixes the kinds of moment, not the timing of a real process.
Exits 1 on a miss, and then keeps the logs and any SQLite files.
"""

import asyncio
import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import fields
from functools import reduce
from operator import add
from pathlib import Path

import click

from tests.support import cluster
from tests.support.standin.kills.lane import ANSWERING, RANDOM, STARTING, Tally, run_lane

MOMENTS = {STARTING: 1, RANDOM: 2, ANSWERING: 2}
MOST_BEHIND = 2
MOST_CHARGED = 1
"""Seconds: one step of the clock that it is read from."""


def play_lane(folder: Path, kills: int, seed: int) -> Tally:
    folder.mkdir()
    later = random.Random(seed).choices(list(MOMENTS), list(MOMENTS.values()), k=kills - 1)
    return asyncio.run(run_lane(folder, [RANDOM, *later], seed))


def misses(tally: Tally) -> list[str]:
    found = [*tally.failures, *tally.late]
    if not tally.resumed:
        found.append("no battle was resumed, so nothing was shown")
    if over := [each for each in tally.behind if each > MOST_BEHIND]:
        found.append(f"{len(over)} checkpoints were more than {MOST_BEHIND} s behind")
    if over := [each for each in tally.charged if each > MOST_CHARGED]:
        found.append(f"{len(over)} battles were charged more than {MOST_CHARGED} s")
    return found


def summary(tally: Tally, seconds: float) -> str:
    def counted(counts: Counter) -> str:
        return f"{counts.total()}: " + ", ".join(f"{count} {name}" for name, count in counts.most_common())

    kinds, rulesets = Counter(), Counter()
    for (kind, ruleset), count in tally.resumed.items():
        kinds[kind] += count
        rulesets[ruleset] += count
    behind = tally.behind or [0]
    rows = {
        "Database": "PostgreSQL" if cluster.URL else "SQLite",
        "Kills": counted(tally.kills),
        "Interactions cut off unanswered": tally.cut_off,
        "Battles resumed, by kind": counted(kinds),
        "Battles resumed, by ruleset": counted(rulesets),
        "Panels, and those sent a second time": f"{tally.panels}, {tally.resent}",
        "Last frames shown only after a restart": tally.last_frames,
        "Battles settled": tally.settled,
        "Tournaments finished in play, and when left alone": f"{tally.cups_between_kills}, {tally.cups_left_alone}",
        "Checkpoint behind the battle's clock": f"worst {max(behind):.2f} s, median {statistics.median(behind):.2f} s",
        "Most time charged, by a clock in whole seconds": f"{max(tally.charged, default=0):.2f} s",
        "Things told to players": counted(tally.told),
        "Of those, found after every kill": tally.found.total(),
        "Failures": len(misses(tally)),
        "Run time": f"{seconds:.0f} s",
    }
    table = ["| Measure | Result |", "|---|---|", *(f"| {name} | {value} |" for name, value in rows.items())]
    return "\n".join([*table, "", *(f"- {miss}" for miss in misses(tally))]).rstrip()


@click.command()
@click.option("--kills", type=click.IntRange(1, 10_000), default=100)
@click.option("--lanes", type=click.IntRange(1, 16), default=2)
@click.option("--seed", type=int, default=1)
def main(kills: int, lanes: int, seed: int) -> None:
    began, folder, lanes = time.monotonic(), Path(tempfile.mkdtemp(prefix="wildring-kills-")), min(lanes, kills)
    with ProcessPoolExecutor(lanes) as pool:
        jobs = [
            pool.submit(play_lane, folder / str(lane), len(range(lane, kills, lanes)), 100 * seed + lane)
            for lane in range(lanes)
        ]
        tallies = [job.result() for job in jobs]
    tally = Tally(*(reduce(add, (getattr(each, part.name) for each in tallies)) for part in fields(Tally)))
    click.echo(summary(tally, time.monotonic() - began))
    if misses(tally):
        raise SystemExit(f"The databases and logs are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
