"""Brings a database up to this version's schema."""

from importlib import resources

from alembic import command
from alembic.config import Config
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
            await tx.connection.run_sync(lambda connection: command.upgrade(alembic_config(connection), "head"))
    except (OSError, Unavailable, exc.DatabaseError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", error)
        raise SetupError(
            f"Cannot write the database at {database.path} ({cause}): "
            "make its folder writable, or point WILDRING_DATABASE_URL elsewhere."
        ) from error
