import pytest

from tests.support.playing import answer_to, finish, give_up, stored


@pytest.mark.parametrize("ruleset", ["tempo", "formation", "mercy"])
async def test_a_ghost_duel_leaves_the_absent_member_out_of_it(world, ana, bo, ruleset):
    before = await stored(world, bo)
    fight = await ana.slash("duel practice", opponent=bo, format=ruleset)
    assert fight.private and f"<@{bo.id}>" not in fight.text
    await world.wait(2)
    await world.restart()
    await world.wait(3)
    assert {each["custom_id"].split(":")[2] for each in fight.controls("move:")} == {"0"}
    assert "someone else's battle" in await answer_to(bo, fight, "forfeit:")
    await give_up(ana, fight)
    assert "Ghost duel" in fight.text and "Bo" in fight.text and await stored(world, bo) == before
    assert (await bo.slash("capture")).controls("throw:")
    again = await ana.press(fight, "rematch:")
    assert again.controls("move:") and [each.record.kind.label for each in world.game.live.values()].count("ghost")


async def test_a_ghost_duel_ends_unrated(world, ana, bo):
    assert "Leave out" in (await ana.slash("duel practice", opponent=bo, difficulty="hard")).text
    assert "cannot duel yourself" in (await ana.slash("duel practice", opponent=ana)).text
    assert (await finish(world, await ana.slash("duel practice", opponent=bo))).controls("rematch:")
    assert "Nobody is ranked" in (await ana.slash("leaderboard", board="duel")).text
