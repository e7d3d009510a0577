"""Live duels in as many servers, on real bot processes, beside a bot with no rules and no database.

    python -m benchmarks.load [--duels 300] [--starts 40] [--pictures] [--ruleset tempo] [--seconds 15] [--alone]
    python -m benchmarks.load --duels 100 --pictures --films 20
    scripts/with-postgres.sh .venv/bin/python -m benchmarks.load --processes 2

Linux only: it reads the processes' CPU time from /proc. Exits 1 on a miss.
"""

import asyncio
import contextlib
import gc
import itertools
import random
import statistics
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks import film_rush
from benchmarks.scratch import KIB, SERVER, print_table, verdict
from cogs.live import edit_budget
from engine.combat.registry import RULESETS
from tests.support import cluster
from tests.support.standin.model import ATTACH_FILES, Member
from tests.support.standin.server import StandIn
from tests.support.standin.table import WILDRING, Duel, Table, until

FLOOR = (sys.executable, str(Path(__file__).with_name("floor_bot.py")))
MOST_CPU, MOST_CPU_WITH_PICTURES = 1.4, 1.6
MOST_REQUESTS, SLOWEST_ANSWER, LONGEST_GAP, MOST_KIB = 1.6, 0.5, 3.5, 1024


class Load(NamedTuple):
    duels: int
    starts: int
    pictures: bool
    options: dict[str, str]
    seconds: int = 15
    films: int = 0
    rules: Sequence[tuple[str, str]] = ()


class Figures(NamedTuple):
    cpu_per_request: float
    cores: float
    requests_per_duel_second: float
    p99_answer: float
    p99_gap: float
    not_begun: int
    uploads: list[float]
    """KiB, for each duel."""
    staged: float
    """The share of the panels' frames that had a stage."""
    films: list[film_rush.Answer]


@contextlib.asynccontextmanager
async def running(
    command: Sequence[str], servers: int, processes: int, fill: Callable[[str], Awaitable[None]] | None = None
) -> AsyncIterator[list[Table]]:
    """A table for each process, all at one stand-in. They use PostgreSQL if WILDRING_TEST_POSTGRES_URL is set.

    `fill` is given the database's URL, and may add to one more server, the scratch one.
    """
    async with contextlib.AsyncExitStack() as held:
        folder = Path(held.enter_context(tempfile.TemporaryDirectory()))
        shared = {"WILDRING_SHARD_COUNT": str(processes)}
        if cluster.URL:
            shared["WILDRING_DATABASE_URL"] = held.enter_context(cluster.databases())()
        discord = await held.enter_async_context(StandIn(servers))
        tables = [Table(discord, folder) for _ in range(processes)]
        if fill:
            discord.guilds.append(str(SERVER))
            await fill((tables[0].env | shared)["WILDRING_DATABASE_URL"])
        for shard, table in enumerate(tables):
            held.push_async_callback(table.kill)
            table.env |= shared | {"WILDRING_SHARD_IDS": str(shard)}
            await table.remember(edit_budget.FACT, edit_budget.UNLIMITED)
            await table.launch(command)
        await asyncio.sleep(3)
        yield tables


async def begin_duels(table: Table, load: Load) -> list[tuple[tuple[Member, Member], Duel]]:
    """Those that began, each with its players."""
    pairs = [(await table.join("Ana", n, admin=True), await table.join("Bo", n)) for n in range(load.duels)]
    for (ana, _), (key, value) in itertools.product(pairs, load.rules):
        await table.discord.slash(ana, "ruleset set", key=key, value=value)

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
    gc.collect()
    gc.disable()  # the stand-in's own collections take up to 0.4 s at 600 duels, and would count as slow answers
    viewers: list[Member] = []

    async def fill(url: str) -> None:
        viewers.extend(await film_rush.past_duellists(url, load.films))

    async with running(command, load.duels, processes, fill if load.films else None) as tables:
        table, discord = tables[0], tables[0].discord
        if not load.pictures:
            discord.bot_permissions &= ~ATTACH_FILES
        for member in viewers:
            await discord.slash(member, "replay")
        begun = await begin_duels(table, load)
        discord.ack_seconds.clear()
        cpu, requests, began = sum(map(Table.cpu_seconds, tables)), discord.api.requests, time.monotonic()
        seats = [seat for pair, duel in begun for seat in zip(pair, duel.panels, strict=True)]
        films = asyncio.create_task(film_rush.watch_at_once(discord, viewers))
        await asyncio.gather(*(table.fight(*seat, load.seconds) for seat in seats))
        cpu, requests = sum(map(Table.cpu_seconds, tables)) - cpu, discord.api.requests - requests
        seconds = time.monotonic() - began
        await films
        ended = [duel.public for _, duel in begun if not duel.panels[0].controls("move:")]
        await until(lambda: not any(each.has_stage for each in ended), "the results' cards", 30)
        await table.expect_clean()
        gaps = [later - earlier for _, panel in seats for earlier, later in itertools.pairwise(panel.frames)]
        rate, lost = requests / len(begun) / seconds, load.duels - len(begun)
        uploads = [sum(each.uploaded for each in duel.messages) / KIB for _, duel in begun]
        staged = sum(panel.staged for _, panel in seats) / sum(len(panel.frames) for _, panel in seats)
        p99s = _p99(discord.ack_seconds), _p99(gaps)
        return Figures(cpu / requests, cpu / seconds, rate, *p99s, lost, uploads, staged, films.result())


def _p99(values: Sequence[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]


def _column(run: Figures) -> dict[str, str]:
    made, refused = ([each.seconds for each in run.films if each.made is wanted] for wanted in (True, False))
    return {
        "CPU a request, ms": f"{1000 * run.cpu_per_request:.2f}",
        "Cores in use": f"{run.cores:.2f}",
        "KiB uploaded for a duel, mean": f"{statistics.mean(run.uploads):.0f}",
        "Panels' frames with a stage": f"{run.staged:.0%}",
        "Films made, and the longest wait": f"{len(made)}, {max(made):.1f} s" if made else "",
        "Films refused, and the longest wait": f"{len(refused)}, {max(refused):.1f} s" if refused else "",
    }


def report(title: str, runs: dict[str, Figures], most_cpu: float | None) -> bool:
    """Whether the first run met its targets. Its CPU is weighed against the last's."""
    ours, *_ = each_run = list(runs.values())
    judged: list[tuple[str, Callable[[Figures], float], float | None]] = [
        ("Duels that did not begin", lambda run: run.not_begun, 0),
        ("CPU a request, against the baseline", lambda r: r.cpu_per_request / each_run[-1].cpu_per_request, most_cpu),
        ("Requests a duel-second", lambda run: run.requests_per_duel_second, MOST_REQUESTS),
        ("p99 answer, s", lambda run: run.p99_answer, SLOWEST_ANSWER),
        ("p99 gap between a panel's frames, s", lambda run: run.p99_gap, LONGEST_GAP),
        ("KiB uploaded for a duel, most", lambda run: max(run.uploads), MOST_KIB),
    ]
    rows = [
        (name, *(f"{round(read(run), 3):.4g}" for run in each_run), f"≤ {most}", verdict(read(ours) <= most))
        for name, read, most in judged
        if most is not None
    ]
    columns = [*map(_column, each_run)]
    told = [(name, *(each[name] for each in columns), "", "") for name, figure in columns[0].items() if figure]
    print_table((title, *runs, "Target", ""), rows + told)
    return all(row[-1] == verdict(True) for row in rows)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--duels", type=click.IntRange(1, 2000), default=300)
@click.option("--starts", type=click.IntRange(1, 1000), default=40, help="Duels begun each second.")
@click.option("--seconds", type=click.IntRange(5, 840), default=15, help="Of play, unless every duel ends sooner.")
@click.option("--pictures", is_flag=True, help="Let Wildring attach stages and cards. The baseline never draws any.")
@click.option("--ruleset", type=click.Choice(list(RULESETS)), default="tempo")
@click.option("--processes", type=click.IntRange(1, 16), default=1, help="Each serves one shard. The baseline has one.")
@click.option("--films", type=click.IntRange(0, 100), default=0, help="Asked for at once. The baseline then has none.")
@click.option("--alone", is_flag=True, help="Run no baseline, to find how many duels a core carries.")
@click.option("--rule", "rules", nargs=2, multiple=True, help="A key and a value for Wildring's servers.")
def main(
    duels: int,
    starts: int,
    seconds: int,
    pictures: bool,
    ruleset: str,
    processes: int,
    films: int,
    alone: bool,
    rules: Sequence[tuple[str, str]],
) -> None:
    if processes > 1 and not cluster.URL:
        raise click.UsageError("Several processes need PostgreSQL: run this through scripts/with-postgres.sh.")
    if films and not pictures:
        raise click.UsageError("Films need --pictures.")
    random.seed(1)
    wildring, load = (*WILDRING, "run"), Load(duels, starts, pictures, {"format": ruleset}, seconds, rules=rules)
    runs, most_cpu = {"Wildring": asyncio.run(measure(wildring, load._replace(films=films), processes))}, None
    if films and not alone:
        runs["Without films"] = asyncio.run(measure(wildring, load, processes))
    elif not alone:
        runs["Baseline"] = asyncio.run(measure(FLOOR, load._replace(options={}, rules=())))
        most_cpu = MOST_CPU_WITH_PICTURES if pictures else MOST_CPU
    raise SystemExit(not report(f"{duels} {ruleset} duels", runs, most_cpu))


if __name__ == "__main__":
    main()
