"""`wildring restore`: a backup in place of the database."""

from pathlib import Path

import click

from config.errors import SetupError
from config.settings import load_settings
from engine.storage.backups import restore
from engine.storage.database import Database
from engine.storage.schema import is_current


@click.command("restore")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path) -> None:
    """Replace the database with the backup in FILE.

    Stop the bot first. FILE is checked before anything changes, and the replaced database is kept beside the new one.
    """
    live = Database(load_settings().database_url)
    if live.is_postgres:
        raise SetupError(
            "The database is PostgreSQL: stop the bot, then use "
            "`pg_restore --clean --if-exists --single-transaction --dbname=URL FILE`."
        )
    database = live.path
    kept = restore(file, database, is_current)
    click.echo(f"Restored {database} from {file}." + (f" The database it replaced is kept as {kept}." if kept else ""))
