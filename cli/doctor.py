"""`wildring doctor`: whether `wildring run` would work, one line a check."""

import asyncio
import contextlib
import os
import shutil
import tempfile
from collections.abc import Callable

import click

from cli import connection, logs
from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game import surroundings
from engine.game.core.clock import Clock
from engine.game.old_replays import growth
from engine.game.startup import build_game
from engine.storage import files
from engine.storage.backups import inspect
from engine.storage.database import Database
from engine.storage.schema import exists, is_current, postgres_revision, reading, require_own_log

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
    found = asyncio.run(_check_database(settings))
    if database.is_postgres:
        return _postgres(database)
    path = database.path
    if not found:
        return f"none yet at {path}"
    revision = inspect(path)
    if not os.access(path, os.W_OK):
        raise SetupError(f"{path} is read-only: let this user write to it.")
    if not is_current(revision, path):
        return f"{path} is sound, at revision {revision}; `wildring run` will back it up and update it"
    copies = files.automatic_copies(path)
    backed_up = f"its newest backup is {copies[0]}" if copies else "`wildring run` backs it up daily"
    return f"{path} is sound, at revision {revision}; {backed_up}"


def _postgres(database: Database) -> str:
    revision = asyncio.run(postgres_revision(database))
    if not revision:
        return f"{database.name} answers; `wildring run` will create its tables"
    if not is_current(revision, database.name):
        return f"{database.name} answers, at revision {revision}; `wildring run` will update it, so run pg_dump first"
    return f"{database.name} answers, at revision {revision}"


async def _check_database(settings: Settings) -> bool:
    game = build_game(settings)
    try:
        return await surroundings.check_database(game, settings.pack)
    finally:
        await game.database.close()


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
    return asyncio.run(_log_in(settings, token))


async def _log_in(settings: Settings, token: str) -> str:
    with connection.explained():
        found = await connection.identify(token)
    async with contextlib.AsyncExitStack() as stack:
        try:
            database = Database(settings.database_url)
            stack.push_async_callback(database.close)
            require_own_log(database)
            await exists(database)
        except SetupError:  # the database's own line gives the cause
            return f"accepted, for {found.name}"
        await surroundings.check_application(database, found.id, has_run=found.has_run)
    return f"accepted, for {found.name}"


CHECKS: dict[str, Callable[[Settings], str]] = {
    "settings": _settings,
    "pack": _pack,
    "folder": _folder,
    "database": _database,
    "growth": _growth,
    "token": _token,
}
