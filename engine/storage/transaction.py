"""The few verbs that use cases need from a connection, the same on every database."""

import asyncio
import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import ColumnElement, Executable, Result, Row, Table, delete, func, insert, select, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection

R = TypeVar("R", bound=NamedTuple)
T = TypeVar("T")
ROWS_A_TURN = 1000


class Transaction:
    def __init__(self, connection: AsyncConnection) -> None:
        self.connection = connection
        self.on_commit: list[Callable[[], object]] = []
        """Changes to memory, made only once the database holds what they stand for."""
        self.changed: set[object] = set()
        """Marks of what it has changed, for whatever must follow that before the commit."""

    def committed(self) -> None:
        """Lets go of the callbacks: they refer back to this, and the cycle would keep whole battles in memory."""
        callbacks, self.on_commit = self.on_commit, []
        for callback in callbacks:
            callback()

    async def all(self, shape: type[R], statement: Executable, /, **bound: Any) -> list[R]:
        """Each field of `shape` comes from the column of its name."""
        result = await self.connection.execute(statement, bound)
        if (names := tuple(result.keys())) == shape._fields:
            return await _in_slices(result, shape._make)
        places = [names.index(field) for field in shape._fields]
        return await _in_slices(result, lambda row: shape._make([row[place] for place in places]))

    async def first(self, shape: type[R], statement: Executable, /, **bound: Any) -> R | None:
        return next(iter(await self.all(shape, statement, **bound)), None)

    async def mappings(self, statement: Executable, /, **bound: Any) -> list[dict[str, object]]:
        """For rows that are only passed on."""
        result = await self.connection.execute(statement, bound)
        names = tuple(map(str, result.keys()))  # SQLAlchemy's own kind of string makes the collector walk every row
        return await _in_slices(result, lambda row: dict(zip(names, row, strict=True)))

    async def value(self, statement: Executable, /, **bound: Any) -> Any:
        return await self.connection.scalar(statement, bound)

    async def column(self, statement: Executable, /, **bound: Any) -> list[Any]:
        return list(await self.connection.scalars(statement, bound))

    async def count(self, table: Table, *where: ColumnElement[bool]) -> int:
        return int(await self.value(select(func.count()).select_from(table).where(*where)))

    async def run(self, statement: Executable, rows: Sequence[Mapping[str, Any]] | None = None) -> int:
        """Returns how many rows changed."""
        return (await self.connection.execute(statement, rows)).rowcount

    async def update(self, table: Table, /, *where: ColumnElement[bool], **values: Any) -> int:
        return await self.run(update(table).where(*where).values(values))

    async def delete(self, table: Table, *where: ColumnElement[bool]) -> int:
        return await self.run(delete(table).where(*where))

    async def insert(self, shape: type[R], table: Table, /, **values: Any) -> R:
        return (await self.all(shape, _returning(table), **values))[0]

    async def insert_all(self, table: Table, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            await self.run(insert(table), rows)

    async def insert_new(self, table: Table, /, **values: Any) -> bool:
        """False if a unique key says that the row is there already."""
        return bool(await self.run(_unless_there(table, self.connection.dialect.name), [values]))

    async def put(self, table: Table, /, **values: Any) -> None:
        """Insert the row, or overwrite the one with its primary key."""
        await self.run(_overwriting(table, self.connection.dialect.name, tuple(values)), [values])

    async def add_up(self, table: Table, column: str, rows: Sequence[Mapping[str, Any]]) -> None:
        """Insert each row, or add its `column` to that of the one with its primary key."""
        if rows:
            await self.run(_adding(table, self.connection.dialect.name, column), rows)


async def _in_slices(result: Result[Any], make: Callable[[Row[Any]], T]) -> list[T]:
    """A long result gives the event loop turns."""
    found: list[T] = []
    for rows in result.partitions(ROWS_A_TURN):
        if found:
            await asyncio.sleep(0)
        found += map(make, rows)
    return found


# Building a statement costs more than running it, and these depend on no values.


@functools.cache
def _returning(table: Table) -> Executable:
    return insert(table).returning(table)


@functools.cache
def _unless_there(table: Table, dialect: str) -> Executable:
    return _insert(table, dialect).on_conflict_do_nothing()


@functools.cache
def _overwriting(table: Table, dialect: str, columns: tuple[str, ...]) -> Executable:
    statement = _insert(table, dialect)
    changes = {column: statement.excluded[column] for column in columns}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)


@functools.cache
def _adding(table: Table, dialect: str, column: str) -> Executable:
    statement = _insert(table, dialect)
    total = {column: table.c[column] + statement.excluded[column]}
    return statement.on_conflict_do_update(index_elements=list(table.primary_key), set_=total)


def _insert(table: Table, dialect: str) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
