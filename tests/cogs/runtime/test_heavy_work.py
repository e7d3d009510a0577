import asyncio

import pytest

from cogs.runtime.heavy_work import LONGEST_QUEUE, PER_MINUTE, HeavyWork
from engine.game.core.context import Who
from engine.game.core.messages import Refusal
from tests.support.playing import ManualClock


async def test_one_job_runs_at_a_time_and_the_rest_wait_or_are_refused_at_once():
    work, gate, began = HeavyWork(ManualClock()), asyncio.Event(), []

    async def job(member):
        async with work.turn(Who(member, member)):
            began.append(member)
            await gate.wait()

    jobs = [asyncio.create_task(job(member)) for member in range(LONGEST_QUEUE)]
    await asyncio.sleep(0)
    for member, reason in ((3, "heavy_running"), (99, "heavy_busy")):
        with pytest.raises(Refusal, match=reason):
            await job(member)
    assert began == [0]
    gate.set()
    await asyncio.gather(*jobs)
    assert began == list(range(LONGEST_QUEUE))


async def test_a_member_has_a_few_a_minute(world, ana):
    answers = [await ana.slash("account export") for _ in range(PER_MINUTE + 1)]
    assert [bool(each.message.attachments) for each in answers] == [True] * PER_MINUTE + [False]
    await world.wait(10)
    assert (await ana.slash("account export")).message.attachments
