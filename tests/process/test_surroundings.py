"""A start in the wrong surroundings is refused before anything is written, and says how to go on."""

import shutil
import stat

from tests.support.files import sql
from tests.support.standin.table import until


async def refusal(table):
    finished = await table.call("run")
    assert finished.code == 1
    return finished.err.splitlines()[-1]


async def test_a_bot_backs_itself_up_in_private_and_notices_damage(table, unused_tcp_port):
    table.env["WILDRING_METRICS_PORT"] = str(unused_tcp_port)
    await table.launch()
    await table.join("Ana")

    def full_copies():
        return [each for each in table.folder.glob("backups/*.db") if sql(each, "SELECT 1 FROM players")]

    files = [*await until(full_copies, "a backup", 60), *table.folder.glob("arena.db*")]
    assert {stat.S_IMODE(each.stat().st_mode) for each in files} == {0o600}
    assert (await table.call("health")).code == 0
    sql(table.database, "PRAGMA wal_checkpoint(TRUNCATE)")
    [(page,)] = sql(table.database, "SELECT rootpage FROM sqlite_master WHERE name = 'creatures'")
    with table.database.open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"ruined" * 99)
    assert "damaged" in (await table.call("health")).err


async def test_an_unmounted_volume_is_not_a_first_start(table):
    database = table.folder / "volume" / "arena.db"
    table.env["WILDRING_DATABASE_URL"] = f"sqlite:///{database}"
    await table.launch()
    await table.stop()
    shutil.rmtree(database.parent)
    assert "wildring accept empty" in await refusal(table)
    assert "wildring accept empty" in (await table.call("doctor")).err
    assert not database.exists()
    assert (await table.call("accept", "empty")).code == 0
    await table.launch()


async def test_another_application_is_refused_until_it_is_accepted(table):
    await table.remember("application", "42")
    before = sql(table.database, "SELECT * FROM facts")
    assert "wildring accept application" in await refusal(table)
    assert (sql(table.database, "SELECT * FROM facts"), table.discord.api.syncs) == (before, 0)
    assert (await table.call("accept", "application")).code == 0
    await table.launch()
