"""The right member wins a season, whenever its end is noticed."""

import itertools

import pytest

from engine.game import alarm_loop
from engine.game.admin import seasons, settings
from engine.game.players import profile
from engine.game.rankings import leaderboards
from engine.game.seasons import hall_of_fame, podium
from engine.game.seasons.schedule import Schedule
from tests.support.playing import SERVER, enrol
from tests.support.seasons import beat, fight

HOUR, DAY = 3_600, 86_400


async def podium_of(game):
    return [(each.place, each.user_id, each.score) for each in (await podium.read_standings(game, SERVER)).places]


async def seconds_left(game):
    return ((await game.server(SERVER)).season_ends_at - game.clock.now()) / 1000


async def test_one_win_and_five_give_ups_is_no_champion(game):
    quitter, best, *others = [await enrol(game, each) for each in range(1, 7)]
    await fight(game, quitter, others[0])
    for rival in (best, *others):
        await beat(game, rival, quitter)
    for rival in others[:3]:
        await fight(game, best, rival)
    assert [each[:2] for each in await podium_of(game)] == [(1, best.user_id), (2, others[0].user_id)]


async def test_five_friends_sum_to_zero_and_the_podium_is_the_top_of_the_board(game):
    friends = [await enrol(game, each) for each in range(1, 6)]
    for better, worse in [*itertools.combinations(friends, 2)][::-1] * 2:
        await fight(game, better, worse)
    board = (await leaderboards.read_kind(game, friends[0], "duel", "tempo")).page.items
    assert sum(each.score for each in board) == 5 * 1000
    assert [each.user_id for each in board] == [1, 2, 3, 4, 5]
    assert await podium_of(game) == [(each.rank, each.user_id, each.score) for each in board[:3]]
    assert [(await profile.read(game, each)).ratings["tempo"].rank for each in friends] == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("late_days", [0, 3, 40])
async def test_an_outage_across_the_end_changes_no_champion(game, late_days):
    best, worst, recent, early = [await enrol(game, each) for each in (1, 2, 3, 4)]
    await seasons.set_schedule(game, best, Schedule("quarter"))
    ends_at = (await game.server(SERVER)).season_ends_at
    for days_left, duels in (
        (15, [(early, worst)]),
        (13, [(best, worst)] * 3 + [(best, recent)]),
        (2, [(recent, worst)] * 2),
    ):
        game.clock.skip(await seconds_left(game) - days_left * DAY)
        for duel in duels:
            await fight(game, *duel)
    before = await podium_of(game)
    game.clock.skip(await seconds_left(game) + late_days * DAY)
    await alarm_loop.ring_due(game)
    (ended,) = (await hall_of_fame.read_hall(game, SERVER)).items
    assert [(each.place, each.user_id, each.score) for each in ended.places] == before
    assert (before[0][1], ended.ended_at) == (best.user_id, ends_at)


async def test_a_duel_that_ends_after_the_season_counts_for_the_next(game):
    first, second = await enrol(game, 1), await enrol(game, 2)
    await seasons.set_schedule(game, first, Schedule("week"))
    for winner, loser in ((first, second), (second, first), (first, second)):
        await fight(game, winner, loser)
    before = await podium_of(game)
    game.clock.skip(await seconds_left(game) + 1)
    for _ in range(2):
        await fight(game, second, first)
    await alarm_loop.ring_due(game)
    (ended,) = (await hall_of_fame.read_hall(game, SERVER)).items
    assert [(each.place, each.user_id, each.score) for each in ended.places] == before
    assert (await profile.read(game, second)).ratings["tempo"].wins == 2


@pytest.mark.parametrize("period", ["week", "quarter"])
@pytest.mark.parametrize(
    ("hours_before", "zone", "hours_later"),
    [(2, "Asia/Tokyo", 0), (12, "Asia/Tokyo", -9), (2, "Etc/GMT+12", 12), (-1, "Etc/GMT+12", 0)],
)
async def test_a_change_of_zone_neither_skips_nor_repeats_an_end(game, period, hours_before, zone, hours_later):
    admin = await enrol(game, 1)
    await seasons.set_schedule(game, admin, Schedule(period))
    game.clock.skip(await seconds_left(game) - hours_before * HOUR)
    await settings.set_time_zone(game, admin, zone)
    assert await seconds_left(game) == (hours_before + hours_later) * HOUR
    game.clock.skip(max(0, await seconds_left(game)))
    await alarm_loop.ring_due(game)
    await settings.set_time_zone(game, admin, "Etc/GMT+12")
    assert (await game.server(SERVER)).season == 2
    assert await seconds_left(game) > 6 * DAY
