"""Makes each film once for all who ask, keeps the latest for a while, and bounds the work."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from cogs.film.rendering import render
from cogs.film.storyboarding import storyboard
from cogs.runtime.films.worker import Worker
from cogs.runtime.tasks import Tasks
from cogs.runtime.throttle import Allowance, Rate
from cogs.ui.screens.battles.film import Film
from cogs.ui.text import Text
from engine.game.battles.replays import Replay
from engine.game.core.clock import Clock
from engine.game.core.context import Who
from engine.game.core.live_battles import Participant
from engine.game.core.messages import Refusal

log = logging.getLogger(__name__)

PER_MINUTE = 6
LONGEST_QUEUE = 8
KEPT_BYTES = 24 * 2**20
KEPT_SECONDS = 15 * 60


class _Key(NamedTuple):
    battle_id: int
    language: str
    participants: tuple[Participant, ...]
    """A film shows their names, which may change."""

    def shows(self, player_id: int) -> bool:
        return any(each.player_id == player_id for each in self.participants)


class FilmMaker:
    def __init__(self, clock: Clock, tasks: Tasks) -> None:
        self.on_outcome: list[Callable[[str], object]] = []
        """Told "made", "failed" or "refused"."""
        self._clock, self._tasks = clock, tasks
        self._allowance = Allowance(clock, Rate(PER_MINUTE, PER_MINUTE / 60))
        self._worker, self._thread = Worker(), ThreadPoolExecutor(1, "films")
        self._kept: OrderedDict[_Key, Film] = OrderedDict()
        self._making: dict[_Key, asyncio.Future[Film | None]] = {}
        self._waiting: set[int] = set()

    async def for_member(self, who: Who, t: Text, replay: Replay) -> Film:
        """A film that is kept counts towards a member's rate too, for its upload."""
        key = _key(t, replay)
        if who.user_id in self._waiting:
            raise self._refusal("film_running")
        if not self._has_room(key):
            raise self._refusal("film_busy", limit=LONGEST_QUEUE)
        if not self._allowance.take(who.user_id):
            raise self._refusal("film_often", limit=PER_MINUTE)
        if film := self.if_ready(t, replay):
            return film
        self._waiting.add(who.user_id)
        try:
            film = await asyncio.shield(self._making[key])
        finally:
            self._waiting.discard(who.user_id)
        if not film:
            raise Refusal("film_failed")
        return film

    def if_ready(self, t: Text, replay: Replay) -> Film | None:
        """Otherwise it is begun, if there is room."""
        if (key := _key(t, replay)) in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        if key not in self._making and self._has_room(key):
            self._making[key] = made = asyncio.get_running_loop().create_future()
            self._tasks.start(self._make(key, t, replay, made))
        return None

    def forget(self, player_id: int) -> None:
        """Every film that shows a deleted player: kept, under way, or as lettering in the worker's caches."""
        for films in (self._kept, self._making):
            for key in [each for each in films if each.shows(player_id)]:
                del films[key]
        self._thread.submit(self._worker.rest)

    def stop(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()

    def _has_room(self, key: _Key) -> bool:
        return key in self._kept or key in self._making or len(self._making) < LONGEST_QUEUE

    async def _make(self, key: _Key, t: Text, replay: Replay, made: asyncio.Future[Film | None]) -> None:
        film = None
        try:
            film = await asyncio.get_running_loop().run_in_executor(self._thread, self._draw, t, replay)
            self._tell("made")
        except Exception:
            log.exception("The film of battle %s could not be made", key.battle_id)
            self._tell("failed")
        finally:
            film = film if self._making.pop(key, None) else None
            made.set_result(film)
        if film:
            self._kept[key] = film
            while sum(len(each.gif) for each in self._kept.values()) > KEPT_BYTES:
                self._kept.popitem(last=False)
            self._tasks.start(self._expire(key.battle_id, key.language))

    def _draw(self, t: Text, replay: Replay) -> Film:
        board = storyboard(t, replay)
        return Film(self._worker.run(render, board), board.alt)

    async def _expire(self, battle_id: int, language: str) -> None:
        """It waits without the key, which holds names."""
        await self._clock.sleep(KEPT_SECONDS)
        for key in [each for each in self._kept if each[:2] == (battle_id, language)]:
            del self._kept[key]

    def _refusal(self, reason: str, **values: int) -> Refusal:
        self._tell("refused")
        return Refusal(reason, **values)

    def _tell(self, outcome: str) -> None:
        for listener in self.on_outcome:
            listener(outcome)


def _key(t: Text, replay: Replay) -> _Key:
    return _Key(replay.record.id, t.language, replay.record.participants)
