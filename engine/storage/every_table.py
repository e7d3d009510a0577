"""The whole schema. A feature's tables join it by being imported here."""

from engine.storage import (  # noqa: F401
    board_tables,
    carryover_tables,
    goal_tables,
    hunt_tables,
    market_tables,
    opponent_tables,
    raid_tables,
    rating_tables,
    season_tables,
    star_tables,
    tables,
    tidy_tables,
    timer_tables,
    tournament_tables,
    uptime_tables,
)
from engine.storage.columns import metadata

__all__ = ["metadata"]
