"""What a stage shows, as plain data. Two stages that are equal look the same."""

from typing import NamedTuple

from cogs.ui.pictures.portraits import Look
from cogs.ui.pictures.stage.places import TAG_ABOVE, WIDTH, Lanes, Place, ring


class Figure(NamedTuple):
    look: Look
    place: Place
    fallen: bool = False


class Tag(NamedTuple):
    """Says whose a side or a creature is."""

    text: str
    x: int
    """Of its middle. It is kept within the stage."""
    y: int
    left: bool
    """Its side, which gives it its colour."""
    instead: str = ""
    """For a name that no font can write."""


class Board(NamedTuple):
    """A volley over its lanes."""

    lanes: Lanes
    beats: tuple[str, ...]
    """First to arrive first, with a sign for each lane: `o` a bullet, `~` a slowing one, `+` a healing one."""
    reach: tuple[int, ...]
    struck: int | None = None
    """The lane in which a boss's blow will land."""


class Stage(NamedTuple):
    backdrop: str
    figures: tuple[Figure, ...]
    tags: tuple[Tag, ...]
    boards: tuple[Board, ...] = ()


def without_volley(stage: Stage) -> Stage:
    """The same fighters face to face, which stays true from one exchange to the next."""
    if not stage.boards:
        return stage
    figures = (each._replace(place=ring(left=each.place.facing == "right")) for each in stage.figures)
    tags = (each._replace(x=0 if each.left else WIDTH, y=TAG_ABOVE) for each in stage.tags)
    return Stage(stage.backdrop, tuple(figures), tuple(tags))


def empty(stage: Stage) -> Stage:
    """Its backdrop alone."""
    return Stage(stage.backdrop, (), ())
