"""Screenshots every panel and screen at a phone's width, and fails on a panel that does not keep its limits.

It also retakes the pictures in docs/images. Needs Playwright, and a Chromium on the PATH.

python -m scripts.screenshots [--only panels|screens|readme] [--language en|pt-BR] [--out FOLDER]
"""

import asyncio
import contextlib
import io
import itertools
import tempfile
from collections import defaultdict
from collections.abc import AsyncIterator
from pathlib import Path
from unittest import mock

import click
from PIL import Image

from cli.demo import Member, Shown, World, open_world
from cli.demo.camera import Camera, open_camera
from cogs.admin import preview
from config.settings import Settings
from scripts.shots.limits import PanelWatch
from scripts.shots.pictures import keep, roster
from scripts.shots.sheets import Sheets
from scripts.shots.worst_cases import Frame, veteran, worst_cases
from tests.support import playing
from tests.support.tour import tour

LOCALES = {"en": "en-US", "pt-BR": "pt-BR"}
PARTS = ("panels", "screens", "readme")


@contextlib.asynccontextmanager
async def studio() -> AsyncIterator[tuple[World, Camera]]:
    with tempfile.TemporaryDirectory() as folder:
        async with open_world(Settings(database_url=f"sqlite+aiosqlite:///{folder}/arena.db")) as world:
            world.game.new_seed = itertools.count(1).__next__
            async with open_camera(world, [await world.member("Camera")]) as camera:
                yield world, camera


async def screens(world: World, locale: str) -> AsyncIterator[Frame]:
    with mock.patch.object(preview, "PAIRS", 2):
        async for name, viewer, shown in tour(world, locale):
            yield Frame(name, viewer, shown)


async def survey(part: str, language: str, folder: Path) -> list[str]:
    """Writes the part's contact sheets, with the worst frames among them. Returns the faults."""
    sheets, heights = Sheets(folder, f"{part}-{language}"), []
    watches = defaultdict[tuple[int, str], PanelWatch](PanelWatch)
    async with studio() as (world, camera):
        async for name, viewer, shown, pictured in (worst_cases if part == "panels" else screens)(
            world, LOCALES[language]
        ):
            shot, caption = await camera.shoot(viewer, shown, picture=pictured), name
            if moves := shown.controls("move:"):
                heights.append(shot.height)
                watch = watches[shown.id, moves[0]["custom_id"].split(":")[1]]
                if watch.see(name, shot, ring=bool(shown.controls("forfeit:"))):
                    shot, caption = shot if pictured else await camera.shoot(viewer, shown), f"FAULT {name}"
            if shot.png:
                sheets.add(caption, shot.png)
    sheets.flush()
    click.echo(
        f"{part}, {language}: {sheets.shots} shots on {sheets.written} sheets in {folder}; "
        f"{len(heights)} panel frames, the tallest {max(heights)} px"
    )
    return [f"{language}: {line}" for watch in watches.values() for _, line in watch.faults.values()]


async def readme_scenes(world: World, ana: Member, beto: Member) -> AsyncIterator[tuple[str, Shown]]:
    for name, ruleset in (("duel", "tempo"), ("formation", "formation"), ("mercy", "mercy")):
        panel = await playing.duel(ana, beto, format=ruleset)
        await world.wait(10)
        yield name, await ana.press(panel, panel.controls("move:")[1]["custom_id"])
        await playing.give_up(ana, panel)
        await world.wait(3)
    yield "capture", await ana.press(await ana.slash("capture"), "throw:")
    yield "creature", await ana.slash("creature info", creature="2")
    yield "tower", await playing.finish(world, await ana.press(await ana.slash("tower climb"), "enter:"))
    yield "home", await ana.slash("start")
    lobby = await ana.slash("raid start")
    await beto.press(lobby, "join:")
    await ana.press(lobby, "begin:")
    await world.wait(3)
    panel = playing.panel_of(ana)
    panel = await ana.press(panel, panel.controls("move:")[1]["custom_id"])
    await world.wait(8)
    yield "raid", panel


async def retake_readme() -> None:
    async with studio() as (world, camera):
        keep(roster(world.game.pack), "roster")
        ana, beto = await veteran(world, "Ana", slice(0, 40, 8)), await veteran(world, "Beto", slice(5, 45, 8))
        async for name, shown in readme_scenes(world, ana, beto):
            keep(Image.open(io.BytesIO((await camera.shoot(ana, shown)).png)), name)


@click.command(help=__doc__)
@click.option("--only", "parts", type=click.Choice(PARTS), multiple=True, default=PARTS, help="One part; repeatable.")
@click.option("--language", "languages", type=click.Choice([*LOCALES]), multiple=True, default=[*LOCALES])
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), default="build/screenshots", show_default=True)
def main(parts: tuple[str, ...], languages: tuple[str, ...], out: Path) -> None:
    failed = 0
    for part, language in itertools.product([each for each in parts if each != "readme"], languages):
        for fault in asyncio.run(survey(part, language, out)):
            failed += 1
            click.echo(fault, err=True)
    if "readme" in parts:
        asyncio.run(retake_readme())
    if failed:
        raise SystemExit(f"Faults in panels: {failed}. Their frames are marked FAULT on the sheets.")


if __name__ == "__main__":
    main()
