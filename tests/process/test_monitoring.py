import contextlib
import socket
import sqlite3

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from config.settings import LOOPBACK


@pytest.fixture
def taken_port(table):
    with socket.create_server((LOOPBACK, 0)) as listener:
        table.env["WILDRING_METRICS_PORT"] = str(listener.getsockname()[1])
        yield listener


async def fetch(table, page):
    url = f"http://{LOOPBACK}:{table.env['WILDRING_METRICS_PORT']}/{page}"
    async with aiohttp.ClientSession() as session, session.get(url) as answer:
        return answer.status, await answer.text()


async def metrics(table):
    families = text_string_to_metric_families((await fetch(table, "metrics"))[1])
    return {sample.name: sample.value for family in families for sample in family.samples if not sample.labels}


async def test_health_and_metrics_follow_what_happens(table, taken_port):
    taken_port.close()
    await table.launch()
    assert await fetch(table, "health") == (503, "not connected to Discord yet\n")
    ana, bo = await table.join("Ana"), await table.join("Bo")
    before = await metrics(table)
    assert (before["wildring_live_battles"], before["wildring_rate_limits_total"]) == (0, 0)
    table.discord.api.failures = [429]
    duel = await table.duel(ana, bo)
    await table.discord.slash(ana, "creature info", focused="creature", creature="")
    await table.redrawn(*duel.panels)
    after = await metrics(table)
    assert 'wildring_shed_pictures_total{cause="loop_lag"}' in (await fetch(table, "metrics"))[1]
    assert 'wildring_films_total{outcome="made"} 0' in (await fetch(table, "metrics"))[1]
    assert (after["wildring_live_battles"], after["wildring_rate_limits_total"]) == (1, 1)
    assert after["wildring_answer_seconds_count"] == len(table.discord.ack_seconds)
    for name in ("write_wait", "loop_lag"):
        assert after[f"wildring_{name}_seconds_count"] > before[f"wildring_{name}_seconds_count"]
    assert (await table.call("health"))[:2] == (0, "ok\n")

    with contextlib.closing(sqlite3.connect(table.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        unwell = await table.call("health")
    assert unwell.code == 1 and "takes no writes" in unwell.err
    assert await table.stop() == 0
    assert "No bot answers" in (await table.call("health")).err


async def test_a_port_that_is_taken_or_unset_is_named(table, taken_port):
    refused = await table.call("run")
    assert refused.code == 1 and "another WILDRING_METRICS_PORT" in refused.err
    del table.env["WILDRING_METRICS_PORT"]
    assert "Set WILDRING_METRICS_PORT" in (await table.call("health")).err
