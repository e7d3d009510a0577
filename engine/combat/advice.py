"""What a ruleset needs to tell a player what to try next time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from engine.combat.events import Event, Kind
from engine.combat.setup import Setup

BLOWS = (Kind.HIT, Kind.CRITICAL, Kind.BULLET)

V = TypeVar("V")


class Advice(NamedTuple):
    key: str
    """Under `advice` in the catalogue. Reports store it: never rename one."""
    figures: dict[str, int]
    """`own` and `mate` are slots of the player's side, and `foe` is one of the other."""


@dataclass(frozen=True, slots=True)
class Hindsight(Generic[V]):
    """A finished battle, from one side."""

    setup: Setup
    side: int
    events: Sequence[Event]
    presses: Sequence[str]
    """Those that the ruleset took."""
    last_view: V
    views_at: Callable[[Iterable[int]], Iterator[V]]
    """Plays the battle again, and looks at it at each of these rising times."""

    @property
    def dealt(self) -> list[Event]:
        return [each for each in self.events if each.kind in BLOWS and each.side != self.side]

    @property
    def taken(self) -> list[Event]:
        return [each for each in self.events if each.kind in BLOWS and each.side == self.side]


def total(events: Iterable[Event]) -> int:
    return sum(each.amount for each in events)
