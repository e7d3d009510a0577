from unittest import mock

import pytest

from cogs.runtime import throttle
from cogs.runtime.throttle import ACTIONS, SPACING, Allowance, Rate
from tests.support.playing import ManualClock


@pytest.fixture
def limited(world, ana, bo, monkeypatch):
    monkeypatch.setattr(throttle, "SPACING", Rate(1000, 1000))
    monkeypatch.setattr(throttle, "REFUSALS", Rate(3, 1))
    monkeypatch.setattr(world.clock, "steady", (clock := ManualClock()).steady)
    world.bot.command_tree.limits_rates = True
    return clock


def test_a_burst_of_thirty_then_two_a_second_is_never_refused():
    allowance = Allowance(clock := ManualClock(), ACTIONS)
    assert all(allowance.take("ana") for _ in range(30))
    for _ in range(3600):
        assert allowance.take("ana") and allowance.take("ana")
        clock.skip(1)


def test_a_flood_gets_the_stated_rate_and_no_debt():
    allowance, let_in = Allowance(clock := ManualClock(), ACTIONS), 0
    for _ in range(1000):
        let_in += allowance.take("ana")
        clock.skip(0.01)
    assert let_in == 40 + 3 * 10
    clock.skip(14)
    assert all(allowance.take("ana") for _ in range(40))


def test_a_burst_is_spaced_out_and_another_member_goes_ahead():
    spacing = Allowance(ManualClock(), SPACING)
    waits = [spacing.reserve("ana") for _ in range(ACTIONS.burst)]
    assert waits[:6] == [0, 0, 0, 0, 0, 0.025] and waits[-1] < 1
    assert spacing.reserve("bo") == 0


def test_memory_is_bounded_and_the_idle_are_forgotten(monkeypatch):
    monkeypatch.setattr(throttle, "REMEMBERED_MEMBERS", 100)
    allowance = Allowance(clock := ManualClock(), ACTIONS)
    assert all(allowance.take(member) for member in range(1000))
    assert len(allowance) == 100
    clock.skip(1)
    assert allowance.take("ana") and len(allowance) == 1


async def test_a_spammer_is_refused_without_a_query_then_ignored(world, ana, bo, limited):
    for _ in range(ACTIONS.burst):
        shown = await ana.slash("help")
        assert "Too fast" not in shown.text
    with mock.patch.object(world.game, "database", None):
        for _ in range(3):
            refusal = await ana.slash("daily")
            assert refusal.private and "40 actions in a row, then 3 a second" in refusal.text
        assert not (await ana.press_stale(shown, "capture")).response
    assert "+100" in (await bo.slash("daily")).text
    limited.skip(1)
    assert "+100" in (await ana.slash("daily")).text


async def test_typing_never_costs_a_command(ana, limited):
    offers = [await ana.suggest("creature release", "creature", "") for _ in range(61)]
    assert all(offers[:60]) and not offers[60]
    assert "+100" in (await ana.slash("daily")).text
