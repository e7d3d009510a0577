"""Per-member rate limits, kept in memory so that a refusal costs no query."""

from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

from engine.game.core.clock import Clock

REMEMBERED_MEMBERS = 20_000


class Rate(NamedTuple):
    burst: int
    per_second: float


ACTIONS = Rate(40, 3)
"""Commands and presses."""
SUGGESTIONS = Rate(60, 10)
REFUSALS = Rate(200, 2)
"""Beyond this a flood gets no answer at all."""
SPACING = Rate(5, 40)
"""A burst is let in one by one, so that other members' writes and pictures get in between."""


class Allowance:
    """A token bucket for each member, stored as the moment at which it will be full again."""

    def __init__(self, clock: Clock, rate: Rate) -> None:
        self._clock, self._cost = clock, int(1000 / rate.per_second)
        self._slack = (rate.burst - 1) * self._cost
        self._full_at: OrderedDict[Hashable, int] = OrderedDict()

    def __len__(self) -> int:
        return len(self._full_at)

    def take(self, member: Hashable) -> bool:
        """Spend one if there is one. Being refused costs nothing."""
        if self._full_at.get(member, 0) - self._clock.steady() > self._slack:
            return False
        self.reserve(member)
        return True

    def reserve(self, member: Hashable) -> float:
        """Spend one, on credit if need be. Returns the seconds until it may be used."""
        now = self._clock.steady()
        full_at = max(now, self._full_at.pop(member, now))
        while self._full_at and (len(self) >= REMEMBERED_MEMBERS or next(iter(self._full_at.values())) <= now):
            self._full_at.popitem(last=False)
        self._full_at[member] = full_at + self._cost
        return max(0, full_at - now - self._slack) / 1000


class Throttle:
    def __init__(self, clock: Clock) -> None:
        self.actions = Allowance(clock, ACTIONS)
        self.suggestions = Allowance(clock, SUGGESTIONS)
        self.refusals = Allowance(clock, REFUSALS)
        self.spacing = Allowance(clock, SPACING)
