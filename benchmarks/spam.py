"""How long ten members wait for answers while another on their server floods the bot, beside a quiet server.

    python -m benchmarks.spam [--rate 200]

Exits 1 if their p99 answer takes over a second.
"""

import asyncio
import statistics
import tempfile
import time
from pathlib import Path

import click

from tests.support.standin.model import Member
from tests.support.standin.table import Table, laid

MEMBERS, SECONDS = 10, 20


async def use(table: Table, member: Member, offset: float) -> list[float]:
    await asyncio.sleep(offset)
    waits = []
    for _ in range(SECONDS):
        began = time.monotonic()
        await table.discord.slash(member, "collection")
        waits.append(time.monotonic() - began)
        await asyncio.sleep(1)
    return waits


async def flood(table: Table, member: Member, rate: int) -> None:
    began = time.monotonic()
    async with asyncio.TaskGroup() as sending:
        for sent in range(rate * SECONDS):
            await asyncio.sleep(began + sent / rate - time.monotonic())
            sending.create_task(table.discord.slash(member, "profile"))


async def measure(rate: int) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        async with laid(Path(folder), 1) as table:
            await table.launch()
            await asyncio.sleep(3)
            spammer, *members = [await table.join(f"Member{number}") for number in range(MEMBERS + 1)]
            for name, pace in (("Baseline: nobody floods", 0), (f"One member sends {rate} commands a second", rate)):
                users = (use(table, member, number / MEMBERS) for number, member in enumerate(members))
                _, *found = await asyncio.gather(flood(table, spammer, pace), *users)
                waits = [1000 * wait for each in found for wait in each]
                p99 = statistics.quantiles(waits, n=100, method="inclusive")[-1]
                click.echo(f"{name}: the others wait {statistics.median(waits):.0f} ms, p99 {p99:.0f} ms")
            return p99 <= 1000


@click.command()
@click.option("--rate", type=click.IntRange(1, 2000), default=200)
def main(rate: int) -> None:
    raise SystemExit(not asyncio.run(measure(rate)))


if __name__ == "__main__":
    main()
