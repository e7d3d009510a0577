"""Weighs live battles with their broadcasts, and checks that finished ones leave nothing behind.

Run `python -m benchmarks.memory` (Linux). Exits 1 above 60 KiB a live battle, or if memory grows with finished ones.
Frames are drawn and serialised as in the bot, then dropped. Pictures are off: their caches have fixed sizes.
Resident sizes include what the caches of text gain meanwhile. Traced sizes and blocks are read with them empty.
"""

import asyncio
import contextlib
import functools
import gc
import itertools
import json
import multiprocessing
import random
import resource
import sys
import tracemalloc
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from unittest.mock import patch

import click
import discord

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
from cogs.live.shown_battles import ShownBattles
from cogs.runtime.tasks import Tasks
from cogs.ui import delivery, layout
from cogs.ui.text import Texts
from engine.combat.kernel import Battle
from engine.combat.registry import RULESETS
from engine.game import battle_loop
from engine.game.core.context import Game
from engine.game.core.live_battles import RECENT_EVENTS, LiveBattle
from engine.game.duels import starting

T = TypeVar("T")

TARGET_KIB = 60
FIGHT_SECONDS = 30
BATCH = 20
FLAT_BLOCKS, FLAT_BYTES = 1, 512
"""Growth for each finished battle. Under one block, no battle left an object; RSS also holds SQLite's page cache."""


class SteppedClock(HeldClock):
    """Sleepers wake when it is stepped."""

    def __init__(self) -> None:
        self.sleepers: list[asyncio.Future[None]] = []

    async def sleep(self, seconds: float) -> None:
        self.sleepers.append(alarm := asyncio.get_running_loop().create_future())
        await alarm


class Theatre:
    """The real stage and tick, over a wire that only counts."""

    def __init__(self, game: Game, clock: SteppedClock) -> None:
        self.game, self.clock, self.tasks, self.frames = game, clock, Tasks(clock), 0
        self.shown_battles = ShownBattles(
            discord.Client(intents=discord.Intents.none()), game, Texts(game.pack), self.tasks.start, 2, lambda _: None
        )
        self.shown_battles.budget.token_pace = None  # every battle here is in one channel
        self.dice = random.Random(1)

    async def edit(self, client: object, token: str, parcel: delivery.Parcel, follow_up_id: int | None) -> int:
        self.frames += bool(json.dumps(layout.full(parcel.screen, "", {})))
        return 1

    def show(self, live: LiveBattle) -> None:
        display = self.shown_battles.follow(live)
        for seat in () if live.record.is_solo else live.record.steered:
            display.hand_panel(seat, new_message_ref(self.game))

    async def play(self, seconds: int, presses: int) -> None:
        """Presses by both players, then a tick and a frame."""
        for _ in range(presses):
            self.clock.ms += 1000 * seconds // presses
            for live, seat in itertools.product(self.game.live.values(), (0, 1)):
                press_any(self.game, live, seat, self.dice)
        await battle_loop.tick(self.game)
        waking, self.clock.sleepers = self.clock.sleepers, []
        while waking:
            # A few at a time: hundreds of endings in one instant would overflow the queue of writers.
            for _ in range(min(BATCH, len(waking))):
                waking.pop().set_result(None)
            while len(waking) + len(self.clock.sleepers) < len(asyncio.all_tasks()) - 1:  # noqa: ASYNC110
                await asyncio.sleep(0.005)


@contextlib.asynccontextmanager
async def open_theatre() -> AsyncIterator[Theatre]:
    clock = SteppedClock()
    async with scratch_game(clock) as game:
        theatre = Theatre(game, clock)
        with patch.object(delivery, "edit_by_token", theatre.edit):
            yield theatre
            await theatre.tasks.stop()


def resident() -> int:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()


def empty_bounded_caches() -> None:
    """They take thousands of battles to fill, which looks like a leak. One with no bound is a leak, and is left."""
    for each in gc.get_objects():
        if type(each) is functools._lru_cache_wrapper and each.cache_info().maxsize is not None:
            each.cache_clear()
    sys._clear_type_cache()  # it keeps up to 4,096 names of attributes alive
    gc.collect()


def traced() -> int:
    empty_bounded_caches()
    return tracemalloc.get_traced_memory()[0]


def blocks() -> int:
    empty_bounded_caches()
    return sys.getallocatedblocks()


class Weight(NamedTuple):
    each: float
    bare: float
    live: int
    commands: float


async def weigh(theatre: Theatre, pairs: list[Pair], ruleset: str, gauge: Callable[[], int]) -> Weight:
    """The cost of duels that are still going on, and of their kernels alone."""
    game, before = theatre.game, gauge()
    for pair in pairs:
        theatre.show(await start_duel(game, pair, ruleset))
    for _ in range(2):
        await theatre.play(FIGHT_SECONDS // 2, FIGHT_SECONDS // 2)
    during, fights = gauge(), [live.battle for live in game.live.values()]
    if not fights or not theatre.frames:
        raise click.ClickException(f"no {ruleset} duel was on show after {FIGHT_SECONDS} s")
    bare = [Battle.replay(each.setup, each.commands, each.now, keep=RECENT_EVENTS) for each in fights]
    count, commands = len(bare), sum(len(each.commands) for each in fights)
    return Weight((during - before) / count, (gauge() - during) / count, count, commands / count)


async def finish(theatre: Theatre) -> None:
    await theatre.play(300, 1)
    if theatre.game.live:
        raise click.ClickException(f"{len(theatre.game.live)} finished battles were not retired")


def in_a_fork(work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    """A process for each figure, so that none reuses memory which another has freed."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        return pool.submit(_run, work).result()


def _run(work: Callable[[], Coroutine[Any, Any, T]]) -> T:
    return asyncio.run(work())


async def weigh_ruleset(ruleset: str, count: int) -> tuple[Weight, Weight]:
    """By RSS and then by tracemalloc, whose own records would swell the RSS."""
    async with open_theatre() as theatre:
        pairs = await enrol_pairs(theatre.game, count)
        await weigh(theatre, pairs[:5], ruleset, resident)  # fills the caches of statements and strings
        await finish(theatre)
        rss = await weigh(theatre, pairs, ruleset, resident)
        await finish(theatre)
        tracemalloc.start()
        return rss, await weigh(theatre, pairs[: max(5, count // 4)], ruleset, traced)


async def churn(total: int) -> list[tuple[int, int, int]]:
    """(Battles finished, Python's allocated blocks, RSS) after a tenth of the battles and after all of them."""
    async with open_theatre() as theatre:
        game, readings, done = theatre.game, [], 0
        pairs = await enrol_pairs(game, BATCH)
        kinds = itertools.cycle(itertools.product(("duel", "ghost", "practice"), RULESETS))
        for goal in (total // 10, total):
            while done < goal:
                for pair, (kind, ruleset) in zip(pairs, kinds, strict=False):
                    theatre.show(await start_kind(game, pair, kind, ruleset))
                await theatre.play(4, 2)
                await finish(theatre)
                done += BATCH
            rss = resident()
            readings.append((done, blocks(), rss))
        return readings


async def start_kind(game: Game, pair: Pair, kind: str, ruleset: str) -> LiveBattle:
    if kind == "ghost":
        return await starting.ghost(game, *pair, new_message_ref(game), ruleset)
    if kind == "practice":
        return await starting.practise(game, pair[0], new_message_ref(game), ruleset, "hard")
    return await start_duel(game, pair, ruleset)


def report_live(count: int) -> bool:
    rows, all_met = [], True
    for ruleset in RULESETS:
        rss, heap = in_a_fork(functools.partial(weigh_ruleset, ruleset, count))
        all_met &= (met := max(rss.each, heap.each) <= TARGET_KIB * KIB)
        figures = (f"{size / KIB:.1f}" for size in (rss.each, heap.each, heap.bare))
        rows.append((ruleset, rss.live, f"{rss.commands:.0f}", *figures, f"≤ {TARGET_KIB} KiB", verdict(met)))
    sizes = ("RSS, KiB each", "Traced, KiB each", "Baseline: kernel alone, KiB")
    print_table((f"Duels at {FIGHT_SECONDS} s", "Live", "Commands each", *sizes, "Target", ""), rows)
    return all_met


def report_finished(total: int) -> bool:
    (few, *early), (many, *late) = in_a_fork(functools.partial(churn, total))
    rows, all_met = [], True
    gauges = {"Python's allocated blocks": FLAT_BLOCKS, "RSS, bytes": FLAT_BYTES}
    for (name, limit), first, last in zip(gauges.items(), early, late, strict=True):
        growth = (last - first) / (many - few)
        all_met &= (met := growth < limit)
        rows.append((name, f"{first:,}", f"{last:,}", f"{growth:.2f}", f"< {limit}", verdict(met)))
    print_table(("Gauge", f"Baseline: after {few:,}", f"After {many:,}", "Growth per battle", "Target", ""), rows)
    return all_met


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("part", type=click.Choice(["live", "finished"]), required=False)
@click.option("--live", type=click.IntRange(5, 5000), default=200, help="Live duels of each ruleset.")
@click.option("--finished", type=click.IntRange(200, 1_000_000), default=10_000, help="Battles to play to the end.")
def main(part: str | None, live: int, finished: int) -> None:
    met = [part == "finished" or report_live(live), part == "live" or report_finished(finished)]
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
