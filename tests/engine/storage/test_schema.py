import re

import pytest
from sqlalchemy import create_engine, select, text

from config.errors import SetupError
from engine.storage.database import Database
from engine.storage.every_table import metadata
from engine.storage.schema import migrate
from engine.storage.tables.servers import facts
from tests.support.playing import all_rows

DEFINITIONS = text("SELECT name, sql FROM sqlite_master WHERE sql IS NOT NULL AND name != 'alembic_version'")


def clauses(rows):
    """SQLite's own text, since Alembic's comparison overlooks checks, AUTOINCREMENT and index order."""
    return {name: sorted(re.findall(r"[^\s,][^,\n]*", sql.replace('"', ""))) for name, sql in rows}


@pytest.mark.sqlite
async def test_migrations_make_exactly_the_declared_schema(tmp_path):
    await migrate(database := Database(f"sqlite+aiosqlite:///{tmp_path / 'new folder' / 'arena.db'}"))
    declared = create_engine("sqlite://")
    with declared.begin() as connection:
        metadata.create_all(connection)
        expected = clauses(connection.execute(DEFINITIONS))
    declared.dispose()
    async with database.read() as tx:
        assert clauses(await all_rows(tx, DEFINITIONS)) == expected
    await database.close()


async def test_migrating_again_keeps_the_data(database):
    async with database.write() as tx:
        await tx.put(facts, key="k", value="v")
    await migrate(database)
    async with database.read() as tx:
        assert await tx.value(select(facts.c.value)) == "v"


async def test_a_database_from_a_newer_version_is_refused(database):
    async with database.write() as tx:
        await tx.run(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(SetupError, match="newer"):
        await migrate(database)
