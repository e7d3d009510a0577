"""`wildring export`: everything stored about one member, as JSON."""

import asyncio
import json
from typing import Any

import click

from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game.players.export import export_member
from engine.game.startup import build_game
from engine.storage.schema import reading

LARGEST_ID = 2**63 - 1


def _discord_id(_context: click.Context, _option: click.Parameter, text: str) -> int:
    digits = text.strip()
    if not (digits.isdecimal() and len(digits) < 20 and 0 < int(digits) <= LARGEST_ID):
        raise click.BadParameter("give the number that Discord's Copy ID gives (turn on Developer Mode to see it).")
    return int(digits)


@click.command("export")
@click.option("--guild", required=True, metavar="ID", callback=_discord_id, help="The server's id.")
@click.option("--user", required=True, metavar="ID", callback=_discord_id, help="The member's id.")
@click.option("--json", is_flag=True, expose_value=False, help="Changes nothing: the output is always JSON.")
def command(*, guild: int, user: int) -> None:
    """Print a member's creatures, teams and battles as JSON.

    It only reads, so it is safe beside a running bot.
    """
    member = asyncio.run(_read(load_settings(), guild, user))
    if member is None:
        raise SetupError(f"User {user} has not used /start in server {guild}: check --guild and --user.")
    click.echo(json.dumps(member, indent=2))


async def _read(settings: Settings, guild: int, user: int) -> dict[str, Any] | None:
    game = build_game(settings)
    async with reading(game.database):
        return await export_member(game, guild, user)
