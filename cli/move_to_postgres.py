"""`wildring move-to-postgres`: the SQLite database, whole, into an empty PostgreSQL one."""

import asyncio

import click

from config.errors import SetupError
from config.settings import load_settings
from engine.storage.database import POSTGRES_EXAMPLE, Database, parse_url
from engine.storage.to_postgres import move


@click.command("move-to-postgres")
@click.argument("url")
def command(url: str) -> None:
    """Copy the SQLite database into the empty PostgreSQL one at URL.

    Stop the bot first. Everything arrives or nothing does, and the SQLite file stays as it is.
    To keep the password out of the command line, leave it out of URL and set PGPASSWORD.
    """
    source = Database(load_settings().database_url)
    if source.is_postgres:
        raise SetupError("WILDRING_DATABASE_URL already names PostgreSQL: set it to the SQLite database to move.")
    if not url.startswith("postgres"):
        raise SetupError(f"URL must look like {POSTGRES_EXAMPLE}")
    parse_url(url, "URL")
    target = Database(url)
    rows = asyncio.run(move(source, target, lambda table, count: click.echo(f"{count:>12,}  {table}")))
    click.echo(f"Moved {rows:,} rows to {target.name}. Set WILDRING_DATABASE_URL to it, then start the bot.")
