import pytest

from cogs.background import timers
from engine.game.core import notices
from engine.game.core.servers import LIVE_BOARD
from tests.support.admin import hub, summary
from tests.support.playing import newest


@pytest.fixture
async def root(world):
    return await world.member("Root", admin=True)


@pytest.fixture
async def live(world, root):
    await root.slash("arena board")
    await world.wait(3)
    return newest(root, "board_around:")


async def change(world):
    async with world.game.scope(world.guild.id, write=True) as scope:
        await notices.touch(scope, LIVE_BOARD, "")
    await world.wait(2)
    async with world.game.scope(world.guild.id) as scope:
        return await notices.find(scope, LIVE_BOARD, "")


async def test_an_archived_thread_is_reopened_for_an_edit(world, live, monkeypatch):
    async def reopen(channel_id, **changes):
        asked.append((channel_id, changes))
        world.env.backend.faults.clear()

    asked = []
    monkeypatch.setattr(world.bot.http, "edit_channel", reopen)
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083, times=None)
    notice = await change(world)
    assert asked == [(world.channel.id, {"archived": False})]
    assert (notice.due_at, notice.message_id) == (None, live.id)


@pytest.mark.parametrize(
    ("edit", "reopening", "why"),
    [(50083, 160005, "is locked"), (50083, 50013, "is archived"), (50001, 0, "permission")],
)
async def test_admins_see_why_a_message_is_stuck_until_it_is_mended(world, root, live, edit, reopening, why):
    status = 400 if edit == 50083 else 403
    world.env.inject_error("PATCH", "/channels/*/messages/*", status=status, code=edit, times=None)
    world.env.inject_error("PATCH", f"/channels/{world.channel.id}", status=403, code=reopening, times=None)
    assert (await change(world)).tries == 1
    for screen in (hub, summary, lambda admin: admin.slash("arena check")):
        (line,) = [each for each in (await screen(root)).text.splitlines() if "could not keep" in each]
        assert why in line and f"<#{world.channel.id}>" in line
    await world.wait(2)
    world.env.backend.faults.clear()
    await root.slash("arena check")  # which tries again at once
    await world.wait(3)
    assert "could not keep" not in (await summary(root)).text


async def posted(world, crowd):
    async with world.game.scope(world.guild.id, write=True) as scope:
        for kind, channel_id in crowd:
            await notices.post_once(scope, kind, channel_id, {})


async def test_a_crowd_of_one_kind_in_a_channel_lets_another_kind_through(world, monkeypatch):
    async def deliver(self, notice):
        order.append(notice.kind)
        await notices.drop(world.game, notice)

    order = []
    monkeypatch.setattr(timers.Timers, "_deliver", deliver)
    await posted(world, [*[("crowd", 1)] * 50, ("call", 1)])
    await world.wait(10)
    assert order[0] == "crowd" and "call" in order


async def test_one_server_whose_channels_hang_holds_up_no_other(world, monkeypatch):
    async def deliver(self, notice):
        reached.add(notice.server_id)
        await world.clock.sleep(15)

    reached = set()
    monkeypatch.setattr(timers.Timers, "_deliver", deliver)
    await posted(world, [("crowd", channel_id) for channel_id in range(1, 60)])
    await world.wait(2)
    async with world.game.scope(7, write=True) as scope:
        await notices.post_once(scope, "crowd", 100, {})
    await world.wait(2)
    assert reached == {world.guild.id, 7}
