"""A battle can end, or begin, under a player's finger. The tap that follows must not spend anything."""

from collections import OrderedDict
from collections.abc import Hashable

from engine.game.core.clock import Clock

AFTER_TAP_MS = 700
AFTER_RESULT_MS = 2000
"""Longer, because a result comes unasked: it must reach the phone, and be noticed."""


class _Recent:
    def __init__(self, clock: Clock, ms: int) -> None:
        self._clock, self._ms = clock, ms
        self._until: OrderedDict[Hashable, int] = OrderedDict()

    def add(self, key: Hashable) -> None:
        now = self._clock.steady()
        self._until.pop(key, None)
        while self._until and next(iter(self._until.values())) <= now:
            self._until.popitem(last=False)
        self._until[key] = now + self._ms

    def __contains__(self, key: Hashable) -> bool:
        return key in self._until and self._clock.steady() < self._until[key]


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._taps, self._results = _Recent(clock, AFTER_TAP_MS), _Recent(clock, AFTER_RESULT_MS)

    def ended(self, message_id: int) -> None:
        self._results.add(message_id)

    def is_stray(self, user_id: int, message_id: int, *, spends: bool, steers: bool) -> bool:
        if spends and ((user_id, message_id) in self._taps or message_id in self._results):
            return True
        if steers:
            self._taps.add((user_id, message_id))
        return False
