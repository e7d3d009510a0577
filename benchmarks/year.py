"""Weighs a year of a busy server, and times what reads its growing tables after a week and after the year.

Run `python -m benchmarks.year`. Half the members are keen: each day, twelve encounters, a climb, the delve, two rated
duels, the ladder and a trade. The others have two encounters, and share the duels and the trade. No season ends
during the year. Exits 1 if a case is over its target, or if a query plan walks the whole of a growing table.
"""

import asyncio
import contextlib
import re
import sqlite3
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from typing import Any, NamedTuple

import click
from sqlalchemy import Engine, event

from benchmarks.busy_server import GROWING, BusyServer, busy_server
from benchmarks.scratch import print_table, verdict
from benchmarks.year_cases import WHOLE_ACCOUNT, cases
from cli import heap

WEEKS, CALLS = 52, 5
MOST_ADDED_MS, WHOLE_ACCOUNT_MS = 20, 1000
_WALK = re.compile(rf"SCAN ({'|'.join(GROWING)})\b")
_BYTES = "SELECT tbl_name, sum(pgsize) FROM dbstat('main', 1) JOIN sqlite_master USING (name) GROUP BY 1"
Statement = tuple[str, Any]


class Timing(NamedTuple):
    cpu_ms: float
    walked: set[str]
    """The growing tables of which some plan reads every row."""


@contextlib.contextmanager
def overheard() -> Iterator[list[Statement]]:
    heard: list[Statement] = []

    def hear(_: object, __: object, sql: str, values: Any, ___: object, many: bool) -> None:
        if not many and sql.startswith(("SELECT", "UPDATE", "DELETE", "WITH")):
            heard.append((sql, values))

    event.listen(Engine, "before_cursor_execute", hear)
    try:
        yield heard
    finally:
        event.remove(Engine, "before_cursor_execute", hear)


def plan_of(raw: sqlite3.Connection, statement: Statement) -> list[str]:
    return [step[-1] for step in raw.execute(f"EXPLAIN QUERY PLAN {statement[0]}", statement[1])]


def print_if_slow(raw: sqlite3.Connection, name: str, statement: Statement) -> None:
    if statement[0].startswith("SELECT"):
        began = time.process_time()
        raw.execute(*statement).fetchall()
        if (spent := 1000 * (time.process_time() - began)) > 2:
            print(f"{name}, {spent:.0f} ms:", *statement[0].split(), "\n   ", "; ".join(plan_of(raw, statement)))


async def time_case(raw: sqlite3.Connection, name: str, call: Callable[[], Awaitable[Any]], plans: bool) -> Timing:
    with overheard() as heard:
        await call()  # also compiles its statements, which a process does once
    spent = []
    for _ in range(CALLS):
        began = time.process_time()
        await call()
        spent.append(1000 * (time.process_time() - began))
    distinct = dict(heard).items()
    for statement in distinct if plans else ():
        print_if_slow(raw, name, statement)
    steps = (step for statement in distinct for step in plan_of(raw, statement))
    return Timing(statistics.median(spent), {found[1] for step in steps if (found := _WALK.match(step))})


async def time_all(server: BusyServer, plans: bool) -> dict[str, Timing]:
    with contextlib.closing(sqlite3.connect(server.keen.game.database.path)) as raw:
        return {name: await time_case(raw, name, call, plans) for name, call in cases(server).items()}


def print_sizes(server: BusyServer) -> None:
    days, sizes = 2 * server.pairs * 7 * WEEKS, dict(server.raw.execute(_BYTES))
    counts = {table: server.raw.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in GROWING}
    rows = [(table, f"{counts[table]:,}", f"{counts[table] / days:.2f}", sizes[table]) for table in GROWING]
    rows = [*sorted(rows, key=lambda row: -row[-1]), ("The whole file", "", "", sum(sizes.values()))]
    print_table(
        ("Table, with its indexes", "Rows", "Rows a member-day", "MB", "Bytes a member-day"),
        ((*row, f"{size / 1e6:.1f}", f"{size / days:,.0f}") for *row, size in rows),
    )


async def measure(pairs: int, plans: bool) -> bool:
    async with busy_server(pairs) as server:
        heap.freeze()
        early = await time_all(server, plans=False)
    async with busy_server(pairs) as server:  # another, as the cases delete accounts and move the clock
        for week in range(1, WEEKS):
            server.add_week(week)
        print_sizes(server)
        late = await time_all(server, plans)
    rows = []
    for name, (cpu_ms, walked) in late.items():
        most = WHOLE_ACCOUNT_MS if name in WHOLE_ACCOUNT else early[name].cpu_ms + MOST_ADDED_MS
        figures = (f"{each:.1f}" for each in (early[name].cpu_ms, cpu_ms, most))
        rows.append((name, *figures, ", ".join(sorted(walked)), verdict(cpu_ms <= most and not walked)))
    print_table(("Median ms of CPU", "After a week", "After a year", "Target", "Tables walked", ""), rows)
    return all(row[-1] == verdict(True) for row in rows)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--pairs", type=click.IntRange(CALLS + 2, 200), default=25, help="Of a keen member and a casual one.")
@click.option("--plans", is_flag=True, help="Print each read that takes over 2 ms after the year, with its plan.")
def main(pairs: int, plans: bool) -> None:
    raise SystemExit(not asyncio.run(measure(pairs, plans)))


if __name__ == "__main__":
    main()
