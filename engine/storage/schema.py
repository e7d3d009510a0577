"""Brings a database up to this version's schema."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator
from importlib import resources
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc

from config.errors import SetupError
from engine.storage.backups import back_up
from engine.storage.database import Database, Unavailable

log = logging.getLogger(__name__)


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(resources.files("migrations")).replace("%", "%%"))
    return config


async def migrate(database: Database) -> None:
    try:
        database.path.parent.mkdir(parents=True, exist_ok=True)
        async with database.write() as tx:
            found = await tx.connection.run_sync(_revision)
            if is_current(found, database.path):
                return
            if found:
                # The write lock is held, so the copy is exactly what the migration starts from.
                copy = Path(f"{database.path}.revision-{found}")
                await asyncio.to_thread(back_up, database.path, copy, overwrite=True)
                log.info("Updating the database; the old one is kept as %s", copy)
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
            if not is_current(await tx.connection.run_sync(_revision), database.path):
                raise SetupError(f"The database at {database.path} is out of date: `wildring run` updates it.")
        yield
    except (OSError, Unavailable, exc.DatabaseError) as error:
        raise SetupError(
            f"Cannot read the database at {database.path} ({_cause(error)}): check WILDRING_DATABASE_URL."
        ) from error
    finally:
        await database.close()


def is_current(revision: str | None, path: Path) -> bool:
    """Refuses a schema that this version has never heard of."""
    scripts = ScriptDirectory.from_config(alembic_config())
    if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
        raise SetupError(f"The database at {path} is from a newer Wildring: upgrade to it.")
    return revision == scripts.get_current_head()


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or getattr(error, "orig", error)
