"""A battle that takes over a notice's message is never drawn over by it."""

import pytest

from cogs.ui import delivery
from engine.game.core import notices
from engine.game.raids.lobbies import LOBBY
from tests.support.playing import give_up, panel_of
from tests.support.raids import gathered


@pytest.fixture
def written(monkeypatch):
    """The bodies of the edits that went through the channel. A battle's go by token."""
    bodies, real = [], delivery.edit_in_channel

    async def edit(client, channel_id, message_id, parcel):
        await real(client, channel_id, message_id, parcel)
        bodies.append(parcel.screen.body)

    monkeypatch.setattr(delivery, "edit_in_channel", edit)
    return bodies


def slowed(world, function, seconds, calls):
    async def slow(*arguments):
        calls.append(arguments)
        await world.clock.sleep(seconds)
        return await function(*arguments)

    return slow


async def lobby_being_redrawn(world, ana, bo, calls):
    public = await gathered(ana, bo)
    for _ in range(20):
        if calls:
            return public
        await world.wait(0.1)
    raise AssertionError("the lobby was not redrawn")


@pytest.mark.parametrize("step", ["drawing", "edit"])
async def test_a_lobby_that_is_held_up_never_covers_the_result(world, ana, bo, monkeypatch, written, step):
    calls, drawers = [], world.bot.get_cog("Timers")._drawers
    if step == "drawing":
        drawers[LOBBY] = slowed(world, drawers[LOBBY], 12, calls)
    else:
        monkeypatch.setattr(delivery, "edit_in_channel", slowed(world, delivery.edit_in_channel, 12, calls))
    public = await lobby_being_redrawn(world, ana, bo, calls)
    await ana.press_stale(public, public.control("begin:")["custom_id"])
    await world.wait(2)
    assert public.controls("controls:")
    for member in (ana, bo):
        await give_up(member, panel_of(member))
    await world.wait(4)
    result = public.text
    assert not world.game.live
    await world.wait(8)
    assert (public.text, written) == (result, [])


async def test_an_edit_on_the_wire_lands_before_the_battle(world, ana, bo, monkeypatch, written):
    calls = []
    monkeypatch.setattr(delivery, "edit_in_channel", slowed(world, delivery.edit_in_channel, 0.7, calls))
    public = await lobby_being_redrawn(world, ana, bo, calls)
    await ana.press_stale(public, public.control("begin:")["custom_id"])
    await world.wait(1)
    assert len(written) == 1 and public.controls("controls:")


async def test_any_battle_takes_its_message_from_any_notice(world, ana, bo):
    offer = await ana.slash("duel challenge", opponent=bo)
    async with world.game.scope(world.guild.id, write=True) as scope:
        await notices.post(scope, "moved", "", world.channel.id, delay_ms=1000, message_id=offer.id)
    await bo.press(offer, "accept:")
    for _ in range(6):
        await world.wait(0.5)
        assert offer.controls("controls:")
