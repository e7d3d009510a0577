"""Times boards, collections, the market, autocomplete and activity on servers of 100,000 and 1,000,000 players.

Run `python -m benchmarks.queries`. Exits 1 if an ordinary case misses its target, and 3 if the machine was too noisy
to tell.
"""

import asyncio
import math
import os
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import click
from sqlalchemy import select

from benchmarks.huge_server import Size, fill
from benchmarks.query_cases import CONTRIVED, OWN_TARGETS_MS, Case, cases
from benchmarks.scratch import SERVER, HeldClock, print_table, scratch_game
from cli import heap
from engine.game.core.context import Game
from engine.storage.tables.servers import bans

TARGETS_MS = {Size(100_000, 1_000_000): 20, Size(1_000_000, 2_000_000): 40}
QUIET_MS = 2
"""The most that the baseline's p95 may be for the machine to count as quiet."""
CONTRIVED_CALLS = 20
EXIT_CODES = {"MISSED": 1, "too noisy": 3, "ok": 0}
"""The worst first."""


class Timing(NamedTuple):
    """Each figure is a p95 in milliseconds."""

    case: Case
    wall: float
    cpu: float
    baseline: float
    target: int

    @property
    def verdict(self) -> str:
        """Noise never turns a miss into a pass. It only excuses waiting, not work."""
        if self.wall <= (target := OWN_TARGETS_MS.get(self.case.work, self.target)):
            return "ok"
        return "too noisy" if self.baseline > QUIET_MS and self.cpu <= target else "MISSED"


def p95(values: Sequence[float]) -> float:
    return sorted(values)[math.ceil(0.95 * len(values)) - 1]


def worst(timings: Sequence[Timing]) -> str:
    return min((each.verdict for each in timings), key=list(EXIT_CODES).index, default="ok")


async def timed(call: Callable[[], Awaitable[Any]]) -> tuple[float, float]:
    """Milliseconds by the clock, and of this process's CPU."""
    wall, cpu = time.perf_counter(), time.process_time()
    await call()
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu)


async def ban(game: Game, count: int, players: int) -> None:
    async with game.database.write(SERVER) as tx:
        await tx.delete(bans)
        await tx.insert_all(bans, [{"server_id": SERVER, "user_id": 2 + at * players // count} for at in range(count)])
    game.servers.clear()


async def measure(size: Size, calls: int, only: str, keep: Path | None) -> list[Timing]:
    async def empty_read() -> None:
        async with game.database.read() as tx:
            await tx.value(select(1))

    timings = []
    async with scratch_game(HeldClock(), keep / f"{size.players}.db" if keep else None) as game:
        await game.server(SERVER)
        fill(game, size)
        os.sync()  # or the kernel writes the new file out during the timed calls
        heap.freeze()
        for case in cases(game, size.players):
            if only.lower() not in f"{case.work}: {case.name}".lower():
                continue
            await ban(game, case.banned, size.players)
            if not await case.call():  # also compiles its statements, which a process does once
                raise click.ClickException(f"{case.work}: {case.name} did not find what was stored")
            count = min(calls, CONTRIVED_CALLS) if case.work in CONTRIVED else calls
            rounds = [(*await timed(case.call), (await timed(empty_read))[0]) for _ in range(count)]
            wall, cpu, baseline = map(p95, zip(*rounds, strict=True))
            timings.append(Timing(case, wall, cpu, baseline, TARGETS_MS[size]))
    return timings


def print_groups(title: str, groups: dict[str, list[Timing]], *, judged: bool) -> None:
    """A row for each group, with its slowest case at each size."""
    rows = []
    for name, group in groups.items():
        slowest = [
            max((each for each in group if each.target == target), key=lambda each: each.wall)
            for target in TARGETS_MS.values()
        ]
        figures = [f"{each.wall:.1f} ({each.cpu:.1f}, {each.baseline:.1f})" for each in slowest]
        rows.append((name, len(group) // len(slowest), *figures, worst(group) if judged else "not judged"))
    if rows:
        print_table((title, "Cases", *(f"{size.players:,} players" for size in TARGETS_MS), "Verdict"), rows)


def report(timings: list[Timing], every_case: bool) -> None:
    ordinary: dict[str, list[Timing]] = {}
    contrived: dict[str, list[Timing]] = {}
    by_case: dict[str, list[Timing]] = {}
    for each in timings:
        work = each.case.work
        (contrived if work in CONTRIVED else ordinary).setdefault(work, []).append(each)
        if work not in CONTRIVED:
            by_case.setdefault(f"{work}: {each.case.name}", []).append(each)
    print_groups("Work", ordinary, judged=True)
    print_groups("Contrived", contrived, judged=False)
    print_groups(
        "Case", {name: each for name, each in by_case.items() if every_case or worst(each) != "ok"}, judged=True
    )


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--calls", type=click.IntRange(20, 10_000), default=100, help="Timed calls of each ordinary case.")
@click.option("--only", default="", help="Run only the cases whose names hold this text.")
@click.option("--every-case", is_flag=True, help="List every ordinary case, not only those over the target.")
@click.option(
    "--keep",
    type=click.Path(exists=True, file_okay=False, writable=True, path_type=Path),
    help="A folder in which to keep the filled databases (1.2 GB), and to find them next time.",
)
def main(calls: int, only: str, every_case: bool, keep: Path | None) -> None:
    timings = []
    for size in TARGETS_MS:
        timings += asyncio.run(measure(size, calls, only, keep))
        if not timings:
            raise click.BadParameter(f"no case's name holds {only!r}", param_hint="--only")
    targets = " and ".join(f"{target} ms" for target in TARGETS_MS.values())
    print(f"p95 of {calls} calls in ms (of CPU time, of the baseline), for the slowest case. Targets: {targets}.")
    print(*(f"{work}: {target} ms.\n" for work, target in OWN_TARGETS_MS.items()))
    report(timings, every_case)
    sys.exit(EXIT_CODES[worst([each for each in timings if each.case.work not in CONTRIVED])])


if __name__ == "__main__":
    main()
