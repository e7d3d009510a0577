"""tempo's panel."""

from collections.abc import Iterator

from cogs.live.answers import about, log_lines, result_line
from cogs.live.panel import THIRD, Panel, control, half, heading, owner, percent, small, timed_control
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import ELEMENT_ICONS, edge_mark, inert, plain, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.creatures.moves import move_facts
from cogs.ui.widths import LINE, fitted, padded, width
from engine.combat.events import Kind
from engine.combat.kernel import Battle
from engine.combat.moves import MAX_MOVES
from engine.combat.tempo.state import REMEMBERED, Habit, Press
from engine.combat.tempo.view import FEINT, GUARD, SWITCH, USE, CornerView, TempoView

BAR_CELLS = 6
NAMED_SWITCHES = 3
"""A larger team's buttons have room only for numbers."""


def paint(view: TempoView, scene: Scene, battle: Battle) -> Panel:
    own, foe = view.corners[scene.side], view.corners[scene.foe]
    shown = [*_corner(scene, scene.foe, foe), _threat(scene, own, foe), *_corner(scene, scene.side, own)]
    return Panel(
        shown,
        _answer(scene, own, battle.now),
        log_lines(scene, battle, 2),
        _controls(scene, view),
        danger=bool(foe.winding),
    )


def spectate(view: TempoView, scene: Scene, battle: Battle) -> list[str]:
    return [line for side, corner in enumerate(view.corners) for line in _corner(scene, side, corner)]


def explain(view: TempoView, scene: Scene) -> list[str]:
    t, rules, own = scene.t, view.rules, view.corners[scene.side]
    moves = [
        f"{ELEMENT_ICONS[move.element]} **{plain(t.move(move.id))}** {edge_mark(edge) if move.power else ''}\n"
        f"{small(move_facts(t, move))}"
        for move, _, edge in own.moves
    ]
    guard = t(
        "tempo.help.guard",
        seconds=t.number(rules.guard_seconds),
        heavy=round(100 * (1 - rules.guard_windup_factor)),
        light=round(100 * (1 - rules.guard_factor)),
        pause=t.number(rules.guard_pause_seconds),
        wait=t.number(rules.guard_cooldown_seconds),
    )
    feint = t("tempo.help.feint", count=rules.guard_break_stages)
    switch = t("tempo.help.switch", wait=t.number(rules.switch_cooldown_seconds)) if len(own.team) > 1 else None
    return [
        t("tempo.help.screen"),
        *(lines(*moves[at : at + 2]) for at in range(0, len(moves), 2)),
        lines(guard, switch, t("tempo.help.stages")),
        lines(t("tempo.help.windup", bonus=rules.windup_bonus_percent), feint),
        t("tempo.help.habits", latest=REMEMBERED),
    ]


def _corner(scene: Scene, side: int, corner: CornerView) -> list[str]:
    t, creature = scene.t, corner.team[corner.active]
    mine = scene.seat is not None and side == scene.side
    health = t("panel.hp", hp=t.whole(creature.hp)) if mine else percent(creature.hp, creature.max_hp)
    level = t("creature.level", level=scene.record.setup.sides[side].fighters[corner.active].level)
    large = len(corner.team) > NAMED_SWITCHES
    bench = " ".join(
        f"{slot + 1 if mine and large else ''}{scene.portrait(side, slot)}"
        + (percent(each.hp, each.max_hp).rstrip("%" * large) if each.hp else "✕")
        for slot, each in enumerate(corner.team)
        if slot != corner.active
    )
    for form in _shorter_and_shorter(scene, side, bench, *_conditions(scene, corner)):
        if width(told := small(" · ".join(filter(None, form)))) <= LINE:
            break
    return [
        heading(scene, side, corner.active),
        f"{t.emojis.bar(creature.hp, creature.max_hp, BAR_CELLS)} {health} · {level}",
        told,
    ]


def _shorter_and_shorter(scene: Scene, side: int, bench: str, words: str, icons: str) -> Iterator[tuple[str, ...]]:
    """A crowded line drops first its words, then its owner, then its bench and last some icons: never half a number."""
    yield owner(scene, side), bench, words
    yield owner(scene, side, 8), bench, icons
    yield bench, icons
    for dropped in range(icons.count(" ") + 1):
        yield (icons.rsplit(" ", dropped)[0] + " …" * bool(dropped),)


def _conditions(scene: Scene, corner: CornerView) -> tuple[str, str]:
    """In words, and in brief."""
    t, creature, parts = scene.t, corner.team[corner.active], list[tuple[str, str]]()
    if corner.winding and scene.seat is None:
        wait = seconds(corner.lands_in)
        parts.append((t("tempo.winding", move=plain(t.move(corner.winding.id)), wait=wait), f"⚠️{wait}"))
    if creature.status:
        status, wait = t(f"status.{creature.status}"), seconds(creature.status_left)
        parts.append((f"{status} {wait}", status.split()[0] + wait))
    if corner.guard_left:
        parts.append((t("tempo.guarding", wait=seconds(corner.guard_left)), f"🛡️{seconds(corner.guard_left)}"))
    if corner.shield:
        parts.append((t("tempo.shield", amount=corner.shield), f"🔰{corner.shield}"))
    stages = [f"{t(f'stat_short.{stat}')}{stage:+}" for stat, stage in corner.stages.items()]
    parts += zip(stages, stages, strict=True)
    return " · ".join(words for words, _ in parts), " ".join(brief for _, brief in parts)


def _threat(scene: Scene, own: CornerView, foe: CornerView) -> str:
    t, move = scene.t, foe.winding
    if not move:
        return t("tempo.no_threat")
    edge = next(each.edge for each in foe.moves if each.move is move)
    covered = move.power and (own.guard_left > foe.lands_in or (own.braced and own.held_for <= foe.lands_in))
    key = "pierces" if move.has("pierce") else "covered" if covered else "threat"
    values = {
        "wait": seconds(foe.lands_in),
        "mark": edge_mark(edge) if move.power else "",
        "feints": _tally(foe.feints),
    }
    return fitted(lambda limit: t(f"tempo.{key}", move=inert(t.move(move.id), limit), **values))


def _tally(habit: Habit) -> str:
    return f"{habit.times}/{habit.chances}" if habit.chances else "?"


def _answer(scene: Scene, own: CornerView, now: int) -> str:
    if not (press := own.press):
        return scene.t("answer.none")
    action, move, events = press
    if action == FEINT:
        return _feint_answer(scene, own, press)
    if action == GUARD:
        name, wait = scene.t("tempo.guard"), own.guard_in
    elif move:
        name, wait = scene.t.move(move.id), next((each.ready_in for each in own.moves if each.move is move), 0)
        wait = max(wait, own.lands_in) if move.windup_ms else wait
    else:
        name, wait = scene.label(scene.side, int(action[1:])), own.switch_in
    wait = max(wait, own.paused_for)
    if own.queued == action and own.held_for:
        return about(scene, "held", name, wait=seconds(max(wait, own.held_for)))
    if own.queued == action:
        return about(scene, "queued", name, wait=seconds(wait)) if wait else about(scene, "next", name)
    if action[0] == SWITCH:
        return about(scene, "switched", name)
    if action == GUARD:
        return _guard_answer(scene, own, press)
    if not events:
        return about(scene, "dropped", name)
    if events[-1].kind is Kind.WINDUP:
        return (
            about(scene, "winding", name, wait=seconds(own.lands_in))
            if own.winding and press.began_windup(now + own.lands_in - own.winding.windup_ms)
            else about(scene, "cut", name)
        )
    return result_line(scene, name, events)


def _guard_answer(scene: Scene, own: CornerView, press: Press) -> str:
    t, name = scene.t, scene.t("tempo.guard")
    if not press.events:
        return t("tempo.answer.braced" if own.braced else "tempo.answer.unraised")
    if press.events[-1].kind is Kind.BREAK:
        return t("tempo.answer.broken")
    if blocked := sum(each.amount for each in press.events if each.kind is Kind.BLOCK):
        return about(scene, "blocked", name, amount=t.whole(blocked))
    if own.guard_left:
        return about(scene, "guarding", name, wait=seconds(own.guard_left))
    return about(scene, "guarded", name)


def _feint_answer(scene: Scene, own: CornerView, press: Press) -> str:
    if own.feinting:
        return scene.t("tempo.answer.feinting", wait=seconds(own.lands_in))
    if not press.events:
        return scene.t("tempo.answer.feint_cut")
    broke = any(each.kind is Kind.BREAK for each in press.events)
    return scene.t("tempo.answer.baited" if broke else "tempo.answer.ignored")


def _controls(scene: Scene, view: TempoView) -> list[list[Button]]:
    """Every creature has a place for each of the most moves in the team, so that a switch moves no button."""
    t, fighters = scene.t, scene.record.setup.sides[scene.side].fighters
    own, foe = view.corners[scene.side], view.corners[scene.foe]

    def timed(action: str, label: str, icon: str, wait: int, disabled: bool = False) -> Button:
        return timed_control(scene, action, label, icon, ready=not wait, chosen=own.queued == action, disabled=disabled)

    guards = _tally(foe.guards) if view.may_be_guarded(scene.side) else "✕"
    feint = timed_control(scene, FEINT, half(t("tempo.feint"), f" 🛡️{guards}"), "🎭", ready=True, chosen=own.feinting)
    moves = [
        feint
        if move is own.winding
        else timed(
            f"{USE}{index}",
            half(t.move(move.id), f" {edge_mark(edge)}".rstrip() if move.power else ""),
            ELEMENT_ICONS[move.element],
            wait,
        )
        for index, (move, wait, edge) in enumerate(own.moves)
    ]
    places = min(MAX_MOVES, max(len(each.moves) for each in fighters))
    moves += [control(scene, f"{USE}{index}", half("—"), "▫️", disabled=True) for index in range(len(moves), places)]
    switches = []
    for slot, each in enumerate(own.team if len(own.team) > 1 else ()):
        action, named = f"{SWITCH}{slot}", len(own.team) <= NAMED_SWITCHES
        label = padded(scene.label(scene.side, slot), THIRD) if named else ""
        button = timed(action, label, "🔁", own.switch_in, disabled=not each.hp)
        if slot == own.active:
            # Not its name, which cut short can read as a control that is switched off.
            button = control(scene, action, padded(t("tempo.active"), THIRD), "📍", Style.GREY, disabled=True)
        switches.append(button if named else button._replace(emoji="", label=f"{slot + 1}{button.emoji}"))
    in_time = own.braced or view.can_guard(scene.side)
    guard = timed_control(
        scene,
        GUARD,
        half(t("tempo.guard")),
        "🛡️",
        ready=in_time or not own.guard_in,
        chosen=own.braced or own.queued == GUARD,
        disabled=bool(foe.winding) and not in_time,
    )
    return [moves[:2], moves[2:], switches, [guard]]
