"""`wildring run`: the bot, from its settings to a clean stop."""

import contextlib
import logging
import sys

import click

from bot import Wildring
from cli import connection, heap, logs, monitoring, signals
from cogs.runtime.membership import invite_link
from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game import startup
from engine.storage import shards
from engine.storage.database import Database

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run

log = logging.getLogger("wildring")


@click.command("run")
def command() -> None:
    """Run the bot, until Ctrl-C or SIGTERM.

    Needs DISCORD_TOKEN, in the environment or in a .env file in the current folder.
    """
    settings = load_settings()
    token = connection.token_of(settings)
    connection.use_endpoints(settings)
    logs.configure(token)
    heap.limit_arenas()
    run(_serve(settings, token))


async def _serve(settings: Settings, token: str) -> None:
    with signals.stop_requests() as stop:
        async with (
            shards.holding(Database(settings.database_url), settings.shards, settings.shard_count) as guard,
            Wildring(settings) as bot,
            monitoring.serving(bot, settings.metrics_port) if settings.metrics_port else contextlib.nullcontext(),
        ):
            await signals.run_until(stop, _play(bot, token), _keep_shards(bot, guard), heap.freeze_as_caches_fill())
    log.info("Stopped")


async def _keep_shards(bot: Wildring, guard: shards.Guard) -> None:
    try:
        await guard()
    except SetupError:
        bot.game.live.clear()  # they may be another process's by now, so closing must not save them
        raise


async def _play(bot: Wildring, token: str) -> None:
    # Logins are rationed, so a database that cannot be used must fail before one is spent.
    with connection.explained():
        await startup.prepare(bot.game)
        await connection.log_in(bot, token)
        assert bot.application_id
        log.info("Logged in as %s; the database is %s", bot.user, bot.game.database.name)
        click.echo(f"Invite the bot to a server: {invite_link(bot.application_id)}")
        heap.freeze()
        await bot.connect()
