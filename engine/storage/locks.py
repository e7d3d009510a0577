"""Who is using a database. The operating system holds each lock, so it dies with its process."""

import contextlib
import glob
from collections.abc import Iterable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from config.errors import SetupError

DOOR_SECONDS = 1


@contextlib.contextmanager
def owning_shards(database: Path, shard_ids: Iterable[int]) -> Iterator[None]:
    """For a bot: no other process may serve these shards from this database."""
    with contextlib.ExitStack() as held:
        with _door(database):
            for shard in shard_ids:
                taken = f"Another Wildring already runs shard {shard} on {database}: stop it first."
                held.enter_context(_holding(_beside(database, f"shard-{shard}"), taken))
        yield


@contextlib.contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """No bot is running on the database, and none can start meanwhile."""
    with _door(database):
        real = database.resolve()
        for path in real.parent.glob(f"{glob.escape(real.name)}.shard-*.lock"):
            with _holding(path, f"A bot is running on {database}: stop it first."):
                pass
        yield


def _door(database: Path) -> contextlib.AbstractContextManager[None]:
    """Held while shards are being claimed, so that keeping it shuts out every shard there could be."""
    taken = f"The database at {database} is being restored: try again when that has finished."
    return _holding(_beside(database, "door"), taken, DOOR_SECONDS)


def _beside(database: Path, name: str) -> Path:
    return Path(f"{database.resolve()}.{name}.lock")


@contextlib.contextmanager
def _holding(path: Path, taken: str, seconds: float = 0) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(path).acquire(timeout=seconds)
    except Timeout:
        raise SetupError(taken) from None
    except OSError as error:
        raise SetupError(
            f"Cannot write the database's lock at {path} ({error.strerror}): "
            "make its folder writable, or point WILDRING_DATABASE_URL elsewhere."
        ) from error
    with lock:
        yield
