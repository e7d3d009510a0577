import dataclasses
import random

from benchmarks import ratings as simulation
from engine.game import alarm_loop, battle_loop
from engine.game.duels import challenges
from engine.game.players import deletion, profile
from engine.game.rankings import leaderboards
from engine.game.rankings.idle_ratings import IDLE_DAYS
from engine.game.rankings.score_counts import BoardKey, drop_board, put_score
from engine.storage.rating_tables import rating_changes
from tests.support import invariants
from tests.support.playing import SERVER, enrol, export, message_ref, play_out

BOARD, DAY = "duel:tempo", 86_400


async def beat(game, winner, loser):
    """The loser forfeits at once. Returns the result's notes."""
    live = await challenges.accept(game, loser, (await challenges.challenge(game, winner, loser)).id, message_ref())
    battle_loop.press(game, live, loser.user_id, 1, "forfeit")
    return (await play_out(game, live)).notes


async def rating(game, who):
    return (await profile.read(game, who)).ratings["tempo"]


async def order(game, who):
    return [each.user_id for each in (await leaderboards.read_kind(game, who, "duel", "tempo")).page.items]


async def earn(game, who, score):
    async with game.player_scope(who, write=True) as scope:
        await put_score(scope.tx, BoardKey(SERVER, BOARD, 1), scope.player.id, None, score, wins=30, mu=48.0, sigma=4.0)


async def test_a_week_of_forfeits_is_worth_one_win(game):
    cheat, friend = await enrol(game, 1), await enrol(game, 2)
    for _ in range(7):
        for _ in range(3):
            notes = await beat(game, cheat, friend)
        game.clock.skip(DAY)
    assert (await rating(game, cheat))[1:3] == (1020, 21)
    assert notes[0].values["change"] == 0
    assert notes[2].key.startswith("rating.limit.")


async def test_the_game_and_the_simulation_agree(game):
    members, model, dice = [await enrol(game, each) for each in range(1, 8)], simulation.Elo(), random.Random(1)
    for _ in range(32):
        winner, loser = dice.sample(range(7), 2)
        await beat(game, members[winner], members[loser])
        model.play(winner, loser)
        game.clock.skip(DAY / 4)
    shown = [await rating(game, each) for each in members]
    assert [each.score for each in shown] == [model.score(each) for each in range(7)]
    assert [each.provisional for each in shown] == [len(model.met[each]) < 5 for each in range(7)]
    assert {each.provisional for each in shown} == {True, False}
    assert all(each.trend[0] == 1000 and each.trend[-1] == each.score for each in shown)


async def test_an_earned_rating_moves_by_one_duel_and_no_more(game):
    veteran, other = await enrol(game, 1), await enrol(game, 2)
    await earn(game, veteran, 1798)
    await earn(game, other, 1598)
    notes = await beat(game, veteran, other)
    assert [(each.key, each.values.get("score")) for each in notes] == [
        ("rating.changed", 1808),
        ("rating.changed", 1588),
        ("rating.favourite", None),
    ]
    assert (await rating(game, veteran)).trend == [1798, 1808]


async def test_an_idle_leader_leaves_the_top_and_one_duel_brings_them_back(game):
    leader, second, third = [await enrol(game, each) for each in (1, 2, 3)]
    await earn(game, leader, 1500)
    await beat(game, leader, second)
    kept = (await rating(game, leader)).score
    game.clock.skip((IDLE_DAYS - 1) * DAY)
    await beat(game, second, third)
    await alarm_loop.ring_due(game)
    assert await order(game, leader) == [1, 2, 3]

    game.clock.skip(DAY)
    await alarm_loop.ring_due(game)
    assert await order(game, leader) == [2, 3, 1]
    assert (await rating(game, leader)).score == kept
    await invariants.headcounts_match_the_scores(game)

    notes = await beat(game, third, leader)
    assert notes[1].values["before"] == kept
    assert "rating.back" in [each.key for each in notes]
    assert (await order(game, leader))[0] == 1
    await invariants.headcounts_match_the_scores(game)


async def test_a_finished_season_stays_as_it_ended(game):
    winner, loser = await enrol(game, 1), await enrol(game, 2)
    await beat(game, winner, loser)
    game.servers[SERVER] = dataclasses.replace(game.servers[SERVER], season=2)
    game.clock.skip(2 * IDLE_DAYS * DAY)
    assert await alarm_loop.ring_due(game)
    (score,) = [each for each in (await export(game, winner))["scores"] if each["board"] == BOARD]
    assert (score["score"], score["kept_rating"]) == (1020, None)


async def test_history_is_exported_and_deleted_and_a_new_account_is_no_new_opponent(game):
    cheat = await enrol(game, 1)
    for _ in range(4):
        await beat(game, cheat, friend := await enrol(game, 2))
        game.live.clear()
        await deletion.delete(game, friend, (await deletion.preview(game, friend)).player_id)
        game.clock.skip(2 * DAY)
    assert [each["rating"] for each in (await export(game, cheat))["rating_history"]] == [1020, 1025, 1025, 1025]
    async with game.scope(SERVER, write=True) as scope:
        assert await scope.tx.count(rating_changes) == 4
        await drop_board(scope.tx, SERVER, BOARD)
        assert await scope.tx.count(rating_changes) == 0
