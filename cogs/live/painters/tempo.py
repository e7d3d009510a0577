"""tempo's frame."""

from cogs.ui.battle.log import recent_lines
from cogs.ui.battle.scene import SIDE_ICONS, Scene
from cogs.ui.markup import BLANK, ELEMENT_ICONS, bar, edge_mark, plain, seconds
from cogs.ui.screen import Row, Screen
from engine.combat.kernel import Battle
from engine.combat.tempo.view import GUARD, SWITCH, USE, CornerView, TempoView

LINE_LIMIT = 35


def paint(view: TempoView, scene: Scene, battle: Battle) -> Screen:
    corners = [_corner(scene, side, corner) for side, corner in enumerate(view.corners)]
    rows = [row for side in scene.steered for row in _controls(scene, side, view.corners[side])]
    return Screen(body="\n\n".join([*corners, recent_lines(scene, battle.events, battle.now)]), rows=rows)


def _corner(scene: Scene, side: int, corner: CornerView) -> str:
    creature, fighter = corner.team[corner.active], scene.record.setup.sides[side].fighters[corner.active]
    bench = " ".join(
        f"{scene.icons(side, slot)}{-(-100 * each.hp // each.max_hp)}%" if each.hp else "✖"
        for slot, each in enumerate(corner.team)
        if slot != corner.active
    )
    level = scene.t("creature.level", level=fighter.level)
    return "\n".join(
        [
            f"{SIDE_ICONS[side]} **{scene.trainer(side)}** {bench}",
            f"{scene.icons(side, corner.active)} **{scene.name(side, corner.active)}** {level}",
            f"{bar(creature.hp, creature.max_hp)} {creature.hp}/{creature.max_hp}",
            _cooldowns(corner, steered=side in scene.steered),
            _conditions(scene, side, corner),
        ]
    )


def _cooldowns(corner: CornerView, *, steered: bool) -> str:
    """In the order of the buttons."""
    timers = [(ELEMENT_ICONS[each.move.element], each.ready_in) for each in corner.moves]
    if steered:
        timers.append(("🛡️", corner.guard_in))
        if len(corner.team) > 1:
            timers.append(("🔁", corner.switch_in))
    heals = [f"💚×{corner.heals_left}"] if any(each.move.has("heal") for each in corner.moves) else []
    return " ".join([f"{icon}{seconds(wait) if wait else '✓'}" for icon, wait in timers] + heals)


def _conditions(scene: Scene, side: int, corner: CornerView) -> str:
    """One line on a phone, so that the buttons stay put: a crowded line keeps its icons and drops its words."""
    parts = _states(scene, side, corner)
    worded = " · ".join(words for words, _ in parts)
    if len(worded.replace("**", "")) <= LINE_LIMIT:
        return worded or BLANK
    return " ".join(brief for _, brief in parts)


def _states(scene: Scene, side: int, corner: CornerView) -> list[tuple[str, str]]:
    """Each in words, and in brief."""
    t, creature, parts = scene.t, corner.team[corner.active], []
    if corner.winding:
        icon, wait = ELEMENT_ICONS[corner.winding.element], seconds(corner.lands_in)
        move = f"{icon}{plain(t.move(corner.winding.id))}"
        parts.append((t("tempo.winding", move=move, wait=wait), f"⚠️ **{icon}{wait}**"))
    if creature.status:
        status, wait = t(f"status.{creature.status}"), seconds(creature.status_left)
        parts.append((f"{status} {wait}", status.split()[0] + wait))
    if corner.guard_left:
        wait = seconds(corner.guard_left)
        parts.append((t("tempo.guarding", wait=wait), f"🛡️{wait}"))
    if corner.shield:
        parts.append((t("tempo.shield", amount=corner.shield), f"🔰{corner.shield}"))
    stages = [f"{t(f'stat_short.{stat}')}{stage:+}" for stat, stage in corner.stages.items()]
    parts += zip(stages, stages, strict=True)
    if corner.queued:
        action, icon = _queued(scene, side, corner)
        parts.append((t("tempo.queued", action=action), t("tempo.queued", action=icon)))
    return parts


def _queued(scene: Scene, side: int, corner: CornerView) -> tuple[str, str]:
    """Its name, and the icon on its button."""
    if corner.queued == GUARD:
        return scene.t("tempo.guard"), "🛡️"
    index = int(corner.queued[1:])
    if corner.queued[0] == SWITCH:
        return scene.name(side, index), "🔁"
    move = corner.moves[index].move
    return plain(scene.t.move(move.id)), ELEMENT_ICONS[move.element]


def _controls(scene: Scene, side: int, corner: CornerView) -> list[Row]:
    """A move on cooldown stays enabled, because a press queues it."""
    moves = [
        scene.control(
            side,
            f"{USE}{index}",
            f"{scene.t.move(move.id)} {edge_mark(edge) if move.power else ''}".rstrip(),
            ELEMENT_ICONS[move.element],
        )
        for index, (move, _, edge) in enumerate(corner.moves)
    ]
    switches = [
        scene.control(side, f"{SWITCH}{slot}", scene.label(side, slot), "🔁", disabled=not each.hp)
        for slot, each in enumerate(corner.team)
        if slot != corner.active
    ]
    return [moves, [scene.control(side, GUARD, scene.t("tempo.guard"), "🛡️"), *switches]]
