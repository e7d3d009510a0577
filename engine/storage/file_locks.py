"""Who is using a database. The operating system holds each lock, so it dies with its process."""

import asyncio
import contextlib
import glob
from collections.abc import AsyncIterator, Iterable, Iterator
from pathlib import Path

from filelock import FileLock, Timeout

from config.errors import SetupError

DOOR_SECONDS = 1


def shard_taken(database: object, shard: int) -> str:
    return f"Another Wildring already runs shard {shard} on {database}: stop it first."


def other_count(database: object, theirs: int, ours: int) -> str:
    return (
        f"Another Wildring already runs on {database} with WILDRING_SHARD_COUNT={theirs}, not {ours}: "
        "use the same count, or stop it first."
    )


@contextlib.contextmanager
def owning_shards(database: Path, shard_ids: Iterable[int], shard_count: int = 1) -> Iterator[None]:
    """For a bot: no other process may serve these shards from this database, or divide it another way."""
    with contextlib.ExitStack() as held:
        with _door(database):
            for path, count in _shard_locks(database):
                if count != shard_count:
                    with _holding(path, other_count(database, count, shard_count)):
                        pass
            for shard in shard_ids:
                path = _beside(database, f"shard-{shard}-of-{shard_count}")
                held.enter_context(_holding(path, shard_taken(database, shard)))
        yield


@contextlib.contextmanager
def sole_use(database: Path) -> Iterator[None]:
    """No bot is running on the database, and none can start meanwhile."""
    with _door(database):
        for path, _ in _shard_locks(database):
            with _holding(path, f"A bot is running on {database}: stop it first."):
                pass
        yield


@contextlib.asynccontextmanager
async def turn_to_migrate(database: Path) -> AsyncIterator[None]:
    lock = FileLock(_beside(database, "migration"))
    while True:
        try:
            held = lock.acquire(blocking=False)
            break
        except Timeout:
            await asyncio.sleep(0.1)
    with held:
        yield


def _shard_locks(database: Path) -> Iterator[tuple[Path, int]]:
    """Each shard's lock file, held or not, with the shard count it was made under."""
    real = database.resolve()
    for path in real.parent.glob(f"{glob.escape(real.name)}.shard-*-of-*.lock"):
        if (count := path.stem.rpartition("-")[2]).isdecimal():
            yield path, int(count)


def _door(database: Path) -> contextlib.AbstractContextManager[None]:
    """Held while shards are being claimed, so that keeping it shuts out every shard there could be."""
    taken = f"The database at {database} is being restored or moved: try again when that has finished."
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
