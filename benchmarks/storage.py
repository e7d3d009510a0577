"""Weighs stored duels: their setup, history, report, context and seats, and what each adds to the database file.

Run `python -m benchmarks.storage`. Exits 1 if a duel under the default rules takes more than 10 KiB.
Duels contrived to last are reported apart. Each is weighed again once its replay is pruned.
The baseline is the same duel as plain JSON.
"""

import asyncio
import contextlib
import dataclasses
import json
import random
import sqlite3
import statistics
import sys
from collections.abc import Sequence

import click
from pydantic_core import to_json

from benchmarks.scratch import (
    KIB,
    HeldClock,
    Pair,
    enrol_pairs,
    new_message_ref,
    press_any,
    print_table,
    scratch_game,
    start_duel,
    verdict,
)
from engine.combat import records
from engine.combat.mercy.ring import FIGHT, SPARE
from engine.combat.registry import RULESETS
from engine.combat.setup import Side
from engine.game import battle_loop
from engine.game.battles import store
from engine.game.battles.entrants import entrant
from engine.game.core.context import DAY_MS, Game
from engine.game.core.live_battles import LiveBattle
from engine.game.creatures.ownership import lineup
from engine.game.duels.kinds import Duel
from engine.game.old_replays import pruning

TARGET = 10 * KIB
PAIRS = 20
ENDLESS_HP = 30_000
HEADINGS = (
    "Duel",
    "Played",
    "Median s",
    "Median",
    "Worst",
    "In the file",
    "Plain JSON",
    "Pruned",
    "Pruned, in the file",
)
WEIGHTS = """
SELECT setup, history, 64 + length(kind || ruleset || context || report) + (
    SELECT sum(24 + length(CAST(creature_ids || nicknames || result AS BLOB))) FROM seats WHERE battle_id = id
) FROM battles
"""
"""Each whole number counts as eight bytes."""


async def start_endless(game: Game, pair: Pair, ruleset: str) -> LiveBattle:
    """The largest teams the ruleset allows, with so much HP that nobody falls before the time cap."""
    async with game.player_scope(pair[0], write=True) as scope:
        rival = await scope.find_player(pair[1].user_id)
        assert rival
        parameters, size = scope.rules.of(ruleset), 1
        if field := type(parameters).model_fields.get("team_size"):
            size = min(5, *(bound.le for bound in field.metadata if hasattr(bound, "le")))
            parameters = parameters.model_copy(update={"team_size": size})
        seats, sides = [], []
        for each in (scope, scope.for_player(rival)):
            seat, side = entrant(each, (await lineup(each))[:size], duel=True)
            tough = (dataclasses.replace(one, stats=one.stats._replace(hp=ENDLESS_HP)) for one in side.fighters)
            seats.append(seat)
            sides.append(Side(tuple(tough)))
        setup = scope.rules.setup(ruleset, game.new_seed(), (sides[0], sides[1]))
        setup = dataclasses.replace(setup, parameters=parameters)
        return await store.start(scope, Duel(rated=False), setup, (seats[0], seats[1]), new_message_ref(game))


async def play(game: Game, clock: HeldClock, live: LiveBattle, gap_ms: int, dice: random.Random, endless: bool) -> None:
    """Each player presses once in every `gap_ms`, on average, at uneven moments."""
    while not live.over:
        for seat in (0, 1):
            clock.ms += dice.randint(1, gap_ms - 1)
            press_any(game, live, seat, dice, avoid=(FIGHT, SPARE) if endless else ())  # these two end a mercy duel
        battle_loop.catch_up(game, live)
    await battle_loop.settle(game, live)
    await battle_loop.retire(game, live)
    if live.broken or not live.record.report:
        raise click.ClickException(f"battle {live.record.id} was not recorded")


def used_bytes(raw: sqlite3.Connection) -> int:
    """Without the free pages, which the next battles fill."""
    pages, free, size = (
        raw.execute(f"PRAGMA {each}").fetchone()[0] for each in ("page_count", "freelist_count", "page_size")
    )
    return int((pages - free) * size)


def plain_bytes(setup: bytes, history: bytes) -> int:
    return len(to_json(records.unpack_setup(setup))) + len(
        json.dumps(records.unpack_history(history), separators=(",", ":"))
    )


async def weigh(ruleset: str, duels: int, *, contrived: bool) -> tuple[Sequence[object], bool]:
    """One row, from a database of its own, and whether it meets the target."""
    clock, dice, played = HeldClock(), random.Random(1), []
    start, gap_ms = (start_endless, 500) if contrived else (start_duel, 2000)
    async with scratch_game(clock) as game:
        pairs = await enrol_pairs(game, PAIRS)
        with contextlib.closing(sqlite3.connect(game.database.path)) as raw:
            before = used_bytes(raw)
            for number in range(duels):
                live = await start(game, pairs[number % PAIRS], ruleset)
                await play(game, clock, live, gap_ms, dice, contrived)
                played.append(live.battle.now / 1000)
            stored, growth = raw.execute(WEIGHTS).fetchall(), (used_bytes(raw) - before) / duels
            game.replay_days, clock.ms = 1, clock.ms + DAY_MS
            if (gone := await pruning.sweep(game, lambda _: True)) != duels:
                raise click.ClickException(f"{gone} of {duels} duels were pruned")
            pruned, left = raw.execute(WEIGHTS).fetchall(), (used_bytes(raw) - before) / duels
    sizes, slim = ([len(setup) + len(history) + rest for setup, history, rest in rows] for rows in (stored, pruned))
    plain = statistics.median(plain_bytes(setup, history) + rest for setup, history, rest in stored)
    figures = (statistics.median(sizes), max(sizes), growth, plain, statistics.median(slim), left)
    label = f"{ruleset}, {len(live.record.setup.sides[0].fighters)} a side"
    row = (label, duels, f"{statistics.median(played):.0f}", *(f"{size / KIB:.1f}" for size in figures))
    return row, max(*sizes, growth) <= TARGET


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--duels", type=click.IntRange(1, 10_000), default=200, help="Ordinary duels of each ruleset.")
def main(duels: int) -> None:
    ordinary = [asyncio.run(weigh(ruleset, duels, contrived=False)) for ruleset in RULESETS]
    click.echo("Default rules, a press every 2 s. Sizes are KiB a duel.")
    print_table((*HEADINGS, "Target", ""), [(*row, "≤ 10 KiB", verdict(met)) for row, met in ordinary])
    click.echo("\nContrived to last, 2 presses a second. These are not judged.")
    print_table(HEADINGS, [asyncio.run(weigh(ruleset, PAIRS, contrived=True))[0] for ruleset in RULESETS])
    sys.exit(not all(met for _, met in ordinary))


if __name__ == "__main__":
    main()
