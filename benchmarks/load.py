"""Live duels in as many servers, on one real bot process, beside a bot with no rules and no database.

    python -m benchmarks.load [--duels 200] [--starts 40] [--pictures] [--ruleset tempo]

Linux only: it reads the processes' CPU time from /proc. Exits 1 on a miss.
"""

import asyncio
import itertools
import os
import random
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click

from cogs.live import edit_budget
from engine.combat.registry import RULESETS
from tests.support.standin.model import ATTACH_FILES, Member
from tests.support.standin.table import WILDRING, Duel, Table, laid

FLOOR = (sys.executable, str(Path(__file__).with_name("floor_bot.py")))
MEASURED_SECONDS = 15


class Figures(NamedTuple):
    cpu_per_request: float
    p99_answer: float
    p99_gap: float
    slowest_start: float
    not_begun: int


async def measure(command: Sequence[str], duels: int, starts: int, pictures: bool, options: dict[str, str]) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        async with laid(Path(folder), duels) as table:
            discord = table.discord
            if not pictures:
                discord.bot_permissions &= ~ATTACH_FILES
            await table.remember(edit_budget.FACT, edit_budget.UNLIMITED)
            await table.launch(command)
            await asyncio.sleep(3)
            pairs = [(await table.join("Ana", guild), await table.join("Bo", guild)) for guild in range(duels)]

            async def play(number: int, ana: Member, bo: Member) -> Duel | None:
                await asyncio.sleep(number / starts)
                try:
                    return await table.duel(ana, bo, **options)
                except AssertionError:  # no button came: the bot said that it was too busy
                    return None

            discord.ack_seconds.clear()
            messages = await asyncio.gather(*(play(number, *pair) for number, pair in enumerate(pairs)))
            slowest_start = max(discord.ack_seconds)
            discord.ack_seconds.clear()
            cpu, requests = _cpu_seconds(table), discord.api.requests
            seats = [
                (member, panel)
                for pair, shown in zip(pairs, messages, strict=True)
                if shown
                for member, panel in zip(pair, shown.panels, strict=True)
            ]
            await asyncio.gather(*(table.fight(*seat, MEASURED_SECONDS) for seat in seats))
            cost = (_cpu_seconds(table) - cpu) / (discord.api.requests - requests)
            await table.expect_clean()
            begun = [shown for shown in messages if shown]
            panels = [panel for shown in begun for panel in shown.panels]
            gaps = [later - earlier for panel in panels for earlier, later in itertools.pairwise(panel.frames)]
            return Figures(cost, _p99(discord.ack_seconds), _p99(gaps), slowest_start, duels - len(begun))


def _cpu_seconds(table: Table) -> float:
    assert table.process
    fields = Path(f"/proc/{table.process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _p99(values: Sequence[float]) -> float:
    return sorted(values)[len(values) * 99 // 100]


@click.command()
@click.option("--duels", type=click.IntRange(1, 2000), default=200)
@click.option("--starts", type=click.IntRange(1, 1000), default=40, help="Duels begun each second.")
@click.option("--pictures", is_flag=True, help="Let Wildring attach its cards. The baseline never draws any.")
@click.option("--ruleset", type=click.Choice(list(RULESETS)), default="tempo")
def main(duels: int, starts: int, pictures: bool, ruleset: str) -> None:
    random.seed(1)
    floor = asyncio.run(measure(FLOOR, duels, starts, pictures, {}))
    ours = asyncio.run(measure((*WILDRING, "run"), duels, starts, pictures, {"ruleset": ruleset}))
    ratio = ours.cpu_per_request / floor.cpu_per_request
    click.echo(
        f"{duels} duels: {1000 * ours.cpu_per_request:.2f} ms of CPU a request, {ratio:.2f}x the baseline; "
        f"p99 answer {1000 * ours.p99_answer:.0f} ms; p99 frame gap {ours.p99_gap:.1f} s; "
        f"slowest answer while they began {1000 * ours.slowest_start:.0f} ms; {ours.not_begun} did not begin"
    )
    raise SystemExit(ratio > 2.5 or ours.p99_answer > 1 or ours.p99_gap > 3.5 or ours.not_begun > 0)


if __name__ == "__main__":
    main()
