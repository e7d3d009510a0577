import pytest

from engine.game.admin import members
from engine.game.admin.corrections import reversing, voiding
from engine.game.admin.records import patterns, rivals
from engine.game.admin.records.parties import Party
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from engine.game.rankings.rating_math import START
from tests.support.deals import beat, trade
from tests.support.invariants import headcounts_match_the_scores, ratings_follow_their_history
from tests.support.playing import SERVER, enrol, export

ADMIN = Who(SERVER, 99, "Admin")


async def hints(game, who):
    async with game.player_scope(who) as scope:
        found = await patterns.find(scope, Party.of(scope))
    return {each.name: [party.user_id for party in each.parties] for each in found}


async def test_gifts_are_pointed_out_unless_repaid_or_reversed(game):
    ana, bo, cy, dee = everyone = [await enrol(game, each) for each in (1, 2, 3, 4)]
    for each in everyone:
        await members.grant_gifts(game, ADMIN, each, 1, coins=500)
    await trade(game, bo, ana, coins=100)
    await trade(game, ana, bo, coins=90)
    assert await hints(game, ana) == {}
    gift = await trade(game, cy, ana, coins=100)
    await trade(game, dee, ana, coins=200)
    assert await hints(game, ana) == {"funnel": [4, 3]}
    await reversing.reverse(game, ADMIN, gift, (await reversing.preview(game, SERVER, gift)).plan.mark)
    await trade(game, ana, bo, coins=500)
    await trade(game, bo, dee, coins=400)
    assert await hints(game, ana) == {"got": [4], "gave": [2], "circle": [1, 2, 4, 1]}


async def test_voiding_one_rival_keeps_the_members_other_duels(game):
    ana, bo, cy = [await enrol(game, each) for each in (1, 2, 3)]
    for winner, loser in ((ana, bo), (cy, ana), (ana, bo), (bo, cy), (cy, ana)):
        await beat(game, winner, loser)
    _, lost = (await rivals.read(game, ana)).rivals.items
    plan = await voiding.preview(game, ana, bo)
    assert (plan.duels, plan.unrecorded, [each.user_id for each, _ in plan.points]) == (2, 0, [1, 2])
    assert (await voiding.void_duels(game, ADMIN, ana, plan.mark, rival=bo)).done
    after = await rivals.read(game, ana)
    assert (after.rivals.items, after.ratings[0][1]) == ([lost], START + lost.tally.points)
    await headcounts_match_the_scores(game)
    await ratings_follow_their_history(game)
    with pytest.raises(Refusal, match="nothing_to_void_with"):
        await voiding.preview(game, ana, bo)


async def test_voiding_a_ring_gives_back_exactly_what_it_moved(game):
    ana, bo, cy = [await enrol(game, each) for each in (1, 2, 3)]
    for winner, loser in ((ana, bo), (ana, cy), (ana, bo), (ana, cy), (bo, cy)):
        await beat(game, winner, loser)
    assert await hints(game, ana) == {"ring": [2, 3]}
    stale = await voiding.preview(game, ana)
    await beat(game, bo, ana)
    assert await hints(game, ana) == {}
    honest = next(each.tally.points for each in (await rivals.read(game, bo)).rivals.items if each.rival.user_id == 3)
    plan, done = await voiding.void_duels(game, ADMIN, ana, stale.mark)
    assert (done, plan.duels, sum(gain for _, gain in plan.points)) == (False, 5, 0)
    assert (await voiding.void_duels(game, ADMIN, ana, plan.mark)).done
    boards = []
    for each in (ana, bo, cy):
        kept = await export(game, each)
        rated = [row for row in kept["scores"] + kept["wins_and_streaks"] if row["board"] != "collection"]
        boards.append([(row["board"], row["score"], row["wins"], row["losses"], row["draws"]) for row in rated])
    assert boards == [
        [],
        [("duel:tempo", START + honest, 1, 0, 0), ("streak:tempo", 1, 1, 0, 0), ("wins:tempo", 1, 0, 0, 0)],
        [("duel:tempo", START - honest, 0, 1, 0)],
    ]
    await headcounts_match_the_scores(game)
    await ratings_follow_their_history(game)
    with pytest.raises(Refusal, match="nothing_to_void"):
        await voiding.void_duels(game, ADMIN, ana, plan.mark)
