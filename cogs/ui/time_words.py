"""Time zones and schedules in words."""

from cogs.ui.text import Text
from engine.game.core.local_time import WEEKDAYS
from engine.game.core.time_zones import city_of, offset_of
from engine.game.seasons.schedule import Schedule


def zone_name(t: Text, zone: str, now: int) -> str:
    offset, city = t("zone.offset", offset=offset_of(zone, now)), city_of(zone, t.language)
    return f"{city} ({offset})" if city else offset


def schedule_words(t: Text, schedule: Schedule) -> str:
    day = t(f"season.on_day.{WEEKDAYS[schedule.weekday]}")
    return t(f"season.ends.{schedule.period or 'hand'}", day=day, time=f"{schedule.hour:02}:00")


def date_and_time(unix_ms: int) -> str:
    """Shown by Discord in the reader's own language and time zone."""
    return f"<t:{unix_ms // 1000}:f>"


def stopwatch(t: Text, milliseconds: int) -> str:
    minutes, tenths = divmod(milliseconds // 100, 600)
    return t("raid.stopwatch", minutes=minutes, seconds=f"{tenths // 10:02}", tenths=tenths % 10)
