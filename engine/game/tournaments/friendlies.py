"""Tournaments that members open and run. They pay nothing, and have limits of their own, apart from the admins'."""

from sqlalchemy import ColumnElement, Text, cast, select

from engine.game.core.carryovers import carried
from engine.game.core.context import DAY_MS, PlayerScope, Scope
from engine.game.core.messages import Refusal
from engine.game.tournaments import rounds, store
from engine.game.tournaments.store import CANCELLED, OPEN, UNFINISHED
from engine.storage.tables.tournaments import IS_FRIENDLY, tournaments

AT_ONCE, A_DAY = 3, 3
"""In a server, and opened by one member."""
MAX_ROUND_HOURS = 48


def key_of(day: int) -> str:
    return f"friendlies:{day}"


async def opened_today(scope: PlayerScope) -> int:
    latest = await store.newest(scope, _hosted_by(scope), limit=A_DAY + 1)
    return sum(each.plan.opened_at // DAY_MS == scope.day for each in latest) + await carried(scope, key_of(scope.day))


async def require_room(scope: PlayerScope) -> None:
    others = await store.newest(scope, UNFINISHED, IS_FRIENDLY)
    if own := next((each for each in others if each.plan.host_id == scope.player.user_id), None):
        raise Refusal("friendly_of_your_own", name=own.name)
    if len(others) >= AT_ONCE:
        raise Refusal("too_many_friendlies", limit=AT_ONCE)
    if await opened_today(scope) >= A_DAY:
        raise Refusal("friendlies_today", limit=A_DAY, when=(scope.day + 1) * DAY_MS)


async def call_off_unstarted(host: PlayerScope) -> None:
    """For a host who is banned or gone. One that is under way needs nobody to run it."""
    for tournament in await store.newest(host, _hosted_by(host), tournaments.c.status == OPEN):
        await rounds.close(host, tournament, CANCELLED)


async def forget_host(host: PlayerScope) -> None:
    while hosted := await store.newest(host, _hosted_by(host)):
        for tournament in hosted:
            tournament.plan.host_id = 0
            await store.save(host, tournament)


async def exported(scope: PlayerScope) -> list[dict[str, object]]:
    hosted = select(*tournaments.c["id", "name", "status"]).where(_here(scope), _hosted_by(scope))
    return await scope.tx.mappings(hosted.order_by(tournaments.c.id))


def _here(scope: Scope) -> ColumnElement[bool]:
    return tournaments.c.server_id == scope.server.id


def _hosted_by(scope: PlayerScope) -> ColumnElement[bool]:
    """As text, because PostgreSQL would read a JSON integer as 32 bits."""
    return cast(tournaments.c.plan["host_id"].as_string(), Text) == str(scope.player.user_id)
