"""When a season ends, and the warning before it."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from sqlalchemy import select

from engine.game.core import notices
from engine.game.core.alarms import clear_alarm, set_alarm
from engine.game.core.context import DAY_MS, Scope
from engine.game.core.local_time import next_weekly
from engine.storage.tables.seasons import SeasonSettingsRow, season_settings
from engine.storage.tables.servers import servers

END, WARNING = "season_end", "season_warning"
"""Kinds of notice."""
WARNING_MS = DAY_MS
WEEKS, MONTHS = {"week": 1, "fortnight": 2}, {"month": 1, "quarter": 3}
PERIODS = (*WEEKS, *MONTHS)


class Schedule(NamedTuple):
    period: str = ""
    """Empty: seasons end by hand."""
    weekday: int = 0
    """Monday is 0. A period of months ends on the 1st instead."""
    hour: int = 0

    def first_after(self, zone: str, after: int) -> int:
        if self.period in WEEKS:
            return next_weekly(zone, self.weekday, self.hour, after)
        year = datetime.fromtimestamp(after // 1000, ZoneInfo(zone)).year
        firsts = (
            datetime(each, month, 1, self.hour, tzinfo=ZoneInfo(zone))
            for each in (year, year + 1)
            for month in range(1, 13, MONTHS[self.period])
        )
        return next(at for at in (1000 * int(each.timestamp()) for each in firsts) if at > after)


async def settings_of(scope: Scope) -> SeasonSettingsRow:
    found = await scope.tx.first(SeasonSettingsRow, select(season_settings).filter_by(server_id=scope.server.id))
    return found or SeasonSettingsRow(scope.server.id)


async def change_settings(scope: Scope, **values: object) -> None:
    await scope.tx.put(season_settings, **(await settings_of(scope))._asdict() | values)


async def schedule_of(scope: Scope) -> Schedule:
    row = await settings_of(scope)
    return Schedule(row.period, row.weekday, row.hour)


async def plan_end(scope: Scope) -> None:
    """Counted from now, so an outage ends one season however long it was, and never too soon for the warning."""
    schedule = await schedule_of(scope)
    soonest = scope.now + WARNING_MS + 7 * DAY_MS * (WEEKS.get(schedule.period, 1) - 1)
    await _end_at(scope, schedule.first_after(scope.server.time_zone, soonest) if schedule.period else None)


async def move_to_zone(scope: Scope, zone: str) -> None:
    """The same day and hour on that zone's clocks. If either time has passed, the end stays where it was."""
    if ends_at := scope.server.season_ends_at:
        moved = (await schedule_of(scope)).first_after(zone, ends_at - 2 * DAY_MS)
        if moved != ends_at and scope.now < min(moved, ends_at):
            await _end_at(scope, moved)


async def warn(scope: Scope, _: str) -> None:
    ends_at, channel_id = scope.server.season_ends_at, scope.server.announce_channel_id
    if ends_at and scope.now < ends_at - WARNING_MS:
        await set_alarm(scope, scope.alarms.season_warning, "", ends_at - WARNING_MS)
    elif ends_at and scope.now < ends_at and channel_id:
        await notices.post(scope, WARNING, ends_at, channel_id, data={"season": scope.server.season})


async def _end_at(scope: Scope, ends_at: int | None) -> None:
    if warned_of := scope.server.season_ends_at:
        await notices.close(scope, WARNING, warned_of)
    await scope.tx.update(servers, servers.c.id == scope.server.id, season_ends_at=ends_at)
    for kind, ahead in ((scope.alarms.season_warning, WARNING_MS), (scope.alarms.season_end, 0)):
        await (set_alarm(scope, kind, "", ends_at - ahead) if ends_at else clear_alarm(scope, kind, ""))
