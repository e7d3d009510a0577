from datetime import datetime

import pytest

from engine.game.core.messages import Refusal
from engine.game.core.time_zones import zone_called
from engine.game.seasons.schedule import Schedule


def ms(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


NOW = ms("2027-01-10T00:00Z")


@pytest.mark.parametrize(
    ("zone", "ways"),
    [
        ("America/Sao_Paulo", ["sao paulo", "SÃO PAULO", "Brasília", "brasilia", "sao paolo", "america/sao_paulo"]),
        ("Etc/GMT+3", ["UTC-3", "gmt -3", "-03:00", "UTC−3", "Etc/GMT+3"]),
        ("UTC", ["utc", "GMT", "UTC+0"]),
        ("Europe/Lisbon", ["Lisboa", "lisbon"]),
        ("Asia/Tokyo", ["Japão", "japan"]),
        ("Asia/Calcutta", ["UTC+5:30"]),
    ],
)
def test_zones_as_people_type_them(zone, ways):
    assert {zone_called(each, NOW) for each in ways} == {zone}


@pytest.mark.parametrize("typed", ["", " ", "UTC+15", "UTC+3:07", "+4:90", "../../zone", "qqqqqq", "Brasil"])
def test_what_names_no_one_zone_is_refused(typed):
    with pytest.raises(Refusal) as refused:
        zone_called(typed, NOW)
    assert refused.value.reason == ("zone_ambiguous" if typed == "Brasil" else "unknown_zone")


@pytest.mark.parametrize(
    ("schedule", "after", "expected"),
    [
        (Schedule("week", 6, 20), "2027-03-21T19:00Z", "2027-03-28T18:00Z"),  # summer time begins
        (Schedule("month"), "2027-12-15T00:00Z", "2027-12-31T23:00Z"),
        (Schedule("month"), "2027-12-31T23:00Z", "2028-01-31T23:00Z"),
        (Schedule("quarter", 0, 12), "2027-01-02T00:00Z", "2027-04-01T10:00Z"),
    ],
)
def test_a_schedule_follows_the_local_clock(schedule, after, expected):
    assert schedule.first_after("Europe/Berlin", ms(after)) == ms(expected)


@pytest.mark.parametrize(("country", "first"), [("Brasil", "São Paulo, Manaus"), ("Australia", "Sydney, Perth")])
def test_a_country_offers_its_best_known_zones_first(country, first):
    with pytest.raises(Refusal) as refused:
        zone_called(country, NOW)
    assert refused.value.note.values["options"].startswith(first)
