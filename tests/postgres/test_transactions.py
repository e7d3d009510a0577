import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Unavailable
from engine.storage import database as module
from engine.storage.database import Database
from engine.storage.every_table import metadata
from engine.storage.schema import migrate
from engine.storage.tables.servers import facts, servers
from tests.support.cluster import ask
from tests.support.playing import all_rows

pytestmark = pytest.mark.postgres


async def put(database, key, server=1):
    async with database.write(server) as tx:
        await tx.put(facts, key=key, value=key)


async def keys(database):
    async with database.read() as tx:
        return await tx.column(select(facts.c.key).order_by(facts.c.key))


async def test_migrations_make_the_declared_schema(database):
    async with database.read() as tx:
        context = await tx.connection.run_sync(MigrationContext.configure)
        assert await tx.connection.run_sync(lambda _: compare_metadata(context, metadata)) == []


async def test_a_held_server_refuses_its_own_writers_only(database, url):
    other = Database(url)
    async with database.write(1):
        await put(database, "here", server=2)
        await put(other, "there", server=3)
        with pytest.raises(Unavailable, match="lock timeout"):
            await put(other, "refused")
    await put(other, "later")
    await other.close()
    assert await keys(database) == ["here", "later", "there"]


async def test_memory_follows_a_commit_before_the_next_writer_starts(database, monkeypatch):
    monkeypatch.setattr(module, "QUEUE_SECONDS", 60)
    memory = []

    async def write():
        async with database.write(1) as tx:
            seen = len(memory)
            await tx.put(facts, key=str(seen), value="")
            tx.on_commit.append(lambda: memory.append(seen))

    await asyncio.gather(*(write() for _ in range(20)))
    assert memory == list(range(20))


async def test_a_read_is_one_snapshot(database):
    async with database.read() as tx:
        assert await tx.count(facts) == 0
        await put(database, "k")
        assert await tx.count(facts) == 0


async def test_a_deadlock_refuses_one_writer(database):
    both = asyncio.Barrier(2)

    async def cross(server, first, second):
        async with database.write(server) as tx:
            await tx.run(text("SET LOCAL deadlock_timeout = '50ms'"))
            await tx.put(facts, key=first, value="")
            await both.wait()
            await tx.put(facts, key=second, value="")

    outcomes = await asyncio.gather(cross(1, "a", "b"), cross(2, "b", "a"), return_exceptions=True)
    [refusal] = filter(None, outcomes)
    assert isinstance(refusal, Unavailable)
    assert "deadlock" in str(refusal)


@pytest.mark.parametrize("committing", [True, False])
async def test_a_lost_connection_is_refused_and_the_pool_recovers(database, url, committing):
    with pytest.raises(Unavailable):
        async with database.write(1) as tx:
            await tx.put(facts, key="lost", value="")
            tx.on_commit.append(pytest.fail)
            await ask(url, f"SELECT pg_terminate_backend({await tx.value(select(func.pg_backend_pid()))}, 5000)")
            if not committing:
                await tx.count(facts)
    await put(database, "after")
    assert await keys(database) == ["after"]


async def test_a_commit_whose_answer_is_lost_still_counts(database, monkeypatch):
    commit, memory = AsyncConnection.commit, []

    async def unanswered(connection):
        await commit(connection)
        raise ConnectionResetError

    monkeypatch.setattr(AsyncConnection, "commit", unanswered)
    async with database.write(1) as tx:
        await tx.put(facts, key="k", value="")
        tx.on_commit.append(lambda: memory.append("k"))
    assert await keys(database) == memory == ["k"]


async def test_a_full_disk_is_named(database):
    with pytest.raises(Unavailable) as refusal:
        async with database.write(1) as tx:
            await tx.run(text("DO $$ BEGIN RAISE 'could not extend file' USING ERRCODE = 'disk_full'; END $$"))
    assert refusal.value.full


async def test_an_empty_pool_is_refused(url, monkeypatch):
    monkeypatch.setattr(module, "POSTGRES_READERS", 1)
    monkeypatch.setattr(module, "QUEUE_SECONDS", 0.05)
    database = Database(url)
    async with database.read():
        with pytest.raises(Unavailable):
            await keys(database)
    assert await keys(database) == []
    await database.close()


async def test_values_that_postgres_would_reject_or_change(database):
    await put(database, "a\0b\ud800")
    assert await keys(database) == ["a\ufffdb\ufffd"]
    async with database.write(1) as tx:
        await tx.insert_new(servers, id=1, secret=2**62 + 1)
        assert await tx.count(servers, servers.c.season == 2**40) == 0
        assert await all_rows(tx, select(servers).offset(2**40)) == []
        total = await tx.value(select(func.sum(servers.c.secret)))
    assert (total, type(total)) == (2**62 + 1, int)


async def test_processes_that_start_together_migrate_once_and_sort_as_sqlite_does(blank_url, caplog):
    caplog.set_level("INFO", "engine")
    database = Database(blank_url)
    await asyncio.gather(*(migrate(Database(blank_url)) for _ in range(3)))
    assert caplog.text.count("Updating") == 1
    for key in "aBé_z":
        await put(database, key)
    assert await keys(database) == sorted("aBé_z")
    await database.close()
