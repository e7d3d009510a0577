"""An exception that nobody foresaw delays what was due, and stops nothing."""

from unittest import mock

import pytest

from cogs.ui import delivery
from tests.support.admin import choose
from tests.support.playing import accepted, join, newest


async def fault_after(world, seconds, surprises):
    """Every transaction raises just as that time is up. Afterwards there is time for a retry."""
    with mock.patch.multiple(world.game.database, read=lambda *_: 1 / 0, write=lambda *_: 1 / 0):
        world.skip(seconds)
        await world.wait(6)
    assert {each.exc_info[0] for each in surprises} <= {ZeroDivisionError}
    surprises.clear()
    world.skip(61)
    await world.wait(6)


@pytest.mark.parametrize(("command", "option"), [("duel challenge", "opponent"), ("trade", "member")])
async def test_an_offer_still_expires(world, ana, bo, surprises, command, option):
    offer = await ana.slash(command, **{option: bo})
    await fault_after(world, 601, surprises)
    assert "ran out of time" in offer.text


async def test_a_spawn_is_still_drawn(world, ana, surprises):
    await choose(await join(world, "Root", admin=True), "spawns", world.channel)
    await world.wait(6)
    await ana.press(shown := ana.inbox[-1], "claim:")
    await fault_after(world, 60, surprises)
    assert "takes it home" in shown.text


async def test_a_draft_still_ends(world, ana, bo, surprises):
    await accepted(ana, bo, format="rental")
    own = newest(ana, "ready:")
    await world.wait(1)
    await fault_after(world, 30, surprises)
    assert own.controls("move:")


@pytest.mark.parametrize("restart", [False, True])
async def test_an_announcement_whose_post_fails_comes_later(world, ana, restart):
    admin = await world.member("Root", admin=True)
    await admin.slash("ruleset set", key="capture.radiant_chance", value="1")
    encounter = await ana.slash("capture")
    with mock.patch.object(delivery, "send_to_channel", side_effect=ConnectionResetError) as send:
        await ana.press(encounter, "throw:")
        await world.wait(2)
    assert send.called
    before = len(admin.inbox)
    await world.restart(downtime=10) if restart else world.skip(10)
    await world.wait(2)
    (told,) = admin.inbox[before:]
    assert "Ana" in told.text and "✨" in told.text
