import pytest
from sqlalchemy import Engine, event

from engine.game.core import offers
from engine.storage import tables
from tests.support.playing import enrol


def everywhere(server_id):
    return True


async def test_a_closure_goes_with_its_server_even_while_it_is_being_told(game):
    who = await enrol(game, 1)
    async with game.player_scope(who, write=True) as scope:
        parties = {"challenger_id": scope.player.id, "opponent_id": scope.player.id}
        await scope.tx.put(
            tables.challenges, id=1, **parties, ruleset="tempo", rated=False, expires_at=0, channel_id=5, message_id=6
        )
    await offers.close_lapsed(game, everywhere, 10)
    (closed,) = await offers.untold(game, everywhere, 10)
    async with game.database.write(who.server_id) as tx:
        await tx.delete(tables.servers, tables.servers.c.id == who.server_id)
    assert not await offers.untold(game, everywhere, 10)
    await offers.tried(game, closed, again=True)
    async with game.database.read() as tx:
        assert not await tx.count(tables.closures)


async def test_the_timer_does_not_read_finished_trades(game):
    sent = []

    def record(connection, cursor, statement, parameters, *_):
        sent.append((statement, parameters))

    event.listen(Engine, "before_cursor_execute", record)
    try:
        await offers.close_lapsed(game, everywhere, 10)
    finally:
        event.remove(Engine, "before_cursor_execute", record)
    ((scan, parameters),) = [each for each in sent if "trades" in each[0]]
    async with game.database.read() as tx:
        if tx.connection.dialect.name != "sqlite":
            pytest.skip("PostgreSQL rightly scans a table this small")
        plan = await tx.connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {scan}", parameters)
        assert any("SEARCH trades" in step.detail and "done_at" in step.detail for step in plan)
