"""A fault, and what every fault is followed by."""

from types import SimpleNamespace

import discord

from tests.support.playing import duel, stored


def refused(status, code=0):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code, "message": "refused"})


async def run_out(world):
    """Past any battle's time cap."""
    world.skip(300)
    await world.wait(4)


async def expect_nothing_left(world):
    assert not world.game.live and not world.bot.shown_battles._shown
    tasks = [task.get_coro().__qualname__ for task in world.bot.tasks._running]
    assert not [name for name in tasks if name.startswith(("ShownBattles.", "LiveMessage.", "BattleMessages."))]


async def expect_settled_once_and_free(world, ana, bo):
    await expect_nothing_left(world)
    kept = [await stored(world, each) for each in (ana, bo)]
    assert [len(each["duels"]) for each in kept] == [1, 1]
    assert sum(score["wins"] for each in kept for score in each["scores"]) == 1
    assert (await duel(bo, ana)).controls("move:")
