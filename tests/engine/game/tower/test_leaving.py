from engine.game.tower import climbing, leaving, saving
from engine.game.tower.snapshots import LEFT_CLIMB
from tests.support.climbing import alter, lose
from tests.support.playing import enrol


async def test_a_climb_under_other_rules_keeps_the_fallen_one(game):
    ana = await enrol(game, 1)
    await lose(game, ana, await alter(game, ana, floor=7))
    await lose(game, ana, await climbing.climb(game, ana, "mercy"))
    await climbing.climb(game, ana, afresh=True)  # one that has won nothing pushes nothing out
    await saving.load(game, ana, LEFT_CLIMB, 1)
    assert (await climbing.status(game, ana)).run.state.floor == 7


async def test_loading_another_climb_keeps_a_fallen_one(game):
    ana = await enrol(game, 1)
    await climbing.climb(game, ana)
    await saving.create(game, ana, 1)
    await leaving.leave(game, ana, (await leaving.preview(game, ana)).run.id)
    await lose(game, ana, await alter(game, ana, floor=7))
    await saving.load(game, ana, 1, 1)
    kept = (await saving.find(game, ana, LEFT_CLIMB)).snapshot.run
    assert (kept.floor, kept.over) == (7, False)
