"""Connections, set up so that concurrent writers cannot both win."""

import asyncio
import contextlib
import sqlite3
import weakref
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any, cast

from sqlalchemy import URL, Connection, QueuePool, event, exc, make_url, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from config.errors import SetupError
from engine.errors import Unavailable
from engine.storage import postgres
from engine.storage.backups import DAMAGE
from engine.storage.sqlite_cursor import use_one_trip_cursors
from engine.storage.transaction import Transaction
from engine.storage.write_queue import WriteQueue

QUEUE_SECONDS = 1.5
BUSY_MS = 1000
"""Together, the longest wait on a database that is stuck: short enough to refuse within Discord's 3 s."""

OLDEST_SQLITE = (3, 35)
"""The first with RETURNING."""
WRITER_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
READER_PRAGMAS = ("query_only=ON",)
POSTGRES_WRITERS, POSTGRES_READERS = 8, 4
POSTGRES_EXAMPLE = "postgresql://user:password@host/wildring"

_LOCK_SERVER = text("SELECT txid_current(), pg_advisory_xact_lock(:id)")
_LOCK_NOTHING = text("SELECT txid_current()")


def parse_url(typed: str, setting: str = "WILDRING_DATABASE_URL") -> URL:
    """No message repeats what was typed, which may hold a password."""
    try:
        url = make_url(typed)
    except (exc.ArgumentError, ValueError):
        url = None
    if url and url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return url.set(drivername="sqlite+aiosqlite")
    if url and url.drivername in ("postgres", "postgresql", "postgresql+asyncpg"):
        if typed.count("@") > 1:
            raise SetupError(f"{setting} has more than one @: write an @ in the user or password as %40.")
        if url.database:
            return url.set(drivername="postgresql+asyncpg")
    raise SetupError(f"{setting} must look like sqlite+aiosqlite:///path/to/wildring.db or {POSTGRES_EXAMPLE}")


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        found, needed = (".".join(map(str, each)) for each in (sqlite3.sqlite_version_info, OLDEST_SQLITE))
        raise SetupError(
            f"This Python has SQLite {found}, and Wildring needs {needed} or later: "
            "use a newer Python build, the Docker image or PostgreSQL."
        )


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_postgres = self.url.get_backend_name() == "postgresql"
        if self.is_postgres:
            self.name = postgres.name_of(self.url)
            self._writer = postgres.pooled_engine(self.url, POSTGRES_WRITERS, QUEUE_SECONDS, BUSY_MS, read_only=False)
            self._reader = postgres.pooled_engine(self.url, POSTGRES_READERS, QUEUE_SECONDS, BUSY_MS, read_only=True)
        else:
            self.name = str(self.path)
            self._writer = _sqlite_engine(self.url, writer=True)
            self._reader = _sqlite_engine(self.url, writer=False)
            for engine in (self._writer, self._reader):
                event.listen(engine.sync_engine, "handle_error", self._note_damage)
        self.damage = ""
        """What SQLite said, if a statement has met a damaged page."""
        self.queue = WriteQueue()
        self._turn = asyncio.Lock()
        self._server_turns: weakref.WeakValueDictionary[int, asyncio.Lock] = weakref.WeakValueDictionary()
        self._free_writers = asyncio.Semaphore(POSTGRES_WRITERS)

    @property
    def path(self) -> Path:
        """The SQLite file."""
        assert not self.is_postgres
        return Path(self.url.database or "")

    @property
    def is_in_use(self) -> bool:
        """Whether any transaction is open, or waits to be: between two writers of a rush, none is open."""
        pools = (cast(QueuePool, each.pool) for each in (self._writer, self._reader))
        return bool(self.queue.length) or any(each.checkedout() for each in pools)

    def read(self) -> contextlib.AbstractAsyncContextManager[Transaction]:
        """One snapshot, which cannot be written to."""
        return self._read_postgres() if self.is_postgres else self._read_sqlite()

    def write(self, server_id: int = 0) -> contextlib.AbstractAsyncContextManager[Transaction]:
        """Writers to one server run one after another. Never await Discord in here.

        With no server it is for this process's housekeeping: on PostgreSQL that runs beside every server's writers
        and other processes' housekeeping, so it must not write what it has read.
        """
        return self._write_postgres(server_id) if self.is_postgres else self._write_sqlite()

    @contextlib.asynccontextmanager
    async def _read_sqlite(self) -> AsyncIterator[Transaction]:
        try:
            async with self._reader.connect() as connection:
                yield Transaction(connection)
        except (exc.OperationalError, exc.TimeoutError) as error:
            if _code(error) in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_READONLY):
                raise  # the statement's own fault, which waiting will not cure
            raise Unavailable(str(getattr(error, "orig", error))) from error

    @contextlib.asynccontextmanager
    async def _write_sqlite(self) -> AsyncIterator[Transaction]:
        async with self.queue.waiting(QUEUE_SECONDS):
            await self._turn.acquire()
        try:
            async with self._writer.begin() as connection:
                self.queue.moved()
                yield (transaction := Transaction(connection))
            transaction.committed()
        except exc.OperationalError as error:
            if _code(error) == sqlite3.SQLITE_ERROR:
                raise
            raise Unavailable(str(error.orig)) from error
        finally:
            self._turn.release()

    @contextlib.asynccontextmanager
    async def _read_postgres(self) -> AsyncIterator[Transaction]:
        async with postgres.connected(self._reader, read_only=True) as connection:
            yield Transaction(connection)

    @contextlib.asynccontextmanager
    async def _write_postgres(self, server_id: int) -> AsyncIterator[Transaction]:
        async with contextlib.AsyncExitStack() as held:
            # The database's lock ends with the commit. This one lasts until memory has followed it, and keeps a
            # busy server's queue from filling the pool.
            async with self.queue.waiting(QUEUE_SECONDS):
                await held.enter_async_context(self._server_turns.setdefault(server_id, asyncio.Lock()))
                await held.enter_async_context(self._free_writers)
            committing = False
            try:
                async with postgres.connected(self._writer) as connection:
                    number = await connection.scalar(_LOCK_SERVER if server_id else _LOCK_NOTHING, {"id": server_id})
                    self.queue.moved()
                    yield (transaction := Transaction(connection))
                    committing = True
                    await connection.commit()
            except Unavailable:
                if not (committing and await postgres.has_committed(self._writer, number)):
                    raise
            transaction.committed()

    def _note_damage(self, context: ExceptionContext) -> None:
        if getattr(context.original_exception, "sqlite_errorname", "").startswith(DAMAGE):
            self.damage = str(context.original_exception)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def _code(error: Exception) -> int | None:
    return getattr(getattr(error, "orig", None), "sqlite_errorcode", None)


def _sqlite_engine(url: URL, *, writer: bool) -> AsyncEngine:
    begin, pragmas, connections = ("BEGIN IMMEDIATE", WRITER_PRAGMAS, 1) if writer else ("BEGIN", READER_PRAGMAS, 4)
    engine = create_async_engine(
        url, pool_size=connections, max_overflow=0, pool_timeout=QUEUE_SECONDS, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver would begin too late to lock before the first read
        cursor = connection.cursor()
        for pragma in (f"busy_timeout={BUSY_MS}", *pragmas):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()
        use_one_trip_cursors(connection.driver_connection, writer=writer, busy_ms=BUSY_MS)

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
