"""A loop outlives any one exception, and says when it keeps failing."""

from unittest.mock import AsyncMock

import pytest

from cogs.background import emojis
from cogs.runtime.tasks import RETRY_SECONDS
from engine.game.admin import retention
from engine.game.old_replays import pruning


@pytest.mark.parametrize("module", [retention, pruning])
async def test_a_sweep_is_tried_again_after_a_bug(world, monkeypatch, surprises, module):
    world.settings = world.settings.model_copy(update={"replay_days": 30})
    monkeypatch.setattr(module, "sweep", sweep := AsyncMock(side_effect=[RuntimeError, 0, 0]))
    await world.restart()
    await world.wait(RETRY_SECONDS + 1)
    assert sweep.await_count == 2 and surprises.pop()


async def test_emojis_are_tried_again_after_a_bug(world, monkeypatch, surprises):
    cog, world.bot.keeps_emojis = world.bot.get_cog("Emojis"), True
    monkeypatch.setattr(cog, "bring_in_step", step := AsyncMock(side_effect=[RuntimeError, True]))
    await world.as_bot(cog.on_ready())
    await world.wait(3 * emojis.RETRY_SECONDS)
    assert step.await_count == 2 and surprises.pop()


async def test_a_loop_is_named_only_while_it_keeps_failing(world, surprises):
    async def begin():
        world.bot.tasks.repeat("rounds", AsyncMock(side_effect=[RuntimeError] * 3 + [None] * 9), 1)

    await world.as_bot(begin())
    named = []
    for _ in range(4):
        named.append(world.bot.tasks.failing)
        await world.wait(1.01)
    assert named == [[], [], ["rounds"], []] and len(surprises) == 3
    surprises.clear()
