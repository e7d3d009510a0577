"""Where Discord is, and what to fix when it cannot be reached or refuses the bot."""

import asyncio
import contextlib
import logging
import re
from collections.abc import Iterator
from typing import NamedTuple

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from config.errors import SetupError
from config.settings import Settings
from engine.errors import Unavailable

log = logging.getLogger("wildring")

PORTAL = "https://discord.com/developers/applications"
BAD_TOKEN = f"Discord refused DISCORD_TOKEN: copy a new one from Bot > Reset Token at {PORTAL}"
AUTHENTICATION_FAILED = 4004
SHARDS_REFUSED = {
    4010: "Discord refused a shard (4010): check WILDRING_SHARD_COUNT and WILDRING_SHARD_IDS.",
    4011: "Discord wants more shards (4011): raise WILDRING_SHARD_COUNT to one for every 1,000 servers.",
}
LOGIN_SECONDS = 120
"""Long enough to sit out a rate limit on syncing commands."""
GATEWAY_SECONDS = 20
OUR_COMMANDS = {"start", "capture", "duel", "tower", "arena"}
"""Every release has registered these."""


class Application(NamedTuple):
    id: int
    name: str
    has_run: bool
    """It has Wildring's commands, which outlast any disk."""


def token_of(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip().removeprefix("Bot ") if settings.discord_token else ""
    if not token:
        raise SetupError(
            f"Set DISCORD_TOKEN, in the environment or in .env, to a bot token from {PORTAL} "
            "(`wildring demo` needs none)."
        )
    if not re.fullmatch(r"[!#-&(-~]+", token):
        raise SetupError(
            f"DISCORD_TOKEN holds a space, a quote or another character that no token has: copy it from {PORTAL}"
        )
    return token


def use_endpoints(settings: Settings) -> None:
    """discord.py keeps its addresses on classes, so this holds for the whole process."""
    if not settings.api_base and not settings.gateway_url:
        return
    if not settings.api_base or not settings.gateway_url:
        raise SetupError("Set both WILDRING_API_BASE and WILDRING_GATEWAY_URL, or neither.")
    api = _address("WILDRING_API_BASE", settings.api_base, "http", "/api/v10")
    DiscordWebSocket.DEFAULT_GATEWAY = _address("WILDRING_GATEWAY_URL", settings.gateway_url, "ws", "/gateway")
    Route.BASE = str(api).rstrip("/")
    discord.Asset.BASE = str(api.origin())


def _address(setting: str, text: str, scheme: str, path: str) -> URL:
    with contextlib.suppress(ValueError):
        url = URL(text.strip())
        if url.scheme in (scheme, f"{scheme}s") and url.host:
            return url
    raise SetupError(f"{setting} must look like {scheme}://127.0.0.1:8080{path}")


async def log_in(bot: discord.AutoShardedClient, token: str) -> None:
    """Returns when the bot may open its gateway sessions. Discord resets a token that opens too many in a day."""
    await present_token(bot, token)
    try:
        with _reaching(URL(Route.BASE), "WILDRING_API_BASE"):
            limit = await bot.fetch_session_start_limits()
    except discord.GatewayNotFound:
        log.warning("Discord did not say how many logins are left today")
        return
    shards, left = len(bot.shard_ids or range(bot.shard_count or 1)), limit.remaining
    if pause := pause_before_login(shards, left, limit.total, limit.reset_after / 1000):
        log.warning("Only %s logins are left today, so this one waits %.0f s. Is the bot restarting?", left, pause)
        await asyncio.sleep(pause)


def pause_before_login(shards: int, left: int, total: int, reset_seconds: float) -> float:
    """Half of a day's logins are free. The rest are spread until the reset, less a tenth kept for reconnecting."""
    spare = left - total // 10
    if left > total / 2 and shards <= spare:
        return 0
    return reset_seconds * shards / max(spare, shards)


async def identify(token: str) -> Application:
    """Whose token it is. Opens no gateway session, so it spends no login."""
    # The gateway is tried first because discord.py would retry a wrong address for ever.
    with _reaching(DiscordWebSocket.DEFAULT_GATEWAY, "WILDRING_GATEWAY_URL"):
        async with (
            asyncio.timeout(GATEWAY_SECONDS),
            aiohttp.ClientSession() as session,
            session.ws_connect(DiscordWebSocket.DEFAULT_GATEWAY.update_query(v=10, encoding="json")) as socket,
        ):
            await socket.receive()
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await present_token(client, token)
        assert client.application_id
        with _reaching(URL(Route.BASE), "WILDRING_API_BASE"):
            names = {each.name for each in await discord.app_commands.CommandTree(client).fetch_commands()}
        return Application(client.application_id, str(client.user), names >= OUR_COMMANDS)


async def present_token(bot: discord.Client, token: str) -> None:
    with _reaching(URL(Route.BASE), "WILDRING_API_BASE"):
        async with asyncio.timeout(LOGIN_SECONDS):
            await bot.login(token)


@contextlib.contextmanager
def _reaching(url: URL, setting: str) -> Iterator[None]:
    place = f"{url.host}:{url.port}"
    advice = f"check the network and {setting} (if set), then try again."
    try:
        yield
    except (discord.HTTPException, aiohttp.ClientResponseError) as error:
        detail = f" ({error.text[:200]})" if isinstance(error, discord.HTTPException) and error.code else ""
        raise SetupError(f"Discord at {place} answered HTTP {error.status}{detail}: {advice}") from None
    except (OSError, aiohttp.ClientError) as error:
        cause = getattr(error, "strerror", None) or str(error) or "no answer"
        raise SetupError(f"Cannot reach Discord at {place} ({cause}): {advice}") from None


@contextlib.contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise SetupError(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise SetupError(BAD_TOKEN) from None
        if error.code in SHARDS_REFUSED:
            raise SetupError(SHARDS_REFUSED[error.code]) from None
        raise SetupError(f"Discord closed the gateway with code {error.code}: check the bot at {PORTAL}") from None
    except Unavailable as error:
        raise SetupError(f"The database is unavailable ({error}): free its disk, or stop what locks it.") from None
