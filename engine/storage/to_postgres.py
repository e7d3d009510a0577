"""Moves a SQLite database to PostgreSQL, whole or not at all. The SQLite file is only read."""

import asyncio
from collections.abc import Callable

from sqlalchemy import Integer, Table, inspect, literal_column, select, text

from config.errors import SetupError
from engine.storage import backups, postgres, postgres_locks, restores, schema
from engine.storage.database import Database
from engine.storage.every_table import metadata
from engine.storage.file_locks import sole_use
from engine.storage.transaction import Transaction

BATCH_ROWS = 2000


async def move(source: Database, target: Database, report: Callable[[str, int], object]) -> int:
    """Reports each table as it is copied, and returns the number of rows."""
    async with schema.reading(source):
        with sole_use(source.path), schema.explained(target, "check the URL. Nothing was moved"):
            await asyncio.to_thread(backups.inspect, source.path)  # or its damage would look like PostgreSQL's fault
            async with source.read() as old, postgres.dedicated(target.url) as connection:
                new, total = Transaction(connection), 0
                await postgres_locks.take_sole_use(connection, target.name)
                await _require_empty(new, target.name)
                await schema.upgrade_postgres(connection, target.name)
                for table in metadata.sorted_tables:
                    await _copy(table, old, new)
                    expected, found = await old.count(table), await new.count(table)
                    if found != expected:
                        raise SetupError(f"{found} of {expected} rows of {table.name} arrived. Nothing was moved.")
                    report(table.name, found)
                    total += found
                await _continue_ids(old, new)
                if await restores.is_copy(old):
                    await restores.restamp(new)
                await new.run(text(f"ANALYZE {', '.join(metadata.tables)}"))
                await connection.commit()
                return total


async def _require_empty(new: Transaction, name: str) -> None:
    for table in await new.connection.run_sync(lambda connection: inspect(connection).get_table_names()):
        if table != "alembic_version" and (table not in metadata.tables or await new.count(metadata.tables[table])):
            raise SetupError(f"The database at {name} is not empty (see its table {table}): create a new one.")


async def _copy(table: Table, old: Transaction, new: Transaction) -> None:
    rowid = literal_column("rowid", Integer)
    page = batch = select(rowid.label("position_in_file"), table).order_by(rowid).limit(BATCH_ROWS)
    while rows := await old.mappings(batch):
        batch = page.where(rowid > [row.pop("position_in_file") for row in rows][-1])
        await new.insert_all(table, rows)


async def _continue_ids(old: Transaction, new: Transaction) -> None:
    """From the highest id ever given, not the highest left, so that a stale button cannot name a newer row."""
    for row in await old.mappings(text("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")):
        if row["name"] in metadata.tables:
            setting = text("SELECT setval(pg_get_serial_sequence(:table, 'id'), :last)")
            await new.connection.execute(setting, {"table": row["name"], "last": row["seq"]})
