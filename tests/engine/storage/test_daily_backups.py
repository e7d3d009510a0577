import os
import shutil
import sqlite3
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import exc, text

from config.errors import SetupError
from engine.storage import backups, daily_backups, soundness
from engine.storage.daily_backups import KEPT, LEAST_SPARE, DailyBackups
from engine.storage.database import Database
from engine.storage.files import automatic_copies
from tests.support.files import add_player, sql

DAY = 86_400


@pytest.fixture
def live(migrated, tmp_path):
    add_player(path := Path(shutil.copy(migrated, tmp_path / "arena.db")))
    return path


def earlier_copies(live, *days_ago):
    (folder := live.with_name("backups")).mkdir(exist_ok=True)
    made = [Path(shutil.copy(live, folder / f"arena-20200101-{number:06}.db")) for number in range(len(days_ago))]
    for path, days in zip(made, days_ago, strict=True):
        os.utime(path, (when := time.time() - days * DAY, when))
    return made


def ruin(path, table):
    [(page,)] = sql(path, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with path.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"ruined" * 99)


@pytest.mark.parametrize(("days_ago", "count"), [(0.9, 1), (1.1, 2), (-30, 2)])
async def test_a_copy_is_due_once_the_newest_is_a_day_old(live, days_ago, count):
    earlier_copies(live, days_ago)
    await DailyBackups(live).look()
    assert len(automatic_copies(live)) == count


async def test_only_the_oldest_of_its_own_copies_go(live):
    old = earlier_copies(live, *range(2, 12))
    own, abandoned = (old[0].with_name(name) for name in ("arena-before-the-cup.db", f".{old[0].name}.x.partial"))
    own.touch()
    abandoned.touch()
    await DailyBackups(live).look()
    new, *others = automatic_copies(live)
    assert others == old[: KEPT - 1] and backups.inspect(new)
    assert own.exists() and not abandoned.exists()


async def test_an_empty_database_displaces_no_copy(live):
    old = earlier_copies(live, *range(2, 2 + KEPT))
    sql(live, "DELETE FROM players")
    await DailyBackups(live).look()
    assert automatic_copies(live) == old


async def test_the_first_players_do_not_wait_a_day_behind_an_empty_copy(live):
    sql(*earlier_copies(live, 0), "DELETE FROM players")
    await DailyBackups(live).look()
    assert [backups.has_players(each) for each in automatic_copies(live)] == [True]


@pytest.mark.parametrize(("copies_short", "left", "made"), [(0.5, 2, True), (1.5, 1, True), (2.5, 3, False)])
async def test_a_tight_disk_costs_old_copies_but_never_the_newest(live, monkeypatch, copies_short, left, made):
    old = earlier_copies(live, 2, 3, 4)
    free = LEAST_SPARE + int(live.stat().st_size * (1 - copies_short))
    monkeypatch.setattr(daily_backups.shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
    await (keeper := DailyBackups(live)).look()
    assert automatic_copies(live)[made:] == old[:left]
    assert ("too little room" in keeper.trouble) != made


async def test_a_damaged_database_displaces_no_copy(live):
    old = earlier_copies(live, *range(2, 2 + KEPT))
    ruin(live, "creatures")
    await (keeper := DailyBackups(live)).look()
    assert "damaged" in keeper.trouble and sorted(old[0].parent.iterdir()) == old


def test_writes_go_on_between_the_steps_of_one_snapshot(live, monkeypatch):
    monkeypatch.setattr(backups, "PAGES_A_STEP", 20)
    writer, keys = sqlite3.connect(live, timeout=0, isolation_level=None), iter(range(100))
    write = SimpleNamespace(is_set=lambda: not writer.execute("INSERT INTO facts VALUES (?, '')", [next(keys)]))
    backups.back_up(live, copy := live.with_name("copy.db"), stop=write)
    writer.close()
    assert len(sql(live, "SELECT * FROM facts")) > 2 and not sql(copy, "SELECT * FROM facts")


def test_a_stop_abandons_the_copy(live):
    (stop := threading.Event()).set()
    with pytest.raises(SetupError):
        backups.back_up(live, live.with_name("copy.db"), stop=stop)
    assert list(live.parent.iterdir()) == [live]


@pytest.mark.parametrize("whole_bytes", [0, soundness.WHOLE_BYTES])
@pytest.mark.parametrize(
    "spoil", [Path.unlink, lambda path: os.truncate(path, 0), lambda path: os.truncate(path, 50_000), "players"]
)
def test_damage_is_found_in_small_and_large_files(live, monkeypatch, whole_bytes, spoil):
    monkeypatch.setattr(soundness, "WHOLE_BYTES", whole_bytes)
    assert soundness.damage_in(live) == ""
    spoil(live) if callable(spoil) else ruin(live, spoil)
    assert str(live) in soundness.damage_in(live)


async def test_damage_that_a_statement_meets_is_remembered(live):
    ruin(live, "creatures")
    database = Database(f"sqlite:///{live}")
    with pytest.raises(exc.DatabaseError):
        async with database.read() as tx:
            await tx.value(text("SELECT caught_at FROM creatures"))
    await database.close()
    assert "malformed" in database.damage
