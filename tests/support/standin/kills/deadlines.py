"""Writes, between two lives, what would take days of play: a season's places, and deadlines that are seconds away."""

import contextlib
from collections.abc import AsyncIterator

from config.settings import Settings
from engine.game import startup
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, Who
from engine.game.events import planning
from engine.storage.tables.servers import servers
from tests.support.seasons import put_rating
from tests.support.standin.kills.governing import EVENT_RULE, RADIANT_CHANCE
from tests.support.standin.model import Member

HOUR_MS = 3_600_000


@contextlib.asynccontextmanager
async def opened(url: str) -> AsyncIterator[Game]:
    """This does the next bot's recovery of the log for it, so most lives go without."""
    game = startup.build_game(Settings(_env_file=None, database_url=url))
    try:
        yield game
    finally:
        await game.database.close()


async def place(game: Game, members: list[Member]) -> None:
    for number, member in enumerate(members):
        await put_rating(game, _who(member), 1500 + 10 * number)


async def end_season_in(game: Game, admin: Member, ms: int) -> None:
    async with game.scope(int(admin.guild), write=True) as scope:
        await scope.tx.update(servers, servers.c.id == scope.server.id, season_ends_at=scope.now + ms)
        await set_alarm(scope, scope.alarms.season_end, "", scope.now + ms)


async def plan_event(game: Game, admin: Member, name: str, begins_in_ms: int) -> None:
    """It lasts an hour."""
    plan = planning.Plan(name, 1, game.clock.now() + begins_in_ms)
    await planning.create(game, _who(admin), plan, int(admin.guild), lambda _: {EVENT_RULE: RADIANT_CHANCE})


def _who(member: Member) -> Who:
    return Who(int(member.guild), int(member.id), member.name)
