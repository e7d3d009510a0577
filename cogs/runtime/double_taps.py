"""A battle can end, or begin, under a player's finger. The tap that follows must not spend anything."""

from collections import OrderedDict

from engine.game.core.clock import Clock
from engine.game.wild.captures import PLAIN

WINDOW_MS = 700
_REDRAWING = ("move", "throw", "capture")
_COSTLY = ("capture", "enter", "stray", "sweep", "inn", "boon", "rematch", "throw")


class DoubleTaps:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._latest: OrderedDict[tuple[int, int], int] = OrderedDict()

    def is_stray(self, user_id: int, message_id: int, custom_id: str) -> bool:
        now, key, prefix = self._clock.steady(), (user_id, message_id), custom_id.partition(":")[0]
        while self._latest and next(iter(self._latest.values())) <= now - WINDOW_MS:
            self._latest.popitem(last=False)
        if key in self._latest and prefix in _COSTLY and not custom_id.endswith(f":{PLAIN}"):
            return True
        if prefix in _REDRAWING:
            self._latest.pop(key, None)
            self._latest[key] = now
        return False
