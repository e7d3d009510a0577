from types import SimpleNamespace

import pytest

from cogs.battles.battle import BattleControls
from cogs.capture import Capture
from cogs.runtime.double_taps import AFTER_TAP_MS, DoubleTaps
from cogs.runtime.router import Router
from cogs.tower import Tower
from tests.support.playing import ManualClock, duel, give_up, panel_of


@pytest.mark.parametrize(
    ("user", "message", "custom_id", "after", "stray"),
    [
        (1, 1, "capture", AFTER_TAP_MS - 1, True),
        (1, 1, "enter:1:2", 0, True),
        (1, 1, "throw:1:0:amber", 0, True),
        (1, 1, "capture", AFTER_TAP_MS, False),
        (1, 1, "throw:1:0:plain", 0, False),
        (1, 1, "move:1:0:g", 0, False),
        (2, 1, "capture", 0, False),
        (1, 2, "capture", 0, False),
    ],
)
def test_only_a_costly_tap_just_after_ones_own_on_that_message_is_stray(user, message, custom_id, after, stray):
    taps = DoubleTaps(clock := ManualClock())
    assert not is_stray(taps, 1, 1, "move:1:0:m0")
    clock.ms += after
    assert is_stray(taps, user, message, custom_id) == stray


def test_stray_taps_do_not_keep_a_button_dead():
    taps = DoubleTaps(clock := ManualClock())
    answers = []
    for _ in range(3):
        answers.append(is_stray(taps, 1, 1, "capture"))
        clock.ms += AFTER_TAP_MS * 2 // 3
    assert answers == [False, True, False]


def test_a_double_tap_on_back_does_not_ask_to_give_up():
    taps = DoubleTaps(clock := ManualClock())
    assert not is_stray(taps, 1, 1, "watch:1") and is_stray(taps, 1, 1, "forfeit:1")
    clock.ms += AFTER_TAP_MS
    assert not is_stray(taps, 1, 1, "forfeit:1")


def is_stray(taps, user, message, custom_id):
    bot = SimpleNamespace(game=None)
    route, parts = Router(each(bot) for each in (BattleControls, Capture, Tower)).find(custom_id)
    return taps.is_stray(user, message, spends=route.spends_on(parts), steers=route.steers)


async def test_a_tap_as_a_duel_ends_posts_no_challenge(world, ana, bo):
    panel = await duel(ana, bo)
    await give_up(bo, panel_of(bo))
    while not panel.controls("rematch:"):
        await world.wait(0.25)
    world.bot.command_tree.limits_rates = True
    await world.wait(1)
    await ana.press_stale(panel, panel.control("rematch:")["custom_id"])
    assert not any(each.controls("accept:") for each in bo.inbox)
    await world.wait(1)
    await ana.press(panel, "rematch:")
    assert any(each.controls("accept:") for each in bo.inbox)
