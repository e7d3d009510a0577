"""What a ruleset needs to offer a guided fight."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, Protocol, TypeVar

from engine.combat.advice import BLOWS, total
from engine.combat.dice import Dice, dice_from
from engine.combat.events import Emit, Event
from engine.combat.moves import Move
from engine.combat.setup import Fighter, Setup, Side

LONGEST_MS = 60_000
"""Then the pupil wins. No partner can deal a pupil's HP in this time."""
_UNBEATABLE_HP = 10**9

V = TypeVar("V")


class Gym(NamedTuple):
    """What a guided fight is made from."""

    pupil: Fighter
    partners: Sequence[Fighter]
    """At the pupil's level; at least one."""
    moves: Sequence[Move]
    seed: int


class Step(NamedTuple):
    key: str
    """Under `lesson.<ruleset>` in the catalogue."""
    holds: bool = False
    """The clock waits for a press."""
    names: Mapping[str, str] = {}
    """Catalogue keys of what its text names."""
    figures: Mapping[str, float] = {}
    held_key: str = ""
    """In place of `key` while the clock does stand still, which it does not for ever."""
    shows: tuple[str, ...] | None = None
    """How the actions that have been explained begin. No other has a button. None once all have been."""


Presses = Sequence[tuple[int, str]]
"""Each one's time and action."""


@dataclass(frozen=True, slots=True)
class Lesson(Generic[V]):
    """Its rules are the same on every server, because the coaching describes them. The pupil is side 0."""

    set_up: Callable[[Gym], Setup]
    step: Callable[[V, int, Presses], Step]
    """Given the pupil's view, the time and their presses."""


class _Runs(Protocol):
    def run(self, until: int) -> None: ...


def without_effects(fighter: Fighter) -> Fighter:
    moves = tuple(dataclasses.replace(move, effects=()) for move in fighter.moves)
    return dataclasses.replace(fighter, moves=moves, trait="")


def lasting(setup: Setup, open_ring: Callable[[Setup, Dice, Emit], _Runs], ms: int, hp_scale: float = 1) -> Setup:
    """With partners whom the pupil's standing orders take about that long to beat."""
    events: list[Event] = []
    open_ring(_with_partner_hp(setup, _UNBEATABLE_HP), dice_from(setup.seed), events.append).run(ms)
    dealt = total(each for each in events if each.kind in BLOWS and each.side)
    return _with_partner_hp(setup, max(1, round(dealt / hp_scale / len(setup.sides[1].fighters))))


def _with_partner_hp(setup: Setup, hp: int) -> Setup:
    partners = (dataclasses.replace(each, stats=each.stats._replace(hp=hp)) for each in setup.sides[1].fighters)
    return dataclasses.replace(setup, sides=(setup.sides[0], Side(tuple(partners), wild=True)))
