"""What `doctor` finds here, `run` refuses by the same checks."""

import shutil
import stat
from pathlib import Path

import pytest

from cli.main import main
from engine.game import startup
from tests.conftest import settings_for
from tests.support.files import add_player, sql


@pytest.fixture
def live(migrated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)  # so that `doctor` tries no login
    monkeypatch.setenv("WILDRING_DATABASE_URL", f"sqlite:///{tmp_path / 'arena.db'}")
    return Path(shutil.copy(migrated, tmp_path / "arena.db"))


@pytest.fixture
def verdict(capsys):
    def ask():
        capsys.readouterr()
        main(["doctor"])
        return next(line for line in capsys.readouterr().out.splitlines() if line[6:].startswith("database"))

    return ask


def test_a_file_cut_to_nothing_is_refused_and_its_log_kept(live, verdict):
    live.write_bytes(b"")
    (log := Path(f"{live}-wal")).write_text("the last changes")
    assert "wildring accept empty" in verdict()
    assert main(["backup", "copy.db"]) == main(["export", "--guild", "1", "--user", "1"]) == 1
    assert log.exists()
    assert main(["accept", "empty"]) == 0
    assert verdict().startswith("ok")
    assert Path(f"{live}.replaced-1-wal").read_text() == "the last changes"


@pytest.mark.parametrize("sign", ["backups/arena-20260101-000000.db", "arena.db.replaced-1", "arena.db.starts"])
def test_a_missing_file_is_refused_only_beside_signs_of_it(live, verdict, sign):
    live.unlink()
    assert verdict().startswith("ok")
    Path("backups").mkdir()
    Path(sign).write_text("1")
    assert Path(sign).name in verdict()
    assert not live.exists()


def test_accepting_an_empty_start_never_empties_a_database(live):
    add_player(live)
    assert main(["accept", "empty"]) == 1
    assert sql(live, "SELECT name FROM players") == [("Ana",)]


def test_a_copy_put_in_place_beside_another_database_s_log_is_refused(live, verdict):
    assert main(["backup", "copy.db"]) == 0
    shutil.copy("copy.db", live)
    Path(f"{live}-wal").write_text("left by a crash")
    assert "wildring restore" in verdict()


def test_a_pack_may_be_edited_or_moved_but_not_forgotten(live, verdict, monkeypatch):
    def write(level):
        Path("mine/learnsets.csv").write_text(f"species,level,move\n{species.id},{level},{species.learnset[-1][1]}\n")

    species = startup.build_game(settings_for(live)).pack.starters[0]
    Path("mine").mkdir()
    write(98)
    monkeypatch.setenv("WILDRING_PACK", "mine")
    assert main(["accept", "pack"]) == 0
    shutil.copytree("mine", "moved")
    write(99)
    assert verdict().startswith("ok")
    monkeypatch.setenv("WILDRING_PACK", "moved")
    assert verdict().startswith("ok")
    monkeypatch.delenv("WILDRING_PACK")
    assert all(part in verdict() for part in (str(live.with_name("mine")), "wildring accept pack"))
    assert main(["accept", "pack"]) == 0
    assert verdict().startswith("ok")


def test_a_database_that_names_no_pack_is_judged_by_what_players_have_had(live, verdict):
    add_player(live)
    assert verdict().startswith("ok")
    sql(live, "INSERT INTO codex VALUES (1, 'lampiz')")
    assert all(part in verdict() for part in ("lampiz", "WILDRING_PACK"))


async def test_a_start_makes_existing_files_private(live):
    files = [live, *(Path(shutil.copy(live, each)) for each in ("arena.db.replaced-1", "arena.db.revision-0006"))]
    for each in files:
        each.chmod(0o644)
    game = startup.build_game(settings_for(live))
    await startup.prepare(game)
    modes = {stat.S_IMODE(each.stat().st_mode) for each in (*files, Path(f"{live}-wal"))}
    await game.database.close()
    assert modes == {0o600}
