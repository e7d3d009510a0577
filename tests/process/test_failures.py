"""Each thing that an operator can get wrong ends in one line, and no traceback."""

import socket

import pytest

from tests.support.standin.model import TOKEN


async def refusal(table):
    finished = await table.call("run")
    [line] = [line for line in finished.err.splitlines() if " INFO " not in line]
    assert finished.code == 1
    assert TOKEN not in finished.out + finished.err
    return line


@pytest.mark.parametrize("side", ["api", "gateway"])
async def test_a_refused_token(table, side):
    getattr(table.discord, side).token = "another"
    assert "refused DISCORD_TOKEN" in await refusal(table)


@pytest.mark.parametrize(("setting", "scheme"), [("WILDRING_API_BASE", "http"), ("WILDRING_GATEWAY_URL", "ws")])
async def test_an_unreachable_discord(table, setting, scheme):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        table.env[setting] = f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"
        line = await refusal(table)
    assert "Cannot reach Discord" in line
    assert setting in line


async def test_an_unwritable_folder_costs_no_login(table):
    (table.folder / "file").touch()  # unlike a folder's mode, this stops root too
    table.env["WILDRING_DATABASE_URL"] = f"sqlite+aiosqlite:///{table.folder}/file/arena.db"
    assert "Cannot write the database" in await refusal(table)
    assert table.discord.api.requests == 0


async def test_no_token(table):
    del table.env["DISCORD_TOKEN"]
    assert "Set DISCORD_TOKEN" in await refusal(table)
    assert not table.database.exists()
