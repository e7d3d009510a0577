"""Small writes that share a commit: in a rush, all that arrive while one waits for its turn go with it."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Generic, TypeVar

from engine.errors import Unavailable
from engine.game.core.context import Game
from engine.storage.transaction import Transaction

log = logging.getLogger(__name__)

T = TypeVar("T")


class Batch(Generic[T]):
    """For housekeeping that may be lost: what the database refuses is not tried again."""

    def __init__(
        self,
        game: Game,
        write: Callable[[Transaction, list[T]], Awaitable[None]],
        start_task: Callable[[Coroutine[object, object, None]], object],
    ) -> None:
        self._game, self._write, self._start_task = game, write, start_task
        self._waiting: list[T] | None = None

    def add(self, item: T) -> None:
        if self._waiting is None:
            self._waiting = []
            self._start_task(self._flush(self._waiting))
        self._waiting.append(item)

    async def _flush(self, items: list[T]) -> None:
        try:
            async with self._game.database.write() as tx:
                self._waiting = None
                await self._write(tx, items)
        except Unavailable as error:
            log.warning("A batch of %s small writes was dropped: %s", len(items), error)
        finally:
            if self._waiting is items:
                self._waiting = None
