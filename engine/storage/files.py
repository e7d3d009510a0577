"""The files of a SQLite database: where they lie, who may read them, and the signs that one was here."""

import glob
import logging
import re
import stat
from pathlib import Path

from config.errors import SetupError

log = logging.getLogger(__name__)

SIDECARS = ("-wal", "-shm", "-journal")
"""SQLite's files beside a database. Left beside another database, they would corrupt it."""
PRIVATE_FILE, PRIVATE_FOLDER = 0o600, 0o700
_HEADER, _WITHOUT_LOG = b"SQLite format 3\0", b"\1\1"


def backup_folder(database: Path) -> Path:
    return database.parent / "backups"


def automatic_copies(database: Path) -> list[Path]:
    """Newest first. Whatever else is in their folder is the host's."""
    ours = re.compile(rf"{re.escape(database.stem)}-[0-9]{{8}}-[0-9]{{6}}\.db")
    found = (path for path in backup_folder(database).glob("*.db") if ours.fullmatch(path.name))
    return sorted(found, key=lambda path: (path.stat().st_mtime, path.name), reverse=True)


def starts_file(database: Path) -> Path:
    """Holds the database's count of starts and stops, which an older copy of it falls short of."""
    return Path(f"{database.resolve()}.starts")


def has_content(path: Path) -> bool:
    """Ask before opening a database: SQLite deletes the log of a file that is empty."""
    return path.is_file() and path.stat().st_size > 0


def sign_of_earlier(database: Path) -> Path | None:
    """For a database that holds nothing: a file which shows that it once did."""
    signs = [
        *automatic_copies(database),
        *_beside(database, ".replaced-*", ".revision-*", ".starts"),
        *([] if has_content(database) else _beside(database, "", "-wal")),
    ]
    return next(iter(signs), None)


def require_own_log(database: Path) -> None:
    """Only while this process has no connection to it: closing a file drops the process's locks on that file."""
    if not (has_content(log_file := Path(f"{database.resolve()}-wal")) and has_content(database)):
        return
    with database.open("rb") as file:
        header = file.read(20)
    if header.startswith(_HEADER) and header.endswith(_WITHOUT_LOG):
        raise SetupError(
            f"{database} is a backup that was copied into place, and {log_file.name} belongs to the database before "
            "it, so the two would corrupt each other: run `wildring restore` on that backup."
        )


def create_privately(database: Path) -> None:
    """SQLite gives its sidecars the mode of the database."""
    database.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    if not database.exists():
        database.touch(PRIVATE_FILE)


def make_private(database: Path) -> None:
    """The database and its copies hold live tokens."""
    kept = _beside(database, "", *SIDECARS, ".replaced-*", ".revision-*", ".*.lock")
    for path in (*kept, *automatic_copies(database)):
        try:
            if (mode := stat.S_IMODE(path.stat().st_mode)) & ~PRIVATE_FOLDER:
                path.chmod(mode & PRIVATE_FOLDER)
        except OSError as error:
            log.warning("Others may be able to read %s (%s): give it to this user", path, error.strerror)


def _beside(database: Path, *endings: str) -> list[Path]:
    real = database.resolve()
    return [path for ending in endings for path in sorted(real.parent.glob(glob.escape(real.name) + ending))]
