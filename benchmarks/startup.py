"""How long a real bot process stays busy after it is ready in many servers, beside bare discord.py.

    python -m benchmarks.startup [--servers 10000]

The database knows every server. Half have seasons, and a tenth each a live board, spawns and an event. A member runs
/start twice a second throughout. Linux only: it reads CPU time from /proc. Exits 1 if the bot is busy for over 3 s.
"""

import asyncio
import contextlib
import itertools
import sqlite3
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click
from sqlalchemy import select

from benchmarks.scratch import SNOWFLAKE, print_table, scratch_game, verdict
from engine.game import alarm_loop
from engine.game.admin import live_boards, seasons, settings
from engine.game.core.context import Game, Who
from engine.game.core.servers import LIVE_BOARD
from engine.game.events import ready_made
from engine.game.seasons.schedule import MONTHS, Schedule
from engine.storage.tables.events import events
from engine.storage.tables.seasons import season_settings
from engine.storage.tables.servers import servers
from engine.storage.tables.timers import alarms, notices
from engine.storage.tables.wild import spawns
from tests.support.standin.model import Member
from tests.support.standin.table import PATIENCE, Table, laid, until

TARGET_SECONDS, LONGEST_SECONDS = 3, 20
WINDOW_SECONDS, QUIET_WINDOWS, QUIET_CORES = 0.5, 6, 0.2
"""Idle is so many windows in a row below this share of a core, with no alarm left that was due when it was ready."""
SORTS = 10
NOTING_READY = (sys.executable, "-m", "benchmarks.noting_ready")


class Start(NamedTuple):
    cpu_until_ready: float
    busy: float
    cpu_while_busy: float
    slowest_answer: float


async def set_up(game: Game, server_id: int, sort: int) -> None:
    """The stand-in gives a server's one channel the server's id."""
    admin = Who(server_id, SNOWFLAKE, "Admin")
    await game.server(server_id)
    if sort < 5:
        await seasons.set_schedule(game, admin, Schedule(next(iter(MONTHS))))
        await settings.choose_announce_channel(game, admin, server_id)
    if sort == 0:
        await live_boards.place(game, admin, server_id)
    elif sort == 4:
        await settings.choose_spawn_channel(game, admin, server_id)
    elif sort == 5:
        await ready_made.radiant_weekend(game, admin, "Radiant weekend", server_id)


async def populate(file: Path, ids: list[int]) -> None:
    """One server of each sort is set up through the use cases, and the others are copies of its rows."""
    async with scratch_game(kept_in=file) as game:
        for sort, model in enumerate(ids[:SORTS]):
            await set_up(game, model, sort)
        while await alarm_loop.ring_due(game):  # what setting up has left to do
            pass
        spawn_ms = 60_000 * game.servers[ids[0]].rules.social.spawn_minutes
        async with game.database.write() as tx:
            await tx.delete(notices, notices.c.kind != LIVE_BOARD)
            await tx.delete(spawns)
            await tx.update(notices, notices.c.kind == LIVE_BOARD, message_id=SNOWFLAKE, due_at=None)
            for table in (servers, season_settings, events, notices, alarms):
                owner = table.c.id if table is servers else table.c.server_id
                columns = [each for each in table.c if each is owner or each.name != "id"]
                for sort, model in enumerate(ids[:SORTS]):
                    copies = [
                        {name: server_id if value == model else value for name, value in row.items()}
                        for row in await tx.mappings(select(*columns).where(owner == model))
                        for server_id in ids[SORTS + sort :: SORTS]
                    ]
                    await tx.insert_all(table, copies)
            turn = alarms.c.server_id // 2**22 - ids[0] // 2**22
            spread = game.clock.now() + turn * spawn_ms // len(ids)
            await tx.update(alarms, alarms.c.kind == game.alarms.spawn, due_at=spread)


def alarms_due(file: Path, by: float) -> int:
    with contextlib.closing(sqlite3.connect(file)) as database:
        return database.execute("SELECT count(*) FROM alarms WHERE due_at <= ?", (1000 * by,)).fetchone()[0]


async def start(table: Table, *command: str, rings_alarms: bool = True) -> Start:
    (note := table.folder / "ready").write_text("")
    await table.launch((*NOTING_READY, *command))
    ready_at, cpu_at_ready = map(float, (await until(note.read_text, "the bot to be ready", PATIENCE)).split())
    discord, answers = table.discord, len(table.discord.ack_seconds)
    busy_until, cpu_when_idle = at, cpu = ready_at, cpu_at_ready
    guilds, quiet = itertools.cycle(discord.guilds), 0
    while quiet < QUIET_WINDOWS and at < ready_at + LONGEST_SECONDS:
        await asyncio.gather(discord.slash(Member(next(guilds), "Ana"), "start"), asyncio.sleep(WINDOW_SECONDS))
        began, cpu_before, at, cpu = at, cpu, time.time(), table.cpu_seconds()
        quiet += 1
        if cpu - cpu_before > QUIET_CORES * (at - began) or (rings_alarms and alarms_due(table.database, ready_at)):
            busy_until, cpu_when_idle, quiet = at, cpu, 0
    await table.expect_clean()
    await table.stop()
    return Start(cpu_at_ready, busy_until - ready_at, cpu_when_idle - cpu_at_ready, max(discord.ack_seconds[answers:]))


async def measure(count: int) -> dict[str, Start]:
    with tempfile.TemporaryDirectory() as folder:
        async with laid(Path(folder), count) as table:
            await populate(table.database, [int(each) for each in table.discord.guilds])
            return {
                "First start": await start(table, "cli.main", "run"),
                "Restart": await start(table, "cli.main", "run"),
                "Bare discord.py": await start(table, "benchmarks.floor_bot", rings_alarms=False),
            }


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--servers", "count", type=click.IntRange(SORTS, 100_000), default=10_000)
def main(count: int) -> None:
    starts = asyncio.run(measure(count))
    rows = [
        (name, *(f"{seconds:.2f} s" for seconds in each), verdict(each.busy <= TARGET_SECONDS))
        for name, each in starts.items()
    ]
    print_table((f"{count:,} servers", "CPU until ready", "Then busy for", "CPU meanwhile", "Slowest answer", ""), rows)
    sys.exit(any(each.busy > TARGET_SECONDS for each in starts.values()))


if __name__ == "__main__":
    main()
