import pytest

from engine.game.core.messages import Refusal
from engine.game.economy import shop
from engine.game.goals import quests
from engine.game.tower import climbing, mercy_stops
from engine.game.tower.state import Wanderer
from tests.support.climbing import alter, fight, spot
from tests.support.playing import enrol, give
from tests.support.quests import deal


async def test_the_inn_charges_only_when_it_adds_hp(game):
    ana = await enrol(game, 1)
    await climbing.climb(game, ana, "mercy")
    rested = await mercy_stops.stay_at_inn(game, ana, spot(await alter(game, ana, gold=50)))
    with pytest.raises(Refusal, match="well_rested"):
        await mercy_stops.stay_at_inn(game, ana, spot(rested))
    state = (await climbing.status(game, ana)).run.state
    assert (state.gold, state.wanderer.hp) == (45, 30)


async def test_floors_resolved_at_once_count_for_the_quest_of_their_own_week(game):
    ana = await enrol(game, 1)
    await deal(game, ana, "tower", goal=10)
    await give(game, ana, "pirua", 60)
    await fight(game, ana, await fight(game, ana, await alter(game, ana, floor=7)))
    for done in (4, 6):
        swept = await climbing.resolve_at_once(game, ana, spot(await alter(game, ana, floor=7, party=[])))
        assert swept.run.state.floor == 9
        assert (await quests.read(game, ana)).quests[0].progress == done
    game.clock.skip(7 * 86_400)
    await deal(game, ana, "tower", goal=10)
    assert (await quests.read(game, ana)).quests[0].progress == 0


async def test_a_mercy_floor_pays_once_the_team_has_reached_its_level(game):
    ana = await enrol(game, 1)
    await climbing.climb(game, ana, "mercy")
    for floor in (4, 7, 15):
        await fight(game, ana, await alter(game, ana, floor=floor, wanderer=Wanderer(exp=99_999, hp=99)))
    assert (await shop.browse(game, ana)).coins == 21
    for level, coins in ((7, 21 + 25), (15, 21 + 25 + 74), (16, 21 + 25 + 74)):
        await give(game, ana, "pirua", level)
        await climbing.climb(game, ana)
        assert (await shop.browse(game, ana)).coins == coins
