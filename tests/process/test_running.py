import contextlib
import signal
import sqlite3
import sys

import pytest

from tests.support.standin.model import APP, TOKEN
from tests.support.standin.table import ROOT, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send these signals to one process")


def sql(table, statement):
    with contextlib.closing(sqlite3.connect(table.database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


async def test_a_duel_is_saved_on_sigterm_and_resumes_in_its_messages(table):
    await table.launch()
    ana, bo = await table.join("Ana"), await table.join("Bo")
    assert len((await table.export(ana))["creatures"]) == 1

    duel = await table.duel(ana, bo)
    panel, before = duel.panels[0], duel.panels[0].text()
    await until(lambda: panel.text() != before, "the duel to move")
    await table.discord.click(ana, panel, panel.controls("move:")[0])
    assert await table.stop() == 0
    [(clock, commands)] = sql(table, "SELECT clock, commands FROM checkpoints")
    assert clock > 0
    assert commands

    await table.launch()
    await table.redrawn(*duel.messages)
    assert table.discord.api.syncs == 1
    await table.expect_clean()


async def test_bot_py_invites_logs_plainly_and_syncs_changed_commands(table):
    await table.launch([sys.executable, str(ROOT / "bot.py")])
    assert {"start", "capture", "duel challenge"} <= table.discord.leaves().keys()
    assert await table.stop(signal.SIGINT) == 0
    log = table.log.read_text()
    assert f"oauth2/authorize?client_id={APP}" in log
    assert [noise for noise in (TOKEN, "WARNING", "ERROR", "Traceback") if noise in log] == []

    sql(table, "UPDATE facts SET value = 'older commands' WHERE key LIKE 'commands:%'")
    await table.launch()
    assert table.discord.api.syncs == 2
