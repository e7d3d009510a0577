"""Live duels in as many servers, on real bot processes, beside a bot with no rules and no database.

    python -m benchmarks.load [--duels 300] [--starts 40] [--pictures] [--ruleset tempo]
    scripts/with-postgres.sh .venv/bin/python -m benchmarks.load --processes 2

Linux only: it reads the processes' CPU time from /proc. Exits 1 on a miss.
"""

import asyncio
import contextlib
import itertools
import random
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.scratch import print_table, verdict
from cogs.live import edit_budget
from engine.combat.registry import RULESETS
from tests.support import cluster
from tests.support.standin.model import ATTACH_FILES, Member
from tests.support.standin.server import StandIn
from tests.support.standin.table import WILDRING, Duel, Table

FLOOR = (sys.executable, str(Path(__file__).with_name("floor_bot.py")))
MEASURED_SECONDS = 15
MOST_CPU, MOST_REQUESTS, SLOWEST_ANSWER, LONGEST_GAP = 1.5, 1.6, 0.5, 3.5


class Load(NamedTuple):
    duels: int
    starts: int
    pictures: bool
    options: dict[str, str]


class Figures(NamedTuple):
    cpu_per_request: float
    cores: float
    requests_per_duel_second: float
    p99_answer: float
    p99_gap: float
    not_begun: int


@contextlib.asynccontextmanager
async def running(command: Sequence[str], servers: int, processes: int) -> AsyncIterator[list[Table]]:
    """A table for each process, all at one stand-in. They use PostgreSQL if WILDRING_TEST_POSTGRES_URL is set."""
    async with contextlib.AsyncExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        shared = {"WILDRING_SHARD_COUNT": str(processes)}
        if cluster.URL:
            shared["WILDRING_DATABASE_URL"] = held.enter_context(cluster.databases())()
        discord = await held.enter_async_context(StandIn(servers))
        tables = [Table(discord, folder) for _ in range(processes)]
        for shard, table in enumerate(tables):
            held.push_async_callback(table.kill)
            table.env |= shared | {"WILDRING_SHARD_IDS": str(shard)}
            await table.remember(edit_budget.FACT, edit_budget.UNLIMITED)
            await table.launch(command)
        await asyncio.sleep(3)
        yield tables


async def begin_duels(table: Table, load: Load) -> list[tuple[tuple[Member, Member], Duel]]:
    """Those that began, each with its players."""
    pairs = [(await table.join("Ana", guild), await table.join("Bo", guild)) for guild in range(load.duels)]

    async def begin(number: int, ana: Member, bo: Member) -> Duel | None:
        await asyncio.sleep(number / load.starts)
        try:
            return await table.duel(ana, bo, **load.options)
        except AssertionError:  # no button came
            return None

    table.discord.ack_seconds.clear()
    duels = await asyncio.gather(*(begin(number, *pair) for number, pair in enumerate(pairs)))
    return [(pair, duel) for pair, duel in zip(pairs, duels, strict=True) if duel]


async def measure(command: Sequence[str], load: Load, processes: int = 1) -> Figures:
    async with running(command, load.duels, processes) as tables:
        table, discord = tables[0], tables[0].discord
        if not load.pictures:
            discord.bot_permissions &= ~ATTACH_FILES
        begun = await begin_duels(table, load)
        discord.ack_seconds.clear()
        cpu, requests, began = sum(map(Table.cpu_seconds, tables)), discord.api.requests, time.monotonic()
        seats = [seat for pair, duel in begun for seat in zip(pair, duel.panels, strict=True)]
        await asyncio.gather(*(table.fight(*seat, MEASURED_SECONDS) for seat in seats))
        cpu, requests = sum(map(Table.cpu_seconds, tables)) - cpu, discord.api.requests - requests
        seconds = time.monotonic() - began
        await table.expect_clean()
        gaps = [later - earlier for _, panel in seats for earlier, later in itertools.pairwise(panel.frames)]
        rate, lost = requests / len(begun) / seconds, load.duels - len(begun)
        return Figures(cpu / requests, cpu / seconds, rate, _p99(discord.ack_seconds), _p99(gaps), lost)


def _p99(values: Sequence[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--duels", type=click.IntRange(1, 2000), default=300)
@click.option("--starts", type=click.IntRange(1, 1000), default=40, help="Duels begun each second.")
@click.option("--pictures", is_flag=True, help="Let Wildring attach its cards. The baseline never draws any.")
@click.option("--ruleset", type=click.Choice(list(RULESETS)), default="tempo")
@click.option("--processes", type=click.IntRange(1, 16), default=1, help="Each serves one shard. The baseline has one.")
def main(duels: int, starts: int, pictures: bool, ruleset: str, processes: int) -> None:
    if processes > 1 and not cluster.URL:
        raise click.UsageError("Several processes need PostgreSQL: run this through scripts/with-postgres.sh.")
    random.seed(1)
    floor = asyncio.run(measure(FLOOR, Load(duels, starts, pictures, {})))
    ours = asyncio.run(measure((*WILDRING, "run"), Load(duels, starts, pictures, {"format": ruleset}), processes))
    ratio = ours.cpu_per_request / floor.cpu_per_request
    judged = [
        ("Duels that did not begin", ours.not_begun, floor.not_begun, 0),
        ("CPU a request, against the baseline", ratio, 1, MOST_CPU),
        ("Requests a duel-second", ours.requests_per_duel_second, floor.requests_per_duel_second, MOST_REQUESTS),
        ("p99 answer, s", ours.p99_answer, floor.p99_answer, SLOWEST_ANSWER),
        ("p99 gap between a panel's frames, s", ours.p99_gap, floor.p99_gap, LONGEST_GAP),
    ]
    rows = [(name, f"{own:.3g}", f"{base:.3g}", f"≤ {most}", verdict(own <= most)) for name, own, base, most in judged]
    rows.append(("CPU a request, ms", *(f"{1000 * each.cpu_per_request:.2f}" for each in (ours, floor)), "", ""))
    rows.append(("Cores in use", f"{ours.cores:.2f}", f"{floor.cores:.2f}", "", ""))
    print_table((f"{duels} {ruleset} duels", "Wildring", "Baseline", "Target", ""), rows)
    raise SystemExit(any(own > most for _, own, _, most in judged))


if __name__ == "__main__":
    main()
