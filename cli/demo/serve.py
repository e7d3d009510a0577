"""`wildring demo`: the real game in a browser, with no token."""

import asyncio
import tempfile
import webbrowser

import click

from cli import signals
from cli.demo import add_computer_members, open_world
from cli.demo.page import open_site
from cli.demo.welcome import begin_event, post_welcome
from config.settings import Settings, load_settings


@click.command("demo")
@click.option("--port", type=click.IntRange(0, 65535), default=0, help="The loopback port; any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
def command(port: int, browser: bool) -> None:
    """Play in a browser on this machine, with no token and a database of its own."""
    with tempfile.TemporaryDirectory(prefix="wildring-demo-") as folder:
        settings = load_settings().model_copy(update={"database_url": f"sqlite+aiosqlite:///{folder}/demo.db"})
        asyncio.run(_serve(settings, port, browser))


async def _serve(settings: Settings, port: int, browser: bool) -> None:
    with signals.stop_requests() as stop:
        await signals.run_until(stop, _play(settings, port, browser))


async def _play(settings: Settings, port: int, browser: bool) -> None:
    async with open_world(settings) as world:
        players = [await world.member("Ana", admin=True), await world.member("Beto", locale="pt-BR")]
        world.make_owner(players[0])  # or nobody could read a report about her
        await add_computer_members(world)
        await begin_event(world, players[0])
        await post_welcome(world)
        async with open_site(world, players, port) as site:
            click.echo(f"The demo is at {site.url}")
            click.echo("Press Start. At the top, choose to play as Ana (an admin) or Beto (in Portuguese).")
            click.echo("The computer runs the members named Bot. Try /duel queue, /duel ladder and /leaderboard,")
            click.echo("or as Ana /tournament create: they join, and you start it.")
            click.echo("For a water cup, first /format create one and press Elements.")
            click.echo("Ctrl-C ends it, and nothing is kept.")
            if browser:
                await asyncio.to_thread(webbrowser.open, site.url)
            await site.run()
