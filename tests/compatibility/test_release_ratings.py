from sqlalchemy import select

from engine.storage.tables import scores
from tests.support.playing import all_rows
from tests.support.release import query


async def test_ratings_keep_their_values_and_fall_idle_two_weeks_after_the_upgrade(world, release):
    async def stored(column):
        async with world.game.database.read() as tx:
            rows = await all_rows(tx, select(scores.c.player_id, scores.c.board, scores.c.season, column))
        return {tuple(row) for row in rows if row.board.startswith("duel:") and row[3] is not None}

    earned = set(query("SELECT player_id, board, season, score FROM scores WHERE board LIKE 'duel:%'"))
    await world.wait(2)
    world.skip(13 * 86_400)
    await world.wait(2)
    assert await stored(scores.c.score) == earned
    assert not await stored(scores.c.kept_rating)
    world.skip(86_400)
    await world.wait(2)
    assert (kept := await stored(scores.c.kept_rating)) and kept <= earned
