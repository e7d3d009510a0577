import asyncio
from unittest import mock


async def test_a_crowd_of_first_callers_founds_a_server_once(game):
    with mock.patch.object(game.database, "write", wraps=game.database.write) as write:
        found = await asyncio.gather(*(game.server(7) for _ in range(50)))
    assert (write.call_count, len({id(each) for each in found})) == (1, 1)
