"""When a weekly cup's editions start. Each belongs to one week, whatever becomes of the server's time zone."""

from engine.game.core.context import DAY_MS, Scope
from engine.game.core.local_time import next_weekly

WEEK_MS = 7 * DAY_MS
SIGN_UP_MS = 3_600_000
"""The least notice that an edition gets."""


def on_the_clock(scope: Scope, weekly: tuple[int, int], planned: int) -> int:
    """That same edition by the server's clocks. It stays as planned if they would leave no notice of it."""
    nearest = next_weekly(scope.server.time_zone, *weekly, planned - WEEK_MS // 2)
    return planned if nearest < min(planned, scope.now + SIGN_UP_MS) else nearest


def following(scope: Scope, weekly: tuple[int, int], starts_at: int) -> int:
    """The edition of the week after or, if that is too near or past, the first that is not."""
    due, soonest = on_the_clock(scope, weekly, starts_at + WEEK_MS), scope.now + SIGN_UP_MS
    return due if due >= soonest else next_weekly(scope.server.time_zone, *weekly, soonest)
