"""Plain logs on standard error, without secrets."""

import logging
import re

import aiohttp
import discord

HIDDEN = "[hidden]"
INTERACTION_TOKEN = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")
OUTAGES = (OSError, aiohttp.ClientError, discord.ConnectionClosed)


class Redacting(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return INTERACTION_TOKEN.sub(rf"\1{HIDDEN}", super().format(record).replace(self._token, HIDDEN))


def configure(token: str) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # the game has no voice
    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    for name in ("wildring", "cogs", "engine"):
        logging.getLogger(name).setLevel(logging.INFO)
    logging.getLogger("discord.shard").addFilter(_shorten_outage)


def _shorten_outage(record: logging.LogRecord) -> bool:
    """discord.py reconnects by itself, so a lost connection is worth a line and not a traceback."""
    if record.exc_info and isinstance(error := record.exc_info[1], OUTAGES):
        record.msg, record.args, record.exc_info = f"{record.getMessage()} ({error})", None, None
    return True
