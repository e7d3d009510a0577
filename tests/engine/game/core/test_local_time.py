from datetime import datetime

import pytest

from engine.game.core.local_time import next_weekly


def ms(text):
    return 1000 * int(datetime.fromisoformat(text).timestamp())


@pytest.mark.parametrize(
    ("zone", "after", "expected"),
    [
        ("UTC", "2027-03-06T17:59Z", "2027-03-06T18:00Z"),
        ("UTC", "2027-03-06T18:00Z", "2027-03-13T18:00Z"),
        ("America/Sao_Paulo", "2027-03-06T18:00Z", "2027-03-06T21:00Z"),
        ("America/New_York", "2027-03-13T23:00Z", "2027-03-20T22:00Z"),  # summer time begins between them
    ],
)
def test_saturday_at_six_is_by_the_zones_own_clocks(zone, after, expected):
    assert next_weekly(zone, 5, 18, ms(after)) == ms(expected)
