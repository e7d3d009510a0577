import contextlib
import sqlite3
import stat
import threading
from pathlib import Path

import pytest

from cli.main import main
from engine.storage.file_locks import sole_use
from tests.support.files import add_player, sql


@pytest.fixture
def live(settings, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WILDRING_DATABASE_URL", settings.database_url)
    sql(tmp_path / "arena.db", "INSERT INTO facts VALUES ('age', 'old')")
    return tmp_path / "arena.db"


@pytest.fixture
def copy(live):
    assert main(["backup", "my copy #1.db"]) == 0
    sql(live, "UPDATE facts SET value = 'new'")
    return live.with_name("my copy #1.db")


@pytest.fixture
def refused(capsys):
    def run(*arguments):
        assert main(list(map(str, arguments))) != 0
        (line,) = capsys.readouterr().err.splitlines()
        assert not list(Path().glob(".*.partial*"))
        return line

    return run


def age(path):
    return sql(path, "SELECT value FROM facts WHERE key = 'age'")[0][0]


def test_a_restore_keeps_each_replaced_database(live, copy):
    assert main(["restore", str(copy)]) == main(["restore", str(copy)]) == 0
    assert [age(f"{live}{suffix}") for suffix in ("", ".replaced-1", ".replaced-2")] == ["old", "new", "old"]


def test_a_backup_taken_during_writes_restores_whole(live):
    committed, writing, stop = [], threading.Event(), threading.Event()

    def write():
        with contextlib.closing(sqlite3.connect(live)) as connection:
            while not stop.is_set():
                number = len(committed) + 1
                with connection:
                    connection.execute("INSERT INTO servers (id, season, secret) VALUES (?, 1, 0)", [number])
                    connection.executemany(
                        "INSERT INTO bans (server_id, user_id) VALUES (?, ?)", [(number, user) for user in range(50)]
                    )
                committed.append(number)
                if number == 20:
                    writing.set()

    writer = threading.Thread(target=write)
    writer.start()
    try:
        assert writing.wait(30)
        promised = {}
        for name in "abc":
            promised[name] = len(committed)
            assert main(["backup", name]) == 0
    finally:
        stop.set()
        writer.join()
    for name, least in promised.items():
        assert main(["restore", name]) == 0
        [(servers, bans)] = sql(live, "SELECT (SELECT count(*) FROM servers), (SELECT count(*) FROM bans)")
        assert servers >= least and bans == 50 * servers


def test_a_backup_overwrites_only_when_told_to_and_never_the_database(live, copy, refused):
    assert "--force" in refused("backup", copy)
    assert age(copy) == "old"
    assert main(["backup", str(copy), "--force"]) == 0
    assert age(copy) == "new"
    assert "live database" in refused("backup", live, "--force")
    assert "Cannot write" in refused("backup", "no folder/copy.db")


def test_a_missing_database_is_not_created_by_a_backup(live, refused):
    live.unlink()
    assert "no database" in refused("backup", "copy.db")
    assert not live.exists()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.unlink(), "no file"),
        (lambda path: path.write_bytes(b""), "not a Wildring database"),
        (lambda path: path.write_text("a shopping list\n" * 99), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "damaged"),
        (lambda path: sql(path, "DROP TABLE creatures"), "not a Wildring database"),
        (lambda path: sql(path, "INSERT INTO bans (server_id, user_id) VALUES (404, 1)"), "damaged"),
        (lambda path: sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer"),
    ],
)
def test_a_bad_backup_changes_nothing(live, copy, refused, spoil, cause):
    spoil(copy)
    assert cause in refused("restore", copy)
    assert age(live) == "new"


def test_a_ruined_database_is_not_backed_up_but_can_be_replaced(live, copy, refused):
    live.write_bytes(b"ruined" * 999)
    assert "damaged" in refused("backup", copy, "--force")
    assert main(["restore", str(copy)]) == 0
    assert age(live) == "old"
    assert Path(f"{live}.replaced-1").read_bytes() == b"ruined" * 999


def test_a_running_bot_stops_a_restore(live, copy, refused):
    with sole_use(live):
        assert "stop it first" in refused("restore", copy)
    assert age(live) == "new"


def test_an_empty_copy_never_replaces_one_with_players(live, refused):
    add_player(live)
    assert main(["backup", "copy.db"]) == 0
    sql(live, "DELETE FROM players")
    assert "no players" in refused("backup", "copy.db", "--force")
    assert sql("copy.db", "SELECT name FROM players") == [("Ana",)]


def test_a_restore_leaves_only_private_files(live, copy):
    live.chmod(0o644)
    assert main(["restore", str(copy)]) == 0
    assert {stat.S_IMODE(each.stat().st_mode) for each in live.parent.glob("arena.db*")} == {0o600}


def test_a_restore_needs_no_room_for_the_database_that_it_replaces(live, copy):
    resource = pytest.importorskip("resource")
    room, usual = 2 * copy.stat().st_size, resource.getrlimit(resource.RLIMIT_FSIZE)
    sql(live, f"INSERT INTO facts VALUES ('bulk', zeroblob({room}))")
    before = live.read_bytes()

    def restore_within(size):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
        try:
            return main(["restore", str(copy)])
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)

    assert restore_within(room // 4) == 1
    assert live.read_bytes() == before
    assert not [*live.parent.glob("*.replaced-*"), *live.parent.glob(".*.partial*")]
    assert restore_within(room) == 0
    assert Path(f"{live}.replaced-1").read_bytes() == before
