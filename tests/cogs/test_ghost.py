import pytest

from tests.support.playing import finish, stored


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_a_ghost_duel_leaves_the_absent_member_out_of_it(world, ana, bo, ruleset):
    before = await stored(world, bo)
    fight = await ana.slash("duel ghost", opponent=bo, ruleset=ruleset)
    assert "Ghost duel" in fight.text and f"<@{bo.id}>" not in fight.text
    await world.wait(2)
    await world.restart()
    await world.wait(3)
    assert {each["custom_id"].split(":")[2] for each in fight.controls("move:")} == {"0"}
    assert (await bo.press(fight, "forfeit:")).private
    await ana.press(fight, "forfeit:")
    assert "Bo" in fight.text and await stored(world, bo) == before
    assert (await bo.slash("capture")).controls("throw:")
    again = await ana.press(fight, "rematch:")
    assert "Ghost duel" in again.text and again.controls("move:")


async def test_a_ghost_duel_ends_unrated(world, ana, bo):
    assert "cannot duel yourself" in (await ana.slash("duel ghost", opponent=ana)).text
    assert (await finish(world, await ana.slash("duel ghost", opponent=bo))).controls("rematch:")
    assert "Nobody is ranked" in (await ana.slash("leaderboard")).text
