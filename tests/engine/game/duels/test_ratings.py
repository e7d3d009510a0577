import random

from benchmarks import ratings as simulation
from engine.game.admin import members
from engine.game.players import deletion, profile
from engine.game.rankings import leaderboards
from engine.game.rankings.places import DAYS_TO_LAPSE
from engine.game.rankings.score_counts import BoardKey, drop_board, put_score
from engine.storage.tables.ratings import rating_changes
from tests.support import invariants
from tests.support.playing import SERVER, enrol, export
from tests.support.seasons import beat, fight

BOARD, DAY = "duel:tempo", 86_400


async def rating(game, who):
    return (await profile.read(game, who)).ratings["tempo"]


async def order(game, who):
    return [each.user_id for each in (await leaderboards.read_kind(game, who, "duel", "tempo")).page.items]


async def earn(game, who, score):
    async with game.player_scope(who, write=True) as scope:
        await put_score(scope.tx, BoardKey(SERVER, BOARD, 1), scope.player.id, None, score, wins=30, mu=48.0, sigma=4.0)


async def test_days_of_forfeits_are_worth_one_win_and_no_place(game):
    cheat, friend = await enrol(game, 1), await enrol(game, 2)
    for _ in range(6):
        notes = await beat(game, cheat, friend, after=0)
        game.clock.skip(DAY / 2)
    shown = await rating(game, cheat)
    assert (shown.score, shown.wins, shown.rank, shown.duels_missing) == (1008, 6, None, 3)
    assert notes[2].key == "rating.free.unfought"


async def test_a_rival_who_always_gives_up_late_denies_only_their_own_place(game):
    winner, quitter = await enrol(game, 1), await enrol(game, 2)
    for _ in range(3):
        await beat(game, winner, quitter)
    assert (await rating(game, quitter)).duels_missing == 3
    assert await order(game, winner) == [1]


async def test_the_game_and_the_simulation_agree(game):
    enrolled, dice, duels, told = [await enrol(game, each) for each in range(1, 6)], random.Random(1), [], set()
    script = [(0, 1)] * 5 + [(1, 0), (0, 2), (0, 3)] + [dice.sample(range(5), 2) for _ in range(16)]
    for number, (winner, loser) in enumerate(script):
        duels.append(simulation.Duel(winner, loser, number < 8 or dice.random() < 0.5))
        notes = await beat(game, enrolled[winner], enrolled[loser], after=30 * duels[-1].fought)
        told |= {each.key.removeprefix("rating.free.") for each in notes}
        game.clock.skip(DAY / 2)
    shown, model = [await rating(game, each) for each in enrolled], simulation.Ratings(duels)
    assert [each.score for each in shown] == [model.of[each] for each in range(5)]
    assert told >= {"lead", "behind", "unproven", "unfought"}
    assert all(each.trend[0] == 1000 and each.trend[-1] == each.score for each in shown)
    await invariants.headcounts_match_the_scores(game)


async def test_an_earned_rating_moves_by_one_duel_and_no_more(game):
    veteran, other = await enrol(game, 1), await enrol(game, 2)
    await earn(game, veteran, 1798)
    await earn(game, other, 1598)
    notes = await beat(game, veteran, other)
    assert [(each.key, each.values.get("score")) for each in notes if "earner" not in each.values] == [
        ("rating.changed", 1802),
        ("rating.changed", 1594),
        ("rating.favourite", None),
    ]
    assert (await rating(game, veteran)).trend == [1798, 1802]


async def test_a_leader_who_sits_out_while_others_play_needs_one_duel_more(game):
    leader, second, third = [await enrol(game, each) for each in (1, 2, 3)]
    await earn(game, leader, 1500)
    await fight(game, leader, second)
    kept = (await rating(game, leader)).score
    game.clock.skip(100 * DAY)
    for _ in range(DAYS_TO_LAPSE):
        await fight(game, second, third)
        game.clock.skip(DAY)
    assert await order(game, leader) == [1, 2, 3]

    await fight(game, second, third)
    shown = await rating(game, leader)
    assert (await order(game, leader), shown.score, shown.duels_missing) == ([2, 3], kept, 1)
    await invariants.headcounts_match_the_scores(game)

    await fight(game, third, leader)
    assert await order(game, leader) == [1, 2, 3]
    await invariants.headcounts_match_the_scores(game)


async def test_a_banned_member_with_no_place_shifts_no_rank(game):
    placed, banned = await enrol(game, 1), await enrol(game, 2)
    await earn(game, placed, 900)
    await fight(game, banned, placed)
    await members.set_banned(game, placed, banned, True)
    board = await leaderboards.read_kind(game, placed, "duel", "tempo")
    assert (board.own.rank, board.page.total, board.unplaced) == (1, 1, [])


async def test_history_is_exported_and_deleted_and_a_new_account_is_no_new_opponent(game):
    cheat = await enrol(game, 1)
    for _ in range(6):
        friend = await enrol(game, 2)
        game.clock.skip(2 * DAY)
        await beat(game, cheat, friend)
        await deletion.delete(game, friend, (await deletion.preview(game, friend)).player_id)
    history = (await export(game, cheat))["rating_history"]
    assert [each["rating"] for each in history] == [1008, 1016, 1024, 1031, 1031, 1031]
    await invariants.headcounts_match_the_scores(game)
    async with game.scope(SERVER, write=True) as scope:
        assert await scope.tx.count(rating_changes) == 6
        await drop_board(scope.tx, SERVER, BOARD)
        assert await scope.tx.count(rating_changes) == 0
