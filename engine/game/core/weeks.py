"""The game's week, which turns on Monday at midnight UTC."""

from engine.game.core.context import DAY_MS, Scope

_MONDAY = -3
"""The last one before day 0, which was a Thursday."""


def week_of(scope: Scope) -> int:
    return (scope.day - _MONDAY) // 7


def week_start(week: int) -> int:
    return (7 * week + _MONDAY) * DAY_MS
