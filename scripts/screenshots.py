"""Retakes the pictures in docs/images from the real cogs. Needs Playwright, and a Chromium on the PATH.

python -m scripts.screenshots
"""

import asyncio
import itertools
import tempfile
from pathlib import Path

from cli.sandbox import Member, World, open_world
from cli.sandbox.camera import DESKTOP, open_camera
from config.settings import Settings
from engine.combat.dice import dice_from
from engine.combat.stats import roll
from engine.game import creatures

IMAGES = Path(__file__).parent.parent / "docs" / "images"


async def veteran(world: World, name: str, picks: slice) -> Member:
    """A member with a grown team."""
    member = await world.member(name)
    await member.press(await member.slash("start"), "starter:")
    async with world.game.turn(world.who(member), write=True) as turn:
        grown = [
            await creatures.grant(turn, each, 50, roll(dice_from(each.id))) for each in turn.pack.final_forms[picks]
        ]
        await creatures.set_lineup(turn, [each.id for each in grown])
    return member


async def take(folder: str) -> None:
    async with open_world(Settings(database_url=f"sqlite+aiosqlite:///{folder}/arena.db")) as world:
        world.game.new_seed = itertools.count(1).__next__
        ana, beto = await veteran(world, "Ana", slice(0, 40, 8)), await veteran(world, "Beto", slice(5, 45, 8))
        async with open_camera(world, [ana, beto], DESKTOP) as shoot:
            duel = await beto.press(await ana.slash("duel challenge", opponent=beto), "accept:")
            await world.wait(14)
            await shoot(ana, duel, IMAGES / "duel.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(take(scratch))
