"""A restored database gives its numbers out again, so a button from before it must name nothing."""

import shutil
from unittest.mock import AsyncMock

import pytest

from cli.demo.members import Shown
from cogs.ui import delivery
from cogs.ui.screen import Screen
from engine.storage import backups
from engine.storage.schema import is_current
from tests.support.playing import join

pytestmark = pytest.mark.sqlite


def by_command(copy, live):
    backups.restore(copy, live, is_current)


async def put_back(world, copy, way):
    await world.bot.tasks.stop()
    await world.game.database.close()
    way(copy, world.game.database.path)
    await world.restart()


async def press_old(member, shown, custom_id):
    return Shown((await member.press_stale(shown, custom_id)).response).text


@pytest.mark.parametrize(
    ("make", "way"),
    [(backups.back_up, by_command), (backups.back_up, shutil.copyfile), (shutil.copyfile, shutil.copyfile)],
)
async def test_a_button_from_before_a_restore_acts_on_nothing(world, ana, bo, tmp_path, make, way):
    await world.game.database.close()
    make(world.game.database.path, copy := tmp_path / "copy.db")
    if make is shutil.copyfile:
        await world.restart()
    olds = []
    for _ in range(2):  # the same copy twice, whose two futures must differ as well
        challenge = await ana.slash("duel challenge", opponent=bo)
        olds.append((challenge, challenge.control("accept:")["custom_id"]))
        await put_back(world, copy, way)
    challenge = await ana.slash("duel challenge", opponent=bo)
    for shown, custom_id in olds:
        assert "out of date" in await press_old(bo, shown, custom_id)
    assert not world.game.live
    await world.restart()
    await bo.press(challenge, "accept:")
    assert world.game.live


async def test_a_kept_message_gets_working_buttons_after_a_restore(world, ana, tmp_path):
    admin = await join(world, "Cy", admin=True)
    cup = await admin.slash("tournament create", name="Cup")
    await world.wait(1)
    backups.back_up(world.game.database.path, copy := tmp_path / "copy.db")
    await put_back(world, copy, by_command)
    await world.wait(5)
    await ana.press(cup, "join:")
    await world.wait(5)
    assert "Ana" in cup.text


async def test_forms_and_menus_work_after_a_restore(world, ana, tmp_path):
    backups.back_up(world.game.database.path, copy := tmp_path / "copy.db")
    await put_back(world, copy, by_command)
    collection = await ana.slash("collection")
    assert all("~" in each["custom_id"] for each in collection.controls())
    filtered = await ana.fill(collection, "sift:", {})
    assert filtered.controls("sift:")
    assert (await ana.press(filtered, "inspect")).controls("favourite:")


async def test_a_post_just_after_a_restore_is_not_taken_for_one_just_before(world, tmp_path):
    async def nonce_sent():
        world.bot.http.send_message = send = AsyncMock(side_effect=OSError)
        with pytest.raises(OSError):
            await delivery.send_to_channel(world.bot, 1, delivery.Parcel(Screen(body="News")), "n1")
        return send.await_args.kwargs["params"].payload["nonce"]

    backups.back_up(world.game.database.path, copy := tmp_path / "copy.db")
    before = await nonce_sent()
    await put_back(world, copy, by_command)
    assert before != await nonce_sent() == await nonce_sent()
