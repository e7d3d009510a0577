"""Whole, checked copies of a SQLite database. A copy appears under its name complete, or not at all."""

import contextlib
import itertools
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from config.errors import SetupError
from engine.storage.file_locks import sole_use

SIDECARS = ("-wal", "-shm", "-journal")
"""SQLite's files beside a database. Left beside another database, they would corrupt it."""
OUR_TABLES = {"alembic_version", "servers", "players", "creatures", "battles"}
DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")


def inspect(path: Path) -> str:
    """The schema revision of a sound Wildring database. Anything else is refused."""
    with _explained(f"read {path}", path):
        _require_file(path)
        return _revision(path, path)


def back_up(database: Path, target: Path, *, overwrite: bool = False) -> None:
    with _explained(f"write {target}", database):
        _require_file(database)
        if target.resolve() in (Path(f"{database.resolve()}{suffix}") for suffix in ("", *SIDECARS)):
            raise SetupError(f"{target} is the live database: give the backup another name.")
        if target.exists() and not overwrite:
            raise SetupError(f"{target} exists already: choose another name, or add --force to replace it.")
        with _staged(database, target) as copy:
            _revision(copy, database)
            _put_in_place(copy, target)


def restore(backup: Path, database: Path, require_known: Callable[[str, Path], object]) -> Path | None:
    """Returns where the replaced database was kept, if there was one."""
    database = database.resolve()
    with _explained(f"restore {backup} to {database}", backup):
        if not backup.is_file():
            raise SetupError(f"There is no file at {backup}: give one that `wildring backup` wrote.")
        if backup.resolve() == database:
            raise SetupError(f"{backup} is the live database: give a file that `wildring backup` wrote.")
        with sole_use(database), _staged(backup, database) as copy:
            require_known(_revision(copy, backup), backup)
            kept = None
            if database.exists():
                kept = _keep_aside(database)
                _match_access(database, copy)
            _put_in_place(copy, database)
            return kept


def _require_file(database: Path) -> None:
    if not database.is_file():
        raise SetupError(f"There is no database at {database}: set WILDRING_DATABASE_URL to the bot's.")


def _open(path: Path) -> contextlib.closing[sqlite3.Connection]:
    # "rw" never creates a file, and unlike "ro" it clears its sidecars away on closing.
    return contextlib.closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True))


def _revision(path: Path, origin: Path) -> str:
    with _open(path) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        found = tables >= OUR_TABLES and connection.execute("SELECT version_num FROM alembic_version").fetchone()
        if not found:
            raise SetupError(f"{origin} is not a Wildring database: check the path.")
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise damaged(origin, verdict)
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise damaged(origin, f"a row of {orphan[0]} has lost its row of {orphan[2]}")
        return str(found[0])


@contextlib.contextmanager
def _staged(source: Path, target: Path) -> Iterator[Path]:
    """A private snapshot in the target's folder, from where a rename is atomic."""
    handle, name = tempfile.mkstemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent)
    os.close(handle)
    try:
        with _open(source) as original, _open(Path(name)) as copy:
            original.backup(copy)  # in one step: a copy made in several starts over at every write
            copy.execute("PRAGMA journal_mode=DELETE")  # one file that stands alone
        yield Path(name)
    finally:
        _remove(Path(name), "", *SIDECARS)


def _put_in_place(copy: Path, target: Path) -> None:
    _flush(copy)
    _remove(target, *SIDECARS)
    copy.replace(target)
    with contextlib.suppress(OSError):  # Windows cannot open a folder
        _flush(target.parent, os.O_RDONLY)


def _keep_aside(database: Path) -> Path:
    """Byte for byte and with its log, because it may be too damaged for SQLite to copy."""
    names = (Path(f"{database}.replaced-{number}") for number in itertools.count(1))
    kept = next(name for name in names if not name.exists())
    for suffix in ("", "-wal", "-journal"):
        if (part := Path(f"{database}{suffix}")).exists():
            _flush(Path(shutil.copyfile(part, f"{kept}{suffix}")))
            shutil.copymode(part, f"{kept}{suffix}")
    return kept


def _match_access(old: Path, new: Path) -> None:
    """So that the bot can still open a database that root restored."""
    shutil.copymode(old, new)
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
def _explained(deed: str, source: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "").startswith(DAMAGE):
            raise damaged(source, error) from error
        cause = getattr(error, "strerror", None) or error
        raise SetupError(f"Cannot {deed} ({cause}): check the folder, its permissions and its free space.") from error
