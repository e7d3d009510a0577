from engine.game.rankings import best_scores
from engine.game.rankings.boards import (
    tower_board,
)
from tests.support.playing import duel, give_up


async def test_a_profile_shows_standing_and_only_its_owner_sees_the_ledger(world, ana, bo):
    await ana.slash("daily")
    await give_up(bo, await duel(bo, ana))
    async with world.game.player_scope(world.who(ana), write=True) as scope:
        await best_scores.record_best(scope, tower_board("mercy"), scope.server.season, 12)
    own, seen = (await ana.slash("profile")).text, (await bo.slash("profile", member=ana)).text
    for fact in ("Ana", "**100**", "10/10", "**1** creature", "1W 0L", "Mercy: floor **12**"):
        assert fact in own and fact in seen
    assert "Daily reward" in own and "Daily reward" not in seen
    assert (await ana.slash("profile")).controls("wardrobe")
    assert "no creature yet" in (await ana.slash("profile", member=await world.member("Cy"))).text
