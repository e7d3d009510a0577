"""Everything a battle starts from. With the timed commands, it decides the whole battle.

A side fights, and there are two. A seat steers some of a side's creatures, and a side may have several.
A viewer is a seat, which sees its side's secrets, or a spectator, who sees none.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from engine.combat.elements import Element
from engine.combat.moves import Move
from engine.combat.stats import Stats


class Parameters(BaseModel):
    """A section of numbers that admins may tune. Each field's bounds are the range they are offered."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class PastParameters(Parameters):
    """Those of an earlier version of a ruleset, as they were stored."""

    model_config = ConfigDict(extra="allow")


SIDES = (0, 1)


@dataclass(frozen=True, slots=True)
class Fighter:
    """A creature as it stood when the battle began."""

    species: str
    level: int
    elements: tuple[Element, ...]
    stats: Stats
    moves: tuple[Move, ...]
    orders: tuple[int, ...]
    """Standing orders: indexes into `moves`, first choice first. A move left out is only used on a press."""
    health: float = 1.0
    """The share of its HP that it enters with."""
    status: str = ""
    pattern: str = "rain"
    calmed_by: tuple[str, ...] = ()
    radiant: bool = False
    trait: str = ""
    form: str = ""
    """The species whose stats, elements and moves it has, if not its own."""
    handicap: float = 0
    """The percent that house rules took off its stats: for evolutions to come or, with no `form`, as a loan."""


@dataclass(frozen=True, slots=True)
class Side:
    fighters: tuple[Fighter, ...]
    kit: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON that only the battle's ruleset understands."""
    wild: bool = False
    """Nobody's team. A ruleset that evens out duellists may treat it otherwise."""


class Seat(NamedTuple):
    """A place from which one player steers."""

    side: int
    slots: tuple[int, ...] | None = None
    """The creatures it steers; None for the whole side."""


@dataclass(frozen=True, slots=True)
class Setup:
    ruleset: str
    parameters: Parameters
    seed: int
    sides: tuple[Side, Side]
    time_cap_ms: int = 300_000
    timeout_winner: int | None = None
    """The side that wins at the cap; None decides it on remaining HP."""
    seats: tuple[Seat, ...] = (Seat(0), Seat(1))
    past_version: int | None = None
    """Set on a stored battle that today's version of its ruleset cannot play: the version that did."""

    @property
    def has_party(self) -> bool:
        """Whether several seats share a side, as in a raid."""
        return len(self.seats) > len(SIDES)

    def seats_on(self, side: int) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.side == side]
