from tests.playing import duel, join


async def test_both_players_are_listed_with_the_callers_own_rank(world, ana):
    assert "Nobody is ranked" in (await ana.slash("leaderboard")).text
    loud = await join(world, "**@everyone**")
    ending = await ana.press(await duel(ana, loud), "forfeit:")
    listed, own = (await ana.press(ending, "board:")).text.split("Your rank")
    assert listed.index("everyone") < listed.index("Ana")
    assert "` 2`" in own and "0W 1L" in own
    assert "@everyone" not in listed + ending.text and r"\*\*" in listed
