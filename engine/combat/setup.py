"""Everything a battle starts from. With the timed commands, it decides the whole battle."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ConfigDict

from engine.combat.elements import Element
from engine.combat.moves import Move
from engine.combat.stats import Stats


class Parameters(BaseModel):
    """A section of numbers that admins may tune. Each field's bounds are the range they are offered."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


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


@dataclass(frozen=True, slots=True)
class Side:
    fighters: tuple[Fighter, ...]
    kit: Mapping[str, Any] = field(default_factory=dict)
    """Plain JSON that only the battle's ruleset understands."""
    wild: bool = False
    """Nobody's team. A ruleset that evens out duellists may treat it otherwise."""


@dataclass(frozen=True, slots=True)
class Setup:
    ruleset: str
    parameters: Parameters
    seed: int
    sides: tuple[Side, Side]
    time_cap_ms: int = 300_000
    timeout_winner: int | None = None
    """The seat that wins at the cap; None decides it on remaining HP."""
