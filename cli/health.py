"""`wildring health`: asks a running bot whether it is well."""

import contextlib
import http.client

import click

from config.errors import SetupError
from config.settings import LOOPBACK, load_settings

PATIENCE_SECONDS = 12
"""Longer than a write waits for its turn."""


@click.command("health")
def command() -> None:
    """Ask the bot on this machine whether it is connected, with a sound database that it can write.

    Needs the bot's WILDRING_METRICS_PORT.
    """
    if not (port := load_settings().metrics_port):
        raise SetupError("Set WILDRING_METRICS_PORT, here and for the bot: without it the bot has no health endpoint.")
    try:
        with contextlib.closing(http.client.HTTPConnection(LOOPBACK, port, timeout=PATIENCE_SECONDS)) as connection:
            connection.request("GET", "/health")
            answer = connection.getresponse()
            told = answer.read(1000).decode(errors="replace").strip()
    except (OSError, http.client.HTTPException) as error:
        raise SetupError(
            f"No bot answers on {LOOPBACK}:{port} ({error}): start it with that WILDRING_METRICS_PORT."
        ) from None
    if answer.status != http.client.OK:
        raise SetupError(f"The bot is not well: {told}")
    click.echo(told)
