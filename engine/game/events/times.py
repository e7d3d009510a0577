"""When an event begins. A local time is what the server's clocks show, written as 2027-01-02T18:00."""

import contextlib
import functools
import re
import unicodedata
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from babel import Locale

from config.catalogue import ENGLISH, catalogue, languages
from engine.content.matching import fold
from engine.game.core.messages import Refusal

MOST_DAYS_AHEAD = 90
_START = re.compile(
    r"(?P<day>.*?)[\s,]*(?:(?<![\d/-])(?P<hour>\d{1,2})(?:[:h.](?P<minute>\d\d)?)?\s*(?P<half>[ap]m)?)?"
)
_SLASHED = re.compile(r"(\d{1,2})/(\d{1,2})(?:/(?:20)?(\d\d))?")


def on_the_clocks(zone: str, unix_ms: int) -> datetime:
    return datetime.fromtimestamp(unix_ms // 1000, ZoneInfo(zone)).replace(tzinfo=None)


def local_time(zone: str, unix_ms: int) -> str:
    return on_the_clocks(zone, unix_ms).isoformat(timespec="minutes")


def moment_of(zone: str, local: str) -> int:
    return 1000 * int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp())


def week_after(local: str) -> str:
    return (datetime.fromisoformat(local) + timedelta(weeks=1)).isoformat(timespec="minutes")


def read_start(typed: str, zone: str, now: int, language: str = ENGLISH) -> int:
    """A day, a time or both, as in "saturday 18:00". With no date, the next such time; with no time, midnight."""
    typed = "".join(each for each in typed if unicodedata.category(each) != "Cf")  # copied from a reply, it has some
    present, found = on_the_clocks(zone, now), _START.fullmatch(" ".join(typed.lower().split()))
    assert found  # every part may be empty
    if not found["hour"] and fold(found["day"]) in ("", *_words("now")):
        return now
    starts: list[datetime] = []
    with contextlib.suppress(ValueError):
        hour = int(found["hour"] or 0)
        hour = hour % 12 + 12 * (found["half"] == "pm") if found["half"] and hour <= 12 else hour
        days = _days(found["day"], present, language)
        starts = [datetime.combine(day, time(hour, int(found["minute"] or 0))) for day in days]
    if not starts:
        raise Refusal("event.bad_start", query=typed, example=_example(present.date()))
    if not (start := next((each for each in starts if each > present), None)):
        raise Refusal("event.start_passed", time=f"{present:%H:%M}")
    if start > present + timedelta(MOST_DAYS_AHEAD):
        raise Refusal("event.too_far", limit=MOST_DAYS_AHEAD)
    return moment_of(zone, start.isoformat())


def _days(typed: str, present: datetime, language: str) -> list[date]:
    """Those that it may mean, the soonest first."""
    week, word = [present.date() + timedelta(days) for days in range(8)], fold(typed)
    if not word:
        return week
    if slashed := _SLASHED.fullmatch(typed):
        return _slashed_date(slashed, present.date(), language)
    for name, day in zip(("today", "tomorrow"), week, strict=False):
        if word in _words(name):
            return [day]
    return [day for day in week if word in _weekday_names(day.weekday())] or [date.fromisoformat(typed)]


def _slashed_date(typed: re.Match[str], today: date, language: str) -> list[date]:
    """In the only order that can be, else in the language's own. English has both, by country."""
    first, second = int(typed[1]), int(typed[2])
    if first != second and max(first, second) <= 12 and language == ENGLISH:
        raise Refusal("event.two_dates", query=typed[0], example=_example(today))
    pattern = Locale.parse(language, sep="-").date_formats["short"].pattern
    day_first = first > 12 or (second <= 12 and pattern.index("d") < pattern.index("M"))
    day, month = (first, second) if day_first else (second, first)
    year = 2000 + int(typed[3]) if typed[3] else today.year + ((month, day) < (today.month, today.day))
    return [date(year, month, day)]


def _example(today: date) -> str:
    """A start that would be taken, as a fixed one soon would not."""
    return f"{today + timedelta(7)} 18:00"


def _words(name: str) -> set[str]:
    return {fold(str(catalogue(language).get(f"event.day.{name}", name))) for language in languages()}


@functools.cache
def _weekday_names(weekday: int) -> set[str]:
    locales = [Locale.parse(language, sep="-") for language in languages()]
    names = [each.days["format"][width][weekday] for each in locales for width in ("wide", "abbreviated")]
    return {fold(each) for name in names for each in (name, name.rstrip("."), name.partition("-")[0])}
