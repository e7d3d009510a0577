"""One process at a time uses a SQLite file. The operating system holds the lock, so it dies with its process."""

import contextlib
import glob
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from config.errors import SetupError
from engine.storage.files import PRIVATE_FILE, PRIVATE_FOLDER


@contextlib.contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """Earlier releases had a lock for each shard. Those are taken too, as such a bot may still be running."""
    real = database.resolve()
    locks = {Path(f"{real}.shard-0-of-1.lock"), *real.parent.glob(f"{glob.escape(real.name)}.shard-*.lock")}
    with contextlib.ExitStack() as held:
        try:
            real.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
            for path in sorted(locks):
                held.enter_context(FileLock(path, timeout=0, mode=PRIVATE_FILE))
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
