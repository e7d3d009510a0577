"""A player's panel as a painter hands it over, and the parts that all panels share."""

import functools
import math
from dataclasses import dataclass

from cogs.ui.battle.scene import Scene
from cogs.ui.markup import BLANK
from cogs.ui.screen import Button, Menu, Style
from cogs.ui.widths import fitted, label_width, padded

HALF_BUTTON, SHORT_BUTTON = 152, 132
"""Whole buttons: one of two in a row, and one beside Help and Give up."""
_PADDING, _EMOJI = 32, 25
_OVERRUN = 5
"""Widths are estimated a little high, so a name that is this much over still fits."""


@dataclass(slots=True)
class Panel:
    """Each line is cut to fit, and a painter gives as many in every frame, so the buttons stay where they are."""

    lines: list[str]
    answer: str
    """What the last press did."""
    log: list[str]
    """Small lines. A kind of battle may put its own in their place."""
    rows: list[list[Button]]
    """The last leaves room for help and giving up."""
    danger: bool = False
    colour: int | None = None
    after_throw: bool = False
    """The last press was a ball, and not one of the ruleset's."""
    held: bool = False
    """Its kind of battle has stopped the clock until a press."""
    outcome: str = ""
    """A small line on the round just played, until the next press. For a kind that puts its own in `log`."""
    gist: str = ""
    """`answer` as a small line, for a blank one of `log`, when the offer of a lesson takes its place."""
    standing: str = ""
    """A kind of battle's own words for how it stands, in place of who leads."""
    notice: str = ""
    """A kind of battle's small line under how it stands, in every frame or in none."""
    spare: str = ""
    """A small last line, in every frame or in none, unless `notice` takes its room."""
    in_help: Button | None = None
    """A rare press that the rows have no room to word. It is on the first page of help."""
    cue_at: int | None = None
    """Which of `lines` says what to do. A lesson drops it, since its coaching may ask for something else."""
    crowded: bool = False
    """Its last row has room for help and giving up only as two signs."""
    in_force: tuple[str, ...] = ()
    """Presses that still stand, and whose buttons now undo them."""
    menu: Menu | None = None
    """Above the last row."""


def control(
    scene: Scene, action: str, label: str, emoji: str = "", style: Style = Style.GREY, *, disabled: bool = False
) -> Button:
    return Button(f"move:{scene.record.id}:{scene.seat}:{action}", label, emoji, style, disabled)


def steady(button: Button, pixels: int, *labels: str) -> Button:
    """One width in every frame, with the first of `labels` that fits. Its emoji goes before a name is cut."""
    label, emoji = _face(button.emoji, pixels, labels or (button.label,))
    return Button(button.id, label, emoji, button.style, button.disabled)


@functools.lru_cache(maxsize=2048)
def _face(wanted: str, pixels: int, labels: tuple[str, ...]) -> tuple[str, str]:
    bare = pixels - _PADDING
    for emoji, room in ((wanted, bare - _EMOJI * bool(wanted)), ("", bare)):
        for label in labels:
            if (needed := label_width(label)) <= room + _OVERRUN * (not emoji and label == labels[-1]):
                return padded(label, max(room, math.ceil(needed))), emoji
    return padded(labels[-1], bare), ""


def small(text: str) -> str:
    return f"-# {text or BLANK}"


def owner(scene: Scene, side: int, limit: int = 14) -> str:
    mine = scene.seat is not None and side == scene.side
    return scene.t("panel.you") if mine else scene.trainer(side, limit)


def owner_line(scene: Scene, side: int, pattern: str) -> str:
    return fitted(lambda limit: pattern.format(owner(scene, side, limit)))


def percent(value: int, full: int) -> str:
    return f"{whole_percent(value / full)}%"


def whole_percent(share: float) -> int:
    """Neither 0 while it stands, nor 100 once it is hurt."""
    if not 0 < share < 0.99:
        return 100 if share >= 1 else 99 if share > 0 else 0
    return math.ceil(100 * share - 1e-9) or 1  # 100 × 0.07 is a little over 7
