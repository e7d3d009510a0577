"""tempo's buttons, and the lines that say what their labels have no room for."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from cogs.live.panel import HALF_BUTTON, SHORT_BUTTON, control, small, steady
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import ELEMENT_ICONS, edge_mark, inert, seconds
from cogs.ui.screen import Button, Style
from cogs.ui.text import Text
from cogs.ui.widths import SMALL_LINE, width
from engine.combat.elements import Element
from engine.combat.moves import MAX_MOVES, OWN_STAGES, STATUSES, Effect
from engine.combat.tempo.view import FEINT, GUARD, SWITCH, USE, CornerView, TempoView

SWAP, STRONG, WEAK = "🔁", "▲", "▼"
NAMED_SWITCHES = 3
"""A larger team's buttons have room only for numbers."""
NUMBERED_BUTTON = 70


class _Face(NamedTuple):
    """A move's button, whatever battle it is in."""

    label: str
    emoji: str
    untold: bool
    """A move of no power whose label has no room for its purpose."""
    bare: bool
    """An attack whose label shows neither an element nor a mark."""


def controls(scene: Scene, view: TempoView, *, auto: bool) -> tuple[list[list[Button]], tuple[str, ...]]:
    """The rows, and the two lines of their legend. `auto` adds to those that the creature acts by itself.

    Every creature has a place for each of the most moves in the team, so that a switch moves no button.
    """
    t, own, foe = scene.t, view.corners[scene.side], view.corners[scene.foe]
    afflicted, prefix = foe.team[foe.active].status_left > 0, f"move:{scene.record.id}:{scene.seat}:"
    moves, untold, useless, bare = [], [], [], []
    for index, (move, wait, edge) in enumerate(own.moves):
        if move.power and not edge:
            useless.append(move.id)
        if move is own.winding:
            moves.append(_feint(scene, own))
            continue
        purpose = "" if move.power else _purpose(move.effects, afflicted)
        face, action = _face(t, move.id, move.element, purpose, edge, _whole_seconds(wait)), f"{USE}{index}"
        style = Style.GREEN if own.queued == action else Style.GREY if wait else Style.BLUE
        moves.append(Button(prefix + action, face.label, face.emoji, style))
        if face.untold:
            untold.append((move.id, purpose))
        elif face.bare:
            bare.append((move.id, move.element))
    moves += scene.kept(_unused, lambda: _unused(scene, len(own.moves)), len(own.moves))
    state = own.active, not own.switch_in, own.queued[:1] == SWITCH and own.queued, [not each.hp for each in own.team]
    switches, guard = scene.kept(_switches, lambda: _switches(scene, own), state), _guard(scene, view)
    enabled = [each for each in (*moves, *switches, guard) if not each.disabled]
    shown = "".join([each.emoji + each.label for each in enabled])
    feint = own.winding and not own.feinting and ("feint" if view.may_be_guarded(scene.side) else "feint_futile")
    notes = _Notes(
        Style.GREY in [each.style for each in enabled],
        (*untold,),
        feint or "",
        (*useless,),
        (*bare,),
        (SWAP in shown, STRONG in shown, WEAK in shown),
        auto,
    )
    return [moves[:2], moves[2:], [*switches], [guard]], _legend(t, notes)


class _Notes(NamedTuple):
    """What a legend has to tell. Moves are ids."""

    waiting: bool
    untold: tuple[tuple[str, str], ...]
    feint: str
    useless: tuple[str, ...]
    bare: tuple[tuple[str, Element], ...]
    signs: tuple[bool, bool, bool]
    auto: bool


@functools.lru_cache(maxsize=1024)
def _legend(t: Text, notes: _Notes) -> tuple[str, ...]:
    """As many notes as fit two lines, the least obvious first."""
    told: tuple[list[str], ...] = ([], [])
    for note in _worded(t, notes):
        for line in told:
            if width(" ".join((*line, note))) <= SMALL_LINE:
                line.append(note)
                break
    return tuple(small(" ".join(line)) for line in told)


def _worded(t: Text, notes: _Notes) -> Iterator[str]:
    if notes.waiting:
        yield t("tempo.note.waiting")
    for move, purpose in notes.untold:
        name, several = inert(t.move(move), 24), len(notes.untold) > 1
        yield f"{name}: {t(f'tempo.purpose.{purpose}')}." if several else f"{name} {t(f'tempo.does.{purpose}')}."
    if notes.feint:
        yield t(f"tempo.note.{notes.feint}")
    for move in notes.useless:
        yield t("tempo.note.useless", move=inert(t.move(move), 24))
    for move, element in notes.bare:
        yield t("tempo.note.attack", move=inert(t.move(move), 24), element=t(f"element.{element}"))
    for shown, sign, key in zip(notes.signs, (SWAP, STRONG, WEAK), ("switch", "strong", "weak"), strict=True):
        if shown:
            yield f"{sign} {t(f'tempo.note.{key}')}"
    if notes.auto:
        yield t("tempo.note.auto")


def _style(*, ready: bool, chosen: bool) -> Style:
    return Style.GREEN if chosen else Style.BLUE if ready else Style.GREY


def _whole_seconds(wait: int) -> int:
    """Rounded up as a label rounds it, so that frames share their labels."""
    return wait + -wait % 1000


def _unused(scene: Scene, used: int) -> list[Button]:
    places = min(MAX_MOVES, max(len(each.moves) for each in scene.record.setup.sides[scene.side].fighters))
    return [steady(control(scene, f"{USE}{index}", "", disabled=True), HALF_BUTTON) for index in range(used, places)]


def _feint(scene: Scene, own: CornerView) -> Button:
    label = scene.t("tempo.feint_set" if own.feinting else "tempo.feint_button")
    return steady(control(scene, FEINT, label, style=_style(ready=True, chosen=own.feinting)), HALF_BUTTON)


@functools.lru_cache(maxsize=2048)
def _face(t: Text, move_id: str, element: Element, purpose: str, edge: float, wait: int) -> _Face:
    name, mark = t.move(move_id), edge_mark(edge)
    telling = f"{name}: {t(f'tempo.purpose.{purpose}')}" if purpose else f"{name} {mark}".rstrip()
    if wait or purpose:  # an attack is known by its mark, or else by its element, which comes before its wait
        emoji = "" if purpose or mark else ELEMENT_ICONS[element]
        button = steady(Button("", name, emoji), HALF_BUTTON, *_timed(t, telling, wait), *_timed(t, name, wait))
    elif not (button := steady(Button("", name, ELEMENT_ICONS[element]), HALF_BUTTON, telling)).emoji:
        button = steady(Button("", name), HALF_BUTTON, telling, name)  # the emoji gives way to the mark
    bare = not (purpose or mark or button.emoji) and name in button.label
    return _Face(button.label, button.emoji, bool(purpose) and telling not in button.label, bare)


def _timed(t: Text, label: str, wait: int) -> list[str]:
    """With how long until it is ready, and then without, for a label that has no room."""
    return (
        [t("tempo.ready_in", label=label, wait=seconds(wait)), f"{label} {seconds(wait)}", label] if wait else [label]
    )


@functools.lru_cache(maxsize=512)
def _purpose(effects: tuple[Effect, ...], afflicted: bool) -> str:
    """The chief thing that a move of no power would do now. A creature has one status at a time."""
    if not (names := [each.name for each in effects if not (afflicted and each.name in STATUSES)]):
        return "nothing"
    chief = next((each for each in ("heal", "shield", *STATUSES) if each in names), None)
    return chief or ("boost" if names[0] in (*OWN_STAGES, "haste", "cleanse") else "weaken")


def _switches(scene: Scene, own: CornerView) -> list[Button]:
    return [_switch(scene, own, slot) for slot in range(len(own.team)) if slot != own.active]


def _switch(scene: Scene, own: CornerView, slot: int) -> Button:
    action, name = f"{SWITCH}{slot}", scene.label(scene.side, slot)
    button = control(scene, action, name, SWAP, _style(ready=not own.switch_in, chosen=own.queued == action))
    if out := not own.team[slot].hp:
        button = control(scene, action, name, disabled=True)
    if len(own.team) > NAMED_SWITCHES:
        return steady(button, NUMBERED_BUTTON, str(slot + 1))
    return steady(button, HALF_BUTTON, scene.t("tempo.is_out" if out else "tempo.send", name=name), name)


def _guard(scene: Scene, view: TempoView) -> Button:
    own, foe = view.corners[scene.side], view.corners[scene.foe]
    in_time, chosen = own.braced or view.can_guard(scene.side), own.braced or own.queued == GUARD
    if foe.winding and not in_time:
        key = "guard_up" if own.guard_left > foe.lands_in else "no_guard"
        return control(scene, GUARD, _guard_label(scene.t, key, 0), disabled=True)
    wait = 0 if in_time else _whole_seconds(own.guard_in)
    label = _guard_label(scene.t, "guard_set" if own.braced else "guard", wait)
    return control(scene, GUARD, label, style=_style(ready=not wait, chosen=chosen))


@functools.lru_cache(maxsize=256)
def _guard_label(t: Text, key: str, wait: int) -> str:
    return steady(Button("", ""), SHORT_BUTTON, *_timed(t, t(f"tempo.{key}"), wait)).label
