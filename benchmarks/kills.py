"""SIGKILLs real bot processes during mixed play, and checks the database and the messages after each.

    python -m benchmarks.kills [--kills 200] [--lanes 4] [--seed 1] [--totals FILE]
    scripts/with-postgres.sh python -m benchmarks.kills

Each lane has its own stand-in and database. The seed fixes the kinds of moment, not the timing of a real process.
Runs with different seeds add up in FILE. Exits 1 if anything was lost, doubled, stuck or never reached, and then keeps
the logs and any SQLite files. Exits 3 if only a limit of time was missed, which a busy machine can cause.
"""

import asyncio
import faulthandler
import math
import pickle
import random
import shutil
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path

import click

from tests.support import cluster
from tests.support.standin.kills import moments
from tests.support.standin.kills.lane import run_lane
from tests.support.standin.kills.tally import Tally

MOMENTS = {moments.STARTING: 3, moments.RANDOM: 4, moments.ANSWERING: 6, moments.COLD: 1}
MOMENTS |= {moment: 2 for moment in moments.AIMS if not (cluster.URL and moment == moments.BACKUP)}
MOST_BEHIND = 2
MOST_CHARGED = 1
"""Seconds: one step of the clock that it is read from."""
LONGEST_LANE = 50
"""Kills, after which a new database is begun: checking one takes longer as it grows."""
LONG_RUN = 200
"""Kills, from which a run must have reached everything."""
REACHED = (
    *("sales", "raids cleared", "tournaments finished", "sales reversed", "trades reversed"),
    *("seasons ended by hand", "seasons ended on time", "season prizes"),
    *("events begun", "events ended by hand", "events ended on time"),
    *(() if cluster.URL else ("backups",)),
)
TOLD = ("market purchase", "raid clear", "prize", "season prize", "reversal", "event", "event's end")
HUNG_SECONDS = 300
"""Without a kill. A lane times itself out sooner, unless its loop is blocked."""


def play_lane(folder: Path, kills: int, seed: int) -> Tally:
    def on_kill(tally: Tally) -> None:
        faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
        if not tally.kills.total() % 10:
            click.echo(f"lane {folder.name}: {tally.kills.total()} of {kills} kills, {len(tally.failures)} failures")

    folder.mkdir()
    dice, deck = random.Random(seed), [*Counter(MOMENTS).elements()]
    later = [moment for _ in range(0, kills, len(deck)) for moment in dice.sample(deck, len(deck))]
    faulthandler.dump_traceback_later(HUNG_SECONDS, exit=True)
    try:
        tally = asyncio.run(run_lane(folder, [moments.RANDOM, *later][:kills], seed, on_kill))
    finally:
        faulthandler.cancel_dump_traceback_later()
    tally.failures = [f"{folder}, {each}" for each in tally.failures]
    return tally


def never_reached(tally: Tally) -> list[str]:
    counts = {"resumed battle": tally.resumed.total()}
    if tally.kills.total() >= LONG_RUN:
        counts |= {f"{what} before a kill": tally.reached[what] for what in REACHED}
        counts |= {f"{what} shown to a player": tally.told[what] for what in TOLD}
        counts |= {f"work cut short {each}": tally.cut_short[each] for each in MOMENTS if each in moments.AIMS}
        counts["stage awaited"] = tally.stages_awaited
    return [f"no {what}, so its checks never ran" for what, count in counts.items() if not count]


def slow(tally: Tally) -> list[str]:
    found = [f"{len(tally.late)} interactions had no answer within 3 s"] if tally.late else []
    if over := [each for each in tally.behind if each > MOST_BEHIND]:
        found.append(f"{len(over)} of {len(tally.behind)} checkpoints were more than {MOST_BEHIND} s behind")
    if over := [each for each in tally.charged if each > MOST_CHARGED]:
        found.append(f"{len(over)} of {len(tally.charged)} battles were charged more than {MOST_CHARGED} s")
    return found


def summary(tally: Tally) -> str:
    def counted(counts: Counter) -> str:
        return f"{counts.total()}: " + ", ".join(f"{count} {name}" for name, count in counts.most_common())

    kinds, rulesets = Counter(), Counter()
    for (kind, ruleset), count in tally.resumed.items():
        kinds[kind] += count
        rulesets[ruleset] += count
    behind = tally.behind or [0]
    kills = tally.kills.total() or 1
    rows = {
        "Database": "PostgreSQL" if cluster.URL else "SQLite",
        "Seeds": ", ".join(map(str, tally.seeds)),
        "Kills": counted(tally.kills),
        "Of those, before the work was stored": counted(tally.cut_short),
        "Done before a lane's last kill": counted(tally.reached),
        "Interactions answered, and cut off": f"{tally.answers}, {tally.cut_off}",
        "Battles resumed, by kind": counted(kinds),
        "Battles resumed, by ruleset": counted(rulesets),
        "Panels, and those sent a second time": f"{tally.panels}, {tally.resent}",
        "Panels that came back only at a press": tally.woken,
        "Resumed panels with a stage again, by the next kill and in a last life": (
            f"{tally.stages_back}, {tally.stages_awaited}"
        ),
        "Last frames shown only after a restart": tally.last_frames,
        "Battles settled": tally.settled,
        "Tournaments finished after a lane's last kill": tally.cups_left_alone,
        "Checkpoint behind the battle's clock": f"worst {max(behind):.2f} s, median {statistics.median(behind):.2f} s",
        "Most time charged, by a clock in whole seconds": f"{max(tally.charged, default=0):.2f} s",
        "Things told to players": counted(tally.told),
        "Of those, found after every kill": tally.found.total(),
        "CPU a kill, in the bot and outside it": f"{tally.bot_cpu / kills:.2f} s, {tally.checker_cpu / kills:.2f} s",
    }
    lines = ["| Measure | Result |", "|---|---|", *(f"| {name} | {value} |" for name, value in rows.items())]
    verdicts = {
        "Lost, doubled or stuck": tally.failures,
        "Never reached": never_reached(tally),
        "Limits of time missed, which hold only on an idle machine": slow(tally),
    }
    for name, found in verdicts.items():
        lines += ["", f"{name}: {len(found)}", *(f"- {each}" for each in found)]
    return "\n".join(lines)


@click.command()
@click.option("--kills", type=click.IntRange(1, 10_000), default=LONG_RUN)
@click.option("--lanes", type=click.IntRange(1, 16), default=4, help="How many play at once.")
@click.option("--seed", type=int, default=1)
@click.option("--totals", type=click.Path(dir_okay=False, path_type=Path), help="Adds this run to those in the file.")
def main(kills: int, lanes: int, seed: int, totals: Path | None) -> None:
    tally = pickle.loads(totals.read_bytes()) if totals and totals.exists() else Tally()
    if seed in tally.seeds:
        raise click.UsageError(f"{totals} holds a run with seed {seed} already.")
    tally.seeds.append(seed)
    began, folder, earlier = time.monotonic(), Path(tempfile.mkdtemp(prefix="wildring-kills-")), len(tally.failures)
    count = min(kills, lanes * math.ceil(kills / lanes / LONGEST_LANE))
    with ProcessPoolExecutor(min(lanes, count)) as pool:
        jobs = [
            pool.submit(play_lane, folder / str(lane), len(range(lane, kills, count)), 1000 * seed + lane)
            for lane in range(count)
        ]
        for job in as_completed(jobs):
            tally += job.result()
            if totals:
                totals.write_bytes(pickle.dumps(tally))
            click.echo(f"{time.monotonic() - began:.0f} s: {tally.kills.total()} kills, {len(tally.failures)} failures")
    click.echo(summary(tally))
    if len(tally.failures) == earlier:
        shutil.rmtree(folder)
    raise SystemExit(1 if tally.failures or never_reached(tally) else 3 if slow(tally) else 0)


if __name__ == "__main__":
    main()
