"""Live duels and writing commands on a real bot process, before and during its automatic backup of a large database.

    python -m benchmarks.backup [--megabytes 1000] [--duels 100]

Exits 1 if anything is refused or lost, if a p99 misses during the backup, or if the copy is not sound.
"""

import asyncio
import itertools
import os
import random
import shutil
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.busy_server import busy_server
from benchmarks.load import LONGEST_GAP, SLOWEST_ANSWER
from benchmarks.scratch import print_table, verdict
from cogs.live import edit_budget
from engine.storage import backups, files
from tests.support.standin.model import Member, Message
from tests.support.standin.table import Table, laid, until

PAIRS, DUELS_A_WRITER, WRITE_EVERY = 25, 5, 2
QUIET_SECONDS = 15
"""At least: the stretch lasts until the bot next looks whether a backup is due."""
TAIL_SECONDS = 3
"""These count as part of the backup, as the log that it held back is written out then."""
ROOM = 3
"""Times the database's size: itself, its copy, and what the bot keeps spare."""
UNAVAILABLE = "The database is unavailable"


class Mark(NamedTuple):
    at: float
    answers: int
    refusals: int

    @classmethod
    def of(cls, table: Table) -> "Mark":
        refusals = table.log.read_text().count(UNAVAILABLE) + len(table.discord.faults)
        return cls(time.monotonic(), len(table.discord.ack_seconds), refusals)


class Crowd:
    def __init__(self, table: Table) -> None:
        self.table, self.playing, self.grants = table, True, 0
        self.panels: list[Message] = []

    async def duel(self, ana: Member, bo: Member) -> None:
        await asyncio.sleep(random.uniform(0, 3))
        panels = (await self.table.duel(ana, bo, format="tempo")).panels
        self.panels += panels
        await asyncio.gather(*map(self._press, (ana, bo), panels))

    async def _press(self, member: Member, panel: Message) -> None:
        await asyncio.sleep(random.uniform(0, 3))
        while self.playing and panel.controls("forfeit:"):
            if moves := panel.controls("move:"):
                await self.table.discord.click(member, panel, random.choice(moves))
            await asyncio.sleep(random.uniform(2, 4))

    async def write(self, admin: Member) -> None:
        """Each grant leaves a row, so one that was refused in any way is missed at the end."""
        while self.playing:
            await asyncio.sleep(WRITE_EVERY * random.uniform(0.5, 1.5))
            self.grants += 1
            await self.table.discord.slash(admin, "arena grant", member=admin, coins=1)


async def fill(database: Path, size: int) -> Path:
    """Returns a copy that is new enough to put off the automatic one."""
    files.backup_folder(database).mkdir()
    earlier = files.backup_folder(database) / f"{database.stem}-20000101-000000.db"
    async with busy_server(PAIRS) as server:
        built, weeks = server.keen.game.database.path, itertools.count(1)
        backups.back_up(built, earlier)
        while backups.size_of(built) < size:
            server.add_week(next(weeks))
        server.raw.close()
        await server.keen.game.database.close()
        shutil.move(built, database)
    os.sync()  # or the kernel writes the new file out during play
    return earlier


def count(database: Path, rows: str) -> int:
    with backups.opened(database) as connection:
        return int(connection.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])


async def play(table: Table, crowd: Crowd, duels: int, earlier: Path) -> list[Mark]:
    """At the start of the quiet stretch, of the backup, and after it."""
    await asyncio.sleep(2)
    members = await asyncio.gather(*(_join(table, guild) for guild in range(duels)))
    admins = await asyncio.gather(*(table.join("Cy", guild, admin=True) for guild in range(0, duels, DUELS_A_WRITER)))
    async with asyncio.TaskGroup() as group:
        for pair in members:
            group.create_task(crowd.duel(*pair))
        for admin in admins:
            group.create_task(crowd.write(admin))
        await until(lambda: len(crowd.panels) >= 2 * duels, "every duel to begin", 60)
        await asyncio.sleep(3)
        marks = [Mark.of(table)]
        await asyncio.sleep(QUIET_SECONDS)
        os.utime(earlier, (0, 0))
        await until(lambda: len([*earlier.parent.iterdir()]) > 1, "the backup to begin", 60)
        marks.append(Mark.of(table))
        await until(lambda: len(files.automatic_copies(table.database)) > 1, "the backup to end", 600)
        await asyncio.sleep(TAIL_SECONDS)
        marks.append(Mark.of(table))
        crowd.playing = False
    return marks


async def _join(table: Table, guild: int) -> tuple[Member, Member]:
    await asyncio.sleep(guild / 25)
    return await table.join("Ana", guild), await table.join("Bo", guild)


def stretch(crowd: Crowd, start: Mark, end: Mark) -> list[float]:
    answers = crowd.table.discord.ack_seconds[start.answers : end.answers]
    frames = (pair for panel in crowd.panels for pair in itertools.pairwise(panel.frames))
    gaps = [later - earlier for earlier, later in frames if later > start.at and earlier < end.at]
    live = sum(panel.frames[-1] > end.at - LONGEST_GAP for panel in crowd.panels) // 2
    counts = [end.at - start.at, live, len(answers), end.refusals - start.refusals]
    return [*counts, _p99(answers), max(answers), _p99(gaps)]


def _p99(values: Sequence[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]


async def measure(folder: Path, size: int, duels: int) -> bool:
    async with laid(folder, duels) as table:
        earlier, crowd, grants = await fill(table.database, size), Crowd(table), "ledger WHERE reason = 'grant'"
        battles, granted = count(table.database, "battles"), count(table.database, grants)
        await table.remember(edit_budget.FACT, edit_budget.UNLIMITED)
        await table.launch()
        marks = await play(table, crowd, duels, earlier)
        code, log = await table.stop(), table.log.read_text()
        lost = granted + crowd.grants - count(table.database, grants)
        copy = files.automatic_copies(table.database)[0]
    quiet, during = (stretch(crowd, *ends) for ends in itertools.pairwise(marks))
    targets = {"Seconds": None, "Duels still live at its end": None, "Interactions": None, "Refused or unanswered": 0}
    targets |= {"p99 answer, s": SLOWEST_ANSWER, "Slowest answer, s": None, "p99 frame gap, s": LONGEST_GAP}
    rows = [
        (name, f"{before:.4g}", f"{own:.4g}", *(("", "") if most is None else (f"≤ {most}", verdict(own <= most))))
        for (name, most), before, own in zip(targets.items(), quiet, during, strict=True)
    ]
    print_table((f"{duels} duels, and admins granting coins", "Without", "During", "Target", ""), rows)
    click.echo(f"The backup of {copy.stat().st_size / 1e6:,.0f} MB took {during[0] - TAIL_SECONDS:.1f} s.")
    backups.inspect(copy)  # raises if it is damaged
    checks = {
        "The copy is sound, and has every battle begun before it": count(copy, "battles") >= battles + duels,
        f"Grants not stored: {lost} of {crowd.grants}": not lost,
        "The bot logged no traceback, and stopped cleanly": "Traceback" not in log and not code,
    }
    click.echo("\n".join([*(f"{name}: {verdict(met)}" for name, met in checks.items()), *table.discord.faults[:5]]))
    return all(checks.values()) and all(row[-1] != verdict(False) for row in rows)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--megabytes", type=click.IntRange(20, 100_000), default=1000)
@click.option("--duels", type=click.IntRange(1, 600), default=100)
def main(megabytes: int, duels: int) -> None:
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        if shutil.disk_usage(folder).free < ROOM * megabytes * 10**6:
            raise click.ClickException(f"{folder} needs {ROOM * megabytes:,} MB free: set TMPDIR to a larger disk.")
        raise SystemExit(not asyncio.run(measure(Path(folder), megabytes * 10**6, duels)))


if __name__ == "__main__":
    main()
