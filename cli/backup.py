"""`wildring backup`: a checked copy of the database."""

from pathlib import Path

import click

from config.errors import SetupError
from config.settings import load_settings
from engine.storage.backups import back_up
from engine.storage.database import Database
from engine.storage.schema import require_own_log


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--force", is_flag=True, help="Replace FILE, unless it has players and the copy has none.")
def command(file: Path, *, force: bool) -> None:
    """Copy the database to FILE, and check the copy.

    Safe beside a running bot: the copy is the database as it stood at one moment.
    """
    database = Database(load_settings().database_url)
    if database.is_postgres:
        raise SetupError("The database is PostgreSQL: back it up with `pg_dump --format=custom --file=FILE URL`.")
    require_own_log(database)
    back_up(database.path, file, overwrite=force)
    click.echo(f"Backed up {database.path} to {file} ({file.stat().st_size // 1024:,} KiB, checked).")
