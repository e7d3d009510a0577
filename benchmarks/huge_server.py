"""Fills a SQLite file with one huge server. The rows are made in SQL, which is several times quicker than in Python."""

import contextlib
import random
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.scratch import SERVER
from engine.combat.stats import NATURES
from engine.content.matching import fold
from engine.game.core import activity
from engine.game.core.context import DAY_MS, Game, Who
from engine.game.core.duel_formats import MAX_FORMATS, duel_board
from engine.game.rankings.boards import COLLECTION_BOARD, CUPS_BOARD, EVERY_SEASON

COLLECTOR = Who(SERVER, 1)
"""Owns the large collection, and is last on the duel board."""
COLLECTED = 5_000
"""The most that the rules let anyone own."""
PAST_SALES = 100_000
SYLLABLES = ("ba", "do", "fi", "gu", "ka", "lo", "mi", "nu", "pe", "ra", "si", "to", "vé", "zu")
_CREATURE = (
    "creatures (id, player_id, number, species, level, iv_total, quality, nature, radiant, favourite, nickname,"
    " nickname_key, ivs, moves, orders, caught_at)"
)


class Size(NamedTuple):
    players: int
    """The market has as many listings."""
    creatures: int


def fill(game: Game, size: Size) -> None:
    """Does nothing to a file that is filled already."""
    with contextlib.closing(sqlite3.connect(game.database.path)) as raw, raw:
        if raw.execute("SELECT 1 FROM players").fetchone():
            return
        raw.execute("PRAGMA cache_size=-500000")
        raw.execute("PRAGMA synchronous=OFF")
        raw.execute("BEGIN")
        with _indexes_last(raw):
            _add_players(raw, size.players, len(game.pack.species))
            _add_creatures(raw, size, list(game.pack.species))
            _add_listings(raw, size, game.clock.now())
            _add_activity(raw, size.players, game.clock.now() // DAY_MS)


@contextlib.contextmanager
def _indexes_last(raw: sqlite3.Connection) -> Iterator[None]:
    indexes = raw.execute("SELECT name, sql FROM sqlite_master WHERE type = 'index' AND sql NOT NULL").fetchall()
    for name, _ in indexes:
        raw.execute(f"DROP INDEX {name}")
    yield
    for _, statement in indexes:
        raw.execute(statement)


def _counting(last: int) -> str:
    """Gives `n` from 1 to `last`, each with a seeded random `roll` below 2 ** 31."""
    return (
        "WITH RECURSIVE counted (n, roll) AS"
        f" (SELECT 1, 1234567 UNION ALL SELECT n + 1, roll * 48271 % 2147483647 FROM counted WHERE n < {last})"
    )


def _add_players(raw: sqlite3.Connection, players: int, species: int) -> None:
    raw.execute(
        f"{_counting(players)} INSERT INTO players"
        " (id, server_id, user_id, name, joined_at, last_number, captures, energy, energy_at)"
        f" SELECT n, {SERVER}, n, 'Player ' || n, 0, 0, 0, 0, 0 FROM counted"
    )
    boards = {
        (duel_board("tempo"), 1): "iif(n = 1, 0, 1 + roll % 3000)",
        (COLLECTION_BOARD, EVERY_SEASON): f"iif(roll % 3 = 0, 1, 1 + roll / 3 % {species})",  # a third only started
        (CUPS_BOARD, 1): "1",
    }
    for key, score in boards.items():
        raw.execute(
            f"{_counting(players)} INSERT INTO scores"
            " (player_id, board, season, server_id, score, mu, sigma, wins, losses, draws)"
            f" SELECT n, ?, ?, {SERVER}, {score}, 0, 0, 0, 0, 0 FROM counted",
            key,
        )
    raw.execute(
        "INSERT INTO headcounts SELECT server_id, board, season, score, count(*) FROM scores GROUP BY 1, 2, 3, 4"
    )


def _add_creatures(raw: sqlite3.Connection, size: Size, species: list[str]) -> None:
    """The collector's rows lie evenly through the table, no two on a page, and four in five have a nickname."""
    dice, stride = random.Random(1), size.creatures // COLLECTED
    nicknames = ["Marmalade", *("".join(dice.choices(SYLLABLES, k=5)).title() for _ in range(COLLECTED))]
    for table, names in {"species": species, "natures": list(NATURES), "nicknames": nicknames}.items():
        raw.execute(f"CREATE TEMP TABLE {table} (place INTEGER PRIMARY KEY, name, key)")
        raw.executemany(f"INSERT INTO {table} VALUES (?, ?, ?)", ((at, n, fold(n)) for at, n in enumerate(names)))
    collected = f"n % {stride} = 1"
    raw.execute(
        f"{_counting(size.creatures)} INSERT INTO {_CREATURE}"
        f" SELECT n, iif({collected}, 1, 2 + (n - 1) * {size.players - 1} / {size.creatures}),"
        f" iif({collected}, 1 + n / {stride}, n), species.name, 1 + roll % 97, roll / 7 % 187, roll % 101,"
        f" natures.name, roll % 103 = 0, iif({collected}, n / {stride}, roll) % 13 = 7,"
        f" coalesce(nicknames.name, ''), coalesce(nicknames.key, ''), '9 9 9 9 9 9', '', '', 0 FROM counted"
        f" CROSS JOIN species ON species.place = roll / 1000 % {len(species)}"
        f" CROSS JOIN natures ON natures.place = roll / 100000 % {len(NATURES)}"
        f" LEFT JOIN nicknames ON nicknames.place = iif({collected} AND n / {stride} % 5 < 4, n / {stride}, NULL)"
    )
    raw.executemany(
        "INSERT INTO lineups (player_id, name, creature_id, position) VALUES (1, '', ?, ?)",
        ((1 + place * stride, place) for place in range(5)),
    )
    raw.executemany("INSERT INTO codex (player_id, species) VALUES (1, ?)", ((each,) for each in species[:-3]))


def _add_activity(raw: sqlite3.Connection, players: int, today: int) -> None:
    """Every kind of total, on every day that is kept."""
    dice = random.Random(2)
    keys = [activity.ACTIVE, activity.CAPTURES, *(f"{activity.NEWCOMERS}:{steps}" for steps in range(8))]
    keys += [f"{activity.DUELS}:f{each}" for each in range(MAX_FORMATS)]
    keys += [f"{way}:cause{each}" for way in (activity.MADE, activity.SPENT) for each in range(10)]
    days = range(today - activity.KEPT_DAYS, today + 1)
    totals = [(day, key, dice.randint(players // 20, players // 10)) for day in days for key in keys]
    totals += [(day, activity.RETURNING, players // 25) for day in days]
    raw.executemany(f"INSERT INTO activity_totals VALUES ({SERVER}, ?, ?, ?)", totals)


def _add_listings(raw: sqlite3.Connection, size: Size, now: int) -> None:
    goods = "creature_id, species, level, ivs, iv_total, quality, nature, radiant, price, fee"
    of_creature = "id, species, level, ivs, iv_total, quality, nature, radiant, 1 + id * 7919 % 997, 1"
    others = f"FROM creatures WHERE player_id > 1 AND id % {size.creatures // size.players} = 0"
    raw.execute(
        f"INSERT INTO listings (server_id, seller_id, {goods}, expires_at)"
        f" SELECT {SERVER}, player_id, {of_creature}, {now + DAY_MS} + id {others} ORDER BY id"
    )
    raw.execute(
        f"INSERT INTO past_listings (id, server_id, seller_id, {goods}, sold, closed_at, seen)"
        f" SELECT -id, {SERVER}, player_id, {of_creature}, 1, id, 0 {others} LIMIT {PAST_SALES}"
    )
