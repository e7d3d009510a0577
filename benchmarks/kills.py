"""SIGKILLs real bot processes during mixed play, and checks the database and the messages after each.

    python -m benchmarks.kills [--kills 300] [--lanes 4] [--seed 1]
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
LONG_LANE = 12
"""Kills in each lane, from which a run must have reached a sale, a cleared raid and a tournament's end."""


def play_lane(folder: Path, kills: int, seed: int) -> Tally:
    folder.mkdir()
    later = random.Random(seed).choices(list(MOMENTS), list(MOMENTS.values()), k=kills - 1)
    return asyncio.run(run_lane(folder, [RANDOM, *later], seed))


def misses(tally: Tally, lanes: int) -> list[str]:
    found = [*tally.failures, *tally.late]
    if not tally.resumed:
        found.append("no battle was resumed, so nothing was shown")
    if tally.kills.total() >= LONG_LANE * lanes:
        reached = {
            "market purchase": tally.sales,
            "raid clear": tally.raids_cleared,
            "prize": tally.cups_between_kills,
        }
        unseen = (what for what, count in reached.items() if not (count and tally.told[what]))
        found += [f"no {what} was both shown and followed by a kill, so its checks never ran" for what in unseen]
    if over := [each for each in tally.behind if each > MOST_BEHIND]:
        found.append(f"{len(over)} checkpoints were more than {MOST_BEHIND} s behind")
    if over := [each for each in tally.charged if each > MOST_CHARGED]:
        found.append(f"{len(over)} battles were charged more than {MOST_CHARGED} s")
    return found


def summary(tally: Tally, missed: list[str], seconds: float) -> str:
    def counted(counts: Counter) -> str:
        return f"{counts.total()}: " + ", ".join(f"{count} {name}" for name, count in counts.most_common())

    kinds, rulesets = Counter(), Counter()
    for (kind, ruleset), count in tally.resumed.items():
        kinds[kind] += count
        rulesets[ruleset] += count
    behind = tally.behind or [0]
    early = statistics.fmean([spent for place, spent in tally.seconds if place < 0.5] or [0])
    late = statistics.fmean([spent for place, spent in tally.seconds if place >= 0.5] or [0])
    rows = {
        "Database": "PostgreSQL" if cluster.URL else "SQLite",
        "Kills": counted(tally.kills),
        "Interactions cut off unanswered": tally.cut_off,
        "Battles resumed, by kind": counted(kinds),
        "Battles resumed, by ruleset": counted(rulesets),
        "Panels, and those sent a second time": f"{tally.panels}, {tally.resent}",
        "Last frames shown only after a restart": tally.last_frames,
        "Battles settled": tally.settled,
        "Market purchases before the last kill": tally.sales,
        "Raids cleared before the last kill": tally.raids_cleared,
        "Tournaments finished before the last kill, and after": f"{tally.cups_between_kills}, {tally.cups_left_alone}",
        "Checkpoint behind the battle's clock": f"worst {max(behind):.2f} s, median {statistics.median(behind):.2f} s",
        "Most time charged, by a clock in whole seconds": f"{max(tally.charged, default=0):.2f} s",
        "Things told to players": counted(tally.told),
        "Of those, found after every kill": tally.found.total(),
        "Failures": len(missed),
        "CPU a kill outside the bot, in a lane's first and second half": f"{early:.1f} s, {late:.1f} s",
        "Run time": f"{seconds:.0f} s",
    }
    table = ["| Measure | Result |", "|---|---|", *(f"| {name} | {value} |" for name, value in rows.items())]
    return "\n".join([*table, "", *(f"- {miss}" for miss in missed)]).rstrip()


@click.command()
@click.option("--kills", type=click.IntRange(1, 10_000), default=300)
@click.option("--lanes", type=click.IntRange(1, 16), default=4)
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
    missed = misses(tally, lanes)
    click.echo(summary(tally, missed, time.monotonic() - began))
    if missed:
        raise SystemExit(f"The databases and logs are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
