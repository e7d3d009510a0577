"""The whole schema. A feature's tables join it by being imported here."""

from engine.storage import tables, timer_tables  # noqa: F401
from engine.storage.columns import metadata

__all__ = ["metadata"]
