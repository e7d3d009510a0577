"""Ending seasons, by hand or on a schedule, and choosing the champion role."""

from engine.game.admin.audit import administering, record, record_unasked, reload_server
from engine.game.core.alarms import set_alarm
from engine.game.core.context import Game, Scope, Who
from engine.game.core.messages import Refusal
from engine.game.seasons import champion_role, hall_of_fame, podium
from engine.game.seasons.podium import Standings
from engine.game.seasons.schedule import MONTHS, Schedule, change_settings, plan_end, schedule_of
from engine.storage.tables.servers import servers


async def set_schedule(game: Game, admin: Who, schedule: Schedule) -> None:
    """Choosing the one that is set leaves the season's end where it is."""
    if schedule.period in MONTHS:
        schedule = schedule._replace(weekday=0)
    async with administering(game, admin.server_id) as scope:
        if schedule != await schedule_of(scope):
            await change_settings(scope, **schedule._asdict())
            await plan_end(scope)
            await record(scope, admin, "schedule" if schedule.period else "no_schedule", **schedule._asdict())


async def end_by_hand(game: Game, admin: Who, ending: int, shown: int) -> bool:
    """False, with nothing done, if `shown` is no longer the digest of what would be paid."""
    async with administering(game, admin.server_id) as scope:
        if scope.server.season != ending:
            raise Refusal("season_over", season=ending)
        if podium.digest((final := await podium.standings(scope)).places) != shown:
            return False
        await _end(scope, final)
        await record(scope, admin, "season", season=ending + 1)
        return True


async def end_when_due(scope: Scope, _: str) -> None:
    if (ends_at := scope.server.season_ends_at) and scope.now < ends_at:
        await set_alarm(scope, scope.alarms.season_end, "", ends_at)
    elif ends_at:
        await _end(scope, await podium.standings(scope))
        await record_unasked(scope, "unasked.season", season=scope.server.season)
        await reload_server(scope)


async def choose_champion_role(game: Game, admin: Who, role_id: int | None) -> None:
    """The present champion gets it at once, and loses the one that it replaces."""
    async with administering(game, admin.server_id) as scope:
        if role_id and role_id == scope.server.admin_role_id:
            raise Refusal("champion_role.admin")
        await change_settings(scope, role_id=role_id, role_trouble="")
        await champion_role.ask_to_move(scope)
        await record(scope, admin, "champion_role" if role_id else "no_champion_role", role=role_id)


async def _end(scope: Scope, final: Standings) -> None:
    """Nothing is deleted: scores are kept by season, and the new one simply has none yet."""
    running = servers.c.id == scope.server.id, servers.c.season == final.season
    if not await scope.tx.update(servers, *running, season=final.season + 1):
        raise Refusal("season_over", season=final.season)
    await plan_end(scope)
    await hall_of_fame.enter(scope, final)
    await champion_role.ask_to_move(scope)
