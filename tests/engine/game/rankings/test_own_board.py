from engine.game.rankings import best_scores, own_board
from engine.game.rankings.boards import tower_board
from engine.storage.tables.boards import scores
from tests.support.playing import SERVER, enrol


async def test_it_is_one_with_a_rank_or_else_the_nearest_and_keeps_what_was_asked_for(game):
    ana = await enrol(game, 1)

    async def fought(key, missing):
        async with game.player_scope(ana, write=True) as scope:
            board = {"player_id": scope.player.id, "board": f"duel:{key}", "season": 1, "server_id": SERVER}
            await scope.tx.put(scores, **board, score=1000, duels_missing=missing)

    async def opened(kind=None, key=""):
        return await own_board.choose(game, ana, kind, key, 0)

    assert (await opened()).kind == "collection"
    await fought("tempo", 3)
    await fought("mercy", 2)
    assert await opened() == ("duel", "mercy")
    async with game.player_scope(ana, write=True) as scope:
        await best_scores.record_best(scope, tower_board("formation"), 1, 3)
    assert await opened() == ("tower", "formation")
    assert (await opened("duel"), await opened(key="tempo")) == (("duel", "mercy"), ("duel", "tempo"))
    await fought("mercy", 0)
    assert await opened() == ("duel", "mercy")
