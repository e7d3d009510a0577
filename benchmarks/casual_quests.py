"""Quests finished by people who play a few minutes a day, alone, and go out of their way for none.

Each day they collect the daily reward, look at the quests and meet five wild creatures. They miss two days of the
fourteen. Run `python -m benchmarks.casual_quests`. Prints a Markdown table.
"""

import asyncio

import click

from benchmarks.player import FIRST_DAY, heading, new_player, row
from engine.combat.dice import dice_from, shuffled
from engine.game.core.context import DAY_MS
from engine.game.economy import daily
from engine.game.goals import quests

MONDAY, WEEKS, ENCOUNTERS, DAYS_OFF = FIRST_DAY + 3, 2, 5, 2


async def fortnight(seed: int) -> tuple[list[int], int]:
    """The quests finished in each week, and the last day's streak."""
    done, streak = [0] * WEEKS, 0
    async with new_player(seed, seed % 3) as player:
        for day in sorted(shuffled(dice_from(seed), range(7 * WEEKS))[DAYS_OFF:]):
            player.clock.ms = (MONDAY + day) * DAY_MS + DAY_MS // 2
            streak = (await daily.claim(player.game, player.who)).streak
            await quests.read(player.game, player.who)
            for _ in range(ENCOUNTERS):
                await player.capture()
            done[day // 7] = sum(each.done for each in (await quests.read(player.game, player.who)).quests)
    return done, streak


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--players", type=click.IntRange(1, 1000), default=8)
@click.option("--seed", type=click.IntRange(0, 10**6), default=2201)
def main(players: int, seed: int) -> None:
    results = [asyncio.run(fortnight(seed + each)) for each in range(players)]
    weeks = [count for done, _ in results for count in done]
    click.echo(heading("Weeks", "With a quest finished", "Mean last streak"))
    click.echo(row(len(weeks), sum(map(bool, weeks)), f"{sum(streak for _, streak in results) / players:.1f}"))


if __name__ == "__main__":
    main()
