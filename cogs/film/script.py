"""A film as plain data. Times are the film's own milliseconds, and words are already in the viewer's language."""

from enum import StrEnum, auto
from typing import NamedTuple

from cogs.ui.pictures.portraits import Look
from cogs.ui.pictures.stage.places import Lanes, Place
from engine.combat.elements import Element

FRAME_MS = 60
LONGEST_MS = 24_960

Who = tuple[int, int]
"""A side and a slot."""


class Layout(StrEnum):
    DUEL = auto()  # one at a time
    ROWS = auto()  # all at once


class Gesture(StrEnum):
    ENTER = auto()
    LUNGE = auto()
    CAST = auto()
    SHOOT = auto()  # a volley whose lanes are not known
    FEINT = auto()
    FLINCH = auto()
    DODGE = auto()
    FALL = auto()
    WINDUP = auto()
    GUARD = auto()
    SHIELD = auto()
    SHATTER = auto()
    GLOW = auto()
    HEAL = auto()
    SOOTHE = auto()
    HOP = auto()
    AIL = auto()


class Tone(StrEnum):
    PLAIN = auto()
    STRONG = auto()
    CRITICAL = auto()
    HURT = auto()
    HEAL = auto()
    GUARD = auto()
    TRICK = auto()
    MERCY = auto()


class Actor(NamedTuple):
    name: str
    look: Look
    max_hp: int
    place: Place


class Cue(NamedTuple):
    at: int
    lasts: int
    gesture: Gesture
    who: Who
    toward: Who | None = None
    element: Element | None = None
    heavy: bool = False


class Pop(NamedTuple):
    """A number or a word over a creature."""

    at: int
    lasts: int
    who: Who
    text: str
    tone: Tone
    events: tuple[int, ...] = ()
    """For a number, the stored events whose amounts it adds up."""
    note: str = ""
    """Under a sum, how many it adds up."""


class Caption(NamedTuple):
    at: int
    lasts: int
    headline_at: int
    headline_until: int
    headline: str
    line: str
    side: int
    """Whose doing it is."""
    tone: Tone


class Volley(NamedTuple):
    at: int
    lasts: int
    side: int
    """On whom it falls."""
    rows: tuple[str, ...]
    """First to arrive first, with a character for each lane."""

    def lands_at(self, row: int) -> int:
        return self.at + self.lasts * (row + 2) // (len(self.rows) + 2)


class State(NamedTuple):
    """How things stand, until the next."""

    at: int
    clock: str
    hp: tuple[tuple[int, ...], ...]
    active: tuple[int, ...]
    """By side, the slot that last entered."""
    lanes: tuple[int | None, ...] = (None, None)
    mercy: tuple[float | None, ...] = (None, None)
    """By side, how near it is to being spared."""


class Ending(NamedTuple):
    at: int
    winner: int | None
    headline: str
    line: str
    cast: tuple[Who, ...]
    """Who takes the bow."""
    shower: str
    """The prop that rains on them, if any."""


class Storyboard(NamedTuple):
    title: str
    versus: str
    trainers: tuple[str, ...]
    teams: tuple[tuple[Actor, ...], ...]
    layout: Layout
    boards: tuple[Lanes | None, ...]
    """By side, the lanes in which it dodges."""
    backdrop: str
    begins_at: int
    """When the title gives way to the fight."""
    states: tuple[State, ...]
    cues: tuple[Cue, ...]
    pops: tuple[Pop, ...]
    captions: tuple[Caption, ...]
    volleys: tuple[Volley, ...]
    ending: Ending
    lasts: int
    alt: str

    @property
    def seconds(self) -> float:
        return self.lasts / 1000
