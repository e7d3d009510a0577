"""What happened in a battle, as ids and numbers."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """Finished battles store these values: add to them, never rename."""

    ENTER = "enter"  # amount: maximum HP
    HIT = "hit"
    CRITICAL = "critical"
    MISS = "miss"
    USE = "use"  # a move that deals no damage
    WINDUP = "windup"
    INTERRUPT = "interrupt"
    GUARD = "guard"
    BLOCK = "block"  # amount: damage that a guard spared
    FEINT = "feint"  # a wind-up that came to nothing, on purpose
    BREAK = "break"  # a guard that met a feint
    SHIELD = "shield"
    HEAL = "heal"
    HURT = "hurt"  # damage that is not a hit; ref: a status, or "recoil"
    STATUS = "status"
    CURE = "cure"
    STAGE = "stage"  # ref: the stat; amount: the change
    TRAIT = "trait"  # its trait acts; ref: the trait. Any heal, shield or status that comes of it follows
    FAINT = "faint"
    BULLET = "bullet"
    DODGE = "dodge"
    ACT = "act"  # an ACT that did not calm
    CALM = "calm"  # an ACT that did; amount: the mercy value it added
    ITEM = "item"
    SPARE = "spare"
    REFUSE = "refuse"  # it was not ready to be spared
    BROKEN = "broken"  # its ACT or MERCY was stopped by a FIGHT


class Event(NamedTuple):
    at: int
    kind: Kind
    side: int
    slot: int
    """With `side`, the creature it happened to: for a hit or a miss, the target."""
    ref: str = ""
    amount: int = 0
    hp: int = -1
    """That creature's HP afterwards, or -1 if the event does not touch it."""
    by: int = -1
    """The slot of the opposing creature that caused it."""
    edge: float = 1.0
    """A hit's type multiplier."""
    terms: tuple[float, ...] = ()
    """The numbers that went into a hit, in the order its ruleset gives."""


def quick_event(
    at: int, kind: Kind, side: int, slot: int, ref: str = "", amount: int = 0, hp: int = -1, by: int = -1
) -> Event:
    """For the commonest kinds: a plain call takes a third less time than `Event(...)`."""
    return _new_tuple(Event, (at, kind, side, slot, ref, amount, hp, by, 1.0, ()))


_new_tuple = tuple.__new__
Emit = Callable[[Event], None]


def also_into(events: list[Event], emit: Emit) -> Emit:
    """For keeping what one press led to, however much happens afterwards."""

    def both(event: Event) -> None:
        events.append(event)
        emit(event)

    return both
