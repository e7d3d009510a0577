"""A real process, on a Discord that drops its gateway, lags, fails and limits."""

import asyncio

from tests.support.standin.table import laid, until


async def test_a_duel_rides_out_a_gateway_drop_on_a_bad_day(tmp_path):
    async with laid(tmp_path) as table:
        await table.launch()
        server, gateway = table.discord.api, table.discord.gateway
        ana, bo = await table.join("Ana"), await table.join("Bo")
        duel = await table.duel(ana, bo)
        requests, frames = server.requests, len(duel.frames)

        server.lag, server.failures = 0.3, [500, 429]
        gateway.connected.clear()
        await gateway._socket.close(code=4000)
        await until(lambda: len(duel.frames) > frames, "a frame after a 500 and a 429", 30)
        await asyncio.wait_for(gateway.connected.wait(), 60)

        if duel.controls("forfeit:"):
            await table.press(ana, "forfeit:")
        await table.find(ana, "rematch:", 30)
        assert not server.failures and server.requests - requests <= 15
        assert len((await table.export(bo))["duels"]) == 1
        assert duel.controls("rematch:") and not table.discord.faults
