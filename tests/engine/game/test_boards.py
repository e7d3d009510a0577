import pytest

from engine.game import boards, scoring
from tests.playing import enrol


@pytest.mark.parametrize("caller", [12, 99])
async def test_ties_share_a_rank_on_every_page_from_either_end(game, caller):
    scores = {user_id: 1 + user_id * 7 % 4 for user_id in range(1, 35)}
    for user_id, score in scores.items():
        who = await enrol(game, user_id)
        async with game.turn(who, write=True) as turn:
            await scoring.record_best(turn, "trial", 1, score)
    ranks = {user_id: 1 + sum(other > score for other in scores.values()) for user_id, score in scores.items()}
    pages = [await boards.read_board(game, who._replace(user_id=caller), "trial", page) for page in (1, 2, 3, 99)]
    listed = [(each.rank, each.user_id) for board in pages for each in board.page.items]
    assert listed == sorted((rank, user_id) for user_id, rank in ranks.items())
    assert {(board.page.total, board.own and board.own.rank) for board in pages} == {(34, ranks.get(caller))}
