"""Connections, set up so that concurrent writers cannot both win."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, event, exc, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from config.errors import SetupError
from engine.storage.transaction import Transaction

QUEUE_SECONDS = 1.5
BUSY_MS = 1000
"""Together, the longest wait for a turn to write: short enough to refuse within Discord's 3 s."""

WRITER_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
READER_PRAGMAS = ("query_only=ON",)


class Unavailable(Exception):
    """The database could not be used just now, and the transaction changed nothing."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.full = "full" in cause.lower()


def parse_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        url = None
    if url is None or url.get_backend_name() != "sqlite" or url.database in (None, "", ":memory:"):
        raise SetupError("WILDRING_DATABASE_URL must look like sqlite+aiosqlite:///path/to/wildring.db")
    return url.set(drivername="sqlite+aiosqlite")


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.path = Path(self.url.database or "")
        self._writer = _sqlite_engine(self.url, "BEGIN IMMEDIATE", WRITER_PRAGMAS, connections=1)
        self._reader = _sqlite_engine(self.url, "BEGIN", READER_PRAGMAS, connections=4)
        self._turn = asyncio.Lock()

    @contextlib.asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        try:
            async with self._reader.connect() as connection:
                yield Transaction(connection)
        except (exc.OperationalError, exc.TimeoutError) as error:
            raise Unavailable(str(getattr(error, "orig", error))) from error

    @contextlib.asynccontextmanager
    async def write(self, server_id: int = 0) -> AsyncIterator[Transaction]:
        """Writers to one server run one after another. Never await Discord in here."""
        try:
            async with asyncio.timeout(QUEUE_SECONDS):
                await self._turn.acquire()
        except TimeoutError:
            raise Unavailable("too many writers are waiting") from None
        try:
            async with self._writer.begin() as connection:
                yield (transaction := Transaction(connection))
            for callback in transaction.on_commit:
                callback()
        except exc.OperationalError as error:
            raise Unavailable(str(error.orig)) from error
        finally:
            self._turn.release()

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()


def _sqlite_engine(url: URL, begin: str, pragmas: tuple[str, ...], connections: int) -> AsyncEngine:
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

    @event.listens_for(engine.sync_engine, "begin")
    def start(connection: Connection) -> None:
        connection.exec_driver_sql(begin)

    return engine
