"""What the rest of the game asks of a ruleset."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from engine.combat.advice import Advice, Hindsight
from engine.combat.dice import Dice
from engine.combat.estimates import Blow, Conditions, Estimate
from engine.combat.events import Emit
from engine.combat.explanations import Explainer, Hit
from engine.combat.setup import Parameters, Setup, Side
from engine.combat.sparring import Lesson

NEVER = 1 << 29
"""A time after the longest battle, and small enough to compare quickly."""
LEAVE = "leave"
"""With a slot, what a ring is told when that creature's seat gives up and its side fights on. It may ignore it."""


class Outcome(NamedTuple):
    at: int
    winner: int | None
    """A side."""
    reason: str


class Vitals(NamedTuple):
    hp: int
    max_hp: int
    status: str = ""


class Body(Protocol):
    hp: int
    max_hp: int


class View(Protocol):
    """All that one viewer may see. Each ruleset has a type of its own."""

    @property
    def rules(self) -> Parameters: ...


P = TypeVar("P", bound=Parameters)
V = TypeVar("V", bound=View)
V_co = TypeVar("V_co", bound=View, covariant=True)


class Ring(Protocol[V_co]):
    """One battle under one ruleset. It knows sides, not seats. Times are milliseconds, and never go back."""

    outcome: Outcome | None
    moves: int

    def run(self, until: int) -> None:
        """Resolve all that is due up to and including `until`, or until there is an outcome."""

    def act(self, now: int, side: int, action: str) -> bool:
        """Take a press. False, with nothing changed, if it means nothing now."""

    def actions(self, side: int) -> Sequence[str]:
        """The presses that `act` would take."""

    def slot_of(self, side: int, action: str) -> int | None:
        """The creature that one of `actions` steers; None if it is for the whole side."""

    def team(self, side: int) -> Sequence[Body]: ...

    def vitals(self, now: int, side: int) -> Sequence[Vitals]: ...

    def view(self, now: int, side: int | None) -> V_co:
        """With that side's secrets; with none for a spectator."""


Policy = Callable[[V, int, Side, Dice], Sequence[str]]
"""Given a view, its side and that side's team, the presses to make."""


class RunStyle(Enum):
    """Who climbs the tower."""

    PARTY = auto()
    """The team, carrying its wounds."""
    WANDERER = auto()
    """One fighter with an LV and gear of its own, who begins on the route."""


class Window(NamedTuple):
    """A time in which players must react. Admins are warned if it spans too few frames."""

    concern: str
    """Under `preview.concern` in the catalogue."""
    parameter: str
    least_frames: int = 1


@dataclass(frozen=True, slots=True)
class Ruleset(Generic[P, V]):
    name: str
    version: int
    """Goes up whenever the same setup and presses would play out otherwise."""
    parameters: type[P]
    open_ring: Callable[[Setup, Dice, Emit], Ring[V]]
    skilled: Policy[V]
    estimate: Callable[[Side, Side, P, Conditions], Estimate]
    explainers: Mapping[int, Explainer]
    """One for every version there has been."""
    one_liners: Mapping[str, Policy[V]] = field(default_factory=dict)
    """Ways to play that fit in a sentence, by name. The rules are shallow if one of them rivals `skilled`."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """Each parameter's former names, to its present one."""
    windows: tuple[Window, ...] = ()
    run_style: RunStyle = RunStyle.PARTY
    uses_growth: bool = True
    """Whether a creature's level and moves count."""
    leader: Callable[[V, int], int | None] | None = None
    """The side that leads, given the time left, where HP does not say because there is another way to win."""
    plain_attack: str = "attack"
    """What a hit with no move is called, under `formula.name` in the catalogue."""
    reroll: Callable[[Hit, P], Blow] | None = None
    """A hit that was dealt, at its worst and best luck, with all else as it stood."""
    advise: Callable[[Hindsight[V]], Advice | None] | None = None
    """The one thing that a side should try next time, if its play shows any."""
    lesson: Lesson[V] | None = None
    """Its guided fight."""
