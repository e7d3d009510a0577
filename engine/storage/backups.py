"""Whole, checked copies of a SQLite database. A copy appears under its name complete, or not at all."""

import contextlib
import itertools
import os
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from pathlib import Path

from config.errors import SetupError
from engine.storage.file_locks import sole_use
from engine.storage.files import SIDECARS, has_content, make_private

OUR_TABLES = {"alembic_version", "servers", "players", "creatures", "battles"}
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
COPY_MARK = 1
"""The `user_version` of every copy, until a bot starts on it."""
PAGES_A_STEP = 1024
_STEPS_BETWEEN_LOOKS = 200_000


def inspect(path: Path) -> str:
    """The schema revision of a sound Wildring database. Anything else is refused."""
    with explained(f"read {path}", path):
        return _revision(path, path)


def back_up(database: Path, target: Path, *, overwrite: bool = False, stop: threading.Event | None = None) -> None:
    """Setting `stop` abandons it."""
    with explained(f"write {target}", database):
        _require_file(database)
        if target.resolve() in (Path(f"{database.resolve()}{suffix}") for suffix in ("", *SIDECARS)):
            raise SetupError(f"{target} is the live database: give the backup another name.")
        if target.exists() and not overwrite:
            raise SetupError(f"{target} exists already: choose another name, or add --force to replace it.")
        with _staged(database, target, stop) as copy:
            _revision(copy, database, stop)
            if not has_players(copy) and copy_has_players(target):
                raise SetupError(
                    f"{database} has no players and {target} has some, so it was kept: "
                    "check WILDRING_DATABASE_URL, or choose another name."
                )
            _put_in_place(copy, target)


def restore(backup: Path, database: Path, require_known: Callable[[str, Path], object]) -> Path | None:
    """Returns where the replaced database was kept, if there was one."""
    database = database.resolve()
    with explained(f"restore {backup} to {database}", backup):
        if not backup.is_file():
            raise SetupError(f"There is no file at {backup}: give one that `wildring backup` wrote.")
        if not has_content(backup):
            raise SetupError(f"{backup} is empty, and so not a Wildring database: give another backup.")
        if backup.resolve() == database:
            raise SetupError(f"{backup} is the live database: give a file that `wildring backup` wrote.")
        with sole_use(database), _staged(backup, database) as copy:
            require_known(_revision(copy, backup), backup)
            if database.exists():
                _match_owner(database, copy)
            _flush(copy)
            with _kept_aside(database) as kept:
                _put_in_place(copy, database)
            make_private(database)
            return kept


def clear_away(database: Path) -> None:
    """Makes way for a new database, and keeps whatever is left of the old."""
    with explained(f"move {database} aside", database), _kept_aside(database.resolve()):
        pass


def has_players(database: Path) -> bool:
    with opened(database) as connection:
        return bool(connection.execute("SELECT 1 FROM players LIMIT 1").fetchone())


def copy_has_players(copy: Path) -> bool:
    """False for a file that is missing, or is no sound database."""
    try:
        return has_content(copy) and has_players(copy)
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith((*DAMAGE, "SQLITE_ERROR")):
            return False
        raise


def size_of(database: Path) -> int:
    """That of a copy, which takes in the log."""
    with opened(database) as connection:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(connection.execute(query).fetchone()[0])


def opened(path: Path) -> contextlib.closing[sqlite3.Connection]:
    _require_file(path)
    return _connect(path)


def tables_of(connection: sqlite3.Connection, origin: Path) -> set[str]:
    tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}
    if not (tables >= OUR_TABLES and connection.execute("SELECT 1 FROM alembic_version").fetchone()):
        raise SetupError(f"{origin} is not a Wildring database: check the path.")
    return tables


def _require_file(database: Path) -> None:
    if not database.is_file():
        raise SetupError(f"There is no database at {database}: set WILDRING_DATABASE_URL to the bot's.")
    if not has_content(database):
        raise damaged(database, "the file is empty")


def _connect(path: Path) -> contextlib.closing[sqlite3.Connection]:
    # "rw" never creates a file, and unlike "ro" it clears its sidecars away on closing.
    return contextlib.closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True, isolation_level=None))


def _revision(path: Path, origin: Path, stop: threading.Event | None = None) -> str:
    with opened(path) as connection:
        if stop:
            connection.set_progress_handler(stop.is_set, _STEPS_BETWEEN_LOOKS)
        tables_of(connection, origin)
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(origin, verdict)
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise damaged(origin, f"a row of {orphan[0]} has lost its row of {orphan[2]}")
        return str(connection.execute("SELECT version_num FROM alembic_version").fetchone()[0])


@contextlib.contextmanager
def _staged(source: Path, target: Path, stop: threading.Event | None = None) -> Iterator[Path]:
    """A private snapshot in the target's folder, from where a rename is atomic."""
    handle, name = tempfile.mkstemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent)

    def after_step(*_: int) -> None:
        if stop and stop.is_set():
            raise InterruptedError
        os.fsync(handle)  # little and often, or the bot's next commit would queue behind all of it

    try:
        with os.fdopen(handle, "rb"), opened(source) as original, _connect(Path(name)) as copy:
            # One snapshot for every step: otherwise the copy starts over at each write.
            original.execute("BEGIN")
            original.execute("SELECT 1 FROM sqlite_master").fetchall()
            original.backup(copy, pages=PAGES_A_STEP, progress=after_step)
            copy.execute("PRAGMA journal_mode=DELETE")  # one file that stands alone
            copy.execute(f"PRAGMA user_version={COPY_MARK}")
        yield Path(name)
    finally:
        _remove(Path(name), "", *SIDECARS)


def _put_in_place(copy: Path, target: Path) -> None:
    _flush(copy)
    _remove(target, *SIDECARS)
    copy.replace(target)
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        _flush(target.parent, os.O_RDONLY)


@contextlib.contextmanager
def _kept_aside(database: Path) -> Iterator[Path | None]:
    """Renamed with its log, which needs no room and works however damaged it is. A failure puts it back."""
    parts = ("", "-wal", "-journal")
    names = (Path(f"{database}.replaced-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not any(Path(f"{name}{part}").exists() for part in parts))
    moved = False
    with contextlib.ExitStack() as undo:
        for part in parts:
            if (file := Path(f"{database}{part}")).exists():
                undo.callback(file.rename(f"{kept}{part}").replace, file)
                moved = True
        yield kept if moved else None
        undo.pop_all()


def _match_owner(old: Path, new: Path) -> None:
    """So that the bot can still open a database that root restored."""
    if hasattr(os, "chown"):
        with contextlib.suppress(PermissionError):
            os.chown(new, old.stat().st_uid, old.stat().st_gid)


def _flush(path: Path, flags: int = os.O_RDWR) -> None:
    handle = os.open(path, flags)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _remove(path: Path, *suffixes: str) -> None:
    for suffix in suffixes:
        Path(f"{path}{suffix}").unlink(missing_ok=True)


def damaged(path: Path, cause: object) -> SetupError:
    return SetupError(f"{path} is damaged or not a database ({cause}): use `wildring restore` with a sound backup.")


@contextlib.contextmanager
def explained(deed: str, source: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "").startswith(DAMAGE):
            raise damaged(source, error) from error
        cause = getattr(error, "strerror", None) or error
        raise SetupError(f"Cannot {deed} ({cause}): check the folder, its permissions and its free space.") from error
