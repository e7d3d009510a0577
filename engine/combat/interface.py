"""What the kernel asks of a ruleset."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from engine.combat.dice import Dice
from engine.combat.events import Emit
from engine.combat.setup import Parameters, Setup, Side

NEVER = 1 << 29
"""A time after the longest battle, and small enough to compare quickly."""


class Outcome(NamedTuple):
    at: int
    winner: int | None
    reason: str


class Vitals(NamedTuple):
    hp: int
    max_hp: int
    status: str = ""


class Ring(Protocol):
    """One battle under one ruleset. Times are milliseconds since it began, and never go back."""

    outcome: Outcome | None
    moves: int

    def run(self, until: int) -> None:
        """Resolve all that is due up to and including `until`, or until there is an outcome."""

    def act(self, now: int, seat: int, action: str) -> bool:
        """Take a player's press. False, with nothing changed, if it means nothing now."""

    def actions(self, seat: int) -> Sequence[str]:
        """The presses that `act` would take."""

    def vitals(self, now: int, seat: int) -> Sequence[Vitals]: ...

    def view(self, now: int) -> Any:
        """All that a frame shows, and nothing secret."""


Policy = Callable[[Any, int, Side, Dice], Sequence[str]]
"""Given a view, its seat and its own team, the presses to make."""


@dataclass(frozen=True, slots=True)
class Ruleset:
    name: str
    parameters: type[Parameters]
    open_ring: Callable[[Setup, Dice, Emit], Ring]
    skilled: Policy
