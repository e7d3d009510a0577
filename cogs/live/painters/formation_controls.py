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
from engine.combat.formation.skills import FOR_ALLIES, SkillKind, skill_of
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
_WIDEST_LETTER, _LONG_WAIT = "D", 9000
_PLANS = [(room, forms) for forms in ((0, 0), (0, -1), (-1, -1)) for room in (SHORT_BUTTON, BESIDE_EMOJIS)]
"""The best first: the last row's room, and which of `_labels` must fit, for a skill at one foe and for any other."""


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
    return scene.kept(layout_of, lambda: _team_layout(scene))


def _team_layout(scene: Scene) -> Layout:
    fighters = scene.record.setup.sides[scene.side].fighters
    names = tuple(short_name(scene.label(scene.side, slot)) for slot in range(len(fighters)))
    return _layout(scene.t, names, tuple(skill_of(each).kind for each in fighters))


@functools.lru_cache(maxsize=1024)
def _layout(t: Text, names: tuple[str, ...], kinds: tuple[SkillKind, ...]) -> Layout:
    size = len(names)
    numbers = tuple(t("formation.numbered", number=slot + 1) for slot in range(size))
    apart = tuple(f"{name} {slot + 1}" if names.count(name) > 1 else name for slot, name in enumerate(names))
    usable = len(set(apart)) == size and max(map(label_width, apart)) <= WIDEST_NAME
    for shown, (last_room, forms) in itertools.product((apart, numbers) if usable else (numbers,), _PLANS):
        needs = [
            widest_label(t, name, kind, _whom(t, kind, _WIDEST_LETTER, size), brief=size > WORDY_TEAM, forms=forms)
            for name, kind in zip(shown, kinds, strict=True)
        ]
        if size <= WORDY_TEAM:
            return Layout((*((slot,) for slot in range(size)), ()), shown, (max(needs),) * size, shown is numbers)
        for rows in _arrangements(size):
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


def _whom(t: Text, kind: SkillKind, letter: str, size: int) -> str:
    """What a button calls those whom its skill reaches."""
    key = kind if kind in (SkillKind.SWEEP, *FOR_ALLIES) else "foe"
    return t(f"formation.whom.{key}{'_brief' * (size > WORDY_TEAM)}", letter=letter)


@functools.lru_cache(maxsize=1024)
def widest_label(
    t: Text, name: str, kind: SkillKind, whom: str, *, brief: bool = False, forms: tuple[int, int] = (0, 0)
) -> int:
    """A healer strikes once its heals are spent."""
    uses = [(kind, whom), *[(SkillKind.STRIKE, _WIDEST_LETTER)] * (kind is SkillKind.HEAL)]
    widths = []
    for state, (skill, target) in itertools.product(_STATES, uses):
        labels = _labels(t, state, name, skill, target, _LONG_WAIT, brief=brief)
        form = forms[0] if state == "use" and target == _WIDEST_LETTER else forms[1]
        widths.append(label_width(labels[form]))
    return min(ROW - PADDING, math.ceil(max(widths)))


@functools.lru_cache(maxsize=4096)
def _labels(t: Text, state: str, name: str, kind: SkillKind, whom: str, wait: int, *, brief: bool) -> tuple[str, ...]:
    """The fullest first."""
    keys = [f"{state}{'_brief' * brief}"]
    if state in ("use", "queue"):
        keys += [f"{state}_briefest" if brief else f"{state}_bare"]
    values = {"name": name, "skill": skill_title(t, kind), "whom": whom, "wait": seconds(wait)}
    return tuple(t(f"formation.button.{key}", **values) for key in keys)


def skill_button(
    scene: Scene, slot: int, own: CreatureView, name: str, whom: str, pixels: int, *, brief: bool = False
) -> Button:
    """One that is charging stays enabled: a press queues it."""
    if not own.hp:
        state, style = "out", Style.GREY
    elif own.lands_in or own.called:
        state, style = "winding" if own.lands_in else "cancel", Style.GREEN
    else:
        state, style = ("queue", Style.GREY) if own.ready_in else ("use", Style.BLUE)
    wait = 1000 * math.ceil((own.lands_in or own.ready_in) / 1000)
    forms = _labels(scene.t, state, name, own.skill, whom, wait, brief=brief)
    if brief and state == "queue":  # whom it is for, where the room allows
        values = {"name": name, "skill": skill_title(scene.t, own.skill), "whom": whom, "wait": seconds(wait)}
        forms = (scene.t("formation.button.queue_aimed", **values), *forms)
    label = padded(next((each for each in forms if label_width(each) <= pixels), forms[-1]), pixels)
    action = f"{HOLD if state == 'cancel' else SKILL}{slot}"
    return control(scene, action, label, style=style, disabled=state in ("out", "winding"))


def controls(scene: Scene, view: FormationView) -> list[list[Button]]:
    team, layout = view.teams[scene.side].creatures, layout_of(scene)

    def button(slot: int) -> Button:
        own, brief = team[slot], len(team) > WORDY_TEAM
        whom = _whom(scene.t, own.skill, LETTERS[own.target or 0], len(team))
        return skill_button(scene, slot, own, layout.names[slot], whom, layout.pixels[slot], brief=brief)

    return [_targets(scene, view), *([button(slot) for slot in row] for row in layout.rows)]


def _targets(scene: Scene, view: FormationView) -> list[Button]:
    foes, focus = view.teams[scene.foe].creatures, view.teams[scene.side].focus
    names = tuple(short_name(scene.label(scene.foe, slot)) for slot in range(len(foes)))
    aims, drop = _target_labels(scene.t, names)
    return [
        control(scene, FOCUS, drop, style=Style.GREEN)
        if slot == focus and drop
        else control(scene, f"{FOCUS}{slot}", aims[slot], style=Style.GREEN, disabled=True)
        if slot == focus
        else control(scene, f"{FOCUS}{slot}", aims[slot], disabled=not foe.hp)
        for slot, foe in enumerate(foes)
    ]


def stop_aiming(scene: Scene, view: FormationView, rows: list[list[Button]]) -> Button | None:
    """For help, when the target's own button has no room to say that it would."""
    button = control(scene, FOCUS, scene.t("formation.button.drop_brief"))
    offered = any(each.id == button.id for each in rows[0])
    return None if offered or view.teams[scene.side].focus is None else button


@functools.lru_cache(maxsize=1024)
def _target_labels(t: Text, names: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
    """The fullest wording that the row has room for: to aim at each foe, and to stop, if that has any."""
    count = len(names)
    room, letters = (ROW + GAP) // count - GAP - PADDING, LETTERS[:count]
    lettered = [f"{name} ({letter})" for name, letter in zip(names, letters, strict=True)] if count > 1 else names
    wordings = [
        [t(f"formation.button.{key}", name=each) for each in called]
        for called in (lettered, letters)
        for key in ("aim", "aim_brief")
    ]
    fitting = (each for each in wordings if max(map(label_width, each)) <= room)
    aims = next(fitting, [f"{TARGET}{each}" for each in letters])
    drops = [t(f"formation.button.{key}") for key in ("drop", "drop_brief")]
    drop = next((each for each in drops if label_width(each) <= room), "")
    pixels = min(room, math.ceil(max(map(label_width, (*aims, drop)))))
    return tuple(padded(each, pixels) for each in aims), drop and padded(drop, pixels)
