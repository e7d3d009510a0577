import asyncio
import json

import pytest

from cli.main import main
from config.settings import load_settings
from engine.game import startup
from engine.game.core.context import Who
from engine.game.players import signup


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WILDRING_DATABASE_URL", f"sqlite+aiosqlite:///{tmp_path / 'arena.db'}")
    return tmp_path / "arena.db"


@pytest.fixture
def starter(path):
    async def begin():
        game = startup.build_game(load_settings())
        await startup.prepare(game)
        species = next(each.id for each in game.pack.species.values() if each.starter)
        await signup.choose_starter(game, Who(1, 2, "Ana"), species)
        await game.database.close()
        return species

    return asyncio.run(begin())


def refusal(capsys, guild="1", user="2"):
    assert main(["export", "--guild", guild, "--user", user]) != 0
    out, err = capsys.readouterr()
    [line] = err.splitlines()
    assert not out
    return line


def test_prints_the_contract_and_leaves_the_file_alone(path, starter, capsys):
    before = path.read_bytes()
    assert main(["export", "--guild", "1", "--user", "2", "--json"]) == 0
    member = json.loads(capsys.readouterr().out)
    [creature] = member["creatures"]
    assert (creature["species"], len(creature["ivs"])) == (starter, 6)
    assert {"id", "level", "quality", "nature"} <= creature.keys()
    assert (member["duels"], member["saves"], member["tower"]["tempo"]) == ([], [], {"best_floor": 0})
    assert path.read_bytes() == before


@pytest.mark.parametrize(("guild", "user"), [("1", "3"), ("3", "2")])
def test_a_stranger(starter, capsys, guild, user):
    assert "has not used /start" in refusal(capsys, guild, user)


def test_never_creates_a_database(path, capsys):
    assert "no database" in refusal(capsys)
    assert not path.exists()


@pytest.mark.parametrize(("content", "message"), [(b"", "no database"), (b"some notes" * 99, "not a database")])
def test_another_kind_of_file_is_left_alone(path, capsys, content, message):
    path.write_bytes(content)
    assert message in refusal(capsys)
    assert path.read_bytes() == content


@pytest.mark.parametrize("user", ["Ana", "0", "-1", str(2**63), "9" * 30])
def test_a_bad_id(path, capsys, user):
    assert "Copy ID" in refusal(capsys, user=user)
