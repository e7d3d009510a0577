"""The whole schema. A feature's tables join it by being imported here."""

from engine.storage.columns import metadata
from engine.storage.tables import (  # noqa: F401
    activity,
    battles,
    boards,
    built_teams,
    carryovers,
    corrections,
    creatures,
    duels,
    events,
    goals,
    market,
    opponents,
    players,
    raids,
    ratings,
    reports,
    rules,
    seasons,
    servers,
    stars,
    tidying,
    timers,
    tournaments,
    tower,
    trades,
    uptime,
    wild,
)

__all__ = ["metadata"]
