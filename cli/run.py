"""`wildring run`: the bot, from its settings to a clean stop."""

import asyncio
import contextlib
import logging
import sys

import click

from bot import Wildring
from cli import batching, connection, heap, logs, monitoring, signals
from cogs.runtime import allocator
from cogs.runtime.membership import invite_link
from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game import startup, surroundings
from engine.game.core.context import Game
from engine.storage import shards
from engine.storage.daily_backups import DailyBackups
from engine.storage.database import Database

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

log = logging.getLogger("wildring")

FIRST_BACKUP_SECONDS, BACKUP_LOOK_SECONDS = 10, 30


@click.command("run")
def command() -> None:
    """Run the bot, until Ctrl-C or SIGTERM.

    Needs DISCORD_TOKEN, in the environment or in a .env file in the current folder.
    """
    settings = load_settings()
    token = connection.token_of(settings)
    connection.use_endpoints(settings)
    logs.configure(token)
    allocator.share_one_arena()
    run(_serve(settings, token))


async def _serve(settings: Settings, token: str) -> None:
    database, port = Database(settings.database_url), settings.metrics_port
    backups = None if database.is_postgres else DailyBackups(database.path)
    with signals.stop_requests() as stop:
        async with (
            shards.holding(database, settings.shards, settings.shard_count) as guard,
            Wildring(settings) as bot,
            monitoring.serving(bot, port, backups) if port else contextlib.nullcontext(),
        ):
            playing = _play(bot, settings, token, backups)
            await signals.run_until(stop, playing, _keep_shards(bot, guard))
    log.info("Stopped")


async def _keep_shards(bot: Wildring, guard: shards.Guard) -> None:
    try:
        await guard()
    except SetupError:
        bot.game.live.clear()  # they may be another process's by now, so closing must not save them
        raise


async def _back_up_daily(bot: Wildring, backups: DailyBackups) -> None:
    await asyncio.sleep(FIRST_BACKUP_SECONDS)  # battles resume first
    bot.tasks.repeat("backups", backups.look, BACKUP_LOOK_SECONDS)


async def _keep_up_heap(bot: Wildring) -> None:
    await bot.wait_until_ready()  # so that the first look freezes every server's cache at once, before play begins
    bot.tasks.repeat("memory", heap.Upkeep().look, heap.LOOK_SECONDS)


async def _prepare(game: Game, settings: Settings, token: str) -> None:
    """Nothing is written until the database, the pack and the application are known to belong together."""
    await surroundings.check_database(game, settings.pack)
    found = await connection.identify(token)
    await surroundings.check_application(game.database, found.id, has_run=found.has_run)
    await startup.prepare(game)
    await surroundings.record_pack(game, settings.pack)
    await surroundings.record_application(game, found.id)


async def _play(bot: Wildring, settings: Settings, token: str, backups: DailyBackups | None) -> None:
    # Logins are rationed, so a database that cannot be used must fail before one is spent.
    with connection.explained():
        await _prepare(bot.game, settings, token)
        if backups:
            bot.tasks.start(_back_up_daily(bot, backups))
        await connection.log_in(bot, token)
        assert bot.application_id
        log.info("Logged in as %s; the database is %s", bot.user, bot.game.database.name)
        click.echo(f"Invite the bot to a server: {invite_link(bot.application_id)}")
        heap.freeze()
        bot.tasks.start(_keep_up_heap(bot))
        bot.tasks.start(batching.gather_events(bot.game))
        await bot.connect()
