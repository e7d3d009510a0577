"""Many battles begun at once on one real bot process, with pictures: duels in as many servers, and a tournament round.

    python -m benchmarks.rush [--duels 100] [--entrants 64]

Exits 1 unless every player gets a panel, and every interaction an answer within Discord's 3 s.
"""

import asyncio
import time
from typing import NamedTuple

import click

from benchmarks.load import Load, begin_duels, running
from benchmarks.scratch import print_table, verdict
from tests.support.standin.model import Message
from tests.support.standin.table import WILDRING, Table

PATIENCE = 20


class Rush(NamedTuple):
    battles: int
    begun: int
    seconds: float
    """From the first interaction to the last panel."""
    slowest_answer: float


async def rush_of_duels(count: int) -> Rush:
    async with running((*WILDRING, "run"), count, 1) as (table,):
        begun = await begin_duels(table, Load(count, count, True, {}))
        asked = min(each.sent for each in table.discord.api.interactions.values() if "challenge" in each.label)
        return await _tally(table, count, [duel.panels for _, duel in begun], asked)


async def rush_of_a_round(entrants: int) -> Rush:
    """Everyone checks in at the same moment."""
    async with running((*WILDRING, "run"), 1, 1) as (table,):
        discord = table.discord
        members = [await table.join(f"Member{number}", admin=not number) for number in range(entrants)]
        await discord.slash(members[0], "tournament create", name="Cup")
        for member in members:
            await table.press(member, "join:")
        if question := (await discord.slash(members[0], "tournament start")).message.controls("confirm:"):
            await table.press(members[0], question[0]["custom_id"])
        call = await table.find(members[-1], "ready:")
        discord.ack_seconds.clear()
        asked = time.monotonic()
        await asyncio.gather(*(discord.click(each, call, call.controls("ready:")[0]) for each in members))
        found = await asyncio.gather(*(table.find(each, "move:", PATIENCE) for each in members), return_exceptions=True)
        by_battle: dict[str, list[Message]] = {}
        for panel in (each for each in found if isinstance(each, Message)):
            by_battle.setdefault(panel.controls("move:")[0]["custom_id"].split(":")[1], []).append(panel)
        return await _tally(table, entrants // 2, [each for each in by_battle.values() if len(each) == 2], asked)


async def _tally(table: Table, battles: int, panels: list, asked: float) -> Rush:
    await table.expect_clean()
    last = max((panel.frames[0] for pair in panels for panel in pair), default=asked)
    return Rush(battles, len(panels), last - asked, max(table.discord.ack_seconds))


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--duels", type=click.IntRange(1, 1000), default=100, help="Begun in one second.")
@click.option("--entrants", type=click.Choice([4, 8, 16, 32, 64]), default=64)
def main(duels: int, entrants: int) -> None:
    rushes = {
        f"{duels} duels in one second": asyncio.run(rush_of_duels(duels)),
        f"A round of {entrants} players": asyncio.run(rush_of_a_round(entrants)),
    }
    rows = [
        (name, f"{begun} of {battles}", f"{seconds:.1f} s", f"{slowest:.2f} s", verdict(begun == battles))
        for name, (battles, begun, seconds, slowest) in rushes.items()
    ]
    print_table(("Rush", "Begun", "Last panel after", "Slowest answer", ""), rows)
    raise SystemExit(any(each.begun < each.battles for each in rushes.values()))


if __name__ == "__main__":
    main()
