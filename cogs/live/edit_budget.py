"""The edits that a channel's messages share, on each of Discord's two routes.

Discord documents neither limit. Edits through the channel have been seen to stop at about one a second. Edits by token
may or may not stop at 30 a minute a channel, so they are kept near that pace until one channel has passed it unharmed.
"""

import contextlib
import logging
from collections import deque
from typing import NamedTuple, Protocol

from engine.errors import Unavailable
from engine.game import startup
from engine.game.core.context import Game

log = logging.getLogger(__name__)

MINUTE_MS = 60_000
SUSPECTED_LIMIT = 30
TELLING_WAIT_SECONDS = 10
"""A limit by the minute that slows a channel by much costs at least this. A shorter 429 may have any cause."""
PROBE_AGAIN_MS = 6 * 60 * MINUTE_MS
FACT, UNLIMITED = "token_edits", "unlimited"


class Pace(NamedTuple):
    per_minute: float
    burst: int


CHANNEL = Pace(54, 1)
PROBING = Pace(SUSPECTED_LIMIT, 18)
"""Just enough for one duel to keep full pace until it passes the suspected limit. A 429 costs the rest of a minute."""
LIMITED = Pace(SUSPECTED_LIMIT - 3, 2)


class Claimant(Protocol):
    def urgency(self, now: int) -> float:
        """The highest goes first."""


class Lane:
    def __init__(self) -> None:
        self.waiting: set[Claimant] = set()
        self.full_at = 0
        """When every edit that was spent will have been earned back."""
        self.held_until = 0
        self.accepted: deque[int] = deque(maxlen=SUSPECTED_LIMIT + 1)


class EditBudget:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.token_pace: Pace | None = PROBING
        """None once edits by token are known to have no limit by channel."""
        self._limited_at = 0
        self._lanes: dict[tuple[int, bool], Lane] = {}
        self._queued: dict[Claimant, Lane] = {}
        self._swept_at = 0

    async def recall(self) -> None:
        if await startup.recall(self._game, FACT) == UNLIMITED:
            self.token_pace = None

    def claim(self, claimant: Claimant, channel_id: int, by_token: bool) -> int:
        """Spends an edit and returns 0, or queues the claimant and says in how many milliseconds to ask again."""
        now = self._game.clock.steady()
        if self.token_pace not in (None, PROBING) and now - self._limited_at > PROBE_AGAIN_MS:
            self.token_pace = PROBING
        self.withdraw(claimant)  # its token may have died as it waited, and it must not block that lane
        lane = self._lane(channel_id, by_token, now)
        if not (pace := self.token_pace if by_token else CHANNEL):
            return max(0, lane.held_until - now)
        cost = round(MINUTE_MS / pace.per_minute)
        if (wait := max(lane.held_until, lane.full_at - (pace.burst - 1) * cost) - now) <= 0:
            if not lane.waiting or claimant.urgency(now) >= max(each.urgency(now) for each in lane.waiting):
                lane.full_at = max(now, lane.full_at) + cost
                return 0
            wait = 100
        lane.waiting.add(claimant)
        self._queued[claimant] = lane
        return wait

    def has_room(self, channel_id: int) -> bool:
        """Whether an edit by token could go now, without taking another message's turn."""
        now, pace = self._game.clock.steady(), self.token_pace
        lane, saved = self._lane(channel_id, True, now), (pace.burst - 1) * MINUTE_MS / pace.per_minute if pace else 0
        return now >= lane.held_until and (not pace or (not lane.waiting and now >= lane.full_at - saved))

    def withdraw(self, claimant: Claimant) -> None:
        if lane := self._queued.pop(claimant, None):
            lane.waiting.discard(claimant)

    def count(self, channel_id: int) -> deque[int]:
        """An edit by token went through. Returns when the channel's latest did."""
        now = self._game.clock.steady()
        (times := self._lane(channel_id, True, now).accepted).append(now)
        return times

    async def accepted(self, channel_id: int) -> None:
        """Counts an edit by token, which may end the probe."""
        times = self.count(channel_id)
        if self.token_pace == PROBING and len(times) > SUSPECTED_LIMIT and times[-1] - times[0] < MINUTE_MS - 5000:
            await self.found_unlimited()

    async def found_unlimited(self) -> None:
        self.token_pace = None
        await self._remember(UNLIMITED)

    async def refused(self, channel_id: int, by_token: bool, seconds: float) -> None:
        """Discord answered an edit with a 429. Its channel waits; all slow down only if it looks like the limit."""
        now = self._game.clock.steady()
        lane = self._lane(channel_id, by_token, now)
        was_held, lane.held_until = lane.held_until > now, now + round(1000 * seconds)
        lately = sum(now - each < MINUTE_MS for each in lane.accepted)
        busy = lately >= (self.token_pace or PROBING).per_minute / 2
        if not by_token or was_held or not busy or seconds < TELLING_WAIT_SECONDS:
            return
        if not self.token_pace or self.token_pace == PROBING:
            self.token_pace, self._limited_at = LIMITED, now
            log.warning("Discord limits edits by token in a channel, so battles there will share fewer frames")
            await self._remember("limited")
        elif now - self._limited_at > 2 * MINUTE_MS:  # sooner, the edits from before the change may be to blame
            self.token_pace, self._limited_at = Pace(max(6, self.token_pace.per_minute * 0.8), LIMITED.burst), now

    async def _remember(self, finding: str) -> None:
        with contextlib.suppress(Unavailable):
            await startup.remember(self._game, FACT, finding)

    def _lane(self, channel_id: int, by_token: bool, now: int) -> Lane:
        if now - self._swept_at > MINUTE_MS:
            self._swept_at = now
            self._lanes = {
                key: lane
                for key, lane in self._lanes.items()
                if lane.waiting or max(lane.full_at, lane.held_until, *lane.accepted) > now - MINUTE_MS
            }
        if (key := (channel_id, by_token)) not in self._lanes:
            self._lanes[key] = Lane()
        return self._lanes[key]
