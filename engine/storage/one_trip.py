"""Makes each SQLite statement one trip to aiosqlite's thread.

Left alone it is four: open a cursor, execute, fetch, close. Each trip waits for a turn of the event loop, with the
write lock held, so on a busy bot the trips, not SQLite, set how many transactions fit in a second.
"""

import sqlite3
from collections.abc import Callable
from typing import Any, Self

import aiosqlite


def use_one_trip_cursors(connection: aiosqlite.Connection) -> None:
    connection.cursor = lambda: _Cursor(connection)  # type: ignore[method-assign,assignment,return-value]


class _Cursor:
    """As much of an aiosqlite cursor as SQLAlchemy uses. It holds no SQLite cursor between calls."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._conn = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, statement: str, parameters: Any = ()) -> None:
        await self._in_thread(lambda raw: raw.execute(statement, parameters))

    async def executemany(self, statement: str, parameters: Any) -> None:
        await self._in_thread(lambda raw: raw.executemany(statement, parameters))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    async def _in_thread(self, start: Callable[[sqlite3.Connection], sqlite3.Cursor]) -> None:
        def run() -> None:
            cursor = start(self._conn._conn)
            self._rows = cursor.fetchall()
            self.description, self.rowcount, self.lastrowid = cursor.description, cursor.rowcount, cursor.lastrowid

        await self._conn._execute(run)  # type: ignore[no-untyped-call]
