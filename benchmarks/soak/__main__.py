"""Plays everything at once on one real bot process, and watches its event loop and its memory.

    python -m benchmarks.soak [--minutes 20] [--seed 1] [--block-ms 0]

Exits 1 on a miss, or if some kind of play never happened, and then keeps the log, the readings and the database.
"""

import asyncio
import json
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import click

from benchmarks.scratch import SERVER, print_table
from benchmarks.soak import census, old_server, targets
from benchmarks.soak.crowd import Everyone
from benchmarks.soak.watch import Second
from cogs.live import edit_budget
from tests.support.standin.kills.witness import Witness
from tests.support.standin.server import StandIn
from tests.support.standin.table import Table

MIB = 2**20
LISTED = 8


async def soak(folder: Path, minutes: float, seed: int, block_ms: int) -> list[str]:
    discord, lines = StandIn(2), folder / "readings.jsonl"
    discord.guilds[1], discord.api = str(SERVER), Witness(discord.gateway, discord.faults)
    async with discord:
        table = Table(discord, folder)
        crowd = Everyone(table, random.Random(seed), await old_server.fill(table.env["WILDRING_DATABASE_URL"]))
        await table.remember(edit_budget.FACT, edit_budget.UNLIMITED)
        try:
            await table.launch((sys.executable, "-m", "benchmarks.soak.watched_bot", str(lines), str(block_ms)))
            await crowd.set_up()
            await play(crowd, 60 * minutes)
            readings = [Second(*json.loads(line)) for line in lines.read_text().split("\n")[:-1]]
            code = await table.stop()
        finally:
            await table.kill()
    counts = census.count(table.database, discord.api, crowd.seen)
    report(counts, readings, discord.ack_seconds)
    log = table.log.read_text()
    return [
        *targets.misses(readings),
        *(f"never happened: {name}" for name, count in counts.items() if not count),
        *dict.fromkeys(each for each in discord.faults if not each.startswith("no answer")),
        *[f"a traceback in the log: {log[log.find('Traceback') :][:1500]}"] * ("Traceback" in log),
        *[f"the bot exited with {code}"] * bool(code),
    ]


async def play(crowd: Everyone, seconds: float) -> None:
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(each) for each in crowd.activities()]
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()


def report(counts: dict[str, int], readings: list[Second], answers: list[float]) -> None:
    print_table(("What happened", "Times"), counts.items())
    worst = sorted(enumerate(readings), key=lambda each: -each[1].cpu_gap)[:LISTED]
    print_table(
        ("Longest blocks, ms of CPU", "Of which collecting garbage", "Reading", "Mostly in"),
        ((f"{1000 * each.cpu_gap:.0f}", f"{1000 * each.collecting:.0f}", at, each.where) for at, each in worst),
    )
    blocks = targets.quarters([each.blocks for each in readings])
    judged = "" if len(readings) >= targets.SHORTEST_FOR_MEMORY else " (too short a run to judge)"
    rows = {}
    for name, resident in targets.sizes(readings).items():
        rows |= {
            f"The {name}'s resident MiB, by quarter": ", ".join(f"{e / MIB:.1f}" for e in targets.quarters(resident)),
            f"The {name}'s growth from the second quarter to the last": f"{targets.growth(resident):+.1%}{judged}",
            f"The {name}'s peak MiB": f"{max(resident) / MIB:.1f}",
        }
    rows |= {
        "Python blocks, by quarter": ", ".join(f"{each:,.0f}" for each in blocks),
        "Longest gap by the wall clock": f"{1000 * max(each.wall_gap for each in readings):.0f} ms",
        "Interactions, and those unanswered in 3 s": f"{len(answers)}, {sum(each >= 3 for each in answers)}",
        "p99 answer": f"{1000 * statistics.quantiles(answers, n=100)[-1]:.0f} ms",
    }
    print_table(("Measure", "Result"), rows.items())


@click.command()
@click.option("--minutes", type=click.FloatRange(0.1, 600), default=20)
@click.option("--seed", type=int, default=1)
@click.option("--block-ms", type=click.IntRange(0, 2000), default=0, help="Block the loop once, to see the check fail.")
def main(minutes: float, seed: int, block_ms: int) -> None:
    folder = Path(tempfile.mkdtemp(prefix="wildring-soak-"))
    if missed := asyncio.run(soak(folder, minutes, seed, block_ms)):
        click.echo("\n".join(f"- {each}" for each in missed))
        raise SystemExit(f"The log, the readings and the database are in {folder}")
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
