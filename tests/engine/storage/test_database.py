import asyncio
import contextlib
import sqlite3

import pytest
from sqlalchemy import exc, select, text

from config.errors import SetupError
from engine.errors import Unavailable
from engine.storage import database as module
from engine.storage import sqlite_cursor
from engine.storage.database import Database
from engine.storage.tables.servers import facts


@pytest.mark.sqlite
@pytest.mark.parametrize(("pragma", "value"), [("journal_mode", "wal"), ("foreign_keys", 1), ("synchronous", 2)])
async def test_pragmas(database, pragma, value):
    async with database.write() as tx:
        assert await tx.value(text(f"PRAGMA {pragma}")) == value


async def test_a_reader_cannot_write(database):
    with pytest.raises(exc.DBAPIError, match=r"read-?only"):
        async with database.read() as tx:
            await tx.put(facts, key="k", value="v")


@pytest.mark.parametrize("use", ["read", "write"])
@pytest.mark.parametrize("statement", ["SELEC 1", "SELECT full_hp FROM facts"])
async def test_a_faulty_statement_is_no_outage(database, use, statement):
    with pytest.raises(exc.DBAPIError):
        async with getattr(database, use)() as tx:
            await tx.run(text(statement))


@pytest.mark.sqlite
async def test_a_writer_locks_the_file_before_its_first_statement(database):
    async with database.write():
        with (
            contextlib.closing(sqlite3.connect(database.path, timeout=0)) as other,
            pytest.raises(sqlite3.OperationalError, match="locked"),
        ):
            other.execute("BEGIN IMMEDIATE")


@pytest.mark.parametrize("guarded", [True, False])
async def test_200_concurrent_writes_from_two_pools_have_one_winner(database, monkeypatch, guarded):
    monkeypatch.setattr(module, "QUEUE_SECONDS", 60)  # a busy test machine must not turn losers into refusals
    monkeypatch.setattr(module, "BUSY_MS", 60_000)
    async with database.write() as tx:
        await tx.put(facts, key="ball", value="free")
    pools = [Database(database.url.render_as_string(hide_password=False)) for _ in range(2)]

    async def take(number):
        async with pools[number % 2].write(1) as tx:
            if guarded:
                return await tx.update(facts, facts.c.value == "free", value=str(number))
            return await tx.value(select(facts.c.value)) == "free" and await tx.update(facts, value=str(number))

    try:
        won = await asyncio.gather(*map(take, range(200)))
    finally:
        for pool in pools:
            await pool.close()
    assert sum(won) == 1
    async with database.read() as tx:
        assert await tx.value(select(facts.c.value)) == str(won.index(1))


async def test_a_failed_write_changes_neither_the_file_nor_memory(database):
    memory = []
    with pytest.raises(LookupError):
        async with database.write() as tx:
            await tx.put(facts, key="k", value="v")
            tx.on_commit.append(lambda: memory.append("k"))
            raise LookupError
    async with database.read() as tx:
        assert (await tx.count(facts), memory) == (0, [])


@pytest.mark.parametrize("url", ["arena.db", "sqlite://", "sqlite:///:memory:", "mysql:///arena", "postgresql://host"])
def test_an_unusable_url_names_the_setting(url):
    with pytest.raises(SetupError, match="WILDRING_DATABASE_URL"):
        Database(url)


@pytest.mark.sqlite
async def test_waiting_for_a_locked_file_leaves_the_event_loop_free(database, monkeypatch):
    monkeypatch.setattr(module, "BUSY_MS", 20_000)
    await database.close()

    async def write():
        async with database.write() as tx:
            await tx.put(facts, key="k", value="v")

    with contextlib.closing(sqlite3.connect(database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(write())
        await asyncio.sleep(0.1)
        assert not writing.done()
    await writing
    async with database.read() as tx:
        assert await tx.count(facts) == 1


async def test_a_queue_that_moves_is_waited_for_and_one_that_stands_still_is_not(database, monkeypatch):
    """The loop's clock is moved by hand: each writer takes a second."""
    loop, passed = asyncio.get_running_loop(), [0]
    real = loop.time
    monkeypatch.setattr(loop, "time", lambda: real() + passed[0])

    async def write(seconds):
        async with database.write(1):
            await asyncio.sleep(0)  # the others join the queue
            passed[0] += seconds
            for _ in range(5):
                await asyncio.sleep(0)

    async def refusals(*seconds):
        done = await asyncio.gather(*map(write, seconds), return_exceptions=True)
        return [isinstance(each, Unavailable) for each in done]

    assert await refusals(*[1] * 6) == [False] * 6
    assert await refusals(2, 0, 0) == [False, True, True]
    assert await refusals(*[1] * 14) == [False] * 10 + [True] * 4


@pytest.mark.sqlite
async def test_a_writers_long_read_leaves_the_loop_and_keeps_the_transaction(database, monkeypatch):
    monkeypatch.setattr(sqlite_cursor, "QUICK_SECONDS", 0)
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 50000) SELECT i FROM n"
    turns = []
    async with database.write() as tx:
        await tx.put(facts, key="k", value="v")
        asyncio.get_running_loop().call_soon(turns.append, 1)
        assert await tx.value(text(f"SELECT count(*) FROM facts, ({numbers})")) == 50_000
        assert turns
    async with database.read() as tx:
        assert await tx.count(facts) == 1


@pytest.mark.sqlite
@pytest.mark.parametrize(("seconds", "turns"), [(0, [1]), (3600, [])])
async def test_quick_statements_give_the_loop_a_turn_only_once_it_is_due(database, monkeypatch, seconds, turns):
    monkeypatch.setattr(sqlite_cursor, "TURN_SECONDS", seconds)
    taken = []
    async with database.write() as tx:
        asyncio.get_running_loop().call_soon(taken.append, 1)
        await tx.put(facts, key="k", value="v")
        assert taken == turns


async def test_a_result_of_several_slices_is_read_whole_and_in_order(database):
    numbers = "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) SELECT i FROM n"
    async with database.read() as tx:
        assert await tx.mappings(text(numbers)) == [{"i": each} for each in range(2501)]
