"""A month of one small server, played through the cogs and across restarts."""

from tests.support.month import activity, event, league, scam, timed_ban, water_cup
from tests.support.playing import join

NAMES = ("Ana", "Beto", "Caio", "Dani", "Eli")
DAY = 24 * 3600


async def test_an_owners_month(world):
    began, members = world.clock.now(), [await join(world, name, admin=name == "Ana") for name in NAMES]
    for chapter in (scam, timed_ban, event, water_cup, league):
        await chapter.play(world, members)
        world.skip(2 * DAY)
        await world.restart()
    await activity.play(world, members)
    assert world.clock.now() - began > 28 * DAY * 1000
