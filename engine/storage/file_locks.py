"""One process at a time uses a SQLite file. The operating system holds the lock, so it dies with its process."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from config.errors import SetupError
from engine.storage.files import PRIVATE_FILE, PRIVATE_FOLDER


@contextlib.contextmanager
def sole_use(database: Path) -> Iterator[None]:
    real = database.resolve()
    with contextlib.ExitStack() as held:
        try:
            real.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            held.enter_context(FileLock(f"{real}.shard-0-of-1.lock", timeout=0, mode=PRIVATE_FILE))
        except Timeout:
            raise SetupError(
                f"A bot is running on {database}, or it is being restored: stop it first. "
                "A SQLite file takes one process, and several processes need PostgreSQL."
            ) from None
        except OSError as error:
            raise SetupError(
                f"Cannot write the database's lock in {real.parent} ({error.strerror}): "
                "make that folder writable, or point WILDRING_DATABASE_URL elsewhere."
            ) from error
        yield
