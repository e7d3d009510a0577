import signal

from tests.support.standin.model import TOKEN


async def test_operating_beside_a_running_bot(table):
    await table.launch()
    ana = await table.join("Ana")
    assert (await table.call("backup", "copy.db")).code == 0
    doctor = await table.call("doctor")
    assert (doctor.code, [line.split()[0] for line in doctor.out.splitlines()]) == (0, ["ok"] * 6), doctor
    for arguments in (["run"], ["restore", "copy.db"]):
        refused = await table.call(*arguments)
        (line,) = refused.err.splitlines()
        assert refused.code == 1 and "stop it first" in line
    bo = await table.join("Bo")
    await table.stop(signal.SIGKILL)
    assert (await table.call("restore", "copy.db")).code == 0
    assert len((await table.export(ana))["creatures"]) == 1
    assert "has not used /start" in (await table.call("export", "--guild", bo.guild, "--user", bo.id)).err
    assert TOKEN not in table.log.read_text() + doctor.out + doctor.err


async def test_the_doctor_names_every_problem(table):
    table.discord.api.token = "another"
    table.database.write_text("not a database\n" * 99)
    finished = await table.call("doctor")
    database, token = [line for line in finished.out.splitlines() if line.startswith("FAIL")]
    assert "wildring restore" in database and "refused DISCORD_TOKEN" in token
    assert finished.code == 1 and len(finished.err.splitlines()) == 1
    assert TOKEN not in finished.out + finished.err
