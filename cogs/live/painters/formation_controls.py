"""formation's buttons. Each keeps one place and one width for the whole battle, whatever it says."""

import functools
import itertools
import math
from typing import NamedTuple

from cogs.live.panel import HALF_BUTTON, SHORT_BUTTON, control
from cogs.ui.battle.move_names import skill_title
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import clip, seconds
from cogs.ui.screen import Button, Style
from cogs.ui.text import Text
from cogs.ui.widths import label_width, padded
from engine.combat.formation.skills import SkillKind, skill_of
from engine.combat.formation.view import FOCUS, HOLD, SKILL, CreatureView, FormationView

LETTERS, TARGET = "ABCDE", "🎯"
ROW, GAP, PADDING = 306, 8, 24
"""Pixels: a row of buttons less a margin for error, the space between two, and what a button adds to its label."""
BESIDE_EMOJIS = 204
"""The last row's room when Help and Give up are emojis."""
WIDEST_NAME = 88
"""That of the longest bundled name. A nickname is cut to it."""
WORDY_TEAM = 2
"""Up to this many creatures have a row each, and so room for a verb."""
_ROW_ENDS = {3: ((2,), (2, 3), (1, 2)), 4: ((2, 4), (2, 3)), 5: ((2, 4),)}
_STATES = ("use", "queue", "cancel", "winding", "out")


Rows = tuple[tuple[int, ...], ...]


class Layout(NamedTuple):
    rows: Rows
    """Slots. The last row shares its room with Help and Give up."""
    names: tuple[str, ...]
    """Twins also have their numbers."""
    pixels: tuple[int, ...]
    numbered: bool
    """Creatures go by their numbers, because the names have no room."""
    crowded: bool = False
    """Help and Give up have no room for words."""


@functools.lru_cache(maxsize=1024)
def short_name(name: str) -> str:
    return next(cut for limit in range(len(name) + 2, 0, -1) if label_width(cut := clip(name, limit)) <= WIDEST_NAME)


def layout_of(scene: Scene) -> Layout:
    fighters = scene.record.setup.sides[scene.side].fighters
    names = tuple(short_name(scene.label(scene.side, slot)) for slot in range(len(fighters)))
    return _layout(scene.t, names, tuple(skill_of(each).kind for each in fighters))


@functools.lru_cache(maxsize=1024)
def _layout(t: Text, names: tuple[str, ...], kinds: tuple[SkillKind, ...]) -> Layout:
    size = len(names)
    numbers = tuple(t("formation.numbered", number=slot + 1) for slot in range(size))
    apart = tuple(f"{name} {slot + 1}" if names.count(name) > 1 else name for slot, name in enumerate(names))
    usable = len(set(apart)) == size and max(map(label_width, apart)) <= WIDEST_NAME
    for shown in (apart, numbers) if usable else (numbers,):
        needs = [widest_label(t, *each, brief=size > WORDY_TEAM) for each in zip(shown, kinds, strict=True)]
        if size <= WORDY_TEAM:
            return Layout((*((slot,) for slot in range(size)), ()), shown, (max(needs),) * size, shown is numbers)
        for last_room, rows in itertools.product((SHORT_BUTTON, BESIDE_EMOJIS), _arrangements(size)):
            if pixels := _shared_out(rows, needs, last_room):
                return Layout(rows, shown, pixels, shown is numbers, last_room == BESIDE_EMOJIS)
    # A language with very long words: its labels are cut to half a row.
    return Layout(_arrangements(size)[0], numbers, (HALF_BUTTON - PADDING - GAP,) * size, numbered=True, crowded=True)


@functools.cache
def _arrangements(size: int) -> list[Rows]:
    """The team's own order comes first, and fewer rows before more."""
    orders = list(itertools.permutations(range(size)))
    return [
        tuple(order[start:end] for start, end in itertools.pairwise((0, *ends, size)))
        for ends in _ROW_ENDS[size]
        for order in orders
    ]


def _shared_out(rows: Rows, needs: list[int], last_room: int) -> tuple[int, ...]:
    """Each label's width, as even in a row as they allow. Nothing if a row is too full."""
    pixels = {}
    for number, row in enumerate(rows, 1):
        room = (last_room if number == len(rows) else ROW) + GAP - (PADDING + GAP) * len(row)
        if sum(needs[slot] for slot in row) > room:
            return ()
        for slot in row:
            others = sum(needs[each] for each in row if each != slot)
            pixels[slot] = max(needs[slot], min(room // len(row), room - others, HALF_BUTTON - PADDING))
    return tuple(pixels[slot] for slot in range(len(needs)))


@functools.lru_cache(maxsize=1024)
def widest_label(t: Text, name: str, kind: SkillKind, *, brief: bool = False) -> int:
    kinds = (kind, SkillKind.STRIKE) if kind is SkillKind.HEAL else (kind,)
    labels = (_label(t, state, name, each, 9000, brief=brief) for state in _STATES for each in kinds)
    return math.ceil(max(map(label_width, labels)))


def _label(t: Text, state: str, name: str, kind: SkillKind, wait: int, *, brief: bool) -> str:
    return t(f"formation.button.{state}{'_brief' * brief}", name=name, skill=skill_title(t, kind), wait=seconds(wait))


def skill_button(scene: Scene, slot: int, own: CreatureView, name: str, pixels: int, *, brief: bool = False) -> Button:
    """One that is charging stays enabled: a press queues it."""
    if not own.hp:
        state, style = "out", Style.GREY
    elif own.lands_in or own.called:
        state, style = "winding" if own.lands_in else "cancel", Style.GREEN
    else:
        state, style = ("queue", Style.GREY) if own.ready_in else ("use", Style.BLUE)
    label = padded(_label(scene.t, state, name, own.skill, own.lands_in, brief=brief), pixels)
    action = f"{HOLD if state == 'cancel' else SKILL}{slot}"
    return control(scene, action, label, style=style, disabled=state in ("out", "winding"))


def controls(scene: Scene, view: FormationView) -> list[list[Button]]:
    team, layout = view.teams[scene.side].creatures, layout_of(scene)
    brief = len(team) > WORDY_TEAM
    skills = [
        [skill_button(scene, slot, team[slot], layout.names[slot], layout.pixels[slot], brief=brief) for slot in row]
        for row in layout.rows
    ]
    return [_targets(scene, view), *skills]


def _targets(scene: Scene, view: FormationView) -> list[Button]:
    foes, focus = view.teams[scene.foe].creatures, view.teams[scene.side].focus
    names = tuple(short_name(scene.label(scene.foe, slot)) for slot in range(len(foes)))
    aims, drop = _target_labels(scene.t, names)
    return [
        control(scene, FOCUS, drop, style=Style.GREEN)
        if slot == focus
        else control(scene, f"{FOCUS}{slot}", aims[slot], disabled=not foe.hp)
        for slot, foe in enumerate(foes)
    ]


@functools.lru_cache(maxsize=1024)
def _target_labels(t: Text, names: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """The fullest wording that the row has room for: to aim at each foe, and to stop."""
    count = len(names)
    room, letters = (ROW + GAP) // count - GAP - PADDING, LETTERS[:count]
    wordings = [
        [t(f"formation.button.{key}", name=each) for each in called]
        for called in ((names, letters) if len(set(names)) == count else (letters,))
        for key in ("aim", "aim_brief")
    ]
    fitting = (each for each in wordings if max(map(label_width, each)) <= room)
    aims = next(fitting, [f"{TARGET}{each}" for each in letters])
    drops = [t(f"formation.button.{key}") for key in ("drop", "drop_brief", "drop_briefest")]
    drop = next((each for each in drops if label_width(each) <= room), drops[-1])
    pixels = min(room, math.ceil(max(map(label_width, (*aims, drop)))))
    return tuple(padded(each, pixels) for each in aims), padded(drop, max(pixels, math.ceil(label_width(drop))))
