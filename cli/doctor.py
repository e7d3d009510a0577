"""`wildring doctor`: whether `wildring run` would work, one line a check."""

import asyncio
import os
import shutil
import tempfile
from collections.abc import Callable

import click
import discord

from cli import connection, logs
from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game.core.clock import Clock
from engine.game.keeping import growth
from engine.game.startup import build_game, check_roster
from engine.storage.backups import inspect
from engine.storage.database import Database, require_recent_sqlite
from engine.storage.schema import is_current, postgres_revision, reading

MIB = 2**20
LEAST_FREE = 16 * MIB
EXAMPLE_DAYS = 30


@click.command("doctor")
def command() -> None:
    """Check the settings, the pack, the database and the token.

    Changes no game data and opens no gateway session, so it is safe beside a running bot.
    """
    settings = load_settings()
    problems = []
    for name, check in CHECKS.items():
        try:
            click.echo(f"ok    {name}: {check(settings)}")
        except SetupError as error:
            problems.append(" ".join(str(error).split()))
            click.echo(f"FAIL  {name}: {problems[-1]}")
    if problems:
        raise SetupError(f"{len(problems)} of {len(CHECKS)} checks failed. First: {problems[0]}")


def _settings(settings: Settings) -> str:
    Database(settings.database_url)
    connection.use_endpoints(settings)
    return f"valid, for shards {settings.shard_ids} of {settings.shard_count}" if settings.shard_ids else "valid"


def _pack(settings: Settings) -> str:
    pack = build_game(settings).pack
    return f"{len(pack.species)} species, {len(pack.moves)} moves"


def _folder(settings: Settings) -> str:
    database = Database(settings.database_url)
    if database.is_postgres:
        return "none is needed with PostgreSQL"
    folder = database.path.absolute().parent
    try:
        nearest = next(each for each in (folder, *folder.parents) if each.exists())
        tempfile.TemporaryFile(dir=nearest).close()
        free = shutil.disk_usage(nearest).free
    except OSError as error:
        raise SetupError(
            f"Cannot write in {folder} ({error.strerror}): make it writable, or point WILDRING_DATABASE_URL elsewhere."
        ) from error
    if free < LEAST_FREE:
        raise SetupError(f"Only {free // MIB} MiB are free in {folder}: make room on that disk.")
    return f"{folder} is writable, with {free // MIB:,} MiB free"


def _database(settings: Settings) -> str:
    database = Database(settings.database_url)
    if database.is_postgres:
        return _postgres(settings, database)
    require_recent_sqlite()
    path = database.path
    if not os.path.lexists(path) or (path.is_file() and not path.stat().st_size):
        return f"none yet; `wildring run` creates {path}"
    revision = inspect(path)
    if not os.access(path, os.W_OK):
        raise SetupError(f"{path} is read-only: let this user write to it.")
    if not is_current(revision, path):
        return f"{path} is sound, at revision {revision}; `wildring run` will back it up and update it"
    asyncio.run(_match_roster(settings))
    return f"{path} is sound, at revision {revision}"


def _postgres(settings: Settings, database: Database) -> str:
    revision = asyncio.run(postgres_revision(database))
    if not revision:
        return f"{database.name} answers; `wildring run` will create its tables"
    if not is_current(revision, database.name):
        return f"{database.name} answers, at revision {revision}; `wildring run` will update it, so run pg_dump first"
    asyncio.run(_match_roster(settings))
    return f"{database.name} answers, at revision {revision}"


async def _match_roster(settings: Settings) -> None:
    game = build_game(settings)
    async with reading(game.database):
        await check_roster(game)


def _growth(settings: Settings) -> str:
    try:
        found = asyncio.run(_measure(Database(settings.database_url)))
    except SetupError:  # the database's own line gives the cause
        return "not measured until the database is ready"
    days, count = settings.replay_days, f"{'' if found.exact else 'up to '}{found.battles:,}"
    replays, results = found.battles_a_day * found.replay_bytes, found.battles_a_day * found.result_bytes
    told = [f"{_size(found.database_bytes)}; battles stored: {count}"]
    if replays:
        told.append(f"lately {found.battles_a_day:,.1f} a day, about {_size(replays + results)} a day")
    told.append(f"WILDRING_REPLAY_DAYS={days}" if days else "WILDRING_REPLAY_DAYS is unset, so every replay is kept")
    if replays:
        told[-1] += " keeps" if days else f"; {EXAMPLE_DAYS} would keep"
        told[-1] += (
            f" about {_size(replays * (days or EXAMPLE_DAYS))} of replays, plus {_size(results)} a day of results"
        )
    return "; ".join(told)


async def _measure(database: Database) -> growth.Growth:
    async with reading(database):
        return await growth.measure(database, Clock().now())


def _size(size: float) -> str:
    unit, name = next(
        each for each in ((2**30, "GiB"), (MIB, "MiB"), (2**10, "KiB")) if size >= each[0] or each[0] < MIB
    )
    return f"{size / unit:,.1f} {name}"


def _token(settings: Settings) -> str:
    token = connection.token_of(settings)
    connection.use_endpoints(settings)  # again, so that a wrong address never falls back to Discord's own
    logs.configure(token)
    return asyncio.run(_log_in(token))


async def _log_in(token: str) -> str:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with connection.explained():
            await connection.present_token(client, token)
        return f"accepted, for {client.user}"


CHECKS: dict[str, Callable[[Settings], str]] = {
    "settings": _settings,
    "pack": _pack,
    "folder": _folder,
    "database": _database,
    "growth": _growth,
    "token": _token,
}
