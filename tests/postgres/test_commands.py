import asyncio
import contextlib
import json
import shutil
import socket
import sqlite3
import sys

import pytest
from sqlalchemy import make_url, select

from cli.main import main
from config.settings import Settings
from engine.game import startup
from engine.game.admin import format_list
from engine.game.battles import resuming
from engine.game.economy import daily
from engine.game.wild import captures
from engine.storage import to_postgres
from engine.storage.database import Database
from engine.storage.every_table import metadata
from engine.storage.shards import holding
from tests.support.cluster import ask
from tests.support.playing import SERVER, ManualClock, all_rows, enrol, export, give, message_ref, play_out
from tests.support.schema import tables

pytestmark = pytest.mark.postgres


@pytest.fixture
def call(tmp_path, monkeypatch, capsys):
    async def call(url, *arguments):
        monkeypatch.setenv("WILDRING_DATABASE_URL", url)
        code = await asyncio.to_thread(main, arguments)
        out, err = capsys.readouterr()
        assert len(err.splitlines()) == bool(code)
        return out, err

    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)  # so that `doctor` tries no login
    return call


@pytest.fixture
async def old(tmp_path, migrated):
    """A SQLite game with a finished battle, a live one, and the newest creature gone."""
    url = f"sqlite+aiosqlite:///{shutil.copy(migrated, tmp_path / 'old.db')}"
    game = startup.build_game(Settings(database_url=url), ManualClock())
    ana, bo = await enrol(game, 1), await enrol(game, 2)
    await daily.claim(game, ana)
    await format_list.create(game, ana, "Little Cup", {"ruleset": "tempo", "battle.level_cap": 10})
    finished, _ = [await captures.begin(game, who, message_ref()) for who in (ana, bo)]
    await play_out(game, finished)
    *_, newest = await give(game, ana, next(iter(game.pack.species)), count=8)
    async with game.database.write(SERVER) as tx:
        await tx.delete(tables.creatures, tables.creatures.c.id == newest.id)
    yield game, url, ana, newest.id
    await game.database.close()


async def contents(database):
    async with database.read() as tx:
        return {t.name: await all_rows(tx, select(t).order_by(*t.primary_key)) for t in metadata.sorted_tables}


async def test_the_move_keeps_every_row_and_play_goes_on(old, blank_url, call, monkeypatch):
    monkeypatch.setattr(to_postgres, "BATCH_ROWS", 3)
    before, url, ana, last_id = old
    out, err = await call(url, "move-to-postgres", blank_url)
    assert "Moved" in out, err
    game = startup.build_game(Settings(database_url=blank_url), before.clock)
    assert await contents(game.database) == await contents(before.database)
    out, _ = await call(blank_url, "export", "--guild", str(SERVER), "--user", "1")
    assert json.loads(out)["creatures"] == (await export(before, ana))["creatures"]
    [creature] = await give(game, ana, next(iter(game.pack.species)))
    assert creature.id == last_id + 1
    assert {live.record.id for live in await resuming.resume(game)} == before.live.keys() != set()
    await game.database.close()
    assert "not empty" in (await call(url, "move-to-postgres", blank_url))[1]


async def test_a_move_that_fails_or_meets_a_bot_leaves_nothing(old, blank_url, call):
    game, url, _, _ = old
    for database in (game.database, Database(blank_url)):
        async with holding(database, [0], 1):
            assert "A bot is running" in (await call(url, "move-to-postgres", blank_url))[1]
    async with game.database.write(SERVER) as tx:
        await tx.update(tables.creatures, xp=2**40)
    assert "Nothing was moved" in (await call(url, "move-to-postgres", blank_url))[1]
    assert await ask(blank_url, "SELECT count(*) FROM pg_tables WHERE schemaname = 'public'") == 0


async def test_doctor_backup_and_restore(url, blank_url, call):
    assert "will create its tables" in (await call(blank_url, "doctor"))[0]
    assert "answers, at revision" in (await call(url, "doctor"))[0]
    assert "pg_dump" in (await call(url, "backup", "copy"))[1]
    assert "pg_restore" in (await call(url, "restore", "copy"))[1]


async def test_a_failed_connection_is_one_line_without_the_password(url, call, monkeypatch):
    wrong = make_url(url).set(password="hunter2")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for typed, cause in [
            (wrong.render_as_string(False), "password authentication failed"),
            (wrong.set(host="127.0.0.1", port=closed.getsockname()[1]).render_as_string(False), "refused"),
            (wrong.render_as_string(False) + "?sslmode=sometimes", "sslmode"),
            (wrong.render_as_string(False).replace("hunter2", "a@hunter2"), "%40"),
        ]:
            for command in (["doctor"], ["export", "--guild", "1", "--user", "1"]):
                out, err = await call(typed, *command)
                assert cause in err
                assert "hunter2" not in out + err
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert "pip install" in (await call(url, "doctor"))[1]
    monkeypatch.undo()


async def test_the_move_blames_a_damaged_file_and_not_postgres(tmp_path, migrated, blank_url, call):
    path = shutil.copy(migrated, tmp_path / "damaged.db")
    with contextlib.closing(sqlite3.connect(path)) as connection:
        (page,) = connection.execute("SELECT rootpage FROM sqlite_master WHERE name = 'creatures'").fetchone()
        (size,) = connection.execute("PRAGMA page_size").fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)
    _, err = await call(f"sqlite:///{path}", "move-to-postgres", blank_url)
    assert err.startswith(f"{path} is damaged")
