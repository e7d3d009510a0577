import pytest

from tests.support.playing import finish, give_up

DAY = 86_400


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"replay_days": 2})


async def test_a_replay_says_when_it_goes_and_then_that_it_has_gone(world, ana, bo):
    await give_up(ana, await ana.slash("duel practice"))
    shown = await ana.slash("replay")
    ended = world.game.clock.now() // 1000
    assert any(f"expires <t:{ended + 2 * DAY - ago}:R>" in shown.text for ago in range(10))
    assert "as long as you star it" in (await ana.press(shown, "star:")).text
    world.skip(3 * DAY)
    await world.wait(2)
    assert "another member stars it" in (await bo.slash("replay", battle="1")).text
    listed = await ana.press(await ana.slash("duel history"), "stars")
    assert "1 of 25 stars" in listed.text
    shown = await ana.press(listed, "replay_pick")
    assert "Only your star keeps" in (await ana.press(shown, "unstar:")).text
    assert "at any moment. Star it" in (await ana.press(shown, "unstar:")).text
    world.skip(3600)
    await world.wait(2)
    assert "was deleted" in (await ana.press(shown, "star:")).text
    gone = await ana.slash("replay")
    assert "was deleted" in gone.text and "Ana" in gone.text
    assert not gone.controls("star:")


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_a_result_screen_reads_the_same_after_pruning(world, ana, ruleset):
    shown = await finish(world, await ana.slash("duel practice", format=ruleset))
    await world.wait(3)
    before = shown.text
    world.skip(3 * DAY)
    await world.wait(2)
    assert "was deleted" in (await ana.slash("replay")).text
    await ana.press_stale(shown, "controls:1")
    assert shown.text == before
