"""Makes each SQLite statement at most one trip to aiosqlite's thread.

Left alone it is four: open a cursor, execute, fetch, close. Each trip waits for a turn of the event loop, with the
write lock held, so on a busy bot the trips, not SQLite, set how many transactions fit in a second.

Once the writer holds the lock, its statements wait for nobody and take less time than a trip, so they run on the spot.
What can be slow still goes to the thread: beginning, committing, batches, deletes (which cascade) and every reader.
"""

import sqlite3
from collections.abc import Callable
from typing import Any, Self

import aiosqlite

_QUICK = ("SELECT", "INSERT", "UPDATE")


def use_one_trip_cursors(connection: aiosqlite.Connection, *, writer: bool) -> None:
    connection.cursor = lambda: _Cursor(connection, writer)  # type: ignore[method-assign,assignment,return-value]


class _Cursor:
    """As much of an aiosqlite cursor as SQLAlchemy uses. It holds no SQLite cursor between calls."""

    def __init__(self, connection: aiosqlite.Connection, writer: bool) -> None:
        self._conn, self._writer = connection, writer
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, parameters: Any = ()) -> None:
        if self._writer and self._conn.in_transaction and statement.startswith(_QUICK):
            self._keep(self._conn._conn.execute(statement, parameters))
        else:
            await self._in_thread(lambda raw: raw.execute(statement, parameters))

    async def executemany(self, statement: str, parameters: Any) -> None:
        await self._in_thread(lambda raw: raw.executemany(statement, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    async def _in_thread(self, start: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> None:
        await self._conn._execute(lambda: self._keep(start(self._conn._conn)))  # type: ignore[no-untyped-call]

    def _keep(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid
