"""Who is using a PostgreSQL database. The server holds each lock for a connection, so it dies with its process.

These locks have two-part keys, which never meet the one-part keys that writers take for their servers.
"""

import asyncio
import contextlib
import logging
from collections.abc import Sequence
from typing import Any, NoReturn

from sqlalchemy import URL, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection

from config.errors import SetupError
from engine.errors import Unavailable
from engine.storage import postgres

log = logging.getLogger(__name__)

DOOR, SHARD, COUNT, MIGRATION = range(0x57494C00, 0x57494C04)
LOCK_NOT_AVAILABLE = "55P03"
DOOR_SECONDS = 1
PING_SECONDS = 1.0
ANSWER_SECONDS = 5.0
RETAKE_SECONDS = 15.0
"""Together under the server's 30 s of keepalives, so a bot that is cut off stops before its shards come free."""

_COUNTS = f"""SELECT objid::bigint FROM pg_locks WHERE locktype = 'advisory' AND classid = {COUNT} AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""
_SESSION = "SELECT pid, backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid()"
_END_SESSION = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE pid = :pid AND backend_start = :start"


class ShardLocks:
    def __init__(self, url: URL, shard_ids: Sequence[int], shard_count: int) -> None:
        self._url, self._ids, self._count = url, shard_ids, shard_count
        self._name = postgres.name_of(url)
        self._held = contextlib.AsyncExitStack()
        self._session: dict[str, Any] | None = None

    async def take(self) -> None:
        async with contextlib.AsyncExitStack() as held:
            connection = await held.enter_async_context(postgres.dedicated(self._url))
            if self._session and await connection.scalar(text(_END_SESSION), self._session):
                raise Unavailable("our last connection still held the locks")
            pid, start = (await connection.execute(text(_SESSION))).one()
            self._session = {"pid": pid, "start": start}
            await _enter_door(connection, self._name)
            if others := set(await connection.scalars(text(_COUNTS))) - {self._count}:
                raise SetupError(_other_count(self._name, min(others), self._count))
            for shard in self._ids:
                if not await connection.scalar(text(f"SELECT pg_try_advisory_lock({SHARD}, {shard})")):
                    raise SetupError(_shard_taken(self._name, shard))
            await connection.execute(text(f"SELECT pg_advisory_lock_shared({COUNT}, {self._count})"))
            await connection.commit()
            self._connection = await connection.execution_options(isolation_level="AUTOCOMMIT")
            self._held = held.pop_all()

    async def guard(self) -> NoReturn:
        """Runs for as long as the locks are ours, taking them again whenever their connection is lost."""
        while True:
            await asyncio.sleep(PING_SECONDS)
            try:
                async with asyncio.timeout(ANSWER_SECONDS):
                    await self._connection.execute(text("SELECT 1"))
            except (OSError, exc.SQLAlchemyError):
                log.warning("Lost the connection that holds this process's shards; taking them again")
                await self._retake()
                log.info("The shards are ours again")

    async def release(self) -> None:
        with contextlib.suppress(Unavailable, exc.SQLAlchemyError):
            await self._held.aclose()

    async def _retake(self) -> None:
        try:
            async with asyncio.timeout(RETAKE_SECONDS):
                await self.release()
                while True:
                    with contextlib.suppress(Unavailable):
                        return await self.take()
                    await asyncio.sleep(PING_SECONDS / 4)
        except TimeoutError:
            raise SetupError(
                f"Stopped: the database at {self._name} has been out of reach for {RETAKE_SECONDS:g} s, so nothing "
                "keeps another process off these shards. Start the bot again once it is back."
            ) from None
        except SetupError as error:
            raise SetupError(f"Stopped: this process lost its shards. {error}") from None


async def take_sole_use(connection: AsyncConnection, name: str) -> None:
    """No bot is running on the database, and none can start until this transaction ends."""
    await _enter_door(connection, name)
    if await connection.scalar(text(_COUNTS)):
        raise SetupError(f"A bot is running on {name}: stop it first.")


async def wait_to_migrate(connection: AsyncConnection) -> None:
    await connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION}, 0)"))


async def _enter_door(connection: AsyncConnection, name: str) -> None:
    """Held while shards are being claimed, so that keeping it shuts out every shard there could be."""
    await connection.execute(text(f"SET LOCAL lock_timeout = '{2 * DOOR_SECONDS}s'"))
    try:
        await connection.execute(text(f"SELECT pg_advisory_xact_lock({DOOR}, 0)"))
    except exc.OperationalError as error:
        if getattr(error.orig, "sqlstate", None) != LOCK_NOT_AVAILABLE:
            raise
        raise SetupError(f"A database is being moved to {name}: try again when that has finished.") from None
    await connection.execute(text("SET LOCAL lock_timeout = 0"))


def _shard_taken(database: object, shard: int) -> str:
    return f"Another Wildring already runs shard {shard} on {database}: stop it first."


def _other_count(database: object, theirs: int, ours: int) -> str:
    return (
        f"Another Wildring already runs on {database} with WILDRING_SHARD_COUNT={theirs}, not {ours}: "
        "use the same count, or stop it first."
    )
