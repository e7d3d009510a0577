"""Ninety days of a keen player, through the real use cases on a manual clock.

Prints Markdown, the same for the same seed, and exits 1 if a target is missed.
"""

import asyncio
import itertools
from collections import Counter
from typing import NamedTuple

import click
from sqlalchemy import select

from benchmarks import habits
from benchmarks.player import Player, heading, new_player, row
from engine.game.players import profile, wardrobe
from engine.game.players.achievements import achievements_of
from engine.storage.tables.players import ledger

DAYS = 90
CODEX_DAYS = range(45, 91)
MOST_WEEKS_HELD = 2
"""Coins have piled up once the balance is this many times the last seven days' income."""


class Day(NamedTuple):
    """How things stand at its end. Coins are totals so far."""

    number: int
    level: int
    floor: int
    species: int
    achievements: int
    cosmetics: int
    creatures: int
    earned: int
    held: int
    for_sale: int


GOALS = ("species", "floor", "achievements", "cosmetics")
"""What lasts and has to be worked for. Levels, coins and quests, which any play advances, do not count."""


async def look(player: Player, number: int) -> Day:
    seen = await profile.read(player.game, player.who)
    async with player.game.player_scope(player.who) as scope:
        amounts = await scope.tx.column(select(ledger.c.amount).filter_by(player_id=scope.player.id))
        achievements = sum(each.earned for each in await achievements_of(scope))
    priced = [each for each in (await wardrobe.browse(player.game, player.who)).pieces if each.price]
    owned, for_sale = sum(each.owned for each in priced), sum(each.price or 0 for each in priced if not each.owned)
    floor, earned = max(seen.floors.values(), default=0), sum(each for each in amounts if each > 0)
    return Day(
        number,
        seen.team[0].level,
        floor,
        seen.species,
        achievements,
        owned,
        seen.creatures,
        earned,
        seen.coins,
        for_sale,
    )


async def live(seed: int) -> tuple[list[Day], int, list[str]]:
    """Each day from day 0, the size of the codex, and the ledger's totals by reason."""
    async with new_player(seed, seed % 3) as player:
        days, friend = [await look(player, 0)], await player.befriend((seed + 1) % 3)
        for day in range(1, DAYS + 1):
            await habits.live_day(player, friend, day)
            days.append(await look(player, day))
        async with player.game.player_scope(player.who) as scope:
            moves = await scope.tx.mappings(select(*ledger.c["reason", "amount"]).filter_by(player_id=scope.player.id))
        totals = Counter[str]()
        for each in moves:
            totals[each["reason"]] += each["amount"]
        return days, len(player.game.pack.species), [f"{reason} {coins:+,}" for reason, coins in totals.most_common()]


def weeks_of(days: list[Day]) -> list[tuple[Day, Day]]:
    """The last is six days long."""
    return list(itertools.pairwise([*days[:-1:7], days[-1]]))


def advanced(before: Day, after: Day) -> list[str]:
    return [goal for goal in GOALS if getattr(after, goal) > getattr(before, goal)]


def targets(days: list[Day], codex_size: int) -> list[tuple[str, bool]]:
    """Each figure, and whether it meets its target."""
    idle = [week for week, ends in enumerate(weeks_of(days), 1) if not advanced(*ends)]
    done = next((each.number for each in days if each.species == codex_size), None)
    weeks_held = max(day.held / (day.earned - earlier.earned) for earlier, day in zip(days, days[7:], strict=False))
    last = days[-1]
    return [
        (f"Weeks in which no goal advanced: {idle or 'none'}", not idle),
        (f"Codex completed on day: {done or f'never ({last.species} of {codex_size})'}", done in CODEX_DAYS),
        (f"Most coins held, in weeks of income: {weeks_held:.2f}", weeks_held < MOST_WEEKS_HELD),
        (f"Held at the end: {last.held:,}, with {last.for_sale:,} still for sale", last.held < last.for_sale),
    ]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", type=click.IntRange(0, 10**6), default=101, help="It also chooses the starter.")
def main(seed: int) -> None:
    days, codex_size, totals = asyncio.run(live(seed))
    names = ("Day", "Lead's level", "Best floor", "Codex", "Achievements", "Cosmetics", "Creatures")
    click.echo(heading(*names, "Week's income", "Held", "For sale"))
    for before, day in weeks_of(days):
        click.echo(row(*day._replace(earned=day.earned - before.earned)))
    click.echo(f"\nCoins: {', '.join(totals)}\n")
    results = targets(days, codex_size)
    for figure, met in results:
        click.echo(f"- {figure}{'' if met else ' (MISSED)'}")
    raise SystemExit(0 if all(met for _, met in results) else 1)


if __name__ == "__main__":
    main()
