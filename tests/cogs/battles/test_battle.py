import pytest

from cli.demo.members import Shown
from tests.support.playing import at_once, duel, give_up, join, panel_of, spectated, stock, stored


async def press_old(member, shown, custom_id):
    return Shown((await member.press_stale(shown, custom_id)).response)


async def test_only_a_seats_owner_can_press(world, ana, bo):
    cy, shown = await join(world, "Cy"), await duel(ana, bo)
    battle = world.game.live[1].battle
    assert shown.private and not spectated(cy).controls("move:")
    # The release put every button on the public message.
    assert "opponent's buttons" in (await press_old(bo, spectated(bo), "move:1:0:m0")).text
    for custom_id in ("move:1:0:m0", "forfeit:1", "confirm:forfeit:1", "controls:1", "explain:1:1"):
        assert "someone else's battle" in (await press_old(cy, spectated(cy), custom_id)).text
    assert not battle.commands
    await bo.press(panel_of(bo), "move:1:1:")
    assert [command.seat for command in battle.commands] == [1]


async def test_giving_up_twice_at_once_counts_once_and_frees_both(world, ana, bo):
    shown = await duel(ana, bo)
    await ana.press(shown, "forfeit:")
    await at_once(world, (ana, shown, "confirm:forfeit:"), (ana, shown, "confirm:forfeit:"))
    assert "You gave up" in shown.text and not shown.controls("move:")
    assert sum(each["wins"] for each in (await stored(world, bo))["scores"]) == 1
    assert (await duel(bo, ana)).controls("move:")


async def test_downtime_is_not_charged(world, ana, bo):
    shown = await duel(ana, bo)
    await world.wait(2)
    await world.restart(downtime=3600)
    await world.wait(2)
    assert "4:5" in shown.text
    assert "You gave up" in (await give_up(bo, panel_of(bo))).text


@pytest.mark.parametrize("fault", ["edits", "message", "channel"])
async def test_a_duel_nobody_can_see_ends_and_frees_both(world, ana, bo, fault):
    shown = await duel(ana, bo)
    if fault == "edits":
        world.env.inject_error("PATCH", "*", status=403, code=50013, times=None)
    elif fault == "message":
        for each in (shown, panel_of(bo), spectated(bo)):
            world.env.backend.delete_message(world.channel.id, each.id)
    else:
        world.env.backend.delete_channel(world.channel.id)
        ana.channel = bo.channel = world.guild.create_text_channel("other")
    await world.wait(3)
    world.skip(300)
    await world.wait(3)
    assert len((await stored(world, ana))["duels"]) == 1 and not world.game.live
    assert (await duel(bo, ana)).controls("move:")


async def test_a_busy_player_can_find_repost_or_leave_the_battle(world, ana, bo):
    await stock(world, ana, "botiri")
    shown = await duel(ana, bo)
    busy = await ana.slash("creature release", creature="#2")
    assert (await ana.press(busy, "watch:")).controls("move:")
    assert "has moved" in shown.text and not shown.controls("move:")
    world.env.backend.delete_message(world.channel.id, busy.id)
    await world.wait(3)
    busy = await ana.slash("capture")
    fresh = await ana.press(busy, "watch:")
    assert fresh.controls("move:") and fresh.private
    await give_up(ana, await ana.slash("capture"))
    await world.wait(3)
    assert "Ana gave up" in spectated(bo).text


async def test_a_fault_voids_the_duel_and_frees_both(world, ana, bo, surprises):
    shown = await duel(ana, bo)
    world.game.live[1].battle.advance = lambda to: 1 / 0
    await world.wait(3)
    assert surprises.pop().exc_info[0] is ZeroDivisionError
    assert "counts for nothing" in shown.text
    assert [each["board"] for each in (await stored(world, ana))["scores"]] == ["collection"]
    assert (await duel(bo, ana)).controls("move:")
