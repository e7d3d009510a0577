"""Brings a database up to this version's schema."""

import contextlib
from collections.abc import AsyncIterator
from importlib import resources

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc

from config.errors import SetupError
from engine.storage.database import Database, Unavailable


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    return config


async def migrate(database: Database) -> None:
    try:
        database.path.parent.mkdir(parents=True, exist_ok=True)
        async with database.write() as tx:
            await tx.connection.run_sync(_is_current)
            await tx.connection.run_sync(lambda connection: command.upgrade(alembic_config(connection), "head"))
    except (OSError, Unavailable, exc.DatabaseError) as error:
        raise SetupError(
            f"Cannot write the database at {database.path} ({_cause(error)}): "
            "make its folder writable, or point WILDRING_DATABASE_URL elsewhere."
        ) from error


@contextlib.asynccontextmanager
async def reading(database: Database) -> AsyncIterator[None]:
    """For a tool that only reads: neither creates nor migrates the database, and closes it afterwards."""
    try:
        if not database.path.is_file():
            raise SetupError(f"There is no database at {database.path}: set WILDRING_DATABASE_URL to the bot's.")
        async with database.read() as tx:
            if not await tx.connection.run_sync(_is_current):
                raise SetupError(f"The database at {database.path} is out of date: `wildring run` updates it.")
        yield
    except (OSError, Unavailable, exc.DatabaseError) as error:
        raise SetupError(
            f"Cannot read the database at {database.path} ({_cause(error)}): check WILDRING_DATABASE_URL."
        ) from error
    finally:
        await database.close()


def _is_current(connection: Connection) -> bool:
    """Refuses a schema that this version has never heard of."""
    scripts = ScriptDirectory.from_config(alembic_config())
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in {script.revision for script in scripts.walk_revisions()}:
        raise SetupError(f"The database at {connection.engine.url.database} is from a newer Wildring: upgrade to it.")
    return found == scripts.get_current_head()


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or getattr(error, "orig", error)
