"""The stages that this process has drawn, and whether it can afford to draw or show more."""

import asyncio
import hashlib
import logging
from collections import OrderedDict
from collections.abc import Callable, Coroutine
from functools import partial
from typing import NamedTuple

from cogs.ui import drawing
from cogs.ui.pictures.stage.drawing import draw
from cogs.ui.pictures.stage.model import Stage
from cogs.ui.screen import Picture
from engine.game.core.context import Game

log = logging.getLogger(__name__)

KEPT = 256
"""Stages, of about 20 KiB each."""
DRAWS_A_SECOND, DRAWS_AT_ONCE = 20, 48
"""One drawing costs about as much as ten frames."""
FEWEST_DRAWS_A_SECOND, FULL_HOUSE = 1, 250
"""The rate falls to that as the live battles rise to this many, and the burst in proportion."""
LONGEST_QUEUE = 16
MOST_WAITING_WRITERS = 8
"""With more, members are waiting for answers, and drawing would slow them though the loop is not late."""
LOOK_MS = 330
"""Out of step with the frames' beat, or it would always meet the loop at its busiest or at rest."""
MOST_LAG_MS, LONGEST_LAG_MS, LAG_LOOKS = 60, 250, 8
"""The mean of about that many looks decides, and one long stall alone does not."""
REST_MS = 20_000


class Drawn(NamedTuple):
    stage: Stage
    name: str
    content: bytes
    """Empty if it cannot be drawn."""


class StageStock:
    def __init__(self, game: Game, start_task: Callable[[Coroutine[object, object, None]], None]) -> None:
        self._game, self._start_task = game, start_task
        self._drawn: OrderedDict[Stage, Drawn] = OrderedDict()
        self._ordered: dict[Stage, asyncio.Event] = {}
        self._turn = asyncio.Lock()
        """One at a time, so that other screens' pictures never queue behind many."""
        self._draws_left, self._counted_at = float(DRAWS_AT_ONCE), 0
        self._rests_until = 0
        self._watching = False

    def is_strained(self) -> bool:
        """Whether the event loop has lately been running late."""
        if not self._watching:
            self._watching = True
            self._start_task(self._watch())
        return self._game.clock.steady() < self._rests_until

    def find(self, stage: Stage) -> Drawn | None:
        if not (drawn := self._drawn.get(stage)):
            return None
        self._drawn.move_to_end(stage)
        return drawn if drawn.content else None

    def order(self, stage: Stage) -> asyncio.Event | None:
        """Set when the drawing has ended. None if there will be none: it is there already, or is shed."""
        if stage in self._drawn:
            self._drawn.move_to_end(stage)
            return None
        if stage not in self._ordered:
            is_rush = self._game.database.queue.length > MOST_WAITING_WRITERS
            if is_rush or len(self._ordered) >= LONGEST_QUEUE or not self._pay_for_drawing():
                return None
            self._ordered[stage] = asyncio.Event()
            self._start_task(self._draw(stage))
        return self._ordered[stage]

    def _pay_for_drawing(self) -> bool:
        now, room = self._game.clock.steady(), 1 - len(self._game.live) / FULL_HOUSE
        rate = max(FEWEST_DRAWS_A_SECOND, DRAWS_A_SECOND * room)
        left = min(DRAWS_AT_ONCE * rate / DRAWS_A_SECOND, self._draws_left + rate * (now - self._counted_at) / 1000)
        self._draws_left, self._counted_at = left - 1 if left >= 1 else max(0, left), now
        return left >= 1

    async def _draw(self, stage: Stage) -> None:
        try:
            async with self._turn:
                content = await drawing.draw(Picture("stage", "", partial(_drawn_or_empty, stage)))
            if content is not None:
                name = f"stage-{hashlib.sha256(content).hexdigest()[:12]}.webp"
                self._drawn[stage] = Drawn(stage, name, content)
                if len(self._drawn) > KEPT:
                    self._drawn.popitem(last=False)
        finally:
            self._ordered.pop(stage).set()

    async def _watch(self) -> None:
        clock, lag = self._game.clock, 0.0
        while self._game.live:
            due = clock.steady() + LOOK_MS
            await clock.sleep(LOOK_MS / 1000)
            lag += (min(clock.steady() - due, LONGEST_LAG_MS) - lag) / LAG_LOOKS
            if lag > MOST_LAG_MS:
                self._rests_until = clock.steady() + REST_MS
        self._watching = False


def _drawn_or_empty(stage: Stage) -> bytes:
    """A failure is remembered like a picture, or every frame would meet it again."""
    try:
        return draw(stage)
    except Exception:
        log.exception("A stage could not be drawn")
        return b""
