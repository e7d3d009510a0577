"""The keys under which boards are stored."""

COLLECTION_BOARD, EVERY_SEASON = "collection", 0
CUPS_BOARD = "cups"
"""Tournaments won, by season."""
RAID_BOARD = "raid"
"""The fastest clear. Its "season" is the week."""
_DAY_IN_TENTHS = 864_000
ROOM_POINTS = 1000
"""A delve scores this for each room, plus the share of HP left in tenths of a percent, up to 999."""


def tower_board(ruleset: str, *, no_loads: bool = False) -> str:
    """The best floor cleared, by season."""
    return f"{'ascent' if no_loads else 'tower'}:{ruleset}"


def delve_board(ruleset: str) -> str:
    """Its "season" is the day."""
    return f"delve:{ruleset}"


def ladder_board(format_key: str) -> str:
    """Ratings against defence teams, by season."""
    return f"ladder:{format_key}"


def wins_board(format_key: str) -> str:
    """Rated duels won, by season."""
    return f"wins:{format_key}"


def streak_board(format_key: str) -> str:
    """The most rated duels won in a row, by season. A row's `wins` is the run that is still going."""
    return f"streak:{format_key}"


def raid_score(milliseconds: int) -> int:
    """Boards put the highest first, so this counts down from a day, in tenths of a second."""
    return _DAY_IN_TENTHS - milliseconds // 100


def raid_time(score: int) -> int:
    return 100 * (_DAY_IN_TENTHS - score)
