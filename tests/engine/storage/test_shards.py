import asyncio

import pytest

from config.errors import SetupError
from config.settings import load_settings
from engine.storage import postgres_locks
from engine.storage.shards import holding
from tests.support import cluster

END_HOLDER = """SELECT pg_terminate_backend(pid, 5000) FROM pg_locks
    WHERE classid = {} AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""


async def cut_off(database):
    await cluster.ask(database.url.render_as_string(hide_password=False), END_HOLDER.format(postgres_locks.COUNT))


async def refused(database, shards, count, message):
    with pytest.raises(SetupError, match=message):
        async with holding(database, shards, count):
            pass


@pytest.mark.sqlite
async def test_a_sqlite_file_takes_one_process_whatever_its_shards(database):
    async with holding(database, [0], 2):
        await refused(database, [1], 2, "several processes need PostgreSQL")
    async with holding(database, [1], 2):
        pass


@pytest.mark.postgres
async def test_shards_are_held_by_one_process_under_one_count(database):
    async with holding(database, [1, 2], 4):
        await refused(database, [0, 2], 4, "already runs shard 2")
        await refused(database, [0], 2, "WILDRING_SHARD_COUNT=4, not 2")
        async with holding(database, [0, 3], 4):
            pass
    async with holding(database, [0, 1], 2):
        await refused(database, [3], 4, "WILDRING_SHARD_COUNT=2, not 4")


@pytest.mark.postgres
async def test_lost_locks_are_taken_again(database, monkeypatch, caplog):
    monkeypatch.setattr(postgres_locks, "PING_SECONDS", 0.02)
    caplog.set_level("INFO", "engine")
    async with holding(database, [0], 1) as guard:
        guarding = asyncio.create_task(guard())
        await cut_off(database)
        for _ in range(500):
            if "ours again" not in caplog.text:
                await asyncio.sleep(0.02)
        await refused(database, [0], 1, "already runs shard 0")
        assert not guarding.done()
        guarding.cancel()
        await asyncio.wait([guarding])


@pytest.mark.postgres
async def test_locks_lost_to_another_process_stop_the_bot(database):
    async with holding(database, [0], 1) as guard:
        await cut_off(database)
        async with holding(database, [0], 1):
            with pytest.raises(SetupError, match="lost its shards"):
                await guard()


@pytest.mark.postgres
async def test_a_database_that_stays_away_stops_the_bot(database, monkeypatch):
    monkeypatch.setattr(postgres_locks, "RETAKE_SECONDS", 0.5)
    async with holding(database, [0], 1) as guard:
        await cut_off(database)
        await cluster.ask(cluster.URL, f"ALTER DATABASE {database.url.database} ALLOW_CONNECTIONS false")
        with pytest.raises(SetupError, match="out of reach"):
            await guard()


@pytest.fixture
def shards_of(tmp_path, monkeypatch):
    def load(count, ids):
        (tmp_path / ".env").write_text(f"WILDRING_SHARD_COUNT={count}\nWILDRING_SHARD_IDS={ids}\n")
        return load_settings().shards

    monkeypatch.chdir(tmp_path)
    return load


@pytest.mark.parametrize(
    ("ids", "shards"), [("", [0, 1, 2, 3]), ("0,1", [0, 1]), ("1-3", [1, 2, 3]), ("3, 0-1,1", [0, 1, 3])]
)
def test_shard_ids(shards_of, ids, shards):
    assert shards_of(4, ids) == shards


@pytest.mark.parametrize(("count", "ids"), [(0, ""), ("x", "0"), ("", "1"), (2, "2"), (4, "3-1"), (4, "a"), (4, "-1")])
def test_bad_shards_name_the_setting(shards_of, count, ids):
    with pytest.raises(SetupError, match="WILDRING_SHARD_"):
        shards_of(count, ids)
