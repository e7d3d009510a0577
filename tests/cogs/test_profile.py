from engine.game import scoring
from tests.playing import duel


async def test_a_profile_shows_standing_and_only_its_owner_sees_the_ledger(world, ana, bo):
    await ana.slash("daily")
    await bo.press(await duel(ana, bo), "forfeit:")
    async with world.game.turn(world.who(ana), write=True) as turn:
        await scoring.record_best(turn, scoring.tower_board("mercy"), turn.server.season, 12)
    own, seen = (await ana.slash("profile")).text, (await bo.slash("profile", member=ana)).text
    for fact in ("Ana", "**100**", "10/10", "**1** creature", "1W 0L", "Mercy: floor **12**"):
        assert fact in own and fact in seen
    assert "Daily reward" in own and "Daily reward" not in seen
    assert "no creature yet" in (await ana.slash("profile", member=await world.member("Cy"))).text
