"""Every table, by name."""

from types import SimpleNamespace

from engine.storage.every_table import metadata

tables = SimpleNamespace(**metadata.tables)
