"""The process stalls, is slow, or is told to stop."""

import asyncio
import time

import pytest

from engine.game import battle_loop
from engine.game.core import clock
from engine.game.duels import challenges, starting
from engine.game.economy import daily
from tests.support.playing import enrol, message_ref


async def test_a_stall_is_charged_to_nobody(game, monkeypatch):
    frozen, real = 0, time.monotonic_ns
    monkeypatch.setattr(clock.time, "monotonic_ns", lambda: real() + frozen)
    game.clock = clock.Clock()
    watching = asyncio.create_task(game.clock.watch())
    live = await starting.practise(game, await enrol(game, 1), message_ref())
    frozen = 600 * 10**9
    await battle_loop.tick(game)
    watching.cancel()
    assert not live.over and live.battle.now < 30_000


@pytest.fixture
def slow(world, monkeypatch):
    def slow_down(module, name):
        real = getattr(module, name)

        async def slowly(*arguments, **options):
            await world.clock.sleep(4)
            return await real(*arguments, **options)

        monkeypatch.setattr(module, name, slowly)

    return slow_down


@pytest.mark.parametrize("pressed", [False, True])
async def test_a_slow_answer_is_deferred_and_then_given(world, ana, slow, pressed):
    shop = await ana.slash("shop")
    slow(daily, "claim")
    result = await (ana.press_stale(shop, "daily") if pressed else ana.actor.slash(ana.channel, "daily"))
    await world.wait(2)
    assert result.deferred
    await world.wait(3)
    assert "+100" in ana.inbox[-1].text and ana.inbox[-1].private


async def test_a_slow_public_answer_is_still_public(world, ana, bo, slow):
    slow(challenges, "challenge")
    await ana.actor.slash(ana.channel, "duel challenge", opponent=bo.actor)
    await world.wait(5)
    assert (await bo.press(bo.inbox[-1], "accept:")).controls()


async def test_stopping_answers_what_was_let_in_and_refuses_the_rest(world, ana, bo, slow):
    slow(daily, "claim")
    await ana.actor.slash(ana.channel, "daily")
    finishing = asyncio.create_task(world.bot.command_tree.finish())
    await asyncio.sleep(0)
    assert "restarting" in (await bo.slash("capture")).text and not finishing.done()
    await world.wait(5)
    await finishing
    assert "+100" in ana.inbox[-1].text
