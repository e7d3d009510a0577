"""Times leaderboards, collections, the market and autocomplete on one huge server, and on one a tenth of its size.

Run `python -m benchmarks.queries`. Exits 1 if a case takes 20 ms or grows faster than the data.
"""

import asyncio
import contextlib
import os
import random
import sqlite3
import statistics
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import click
from sqlalchemy import select

from benchmarks.scratch import SERVER, print_table, scratch_game, verdict
from cli.run import quieten_collector
from engine.combat.stats import AVERAGE_ROLLS
from engine.content.matching import fold
from engine.game.core.context import DAY_MS, Game, Who
from engine.game.core.duel_formats import duel_board
from engine.game.core.paging import PAGE_SIZE
from engine.game.creatures import collection
from engine.game.creatures.collection import SORTS
from engine.game.creatures.filters import Filter
from engine.game.market import browsing, sales, selling
from engine.game.market.browsing import Search
from engine.game.rankings import leaderboards
from engine.game.rankings.boards import (
    COLLECTION_BOARD,
    EVERY_SEASON,
)

PLAYERS, CREATURES, COLLECTED = 100_000, 1_000_000, 5_000
LISTED_ONE_IN = 10
"""Of the others' creatures. As many again have been sold."""
TARGET_MS, SCALE = 20, 10
BASELINE = "Baseline: an empty read transaction"
COLLECTOR = Who(SERVER, 1)
"""Owns the large collection, and is last on the board."""
SYLLABLES = ("ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "pe", "ra", "si", "to", "vé", "zu")


class Timing(NamedTuple):
    median: float
    worst: float
    cpu: float


def fill(game: Game, shrink: int) -> None:
    dice, species = random.Random(1), list(game.pack.species)
    players, creatures, collected = PLAYERS // shrink, CREATURES // shrink, COLLECTED // shrink
    stride = creatures // collected

    def creature(index: int) -> tuple[object, ...]:
        """The collector's rows lie evenly through the table, no two on a page, and four in five have a nickname."""
        nickname = ""
        if index % stride:
            owner, number = 2 + index * (players - 1) // creatures, index
        else:
            owner, number = 1, 1 + index // stride
            if number % 5:
                nickname = "Marmalade" if number == 1 else "".join(dice.choices(SYLLABLES, k=5)).title()
        roll, key = dice.getrandbits(40), fold(nickname) if nickname else ""
        kind = species[roll % len(species)]
        return owner, number, kind, 1 + roll % 97, roll % 187, roll % 101, nickname, key, roll % 11 == 0

    with contextlib.closing(sqlite3.connect(game.database.path)) as raw, raw:
        raw.execute("PRAGMA cache_size=-300000")
        raw.executemany(
            "INSERT INTO players (id, server_id, user_id, name, joined_at, last_number, captures, energy, energy_at)"
            " VALUES (?, ?, ?, ?, 0, 0, 0, 0, 0)",
            ((each, SERVER, each, f"Player {each}") for each in range(1, players + 1)),
        )
        raw.executemany(
            "INSERT INTO scores (player_id, board, season, server_id, score, mu, sigma, wins, losses, draws)"
            " VALUES (?, ?, 1, ?, ?, 0, 0, 0, 0, 0)",
            (
                (each, duel_board("tempo"), SERVER, 0 if each == 1 else dice.randint(1, 3000))
                for each in range(1, players + 1)
            ),
        )
        raw.execute(
            "INSERT INTO scores (player_id, board, season, server_id, score, mu, sigma, wins, losses, draws)"
            " SELECT player_id, ?, ?, server_id, 1, 0, 0, 0, 0, 0 FROM scores",
            (COLLECTION_BOARD, EVERY_SEASON),
        )
        raw.execute(
            "INSERT INTO headcounts SELECT server_id, board, season, score, count(*) FROM scores GROUP BY 1, 2, 3, 4"
        )
        raw.executemany(
            "INSERT INTO creatures (player_id, number, species, level, iv_total, quality, nickname, nickname_key,"
            " favourite, ivs, nature, moves, orders, caught_at)"
            f" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, '9 9 9 9 9 9', '{AVERAGE_ROLLS.nature}', '', '', 1800000000000)",
            map(creature, range(creatures)),
        )
        raw.executemany(
            "INSERT INTO lineups (player_id, name, creature_id, position) VALUES (1, '', ?, ?)",
            ((1 + place * stride, place) for place in range(5)),
        )
        goods = "creature_id, species, level, ivs, iv_total, quality, nature, radiant, price, fee"
        of_creature = "id, species, level, ivs, iv_total, quality, nature, id % 5000 = 2, 1 + id * 7919 % 997, 1"
        others = f"FROM creatures WHERE player_id > 1 AND id % {LISTED_ONE_IN} = 2"
        raw.execute(
            f"INSERT INTO listings (server_id, seller_id, {goods}, expires_at)"
            f" SELECT ?, player_id, {of_creature}, ? + id {others}",
            (SERVER, game.clock.now() + DAY_MS),
        )
        raw.execute(
            f"INSERT INTO past_listings (id, server_id, seller_id, {goods}, sold, closed_at, seen)"
            f" SELECT -id, ?, player_id, {of_creature}, 1, id, 0 {others}",
            (SERVER,),
        )


def cases(game: Game, shrink: int) -> Iterator[tuple[str, Callable[[], Awaitable[Any]]]]:
    """Each returns what it found, so that a case which finds nothing is caught."""

    async def nothing() -> Any:
        async with game.database.read() as tx:
            return await tx.value(select(1))

    async def board(page: int) -> Any:
        found = await leaderboards.read_kind(game, COLLECTOR, "duel", "tempo", page)
        return found.page.items and found.own and found.own.rank == PLAYERS // shrink

    async def tied_board(page: int) -> Any:
        return (await leaderboards.read_kind(game, COLLECTOR, "collection", "tempo", page)).page.items

    async def around(kind: str) -> Any:
        last = Who(SERVER, PLAYERS // shrink)
        found = await leaderboards.read_kind(game, last, kind, "tempo", around=True)
        return found.own in found.page.items

    async def browse(sort: str, only: Filter | None, page: int) -> Any:
        return (await collection.browse(game, COLLECTOR, sort, only, page)).items

    async def shelf(search: Search, page: int) -> Any:
        return (await browsing.browse(game, COLLECTOR, search, page)).listings.items

    async def prices(species: str) -> Any:
        return (await sales.prices(game, COLLECTOR, species)).sales

    yield BASELINE, nothing
    pages = PLAYERS // shrink // PAGE_SIZE
    for name, page in {"first": 1, "middle": pages // 2, "last": pages}.items():
        yield f"Leaderboard and own rank, {name} page", partial(board, page)
    yield "Leaderboard and own rank, everyone tied, last page", partial(tied_board, pages)
    yield "Places around a member", partial(around, "duel")
    yield "Places around a member, everyone tied, last place", partial(around, "collection")
    for sort in SORTS:
        yield f"Collection by {sort}, first page", partial(browse, sort, None, 1)
        yield f"Collection by {sort}, last page", partial(browse, sort, None, COLLECTED)
    species = next(iter(game.pack.species.values()))
    filters = {
        "one element": Filter(species.elements[0]),
        "favourites": Filter(favourites=True),
        "duplicates": Filter(duplicates=True),
    }
    for name, only in filters.items():
        yield f"Collection, {name} by level, last page", partial(browse, "level", only, COLLECTED)
    typed = {
        "empty": "",
        "one letter": "a",
        "a prefix": "marm",
        "a typo": "marmelade",
        "a species": species.name,
        "a number": "321",
    }
    for name, query in typed.items():
        yield f"Autocomplete, {name}", partial(collection.suggest, game, COLLECTOR, query)
        yield f"Autocomplete of what to sell, {name}", partial(selling.suggest, game, COLLECTOR, query)
    for sort in browsing.SORTS:
        yield f"Market by {sort}, last page", partial(shelf, Search(sort), CREATURES)
    searches = {
        "one species by price": Search("cheapest", Filter(species=species.id)),
        "one species by IVs": Search("ivs", Filter(species=species.id)),
        "one element by level": Search("level", Filter(species.elements[0])),
        "a price range": Search(min_price=100, max_price=120),
        "nearly any price, by level": Search("level", min_price=2, max_price=990),
        "missing from the codex": Search(missing=True),
        "radiants, which few are": Search(only=Filter(radiants=True)),
    }
    for name, search in searches.items():
        yield f"Market, {name}", partial(shelf, search, 1)
    yield "Market prices", partial(prices, "")
    yield "Market prices of one species", partial(prices, species.id)


async def measure(shrink: int, repeats: int) -> dict[str, Timing]:
    timings = {}
    async with scratch_game() as game:
        await game.server(SERVER)
        fill(game, shrink)
        os.sync()  # or the kernel writes the new file out during the timed calls
        quieten_collector()
        for name, case in cases(game, shrink):
            if not await case():  # also compiles its statements, which a process does once
                raise click.ClickException(f"{name} did not find what was stored")
            walls, cpu = [], time.process_time()
            for _ in range(repeats):
                began = time.perf_counter()
                await case()
                walls.append(1000 * (time.perf_counter() - began))
            timings[name] = Timing(statistics.median(walls), max(walls), 1000 * (time.process_time() - cpu) / repeats)
    return timings


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--repeats", type=click.IntRange(1, 1000), default=20, help="Timed calls of each case.")
def main(repeats: int) -> None:
    tenth, full = asyncio.run(measure(SCALE, repeats)), asyncio.run(measure(1, repeats))
    rows, missed = [], False
    for name, timing in full.items():
        growth = timing.median / tenth[name].median
        met = timing.worst < TARGET_MS and growth <= SCALE
        missed |= not met and name != BASELINE
        figures = [f"{ms:.1f}" for ms in (*timing, tenth[name].median)]
        judged = ("", "") if name == BASELINE else (f"< {TARGET_MS} ms, ≤ {SCALE}x", verdict(met))
        rows.append((name, *figures, f"{growth:.1f}x", *judged))
    print(f"{PLAYERS:,} players, {CREATURES:,} creatures, {COLLECTED:,} in one collection; {repeats} calls each\n")
    print_table(("Case", "Median ms", "Worst ms", "CPU ms", "Median at a tenth", "Growth", "Target", ""), rows)
    sys.exit(missed)


if __name__ == "__main__":
    main()
