"""Makes each SQLite statement at most one trip to aiosqlite's thread.

Left alone it is four: open a cursor, execute, fetch, close. Each trip waits for a turn of the event loop, with the
write lock held, so on a busy bot the trips, not SQLite, set how many transactions fit in a second.

Once the writer holds the lock, its statements wait for nobody and take less time than a trip, so they run on the spot.
So does taking a lock that is free. What can be slow still goes to the thread: waiting for the lock, committing,
batches, deletes that cascade, a read that turns out long, and every reader.

Measured in interleaved pairs: without this, a rush of 100 duels costs 1.65 times the CPU, and steady load 1.01 times.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from typing import Any, Self

import aiosqlite

from engine.storage.every_table import metadata

QUICK_SECONDS = 0.005
TURN_SECONDS = 0.025
"""A transaction of many quick statements, such as a tournament's round, gives the event loop a turn this often."""
_STEPS_BETWEEN_LOOKS = 5000
_CHANGES = ("INSERT", "UPDATE", "DELETE")
_PARENTS = {key.column.table.name for table in metadata.tables.values() for key in table.foreign_keys}
_CASCADING = tuple(f"DELETE FROM {table} " for table in _PARENTS)


def use_one_trip_cursors(connection: aiosqlite.Connection, *, writer: bool, busy_ms: int) -> None:
    rollback = connection.rollback

    async def rollback_if_begun() -> None:
        """The pool asks after every commit too."""
        if connection.in_transaction:
            await rollback()

    turn = _Turn()
    connection.rollback = rollback_if_begun  # type: ignore[method-assign]
    connection.cursor = lambda: _Cursor(connection, writer, busy_ms, turn)  # type: ignore[method-assign,assignment,return-value]


class _Turn:
    began = 0.0


class _Cursor:
    """As much of an aiosqlite cursor as SQLAlchemy uses. It holds no SQLite cursor between calls."""

    def __init__(self, connection: aiosqlite.Connection, writer: bool, busy_ms: int, turn: _Turn) -> None:
        self._conn, self._writer, self._busy_ms, self._turn = connection, writer, busy_ms, turn
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, parameters: Any = ()) -> None:
        if not self._done_on_the_spot(statement, parameters):
            await self._in_thread(lambda raw: raw.execute(statement, parameters))
        elif time.perf_counter() - self._turn.began > TURN_SECONDS:
            await asyncio.sleep(0)
            self._turn.began = time.perf_counter()

    async def executemany(self, statement: str, parameters: Any) -> None:
        await self._in_thread(lambda raw: raw.executemany(statement, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _done_on_the_spot(self, statement: str, parameters: Any) -> bool:
        if statement.startswith("BEGIN"):
            return self._begin_at_once(statement)
        if not (self._writer and self._conn.in_transaction):
            return False
        if statement.startswith("SELECT"):
            return self._select_if_quick(statement, parameters)
        if quick := statement.startswith(_CHANGES) and not statement.startswith(_CASCADING):
            self._keep(self._conn._conn.execute(statement, parameters))
        return quick

    def _select_if_quick(self, statement: str, parameters: Any) -> bool:
        """Only a read can be interrupted without losing the transaction."""
        raw, deadline = self._conn._conn, time.perf_counter() + QUICK_SECONDS
        raw.set_progress_handler(lambda: time.perf_counter() > deadline, _STEPS_BETWEEN_LOOKS)
        try:
            self._keep(raw.execute(statement, parameters))
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_INTERRUPT:
                raise
            return False
        finally:
            raw.set_progress_handler(None, 0)
        return True

    def _begin_at_once(self, statement: str) -> bool:
        raw, self._turn.began = self._conn._conn, time.perf_counter()
        raw.execute("PRAGMA busy_timeout=0")
        try:
            self._keep(raw.execute(statement))
        except sqlite3.OperationalError:
            return False
        finally:
            raw.execute(f"PRAGMA busy_timeout={self._busy_ms}")
        return True

    async def _in_thread(self, start: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> None:
        await self._conn._execute(lambda: self._keep(start(self._conn._conn)))  # type: ignore[no-untyped-call]
        self._turn.began = time.perf_counter()

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
