"""A bot's hold on its shards, on either kind of database."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from engine.storage.database import Database
from engine.storage.file_locks import sole_use
from engine.storage.postgres_locks import ShardLocks
from engine.storage.schema import explained

Guard = Callable[[], Awaitable[object]]
"""Never returns. It raises SetupError if the hold is lost, and the bot must then stop."""


@contextlib.asynccontextmanager
async def holding(database: Database, shard_ids: Sequence[int], shard_count: int) -> AsyncIterator[Guard]:
    if not database.is_postgres:
        with sole_use(database.path):
            yield asyncio.Event().wait
        return
    locks = ShardLocks(database.url, shard_ids, shard_count)
    with explained(database):
        await locks.take()
    try:
        yield locks.guard
    finally:
        await locks.release()
