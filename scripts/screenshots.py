"""Retakes the pictures in docs/images from the real cogs. Needs Playwright, and a Chromium on the PATH.

python -m scripts.screenshots
"""

import asyncio
import itertools
import tempfile
from collections.abc import AsyncIterator
from pathlib import Path

from PIL import Image

from cli.demo import Member, World, open_world
from cli.demo.camera import DESKTOP, PHONE, open_camera
from cli.demo.members import Shown
from cogs.ui.pictures.lettering import write
from cogs.ui.pictures.portraits import look_of, portrait
from cogs.ui.pictures.shapes import INK, PAPER
from config.settings import Settings
from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.content.pack.model import Pack
from engine.game.creatures import ownership

IMAGES = Path(__file__).parent.parent / "docs" / "images"
MOST_BYTES = 150_000
ROSTER_COLUMNS, ROSTER_WIDTH = 12, 960
CELL, CAPTION = 160, 32
"""The roster is drawn large and then shrunk, since the cards' lettering has a smallest size."""


async def veteran(world: World, name: str, picks: slice) -> Member:
    """A member with a grown team."""
    member = await world.member(name)
    await member.press(await member.slash("start"), "starter:")
    async with world.game.player_scope(world.who(member), write=True) as scope:
        grown = [
            await ownership.grant(scope, each, 50, roll(dice_from(each.id))) for each in scope.pack.final_forms[picks]
        ]
        await ownership.set_lineup(scope, [each.id for each in grown])
    return member


async def phone_scenes(world: World, ana: Member, beto: Member) -> AsyncIterator[tuple[str, Shown]]:
    yield "capture", await ana.press(await ana.slash("capture"), "throw:")
    yield "creature", await ana.slash("creature info", creature="2")
    lobby = await ana.press(await ana.slash("tower climb"), "enter:")
    while lobby.controls("move:"):
        await world.wait(4)
    yield "tower", lobby
    for ruleset, seconds in (("formation", 10), ("mercy", 10)):
        fight = await ana.slash("duel ghost", opponent=beto, ruleset=ruleset)
        await world.wait(seconds)
        yield ruleset, fight
        await ana.press(fight, "forfeit:")


def roster(pack: Pack) -> Image.Image:
    rows = -(-len(pack.species) // ROSTER_COLUMNS)
    sheet = Image.new("RGB", (ROSTER_COLUMNS * CELL, rows * (CELL + CAPTION)), PAPER)
    for number, species in enumerate(pack.species.values()):
        x, y = number % ROSTER_COLUMNS * CELL, number // ROSTER_COLUMNS * (CELL + CAPTION)
        art = portrait(look_of(pack, species.id), CELL - 8)
        sheet.paste(art, (x + 4, y + 8), art)
        write(sheet, (x + CELL // 2, y + CELL + CAPTION // 2), species.name, 24, INK, room=CELL - 6, align=0.5)
    return sheet.resize((ROSTER_WIDTH, sheet.height * ROSTER_WIDTH // sheet.width), Image.Resampling.LANCZOS)


def keep(image: Image.Image, name: str) -> None:
    """With as many colours as fit in MOST_BYTES."""
    path = IMAGES / f"{name}.png"
    for colours in (256, 192, 128, 96, 64, 48):
        image.convert("RGB").quantize(colours, Image.Quantize.FASTOCTREE).save(path, optimize=True)
        if path.stat().st_size < MOST_BYTES:
            return
    raise SystemExit(f"{path} is over {MOST_BYTES} bytes: draw it smaller.")


async def take(folder: Path) -> None:
    raw = folder / "raw.png"
    async with open_world(Settings(database_url=f"sqlite+aiosqlite:///{folder}/arena.db")) as world:
        world.game.new_seed = itertools.count(1).__next__
        keep(roster(world.game.pack), "roster")
        ana, beto = await veteran(world, "Ana", slice(0, 40, 8)), await veteran(world, "Beto", slice(5, 45, 8))
        async with open_camera(world, [ana, beto], PHONE) as shoot:
            async for name, shown in phone_scenes(world, ana, beto):
                await shoot(ana, shown, raw)
                keep(Image.open(raw), name)
        async with open_camera(world, [ana, beto], DESKTOP) as shoot:
            duel = await beto.press(await ana.slash("duel challenge", opponent=beto), "accept:")
            await world.wait(14)
            await shoot(ana, duel, raw)
            keep(Image.open(raw), "duel")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(take(Path(scratch)))
