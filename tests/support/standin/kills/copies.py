"""The folder of automatic backups, as each dead bot left it."""

import contextlib
import os
import sqlite3
from collections.abc import Iterator
from pathlib import Path

from engine.storage import daily_backups, files

UNEXPLAINED_COINS = """
    SELECT id FROM players WHERE coins != (SELECT coalesce(sum(amount), 0) FROM ledger WHERE player_id = players.id)
"""


class Copies:
    def __init__(self, database: Path) -> None:
        self._database = database
        self.seen: set[Path] = set()

    def age(self) -> None:
        """By a day, so that another is due."""
        for copy in files.automatic_copies(self._database):
            os.utime(copy, (earlier := copy.stat().st_mtime - daily_backups.EVERY_SECONDS, earlier))

    def litter(self) -> set[str]:
        everything = set(files.backup_folder(self._database).glob("*"))
        return {each.name for each in everything - set(files.automatic_copies(self._database))}

    def faults(self) -> Iterator[str]:
        """A kill may leave the pieces of one unfinished copy, for the next attempt to clear."""
        present = set(files.automatic_copies(self._database))
        for copy in present - self.seen:
            if fault := _fault_of(copy):
                yield f"the backup {copy.name} {fault}"
        if self.seen and not present:
            yield "every backup has gone"
        if len(present) > daily_backups.KEPT + 1:
            yield f"{len(present)} backups are kept"
        if len({name.partition(".partial")[0] for name in self.litter()}) > 1:
            yield f"unfinished backups pile up: {self.litter()}"
        self.seen |= present


def _fault_of(copy: Path) -> str | None:
    try:
        with contextlib.closing(sqlite3.connect(f"{copy.as_uri()}?immutable=1", uri=True)) as connection:
            if connection.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return "is corrupt"
            return "is not of one moment" if connection.execute(UNEXPLAINED_COINS).fetchall() else None
    except sqlite3.Error as error:
        return f"cannot be read: {error}"
