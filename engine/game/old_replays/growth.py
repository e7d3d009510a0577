"""How fast battles fill the database. It reads a bounded number of rows, however many there are."""

import json
from typing import NamedTuple

from sqlalchemy import Text, cast, func, select, text

from engine.combat import records
from engine.game.core.context import DAY_MS
from engine.storage.database import Database
from engine.storage.tables.battles import BattleRow, battles, seats
from engine.storage.transaction import Transaction

LATELY_DAYS, SAMPLE, MOST_COUNTED = 7, 200, 100_000
ROW_BYTES, SEAT_BYTES = 80, 28
"""The columns of fixed or nearly fixed width."""


class Growth(NamedTuple):
    database_bytes: int
    battles: int
    exact: bool
    """If not, `battles` is the span of their numbers, which counts deleted ones too."""
    battles_a_day: float
    replay_bytes: float
    """What pruning takes from a recent battle."""
    result_bytes: float
    """What it leaves."""


async def measure(database: Database, now: int) -> Growth:
    async with database.read() as tx:
        if database.is_postgres:
            size = await tx.value(select(func.pg_database_size(func.current_database())))
        else:
            size = await tx.value(text("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"))
        first, last = [await tx.value(select(end(battles.c.id))) for end in (func.min, func.max)]
        if first is None:
            return Growth(size, 0, True, 0, 0, 0)
        counted = await tx.value(
            select(func.count()).select_from(select(battles.c.id).limit(MOST_COUNTED + 1).subquery())
        )
        exact = counted <= MOST_COUNTED
        since = max(now - LATELY_DAYS * DAY_MS, await _began(tx, first))
        lately = last + 1 - await _first_since(tx, since, first, last)
        a_day = lately / max(1, (now - since) / DAY_MS)
        return Growth(size, counted if exact else last + 1 - first, exact, a_day, *await _weights(tx, last))


async def _began(tx: Transaction, battle_id: int) -> int:
    """Of that battle or, if it is gone, the next."""
    return int(
        await tx.value(select(battles.c.started_at).where(battles.c.id >= battle_id).order_by(battles.c.id).limit(1))
    )


async def _first_since(tx: Transaction, since: int, first: int, last: int) -> int:
    """Numbers rise with time, so halving finds it with no index on the time."""
    low, high = first, last + 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if await _began(tx, middle) < since else (low, middle)
    return low


async def _weights(tx: Transaction, last: int) -> tuple[float, float]:
    newest = await tx.all(BattleRow, select(battles).where(battles.c.id > last - SAMPLE))
    rows = [row for row in newest if row.history]
    if not rows:
        return 0, 0
    team = func.length(cast(seats.c.creature_ids, Text)) + func.length(cast(seats.c.nicknames, Text))
    seated = select(func.sum(SEAT_BYTES + team)).where(seats.c.battle_id.in_([row.id for row in rows]))
    replays, results = 0, int(await tx.value(seated) or 0)
    for row in rows:
        left = len(records.prune_setup(row.setup))
        replays += len(row.setup) - left + len(row.history or b"")
        results += ROW_BYTES + left + len(json.dumps([row.context, row.report]))
    return replays / len(rows), results / len(rows)
