import contextlib
import sqlite3

import pytest
from alembic import command
from sqlalchemy import create_engine

from config.errors import SetupError
from engine.storage.backups import inspect
from engine.storage.database import Database
from engine.storage.schema import alembic_config, is_current, migrate

TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('alembic_version', 'sqlite_sequence')"


@pytest.fixture
async def old(tmp_path):
    """The first schema, with two rows in every table. Row n refers to row n of each parent."""
    path = tmp_path / "old.db"
    engine = create_engine(f"sqlite:///{path}")
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0001")
        for table in connection.exec_driver_sql(TABLES).scalars().all():
            width = len(connection.exec_driver_sql(f"PRAGMA table_info({table})").all())
            for value in "12":
                connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({', '.join(value * width)})")
    engine.dispose()
    database = Database(f"sqlite:///{path}")
    yield database
    await database.close()


def contents(path):
    with contextlib.closing(sqlite3.connect(path)) as connection:
        connection.row_factory = sqlite3.Row
        tables = [name for (name,) in connection.execute(TABLES)]
        return {table: [dict(row) for row in connection.execute(f"SELECT * FROM {table}")] for table in tables}


async def test_the_first_schema_upgrades_whole_after_a_backup(old, tmp_path):
    before = contents(old.path)
    assert len(before["creatures"]) == 2
    await migrate(old)
    await migrate(old)
    after = contents(old.path)
    for table, rows in before.items():
        assert [{column: row[column] for column in rows[0]} for row in after[table]] == rows
    assert [(row["score"], row["players"]) for row in after["headcounts"]] == [(1, 1), (2, 1)]
    assert [(row["kind"], row["ruleset"]) for row in after["seats"]] == [("1", "1"), ("2", "2")]
    assert is_current(inspect(old.path), old.path)
    (copy,) = tmp_path.glob("*.revision-*")
    assert (inspect(copy), contents(copy)) == ("0001", before)


async def test_no_backup_means_no_migration(old, tmp_path):
    (tmp_path / "old.db.revision-0001").mkdir()
    with pytest.raises(SetupError, match="Cannot write"):
        await migrate(old)
    assert inspect(old.path) == "0001"
