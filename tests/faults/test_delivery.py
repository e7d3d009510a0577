"""Discord is slow, failing or closed to us."""

from types import SimpleNamespace

import aiohttp
import pytest

from cogs.ui import delivery
from engine.game.battles.slow_channel import SIGHT_MS
from tests.faults.steps import expect_nothing_left, expect_settled_once_and_free, refused, run_out
from tests.support.playing import duel, give_up, join, panel_of, spectated, stock


@pytest.fixture
def line(world, monkeypatch):
    """Stands between the bot and Discord: delays or fails each edit, and notes it by its route.

    `sent` holds the edits of a duel's public message, and `panels` those of the players' own.
    """
    line = SimpleNamespace(lag=0, errors={}, sent=[], panels=[])

    def tap(name, route):
        real = getattr(delivery, name)

        async def edit(*arguments):
            if route == "token" and arguments[2].screen.pings:  # a challenge taking shape
                return await real(*arguments)
            public = route == "channel" or any(
                not live.message_ref.private and arguments[1] == live.message_ref.token and not arguments[3]
                for live in world.game.live.values()
            )
            (line.sent if public else line.panels).append(route)
            if line.lag:
                await world.clock.sleep(line.lag)
            if error := line.errors.get(route):
                raise error
            return await real(*arguments)

        monkeypatch.setattr(delivery, name, edit)

    tap("edit_by_token", "token")
    tap("edit_in_channel", "channel")
    return line


@pytest.fixture
async def shown(world, ana, bo):
    """A duel in which nobody falls. `world.reached` is how far its clock has been driven."""
    shown = await duel(ana, bo)
    battle = world.game.live[1].battle
    world.reached = 0
    battle.advance = lambda to: setattr(world, "reached", to)
    return shown


@pytest.mark.parametrize(
    "fault", [refused(429), refused(503), aiohttp.ClientOSError(), 8, 1000], ids=["429", "503", "cut", "slow", "hung"]
)
async def test_the_pace_backs_off_and_recovers(world, ana, bo, line, shown, fault):
    line.lag, line.errors = (fault, {}) if isinstance(fault, int) else (0, {"token": fault})
    await world.wait(40)
    assert 2 <= len(line.panels) <= 8 and 1 <= len(line.sent) <= 3  # of the usual 40 and 6
    assert world.reached == SIGHT_MS if line.lag else world.reached >= 39_000  # it waits for slow edits alone
    line.lag, line.errors = 0, {}
    await world.wait(70)
    line.sent.clear()
    line.panels.clear()
    await world.wait(12)
    assert (len(line.panels), len(line.sent)) == (12, 2)


@pytest.mark.parametrize("error", [refused(401, 50027), refused(404, 10015)], ids=["expired", "unknown"])
async def test_a_dead_token_is_tried_once_and_the_channel_takes_over(world, ana, bo, line, error):
    await duel(ana, bo)
    line.errors = {"token": error}
    await world.wait(7)
    await run_out(world)
    assert line.sent.count("token") == 1 and line.panels == ["token"] * 2 and spectated(ana).controls("rematch:")
    await expect_settled_once_and_free(world, ana, bo)


CLOSED = {
    "message deleted": (404, 10008),
    "channel deleted": (404, 10003),
    "no access": (403, 50001),
    "no permission": (403, 50013),
    "thread archived": (400, 50083),
    "thread locked": (403, 160005),
}


@pytest.mark.parametrize("why", CLOSED)
async def test_a_closed_door_is_left_alone_and_the_duel_settles(world, ana, bo, line, why):
    await duel(ana, bo)
    line.errors = {"token": refused(401, 50027), "channel": refused(*CLOSED[why])}
    await world.wait(10)
    assert line.sent == ["token", "channel"]
    await run_out(world)
    assert len(line.sent) == (2 if "deleted" in why else 3)
    await expect_settled_once_and_free(world, ana, bo)


async def test_a_missing_permission_is_named_and_the_result_shows_once_it_is_back(world, ana, bo, line, caplog):
    shown = await duel(ana, bo)
    line.errors = {"token": refused(403, 50013)}
    await world.wait(7)
    assert "give the bot View Channel and Send Messages" in caplog.text
    line.errors = {}
    await run_out(world)
    assert shown.controls("rematch:") and spectated(ana).controls("rematch:")


async def test_a_press_brings_a_dark_battle_back(world, ana, line, shown):
    line.errors = {"token": refused(400, 50083)}
    await world.wait(5)
    line.errors = {}
    await ana.press(shown, "move:1:0:")
    await world.wait(5)
    assert len(line.panels) == 2 + 2  # one refusal each, and then hers alone


async def test_a_slow_frame_never_covers_the_result(world, ana, bo, line):
    shown = await duel(ana, bo)
    line.lag = 5
    await world.wait(3)
    theirs = panel_of(bo)
    await give_up(ana, shown)
    for _ in range(15):
        assert shown.controls("rematch:")
        await world.wait(1)
    assert theirs.controls("rematch:") and "Ana gave up" in spectated(ana).text
    await expect_settled_once_and_free(world, ana, bo)


async def test_a_slow_result_never_covers_the_next_screen(world, line):
    ana = await join(world, "Ana")
    await stock(world, ana, "botiri")
    wild = await ana.slash("capture")
    line.lag = 5
    await world.wait(3)
    await ana.press(wild, "throw:")
    await world.wait(5)
    assert len(line.panels) == 2
    world.bot.shown_battles.release(wild.id)
    frames = world.env.backend.messages[world.channel.id][wild.id].edited_timestamp
    await world.wait(10)
    assert world.env.backend.messages[world.channel.id][wild.id].edited_timestamp == frames
    await expect_nothing_left(world)


async def test_an_undelivered_result_is_shown_after_a_restart(world, ana, bo, line):
    shown = await duel(ana, bo)
    line.errors = {"token": refused(503)}
    await run_out(world)
    assert world.game.live[1].record.report and shown.controls("move:")
    await world.restart(downtime=3600)
    await world.wait(3)
    assert spectated(ana).controls("rematch:")
    assert (await ana.press(shown, "move:")).controls("rematch:")  # no token reaches her panel by now
    await expect_settled_once_and_free(world, ana, bo)


async def test_a_long_outage_leaves_nothing_behind_and_a_press_shows_the_result(world, ana, bo, line):
    shown = await duel(ana, bo)
    line.errors = {"token": refused(503), "channel": refused(503)}
    for _ in range(15):
        world.skip(300)
        await world.wait(2)
    assert len(line.sent) <= 13 and len(line.panels) <= 2 * 13
    assert (await ana.press(shown, "move:")).controls("rematch:")
    await expect_settled_once_and_free(world, ana, bo)
