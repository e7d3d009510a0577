import asyncio

import pytest
from sqlalchemy import make_url

from tests.support.cluster import ask
from tests.support.standin.gateway import shard_of
from tests.support.standin.table import Table, laid, until

pytestmark = pytest.mark.postgres


async def test_each_process_serves_and_resumes_only_its_own_shard(tmp_path, blank_url):
    async with laid(tmp_path, guilds=2) as first:
        discord = first.discord
        (tmp_path / "second").mkdir()
        second = Table(discord, tmp_path / "second")
        for table, guild in zip((first, second), discord.guilds, strict=True):
            shard = str(shard_of(guild, 2))
            table.env |= {"WILDRING_DATABASE_URL": blank_url, "WILDRING_SHARD_COUNT": "2", "WILDRING_SHARD_IDS": shard}

        async def clock(guild):
            where = f"battles.id = battle_id AND server_id = {discord.guilds[guild]}"
            return await ask(blank_url, f"SELECT clock FROM checkpoints, battles WHERE {where}")

        def frames_of(duel):
            return [len(each.frames) for each in duel.messages]

        try:
            await asyncio.gather(first.launch(), second.launch())
            await until(lambda: discord.gateway.served == set(discord.guilds), "both shards", 60)
            assert (first.log.read_text() + second.log.read_text()).count("Updating the database") == 1
            assert discord.api.syncs == 1
            third = await first.call("run")
            assert third.code == 1
            assert "already runs shard" in third.err

            ours, theirs = [
                await first.duel(await first.join("Ana", guild), await first.join("Bo", guild)) for guild in (0, 1)
            ]
            await first.redrawn(*ours.panels, *theirs.panels)  # by now a checkpoint holds their ids
            await first.kill()
            await second.kill()
            stopped = await clock(0), await clock(1)
            await first.launch()
            frames = frames_of(theirs)
            await first.redrawn(*ours.messages)
            for _ in range(100):
                if await clock(0) == stopped[0]:
                    await asyncio.sleep(0.1)
            assert await clock(0) > stopped[0]
            assert (await clock(1), frames_of(theirs)) == (stopped[1], frames)

            await second.launch()
            await second.redrawn(*theirs.messages)
            for table in (first, second):
                await table.expect_clean()
                assert await table.stop() == 0
                assert make_url(blank_url).password not in table.log.read_text()
        finally:
            await second.kill()
