"""Where frames come slowly, a battle between members waits for them, and still ends on time."""

import pytest

from cli.demo import internals
from cogs.live import edit_budget
from cogs.ui import delivery
from engine.combat.kernel import BELL, Battle
from engine.game import battle_loop
from engine.game.battles.slow_channel import SIGHT_MS, time_left
from tests.support import raids
from tests.support.playing import duel, join, panel_of

SLOW = "Slow channel"


def slow_down(world, per_minute=8):
    budget = world.bot.shown_battles.budget
    budget.token_pace, budget._limited_at = edit_budget.Pace(per_minute, 1), world.clock.steady()


@pytest.fixture
async def fight(world):
    await world.bot.shown_battles.budget.found_unlimited()
    ana, beto = await join(world, "Ana"), await join(world, "Beto")
    await duel(ana, beto)
    await world.wait(2)
    return ana, beto, next(iter(world.game.live.values()))


async def test_a_quick_channel_is_never_slowed(world, fight):
    ana, _, live = fight
    await world.wait(10)
    assert live.waited == 0 and live.battle.now >= 11_000 and SLOW not in panel_of(ana).text


async def test_tapping_shows_no_more_of_a_battle_than_the_watchers_frames_do(world, fight):
    ana, beto, live = fight
    slow_down(world)
    frames, said = [live.battle.now], panel_of(beto).text
    for _ in range(24):
        await world.wait(1)
        await ana.press_stale(panel_of(ana), f"controls:{live.record.id}")
        if panel_of(beto).text != said:
            frames, said = [*frames, live.battle.now], panel_of(beto).text
        assert live.battle.now - frames[-1] <= SIGHT_MS
    assert len(frames) > 2 and live.waited > 5000
    assert SLOW in panel_of(ana).text and SLOW in said

    await world.bot.shown_battles.budget.found_unlimited()
    await world.wait(16)
    assert not live.over and SLOW not in panel_of(ana).text


async def test_edits_that_fail_hold_nothing_up(world, fight, monkeypatch):
    async def lost(*_args, **_options):
        raise OSError

    monkeypatch.setattr(delivery, "edit_by_token", lost)
    await world.wait(14)
    assert fight[2].waited == 0


async def test_a_slowed_duel_lasts_no_longer_than_its_cap_and_replays_to_the_same_end(world, fight):
    ana, _, live = fight
    assert not battle_loop.press(world.game, live, world.who(ana).user_id, 0, BELL)
    slow_down(world, 1)
    await world.wait(6)
    internals.move_clock(world.env, 280)  # unlike a skip, this is time spent waiting
    await world.wait(6)
    assert not live.over
    await world.wait(8)
    battle = live.battle
    assert live.record.report.outcome.reason == "time" and battle.now < 20_000
    assert Battle.replay(battle.setup, battle.commands, battle.now).outcome == battle.outcome


async def test_a_raid_waits_too_and_loses_none_of_its_time(world):
    await raids.raiding(await join(world, "Ana"), await join(world, "Beto"))
    await world.wait(2)
    slow_down(world, 1)
    await world.wait(14)
    live = next(iter(world.game.live.values()))
    assert live.waited > 5000 and time_left(live) == live.battle.time_left
