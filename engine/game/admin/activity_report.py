"""A server's last weeks, read from its daily totals alone."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from sqlalchemy import bindparam, func, select

from engine.game.core import activity
from engine.game.core.activity import DAY_ZERO, SHOWN_WEEKS, Steps
from engine.game.core.context import Game
from engine.game.core.duel_formats import all_formats
from engine.storage.tables.activity import activity_totals

_HERE = activity_totals.c.server_id == bindparam("server")
_FIRST_DAY = select(func.min(activity_totals.c.day)).where(_HERE)
_TOTALS = select(*activity_totals.c["day", "key", "amount"]).where(
    _HERE, activity_totals.c.day.between(bindparam("first"), bindparam("last"))
)


class _Total(NamedTuple):
    day: int
    key: str
    amount: int


@dataclass
class Week:
    monday: date
    active: int = 0
    returning: int = 0
    """Those of the active who started in an earlier week."""
    captures: int = 0
    duels: Counter[str] = field(default_factory=Counter)
    """By format's key."""
    made: Counter[str] = field(default_factory=Counter)
    """By the ledger's reason, as is `spent`."""
    spent: Counter[str] = field(default_factory=Counter)
    taken: int = 0
    """Coins that admins took, which nobody spent."""


@dataclass
class Activity:
    now: int
    time_zone: str
    today: date
    since: date
    formats: dict[str, str]
    """Names by key. A deleted format has none."""
    weeks: list[Week]
    """Oldest first, and the last is in progress. None if nobody has played."""
    active_a_week_ago: int = 0
    """By the end of this day of last week."""
    newcomers: Counter[Steps] = field(default_factory=Counter)
    """By all the steps that they have taken. Without today's, who cannot have come back."""
    started_today: int = 0
    rebuilt_until: date | None = None


async def read(game: Game, server_id: int) -> Activity:
    async with game.scope(server_id) as scope:
        today, first_day = activity.local_day(scope), await scope.tx.value(_FIRST_DAY, server=server_id)
        this_monday = activity.monday_of(today)
        since = min(today, max(first_day or today, this_monday - 7 * (SHOWN_WEEKS - 1)))
        totals = await scope.tx.all(_Total, _TOTALS, server=server_id, first=since, last=this_monday + 6)
        formats = {each.key: each.name for each in await all_formats(scope)}
    mondays = range(activity.monday_of(since), today + 1, 7)
    weeks = [Week(_date(each)) for each in mondays] if first_day else []
    found = Activity(scope.now, scope.server.time_zone, _date(today), _date(since), formats, weeks)
    for day, key, amount in totals:
        week, (kind, _, detail) = weeks[(day - mondays[0]) // 7], key.partition(":")
        match kind:
            case activity.ACTIVE:
                week.active += amount
                found.active_a_week_ago += amount if this_monday - 7 <= day <= today - 7 else 0
            case activity.RETURNING:
                week.returning += amount
            case activity.CAPTURES:
                week.captures += amount
            case activity.DUELS:
                week.duels[detail] += amount
            case activity.MADE:
                week.made[detail] += amount
            case activity.SPENT if detail == activity.TAKEN:
                week.taken += amount
            case activity.SPENT:
                week.spent[detail] += amount
            case activity.NEWCOMERS if day < today:
                found.newcomers[Steps(int(detail))] += amount
            case activity.NEWCOMERS:
                found.started_today += amount
            case activity.REBUILT:
                found.rebuilt_until = _date(day)
    for week in weeks:
        week.made, week.spent = +week.made, week.spent + -week.made  # reversals may come to nothing, or less
    return found


def _date(day: int) -> date:
    return DAY_ZERO + timedelta(day)
