"""tempo's buttons, and the lines that say what their labels have no room for."""

from collections.abc import Iterator

from cogs.live.panel import HALF_BUTTON, SHORT_BUTTON, control, small, steady
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import ELEMENT_ICONS, inert, seconds
from cogs.ui.screen import Button, Style
from cogs.ui.text import Text
from cogs.ui.widths import fit_small
from engine.combat.moves import MAX_MOVES, OWN_STAGES, STATUSES, Move
from engine.combat.tempo.view import FEINT, GUARD, SWITCH, USE, CornerView, MoveView, TempoView

SWAP, STRONG, WEAK = "🔁", "▲", "▼"
NAMED_SWITCHES = 3
"""A larger team's buttons have room only for numbers."""
NUMBERED_BUTTON = 70


def controls(scene: Scene, view: TempoView) -> list[list[Button]]:
    """Every creature has a place for each of the most moves in the team, so that a switch moves no button."""
    own, fighters = view.corners[scene.side], scene.record.setup.sides[scene.side].fighters
    moves = [_move(scene, view, index) for index in range(len(own.moves))]
    places = min(MAX_MOVES, max(len(each.moves) for each in fighters))
    unused = (control(scene, f"{USE}{index}", "", disabled=True) for index in range(len(moves), places))
    moves += [steady(each, HALF_BUTTON) for each in unused]
    switches = [_switch(scene, view, slot) for slot in range(len(own.team)) if slot != own.active]
    return [moves[:2], moves[2:], switches, [_guard(scene, view)]]


def legend(scene: Scene, view: TempoView, rows: list[list[Button]], *, auto: bool) -> list[str]:
    """As many notes as fit two lines, the least obvious first. `auto` adds that the creature acts by itself."""
    told: tuple[list[str], ...] = ([], [])
    notes = _notes(scene, view, [each for row in rows for each in row if not each.disabled])
    for note in (*notes, *[scene.t("tempo.note.auto")] * auto):
        for line in told:
            if fit_small([" ".join((*line, note))]):
                line.append(note)
                break
    return [small(" ".join(line)) for line in told]


def _notes(scene: Scene, view: TempoView, buttons: list[Button]) -> Iterator[str]:
    t, own = scene.t, view.corners[scene.side]
    if any(each.style is Style.GREY for each in buttons):
        yield t("tempo.note.waiting")
    shown = " ".join(each.emoji + each.label for each in buttons)
    moves = [each for each in own.moves if each.move is not own.winding]
    foe = view.corners[scene.foe]
    untold = [each.move for each in moves if not each.move.power and _with_purpose(t, each.move, foe) not in shown]
    for move in untold:
        name, purpose = inert(t.move(move.id), 24), _purpose(move, foe)
        yield f"{name}: {t(f'tempo.purpose.{purpose}')}." if untold[1:] else f"{name} {t(f'tempo.does.{purpose}')}."
    if own.winding and not own.feinting:
        yield t("tempo.note.feint" if view.may_be_guarded(scene.side) else "tempo.note.feint_futile")
    for move, _, edge in own.moves:
        if move.power and not edge:
            yield t("tempo.note.useless", move=inert(t.move(move.id), 24))
    bare = " ".join(each.label for each in buttons if not each.emoji)
    for move, _, edge in moves:
        if move.power and edge == 1 and t.move(move.id) in bare:
            yield t("tempo.note.attack", move=inert(t.move(move.id), 24))
    for sign, key in ((SWAP, "switch"), (STRONG, "strong"), (WEAK, "weak")):
        if sign in shown:
            yield f"{sign} {t(f'tempo.note.{key}')}"


def _style(*, ready: bool, chosen: bool) -> Style:
    return Style.GREEN if chosen else Style.BLUE if ready else Style.GREY


def _move(scene: Scene, view: TempoView, index: int) -> Button:
    t, own, action = scene.t, view.corners[scene.side], f"{USE}{index}"
    slot = own.moves[index]
    if slot.move is own.winding:
        label = t("tempo.feint_set" if own.feinting else "tempo.feint_button")
        return steady(control(scene, FEINT, label, style=_style(ready=True, chosen=own.feinting)), HALF_BUTTON)
    name, chosen, foe = t.move(slot.move.id), own.queued == action, view.corners[scene.foe]
    telling = f"{name} {_mark(slot)}".rstrip() if slot.move.power else _with_purpose(t, slot.move, foe)
    button = control(scene, action, name, style=_style(ready=not slot.ready_in, chosen=chosen))
    if slot.ready_in or not slot.move.power:
        return steady(button, HALF_BUTTON, *_timed(t, telling, slot.ready_in), *_timed(t, name, slot.ready_in))
    full = steady(button._replace(emoji=ELEMENT_ICONS[slot.move.element]), HALF_BUTTON, telling)
    return full if full.emoji else steady(button, HALF_BUTTON, telling, name)  # the emoji gives way to the mark


def _timed(t: Text, label: str, wait: int) -> list[str]:
    """With how long until it is ready, and then without, for a label that has no room."""
    return (
        [t("tempo.ready_in", label=label, wait=seconds(wait)), f"{label} {seconds(wait)}", label] if wait else [label]
    )


def _mark(slot: MoveView) -> str:
    return "" if slot.edge == 1 else STRONG if slot.edge > 1 else WEAK


def _with_purpose(t: Text, move: Move, foe: CornerView) -> str:
    return f"{t.move(move.id)}: {t(f'tempo.purpose.{_purpose(move, foe)}')}"


def _purpose(move: Move, foe: CornerView) -> str:
    """The chief thing that a move of no power would do now. A creature has one status at a time."""
    afflicted = foe.team[foe.active].status_left > 0
    if not (names := [each.name for each in move.effects if not (afflicted and each.name in STATUSES)]):
        return "nothing"
    chief = next((each for each in ("heal", "shield", *STATUSES) if each in names), None)
    return chief or ("boost" if names and names[0] in (*OWN_STAGES, "haste", "cleanse") else "weaken")


def _switch(scene: Scene, view: TempoView, slot: int) -> Button:
    own, action, name = view.corners[scene.side], f"{SWITCH}{slot}", scene.label(scene.side, slot)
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
        label = scene.t("tempo.guard_up" if own.guard_left > foe.lands_in else "tempo.no_guard")
        return steady(control(scene, GUARD, label, disabled=True), SHORT_BUTTON)
    ready = in_time or not own.guard_in
    label = scene.t("tempo.guard_set" if own.braced else "tempo.guard")
    button = control(scene, GUARD, label, style=_style(ready=ready, chosen=chosen))
    return steady(button, SHORT_BUTTON, *_timed(scene.t, label, 0 if ready else own.guard_in))
