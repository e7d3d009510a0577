"""Members who all press Watch at the same moment, for `benchmarks.load --films`."""

import asyncio
import time
from typing import NamedTuple

from benchmarks.scratch import enrol_pairs, start_duel
from config.catalogue import catalogue
from config.settings import Settings
from engine.game import startup
from engine.game.core.clock import Clock
from engine.game.core.context import DAY_MS
from tests.support.invariants.left_alone import end_battles
from tests.support.playing import ManualClock
from tests.support.standin.model import Member
from tests.support.standin.server import StandIn
from tests.support.standin.table import until

BUSY = catalogue("en")["refusal.film_busy"].partition("}")[2]
PATIENCE = 90


class Answer(NamedTuple):
    made: bool
    """Or else refused, because the queue was full."""
    seconds: float


async def past_duellists(url: str, count: int) -> list[Member]:
    """Each has fought a different duel to its end, with full teams."""
    clock = ManualClock()
    clock.ms = Clock().now() - DAY_MS
    game = startup.build_game(Settings(_env_file=None, database_url=url), clock)
    try:
        await startup.prepare(game)
        pairs = await enrol_pairs(game, count)
        for pair in pairs:
            await start_duel(game, pair, "tempo")
        await end_battles(game)
    finally:
        await game.database.close()
    return [Member(str(who.server_id), who.name, id=str(who.user_id)) for who, _ in pairs]


async def watch(discord: StandIn, member: Member) -> Answer:
    """From the replay that the member has open. Fails on any answer but the film or the refusal."""
    replay, began = discord.visible(member)[0], time.monotonic()
    await discord.click(member, replay, replay.controls("film:")[0])
    discord.ack_seconds.pop()  # its own: a film is deferred, and the duels' answers are what is judged
    answer = await until(lambda: (m := discord.visible(member)[0]) is not replay and m, "a film", PATIENCE)
    assert answer.has_film or BUSY in answer.text(), answer.text()
    return Answer(answer.has_film, time.monotonic() - began)


async def watch_at_once(discord: StandIn, members: list[Member]) -> list[Answer]:
    return await asyncio.gather(*(watch(discord, member) for member in members))
