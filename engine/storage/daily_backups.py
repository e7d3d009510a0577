"""The copies that a bot makes of its SQLite database by itself."""

import asyncio
import glob
import logging
import shutil
import threading
import time
from pathlib import Path

from config.errors import SetupError
from engine.storage import backups, files

log = logging.getLogger(__name__)

KEPT = 7
EVERY_SECONDS = 86_400
RETRY_SECONDS = 900
LEAST_SPARE = 32 * 2**20
"""What a copy leaves free for play, or half the database's size if that is more."""


class DailyBackups:
    def __init__(self, database: Path) -> None:
        self._database = database
        self._retry_at = 0.0
        self.trouble = ""
        """Why the copy that is due could not be made."""

    async def look(self) -> None:
        """Makes a copy if one is due. It reads a snapshot in a thread, so no writer waits for it."""
        if time.monotonic() < self._retry_at:
            return
        stop = threading.Event()
        try:
            await asyncio.to_thread(self._copy_if_due, stop)
            self.trouble = ""
        except SetupError as error:
            self.trouble, self._retry_at = str(error), time.monotonic() + RETRY_SECONDS
            log.error("No backup was made: %s", error)
        finally:
            stop.set()  # the process cannot end before the thread does

    def _copy_if_due(self, stop: threading.Event) -> None:
        database, folder = self._database, files.backup_folder(self._database)
        with backups.explained(f"write in {folder}", database):
            copies = files.automatic_copies(database)
            full = [each for each in copies if backups.copy_has_players(each)]
            played = backups.has_players(database)
            if full and not played:
                return
            worthy = full if played else copies
            # A copy from the future was made by a clock that ran ahead.
            if any(abs(time.time() - each.stat().st_mtime) < EVERY_SECONDS for each in worthy):
                return
            folder.mkdir(files.PRIVATE_FOLDER, exist_ok=True)
            for abandoned in folder.glob(f".{glob.escape(database.stem)}-*.partial*"):
                abandoned.unlink()
            self._make_room(folder, [each for each in copies if each not in full] + full[:0:-1])
            target = folder / f"{database.stem}-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}.db"
            backups.back_up(database, target, overwrite=True, stop=stop)
            for old in set(copies) - {target, *full[: KEPT - 1]}:
                old.unlink(missing_ok=True)
            log.info("Backed up the database to %s", target)

    def _make_room(self, folder: Path, spare_copies: list[Path]) -> None:
        """Deletes the first of them, and only if that makes enough."""
        size = backups.size_of(self._database)
        lacking = size + max(LEAST_SPARE, size // 2) - shutil.disk_usage(folder).free
        if lacking > sum(each.stat().st_size for each in spare_copies):
            raise SetupError(f"A copy in {folder} would leave too little room: free {lacking // 2**20 + 1:,} MiB.")
        for each in spare_copies:
            if lacking > 0:
                lacking -= each.stat().st_size
                each.unlink()
                log.warning("The disk is short of room, so %s was deleted early", each)
