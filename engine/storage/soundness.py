"""Looks for damage in the SQLite file of a running bot, whose own connections answer from their caches."""

import sqlite3
from pathlib import Path

from config.errors import SetupError
from engine.storage import backups

WHOLE_BYTES = 32 * 2**20
"""A larger file takes too long to read at each health check. Its daily backup reads all of it."""


def damage_in(database: Path) -> str:
    try:
        with backups.explained(f"read {database}", database), backups.opened(database) as connection:
            tables = backups.tables_of(connection, database)
            if database.stat().st_size > WHOLE_BYTES:
                _read_ends(connection, tables)
            elif (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise backups.damaged(database, verdict)
    except SetupError as error:
        return " ".join(str(error).split())
    return ""


def _read_ends(connection: sqlite3.Connection, tables: set[str]) -> None:
    for table in tables:
        for order in ("ASC", "DESC"):
            connection.execute(f'SELECT * FROM "{table}" ORDER BY rowid {order} LIMIT 1').fetchall()
