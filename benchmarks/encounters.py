"""How long wild encounters take through the cogs, on virtual time and at a person's pace.

    python -m benchmarks.encounters [--seed 2201] [--sittings 3]

A sitting spends ten energy. The player takes 3 s over each screen and each order, picks orders at random, and repeats a
throw after 1.5 s. Exits 1 if a steered fight's median is over 15 s, or a hurried sitting over two minutes.
"""

import asyncio
import itertools
import random
import statistics
import tempfile
from dataclasses import dataclass, field

import click

from benchmarks import habits
from benchmarks.player import new_player
from benchmarks.scratch import print_table, verdict
from cli.demo import open_world
from cli.demo.members import Member, Shown
from cli.demo.world import World
from config.settings import Settings
from engine.combat.registry import RULESETS
from engine.game.battles.advance import start_clock
from engine.game.creatures import ownership
from engine.game.creatures.ownership import Creature
from engine.game.wild.captures import encounter_of
from tests.support.playing import join

LOOK, REPEAT, ENERGY, DAYS = 3, 1.5, 10, 14
WAYS = ("left alone", "steered", "hurried")
Belongings = tuple[list[Creature], list[Creature]]
"""The team, and one of every other species owned."""


@dataclass
class Tally:
    fights: list[float] = field(default_factory=list)
    sittings: list[float] = field(default_factory=list)
    tough: int = 0
    caught: int = 0


async def after_two_weeks(seed: int) -> Belongings:
    async with new_player(seed, seed % 3) as player:
        friend = await player.befriend((seed + 1) % 3)
        for day in range(1, DAYS + 1):
            await habits.live_day(player, friend, day)
        async with player.game.player_scope(player.who) as scope:
            others = {each.species.id: each for each in await ownership.owned(scope)}
            return await ownership.lineup(scope), list(others.values())


async def hand_over(world: World, member: Member, belongings: Belongings) -> None:
    team, others = belongings
    async with world.game.player_scope(world.who(member), write=True) as scope:
        copies = [await ownership.grant(scope, each.species, each.level, each.rolls) for each in (*team, *others)]
        await ownership.set_lineup(scope, [each.id for each in copies[: len(team)]])
        await scope.change(captures=len(copies))


async def fight(world: World, member: Member, shown: Shown, way: str, dice: random.Random) -> float:
    """Seconds until the controls are gone."""
    for second in itertools.count(1):
        await world.wait(1)
        if second % LOOK == 0 and way != "left alone" and (moves := shown.controls("move:")):
            hurry = shown.controls("hurry:") if way == "hurried" else []
            await member.press(shown, dice.choice(hurry or moves)["custom_id"])
        if not shown.controls("forfeit:"):
            break
    return second


async def sit(world: World, member: Member, way: str, dice: random.Random, tally: Tally) -> None:
    began, shown = world.clock.now(), await member.slash("capture")
    for number in range(ENERGY):
        if number:
            await member.press(shown, "capture")
        assert shown.controls("move:"), f"a tap was ignored:\n{shown.text}"
        live = world.game.live[max(world.game.live)]
        if way == "left alone":  # the fight is timed, not the wait for a first tap
            start_clock(live)
        tally.tough += not encounter_of(live.record).outmatched
        tally.fights.append(await fight(world, member, shown, way, dice))
        await world.wait(LOOK)
        while shown.controls("throw:"):
            await member.press(shown, "throw:")
            await world.wait(REPEAT if shown.controls("throw:") else LOOK)
        tally.caught += bool(shown.controls("share:creature:"))
    tally.sittings.append((world.clock.now() - began) / 1000)


async def measure(ruleset: str, belongings: Belongings | None, seed: int, sittings: int) -> list[Tally]:
    """One for each way, on the same seeds."""
    tallies = [Tally() for _ in WAYS]
    with tempfile.TemporaryDirectory() as folder:
        async with open_world(Settings(_env_file=None, database_url=f"sqlite+aiosqlite:///{folder}/a.db")) as world:
            await (await world.member("Admin", admin=True)).slash("ruleset set", key="ruleset", value=ruleset)
            assert (await world.game.server(world.guild.id)).rules.ruleset == ruleset
            for number, (way, tally) in itertools.product(range(sittings), zip(WAYS, tallies, strict=True)):
                world.game.new_seed = itertools.count(seed * 10**6 + number * 10**3).__next__
                member = await join(world, f"{way} {number}", number % 3)
                if belongings:
                    await hand_over(world, member, belongings)
                world.bot.command_tree.limits_rates = True  # and with them the guard against stray taps
                await sit(world, member, way, random.Random(seed + number), tally)
    return tallies


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--seed", type=int, default=2201)
@click.option("--sittings", type=click.IntRange(1, 100), default=3, help="For each row and way of playing.")
def main(seed: int, sittings: int) -> None:
    veteran, rows, all_met = asyncio.run(after_two_weeks(seed)), [], True
    stages = {"First ten": None, f"Day {DAYS}, Lv {veteran[0][0].level}": veteran}
    for ruleset, (stage, belongings) in itertools.product(RULESETS, stages.items()):
        alone, steered, hurried = tallies = asyncio.run(measure(ruleset, belongings, seed, sittings))
        medians, slowest = [statistics.median(each.fights) for each in (alone, steered)], max(hurried.sittings)
        all_met &= (met := medians[1] <= 15 and slowest <= 120)
        ten = f"{statistics.median(hurried.sittings):.0f} ({slowest:.0f})"
        caught = " / ".join(str(each.caught) for each in tallies)
        rows.append((ruleset, stage, *medians, ten, f"{alone.tough} of {len(alone.fights)}", caught, verdict(met)))
    header = ("Ruleset", "Player", "Left alone, s", "Steered, s", "Ten hurried (slowest), s", "Tough", "Caught", "")
    print_table(header, rows)
    raise SystemExit(not all_met)


if __name__ == "__main__":
    main()
