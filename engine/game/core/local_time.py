"""Times of the week, in a server's time zone."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def next_weekly(zone: str, weekday: int, hour: int, after: int) -> int:
    """The first time after `after` at which the zone's clocks show that hour on that day. Monday is 0."""
    today = datetime.fromtimestamp(after // 1000, ZoneInfo(zone)).date()
    days = (today + timedelta((weekday - today.weekday()) % 7 + 7 * weeks) for weeks in (0, 1))
    moments = (1000 * int(datetime.combine(day, time(hour), ZoneInfo(zone)).timestamp()) for day in days)
    return next(each for each in moments if each > after)
