import asyncio

from engine.errors import Unavailable
from engine.game.core.batch import Batch


def recording(game, fail=False):
    writes, tasks = [], []

    async def write(_, items):
        writes.append(list(items))
        if fail:
            raise Unavailable("busy")

    return Batch(game, write, lambda work: tasks.append(asyncio.create_task(work))), writes, tasks


async def test_what_arrives_while_a_write_waits_for_its_turn_goes_with_it(game):
    batch, writes, tasks = recording(game)
    async with game.database.write():
        for item in range(3):
            batch.add(item)
            await asyncio.sleep(0)
    await asyncio.gather(*tasks)
    batch.add(3)
    await asyncio.gather(*tasks)
    assert writes == [[0, 1, 2], [3]]


async def test_a_refused_write_is_dropped_and_the_next_is_still_made(game):
    batch, writes, tasks = recording(game, fail=True)
    for item in range(2):
        batch.add(item)
        await asyncio.gather(*tasks)
    assert writes == [[0], [1]]
