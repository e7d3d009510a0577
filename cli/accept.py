"""`wildring accept`: the explicit step for a start that would otherwise be refused."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import click

from cli import connection, logs
from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game import startup, surroundings
from engine.game.admin.retention import GRACE_DAYS
from engine.game.core.context import Game
from engine.storage import backups, restores, schema, shards


@click.group("accept")
def command() -> None:
    """Change on purpose what `run` guards. Stop the bot first."""


@command.command()
def empty() -> None:
    """Begin with no players, although there are signs of an earlier database."""
    asyncio.run(_accept_empty(load_settings()))


@command.command()
def pack() -> None:
    """Play with the pack that WILDRING_PACK names, or with the bundled one if it is unset."""
    asyncio.run(_accept_pack(load_settings()))


@command.command()
def application() -> None:
    """Give the database to the Discord application of DISCORD_TOKEN."""
    settings = load_settings()
    token = connection.token_of(settings)
    connection.use_endpoints(settings)
    logs.configure(token)
    asyncio.run(_accept_application(settings, token))


async def _accept_empty(settings: Settings) -> None:
    async with _stopped(settings) as game:
        database = game.database
        if await schema.exists(database):
            raise SetupError(f"{database.name} holds a game, so nothing was changed: `wildring run` opens it.")
        if not database.is_postgres:
            await database.close()
            backups.clear_away(database.path)
        await schema.migrate(database)
        async with database.write() as tx:
            await restores.restamp(tx)  # the earlier database's buttons name the same ids
    click.echo(f"Created an empty game in {database.name}.")


async def _accept_pack(settings: Settings) -> None:
    async with _stopped(settings) as game:
        await _require_game(game)
        async with schema.looking(game.database) as tx:
            await surroundings.check_roster(tx, game.pack)
        await surroundings.record_pack(game, settings.pack)
    click.echo(f"The game is now played with {surroundings.KnownPack.of(game.pack, settings.pack).name}.")


async def _accept_application(settings: Settings, token: str) -> None:
    async with _stopped(settings) as game:
        await _require_game(game)
        found = await connection.identify(token)
        await surroundings.record_application(game, found.id)
    click.echo(
        f"The database now belongs to {found.name} ({found.id}). "
        f"Invite it to every server: one that it is not in loses its data after {GRACE_DAYS} days."
    )


async def _require_game(game: Game) -> None:
    if not await schema.exists(game.database):
        raise SetupError(f"There is no game in {game.database.name}: set WILDRING_DATABASE_URL to the bot's.")


@contextlib.asynccontextmanager
async def _stopped(settings: Settings) -> AsyncIterator[Game]:
    game = startup.build_game(settings)
    async with shards.holding(game.database, settings.shards, settings.shard_count):
        try:
            schema.require_own_log(game.database)
            with connection.explained():
                yield game
        finally:
            await game.database.close()
