import pytest

from engine.game.core import notices
from engine.game.core.servers import LIVE_BOARD
from engine.game.rankings import best_scores
from engine.game.rankings.boards import delve_board, tower_board
from engine.game.rankings.live_board import DELAY_MS
from tests.support.playing import duel, give_up, newest


@pytest.fixture
async def root(world):
    return await world.member("Root", admin=True)


async def placed(world, root, **options):
    await root.slash("arena board", **options)
    await world.wait(3)
    return newest(root, "board_around:")


async def later(world):
    world.skip(DELAY_MS / 1000)
    await world.wait(3)


async def score(world, who, board, points):
    async with world.game.player_scope(who, write=True) as scope:
        await best_scores.record_best(scope, board, scope.day if "delve" in board else scope.server.season, points)
        return scope.server.id


async def test_it_follows_duels_bans_deletions_and_seasons_across_a_restart(world, root, ana, bo):
    live = await placed(world, root)
    assert not live.private and "Nobody is ranked" in live.text
    await give_up(ana, await duel(ana, bo))
    assert "Nobody is ranked" in live.text
    await world.restart()
    await later(world)
    assert "**Bo** 1,008 · ⏳3" in live.text and "0 ranked" in live.text
    own = await ana.press(live, "board_around:")
    assert own.private and "👉" in next(line for line in own.text.splitlines() if "Ana" in line)
    await root.slash("arena ban", member=bo)
    await later(world)
    assert "Bo" not in live.text and "Ana" in live.text
    await ana.press(await ana.slash("account delete"), "confirm:account")
    await later(world)
    assert "Ana" not in live.text
    await root.press(await root.slash("arena season"), "confirm:")
    await later(world)
    assert "Season 2" in live.text


async def test_only_its_own_scores_and_names_cost_an_edit(world, root, ana):
    live, who = await placed(world, root, board="tower"), world.who(ana)
    await score(world, who, tower_board("mercy"), 3)
    async with world.game.scope(who.server_id) as scope:
        assert (await notices.find(scope, LIVE_BOARD, "")).due_at is None
    await score(world, who, tower_board("tempo"), 4)
    await later(world)
    assert "**Ana** floor 4" in live.text
    await world.game.keep_name(who._replace(name="Anna"), "Ana")
    await later(world)
    assert "**Anna** floor 4" in live.text


async def test_the_delve_turns_at_midnight(world, root, ana):
    await score(world, world.who(ana), delve_board("tempo"), 4620)
    live = await placed(world, root, board="delve")
    assert "Ana" in live.text
    world.skip(86_400)
    await world.wait(3)
    await later(world)
    assert "Nobody is ranked" in live.text


async def test_a_replaced_or_removed_board_names_nobody(world, root, ana):
    first = await placed(world, root, board="collection")
    await root.slash("arena board", board="collection")
    await world.wait(5)
    second = newest(root, "board_around:")
    assert "Ana" not in first.text and "Ana" in second.text
    assert "**Live board**: none" in (await root.slash("arena board", remove=True)).text
    await world.wait(3)
    assert "no longer kept" in second.text and not second.controls()
    assert "no live board" in (await root.slash("arena board", remove=True)).text


@pytest.mark.parametrize("gone", ["message", "channel", "format"])
async def test_it_is_dropped_with_its_object_and_admins_see_why(world, root, ana, gone):
    if gone == "channel":
        hall = world.guild.create_text_channel("hall")
        await root.slash("arena board", channel=hall)
        await world.wait(3)
        world.env.backend.delete_channel(hall.id)
    elif gone == "message":
        live = await placed(world, root, board="tower")
        world.env.backend.delete_message(world.channel.id, live.id)
        await score(world, world.who(ana), tower_board("tempo"), 4)
    else:
        await root.slash("format create", name="Cup")
        assert "Cup" in (await placed(world, root, format="cup")).text
        await root.press(await root.slash("format delete", format="Cup"), "confirm:format_delete:")
    await world.wait(1)
    await later(world)
    assert "was deleted" in (await root.slash("arena audit")).text
    assert "no live board" in (await root.slash("arena board", remove=True)).text
    assert not any(each.controls("board_around:") for each in root.inbox)
