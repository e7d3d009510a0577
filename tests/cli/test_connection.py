import contextlib
import socket
import sqlite3
from types import SimpleNamespace
from unittest.mock import AsyncMock

import discord
import pytest

from cli import connection
from cli.main import main
from config.errors import SetupError
from config.settings import Settings, load_settings
from engine.game import startup

DAY = 86_400


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)  # so that `doctor` tries no login
    monkeypatch.setenv("WILDRING_DATABASE_URL", f"sqlite:///{tmp_path / 'arena.db'}")


@pytest.mark.parametrize("form", ['"{}"', "'{}'", "“{}”", ' "{}"\r'])
def test_quotes_that_docker_leaves_on_a_setting_are_taken_off(monkeypatch, form):
    for key, value in {"DISCORD_TOKEN": "a.b.c", "WILDRING_SHARD_COUNT": "2", "WILDRING_PACK": ""}.items():
        monkeypatch.setenv(key, form.format(value))
    settings = load_settings()
    assert (connection.token_of(settings), settings.shard_count, settings.pack) == ("a.b.c", 2, None)


def test_a_token_with_one_quote_is_not_sent(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", '"a.b.c')
    with pytest.raises(SetupError, match="quote"):
        connection.token_of(load_settings())


@pytest.mark.parametrize("code", [4010, 4011])
def test_a_refusal_of_the_shards_names_their_setting(code):
    with pytest.raises(SetupError, match="WILDRING_SHARD_COUNT"), connection.explained():
        raise discord.ConnectionClosed(SimpleNamespace(close_code=code), shard_id=0)


@pytest.mark.parametrize("shards", [1, 4, 64])
def test_a_crash_loop_never_uses_up_the_logins_of_a_day(shards):
    now, left = 0, 1000
    while (now := now + 1 + connection.pause_before_login(shards, left, 1000, DAY - now)) < DAY:
        left -= shards
    assert 0 < left < 500
    assert connection.pause_before_login(shards, 900, 1000, DAY) == 0


def test_a_busy_demo_port_is_one_line(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["demo", "--no-browser", "--port", str(port)]) == 1
    assert capsys.readouterr().err.endswith(f"Port {port} cannot be used: choose another with --port.\n")


def test_the_doctor_refuses_an_old_sqlite(monkeypatch, capsys):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    main(["doctor"])
    assert "FAIL  database: This Python has SQLite 3.34.1" in capsys.readouterr().out


async def test_the_bot_does_not_start_on_an_old_sqlite(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    game = startup.build_game(Settings())
    async with contextlib.AsyncExitStack() as stack:
        stack.push_async_callback(game.database.close)
        with pytest.raises(SetupError, match=r"3\.35"):
            await startup.prepare(game)


async def test_the_bot_calls_a_damaged_file_damaged(tmp_path):
    (tmp_path / "arena.db").write_text("not a database\n" * 99)
    game = startup.build_game(Settings())
    with pytest.raises(SetupError, match=r"damaged.*wildring restore"):
        await startup.prepare(game)
    await game.database.close()


@pytest.mark.parametrize(("left", "pauses"), [(1000, []), (300, [36])])
async def test_logging_in_waits_when_discord_says_that_few_logins_are_left(monkeypatch, left, pauses):
    limit = SimpleNamespace(total=1000, remaining=left, reset_after=3_600_000)
    bot = SimpleNamespace(fetch_session_start_limits=AsyncMock(return_value=limit), shard_ids=[0, 1], shard_count=4)
    monkeypatch.setattr(connection, "present_token", AsyncMock())
    monkeypatch.setattr(connection, "asyncio", SimpleNamespace(sleep=(sleep := AsyncMock())))
    await connection.log_in(bot, "a.b.c")
    assert [call.args[0] for call in sleep.await_args_list] == pauses
