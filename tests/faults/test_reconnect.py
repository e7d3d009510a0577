"""A real process, on a Discord that drops its gateway, lags, fails and limits."""

import asyncio

from tests.support.standin.table import laid, until


async def test_a_duel_rides_out_a_gateway_drop_on_a_bad_day(tmp_path):
    async with laid(tmp_path) as table:
        await table.launch()
        server, gateway = table.discord.api, table.discord.gateway
        ana, bo = await table.join("Ana"), await table.join("Bo")
        duel = await table.duel(ana, bo)
        requests = server.requests

        server.lag, server.failures = 0.3, [500, 429]
        gateway.connected.clear()
        await gateway._socket.close(code=4000)
        await table.redrawn(*duel.panels)
        await asyncio.wait_for(gateway.connected.wait(), 60)

        if duel.panels[0].controls("forfeit:"):
            await table.give_up(ana)
        await until(lambda: all(each.controls("rematch:") for each in duel.messages), "the result", 30)
        assert not server.failures and server.requests - requests <= 15 * len(duel.messages)
        assert len((await table.export(bo))["duels"]) == 1
        assert not table.discord.faults
