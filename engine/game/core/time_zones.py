"""Time zones as people type them: a city, a country, an abbreviation or an offset from UTC."""

import functools
import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.core import get_global

from config.catalogue import languages
from engine.content.matching import Names
from engine.game.core.messages import Refusal

_OFFSET = re.compile(r"(?:utc|gmt)?\s*(?:([+\-−–])\s*([0-9]{1,2})(?:[:h.]?([0-9]{2}))?h?)?", re.IGNORECASE)
_FIXED = re.compile(r"Etc/GMT([+-][0-9]+)")
_REGIONS = ("Africa/", "America/", "Antarctica/", "Asia/", "Atlantic/", "Australia/", "Europe/", "Indian/", "Pacific/")
HOURS = range(-12, 15)
_ALSO_CALLED = {
    "America/Sao_Paulo": "Brasília, Horário de Brasília, BRT, Rio de Janeiro, Belo Horizonte, Curitiba, Porto Alegre",
    "America/Manaus": "Amazonas",
    "America/Bahia": "Salvador",
    "America/New_York": "Eastern, ET, EST, EDT, Washington, Boston, Miami",
    "America/Chicago": "Central, CT, CST, CDT, Dallas, Houston",
    "America/Denver": "Mountain, MT, MST, MDT",
    "America/Los_Angeles": "Pacific, PT, PST, PDT, San Francisco, Seattle",
    "Europe/London": "UK, BST",
    "Europe/Paris": "CET, CEST",
    "Asia/Kolkata": "Delhi, Mumbai",
    "Asia/Shanghai": "Beijing, Pequim",
    "Asia/Tokyo": "JST",
}
_BEST_KNOWN = (
    *_ALSO_CALLED,
    *("America/Rio_Branco", "America/Noronha", "America/Toronto", "America/Vancouver", "America/Mexico_City"),
    *("America/Santiago", "Europe/Lisbon", "Europe/Madrid", "Europe/Moscow", "Asia/Jakarta", "Pacific/Auckland"),
    *("Australia/Sydney", "Australia/Perth"),
)
"""Offered first among the zones of their country."""


def zone_called(typed: str, now: int) -> str:
    """Its IANA key."""
    if typed.strip() and (offset := _OFFSET.fullmatch(typed.strip())):
        if zone := _at_offset(offset, now):
            return zone
    elif found := _names().find(typed):
        if len({_through_the_year(each, now) for each in found}) == 1:
            return found[0]
        raise Refusal("zone_ambiguous", query=typed, options=", ".join(map(city_of, found[:8])))
    elif typed.strip() and (near := _names().search(typed, 3)):
        raise Refusal("did_you_mean", query=typed, options=", ".join(map(city_of, near)))
    raise Refusal("unknown_zone", query=typed)


def search_zones(typed: str, now: int) -> list[str]:
    if not (offset := _OFFSET.fullmatch(typed.strip())):
        return _names().search(typed)
    return list(filter(None, [_at_offset(offset, now)])) if offset[1] else [_fixed(hours) for hours in HOURS[1:]]


def city_of(zone: str, language: str = "en") -> str:
    """Empty for a bare offset."""
    if zone == "UTC" or _FIXED.fullmatch(zone):
        return ""
    known = _locale(language).time_zones.get(get_global("zone_aliases").get(zone, zone), {})
    return str(known.get("city") or zone.rpartition("/")[2].replace("_", " "))


def offset_of(zone: str, now: int) -> str:
    """What follows "UTC": "-3", "+5:30", or nothing."""
    minutes = _offset(zone, now) // timedelta(minutes=1)
    hours, rest = divmod(abs(minutes), 60)
    return f"{'-' if minutes < 0 else '+'}{hours}{f':{rest:02}' if rest else ''}" if minutes else ""


def _at_offset(typed: re.Match[str], now: int) -> str | None:
    sign, hours, minutes = 1 if typed[1] == "+" else -1, int(typed[2] or 0), int(typed[3] or 0)
    if not minutes:
        return _fixed(sign * hours) if sign * hours in HOURS else None
    wanted = sign * timedelta(hours=hours, minutes=minutes)  # only places have such offsets
    steady = (each for each in _places() if set(_through_the_year(each, now)) == {wanted})
    return next(steady, None) if minutes < 60 else None


def _fixed(hours: int) -> str:
    """These keys count west as positive."""
    return f"Etc/GMT{-hours:+}" if hours else "UTC"


def _offset(zone: str, now: int) -> timedelta:
    return datetime.fromtimestamp(now // 1000, UTC).astimezone(ZoneInfo(zone)).utcoffset() or timedelta()


def _through_the_year(zone: str, now: int) -> tuple[timedelta, ...]:
    return tuple(_offset(zone, now + quarter * 91 * 86_400_000) for quarter in range(4))


@functools.cache
def _locale(language: str) -> Locale:
    return Locale.parse(language, sep="-")


@functools.cache
def _places() -> list[str]:
    return sorted(each for each in available_timezones() if each.startswith(_REGIONS))


@functools.cache
def _names() -> Names[str]:
    return Names(_every_name())


def _every_name() -> Iterator[tuple[str, str]]:
    for zone, names in _ALSO_CALLED.items():
        yield from ((name, zone) for name in names.split(", "))
    yield from ((_fixed(hours), _fixed(hours)) for hours in HOURS)
    for zone in dict.fromkeys((*_BEST_KNOWN, *_places())):
        yield zone, zone
        yield zone.rpartition("/")[2], zone
        country = get_global("zone_territories").get(zone)
        for language in languages():
            yield city_of(zone, language), zone
            if country in _locale(language).territories:
                yield _locale(language).territories[country], zone
