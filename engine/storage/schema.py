"""Brings a database up to this version's schema."""

import asyncio
import contextlib
import functools
import logging
from collections.abc import AsyncIterator, Iterator
from importlib import resources
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, text
from sqlalchemy.ext.asyncio import AsyncConnection

from config.errors import SetupError
from engine.errors import Unavailable
from engine.storage import files, postgres, postgres_locks
from engine.storage.backups import DAMAGE, back_up, damaged
from engine.storage.database import Database, require_recent_sqlite
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    return config


async def migrate(database: Database) -> None:
    """On PostgreSQL, of several processes that start together, one migrates and the others wait for it."""
    if not database.is_postgres:
        return await _migrate_sqlite(database)
    with explained(database):
        async with postgres.dedicated(database.url) as connection:
            await upgrade_postgres(connection, database.name)
            await connection.commit()
    return None


async def upgrade_postgres(connection: AsyncConnection, name: str) -> None:
    """Inside the caller's transaction, so a migration that fails leaves nothing behind."""
    if (encoding := await connection.scalar(text("SHOW server_encoding"))) != "UTF8":
        raise SetupError(f"The database at {name} is encoded as {encoding}: create it with `createdb -E UTF8`.")
    await postgres_locks.wait_to_migrate(connection)
    if not is_current(await connection.run_sync(_revision), name):
        log.info("Updating the database's schema")
        await connection.run_sync(_upgrade)


async def postgres_revision(database: Database) -> str | None:
    """Changes nothing. Refuses a database in which this user could not create or update the tables."""
    with explained(database):
        async with postgres.dedicated(database.url) as connection:
            revision = await connection.run_sync(_revision)
            may_create = await connection.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')"))
    if not is_current(revision, database.name) and not may_create:
        raise SetupError(f"This user may not create tables in {database.name}: make it the database's owner.")
    return revision


@contextlib.contextmanager
def explained(
    database: Database, advice: str = "check that it is running, and WILDRING_DATABASE_URL"
) -> Iterator[None]:
    try:
        yield
    except (Unavailable, exc.DBAPIError) as error:
        raise SetupError(f"Cannot use the database at {database.name} ({_cause(error)}): {advice}.") from error


async def _migrate_sqlite(database: Database) -> None:
    require_recent_sqlite()
    try:
        files.create_privately(database.path)
        files.make_private(database.path)
        async with database.write() as tx:
            found = await tx.connection.run_sync(_revision)
            if is_current(found, database.path):
                return
            if found:
                # The write lock is held, so the copy is exactly what the migration starts from.
                copy = Path(f"{database.path}.revision-{found}")
                await asyncio.to_thread(back_up, database.path, copy, overwrite=True)
                log.info("Updating the database; the old one is kept as %s", copy)
            await tx.connection.run_sync(_upgrade)
    except (OSError, Unavailable, exc.DatabaseError) as error:
        _blame_damage(database, error)
        raise SetupError(
            f"Cannot write the database at {database.path} ({_cause(error)}): "
            "make its folder writable, or point WILDRING_DATABASE_URL elsewhere."
        ) from error


def require_own_log(database: Database) -> None:
    if not database.is_postgres:
        with _read_explained(database):
            files.require_own_log(database.path)


async def exists(database: Database) -> bool:
    """Whether it has a schema, which this version must know."""
    if database.is_postgres:
        return bool(await postgres_revision(database))
    require_recent_sqlite()
    with _read_explained(database):
        if not files.has_content(database.path):
            return False
    async with looking(database) as tx:
        revision = await tx.connection.run_sync(_revision)
    is_current(revision, database.name)
    return bool(revision)


@contextlib.asynccontextmanager
async def looking(database: Database) -> AsyncIterator[Transaction]:
    """A read that may come before the migration, and so may only use what the first schema has."""
    with _read_explained(database):
        async with database.read() as tx:
            yield tx


@contextlib.asynccontextmanager
async def reading(database: Database) -> AsyncIterator[None]:
    """For a tool that only reads: neither creates nor migrates the database, and closes it afterwards."""
    require_own_log(database)
    try:
        with _read_explained(database):
            if not database.is_postgres and not files.has_content(database.path):
                raise SetupError(f"There is no database at {database.path}: set WILDRING_DATABASE_URL to the bot's.")
            async with database.read() as tx:
                if not is_current(await tx.connection.run_sync(_revision), database.name):
                    raise SetupError(f"The database at {database.name} is out of date: `wildring run` updates it.")
            yield
    finally:
        await database.close()


@contextlib.contextmanager
def _read_explained(database: Database) -> Iterator[None]:
    try:
        yield
    except (OSError, Unavailable, exc.DatabaseError) as error:
        _blame_damage(database, error)
        raise SetupError(
            f"Cannot read the database at {database.name} ({_cause(error)}): check WILDRING_DATABASE_URL."
        ) from error


def is_current(revision: str | None, path: Path | str) -> bool:
    """Refuses a schema that this version has never heard of."""
    scripts = _scripts()
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise SetupError(f"The database at {path} is from a newer Wildring: upgrade to it.")
    return revision == scripts.get_current_head()


@functools.cache
def _scripts() -> ScriptDirectory:
    return ScriptDirectory.from_config(alembic_config())


def _upgrade(connection: Connection) -> None:
    command.upgrade(alembic_config(connection), "head")


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _blame_damage(database: Database, error: Exception) -> None:
    if getattr(_cause(error), "sqlite_errorname", "").startswith(DAMAGE):
        raise damaged(database.path, _cause(error)) from error


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or getattr(error, "orig", error)
