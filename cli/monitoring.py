"""The loopback endpoint: `/health`, and `/metrics` for Prometheus."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterator
from http import HTTPStatus

from aiohttp import web
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector

from bot import Wildring
from cogs.ui.drawing import SHED
from config.errors import SetupError
from config.settings import LOOPBACK
from engine.errors import Unavailable
from engine.storage.backups import damaged
from engine.storage.daily_backups import DailyBackups
from engine.storage.soundness import damage_in

SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)
BEAT_SECONDS = 0.05


@contextlib.asynccontextmanager
async def serving(bot: Wildring, port: int, backups: DailyBackups | None) -> AsyncIterator[None]:
    """On the bot's own event loop, so that a loop which is stuck fails the health check."""

    async def health(_: web.Request) -> web.Response:
        trouble = await _trouble(bot, backups)
        return web.Response(
            text=f"{trouble or 'ok'}\n", status=HTTPStatus.SERVICE_UNAVAILABLE if trouble else HTTPStatus.OK
        )

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", make_aiohttp_handler(_registry(bot)))])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, LOOPBACK, port).start()
        except OSError as error:
            raise SetupError(
                f"Cannot listen on {LOOPBACK}:{port} ({error.strerror}): choose another WILDRING_METRICS_PORT."
            ) from None
        yield
    finally:
        await runner.cleanup()


async def _trouble(bot: Wildring, backups: DailyBackups | None) -> str:
    if not bot.is_ready():
        return "not connected to Discord yet"
    if lost := [str(number) for number, shard in bot.shards.items() if shard.is_closed()]:
        return f"reconnecting to Discord, on shard {', '.join(lost)}"
    database = bot.game.database
    if database.damage:
        return str(damaged(database.path, database.damage))
    if not database.is_postgres and (damage := await asyncio.to_thread(damage_in, database.path)):
        return damage
    try:
        async with database.write():
            pass
    except Unavailable as error:
        return f"the database takes no writes: {error}"
    if backups and backups.trouble:
        return f"no backup could be made: {backups.trouble}"
    failing = ", ".join(bot.tasks.failing)
    return failing and f"background work keeps failing, as the log shows: {failing}"


class _ShedPictures(Collector):
    def collect(self) -> Iterator[CounterMetricFamily]:
        shed = CounterMetricFamily("wildring_shed_pictures", "Pictures that were left out", labels=["cause"])
        for cause, count in SHED.items():
            shed.add_metric([cause], count)
        yield shed


def _registry(bot: Wildring) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)

    def timed(name: str, meaning: str) -> Histogram:
        return Histogram(f"wildring_{name}_seconds", meaning, buckets=SECONDS, registry=registry)

    live = Gauge("wildring_live_battles", "Battles under way", registry=registry)
    live.set_function(lambda: sum(not each.record.report for each in bot.game.live.values()))
    limits = Counter("wildring_rate_limits", "Requests that Discord answered with a 429", registry=registry)
    bot.on_rate_limit.append(limits.inc)
    registry.register(_ShedPictures())
    films = Counter("wildring_films", "Films made, failed and refused", ["outcome"], registry=registry)
    outcomes = {each: films.labels(each) for each in ("made", "failed", "refused")}
    bot.films.on_outcome.append(lambda outcome: outcomes[outcome].inc())
    bot.command_tree.on_answer.append(timed("answer", "From an interaction's arrival to its first answer").observe)
    bot.game.database.queue.on_wait.append(timed("write_wait", "A writer's wait for its turn").observe)
    bot.tasks.start(_watch_lag(timed("loop_lag", "How late the event loop wakes a sleeper")))
    return registry


async def _watch_lag(lag: Histogram) -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + BEAT_SECONDS
        await asyncio.sleep(BEAT_SECONDS)
        lag.observe(max(0, loop.time() - due))
