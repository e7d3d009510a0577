import random

import pytest

from engine.game.admin import members
from engine.game.players import deletion
from engine.game.rankings import best_scores, boards, leaderboards
from tests.support.invariants import headcounts_match_the_scores
from tests.support.playing import enrol


@pytest.mark.parametrize("caller", [12, 99])
async def test_ties_share_a_rank_on_every_page(game, caller):
    scores = {user_id: 1 + user_id * 7 % 4 for user_id in range(1, 35)}
    for user_id, score in scores.items():
        who = await enrol(game, user_id)
        async with game.player_scope(who, write=True) as scope:
            await best_scores.record_best(scope, boards.CUPS_BOARD, 1, score)
    ranks = {user_id: 1 + sum(other > score for other in scores.values()) for user_id, score in scores.items()}
    pages = [
        await leaderboards.read_kind(game, who._replace(user_id=caller), "cups", "", page) for page in (1, 2, 3, 99)
    ]
    listed = [(each.rank, each.user_id) for board in pages for each in board.page.items]
    assert listed == sorted((rank, user_id) for user_id, rank in ranks.items())
    assert {(board.page.total, board.own and board.own.rank) for board in pages} == {(34, ranks.get(caller))}


async def test_ranks_follow_a_better_score_and_a_deleted_account(game):
    ana, bo, cy = [await enrol(game, user_id) for user_id in (1, 2, 3)]

    async def score(who, points):
        async with game.player_scope(who, write=True) as scope:
            await best_scores.record_best(scope, boards.CUPS_BOARD, 1, points)

    async def ranks():
        await headcounts_match_the_scores(game)
        return [(each.rank, each.user_id) for each in (await leaderboards.read_kind(game, ana, "cups", "")).page.items]

    assert await ranks() == []
    for who, points in ((ana, 5), (bo, 5), (cy, 3), (cy, 9), (cy, 4)):
        await score(who, points)
    assert await ranks() == [(1, 3), (2, 1), (2, 2)]
    await deletion.delete(game, cy, (await deletion.preview(game, cy)).player_id)
    assert await ranks() == [(1, 1), (1, 2)]


@pytest.mark.parametrize("spread", [3, 40])
async def test_banned_members_hold_no_rank_until_unbanned(game, spread):
    dice, scores = random.Random(spread), {}
    for user_id in range(1, 35):
        who = await enrol(game, user_id)
        scores[who] = dice.randint(1, spread)
        async with game.player_scope(who, write=True) as scope:
            await best_scores.record_best(scope, boards.CUPS_BOARD, 1, scores[who])
    best_first = sorted(scores, key=scores.get, reverse=True)
    caller = best_first[20]
    for banned in (best_first[:1], best_first[:12], dice.sample(best_first, 15), best_first, []):
        for who in banned:
            await members.set_banned(game, caller, who, True)
        shown = {who.user_id: score for who, score in scores.items() if who not in banned}
        ranks = {user_id: 1 + sum(other > score for other in shown.values()) for user_id, score in shown.items()}
        first = await leaderboards.read_kind(game, caller, "cups", "")
        pages = [await leaderboards.read_kind(game, caller, "cups", "", 1 + page) for page in range(first.page.last)]
        listed = [(each.rank, each.user_id) for board in pages for each in board.page.items]
        assert listed == sorted((rank, user_id) for user_id, rank in ranks.items())
        assert (first.page.total, first.own and first.own.rank) == (len(shown), ranks.get(caller.user_id))
        by_id = {who.user_id: who for who in scores}
        for place, (_, user_id) in list(enumerate(listed))[::3]:
            near = await leaderboards.read_kind(game, by_id[user_id], "cups", "", around=True)
            start = max(0, min(place - 4, len(listed) - 10))
            assert [(each.rank, each.user_id) for each in near.page.items] == listed[start : start + 10]
        for who in banned:
            await members.set_banned(game, caller, who, False)


async def test_a_renamed_member_who_only_looks_is_listed_by_the_new_name(game):
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    for reader in (ana._replace(name="Renamed"), bo):
        board = await leaderboards.read_kind(game, reader, "collection", "")
        assert {each.user_id: each.name for each in board.page.items}[1] == "Renamed"
