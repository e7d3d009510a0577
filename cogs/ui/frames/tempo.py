"""tempo's frame."""

from cogs.ui.frames.log import recent_lines
from cogs.ui.frames.scene import SEAT_ICONS, Scene
from cogs.ui.markup import BLANK, ELEMENT_ICONS, bar, edge_mark, plain, seconds
from cogs.ui.screen import Row, Screen
from engine.combat.kernel import Battle
from engine.combat.tempo.view import GUARD, SWITCH, USE, CornerView, TempoView


def paint(scene: Scene, battle: Battle) -> Screen:
    view: TempoView = battle.view()
    corners = [_corner(scene, seat, corner) for seat, corner in enumerate(view.corners)]
    rows = [row for seat in scene.steered for row in _controls(scene, seat, view.corners[seat])]
    return Screen(body="\n\n".join([*corners, recent_lines(scene, battle.events, battle.now)]), rows=rows)


def _corner(scene: Scene, seat: int, corner: CornerView) -> str:
    creature, fighter = corner.team[corner.active], scene.bout.setup.sides[seat].fighters[corner.active]
    bench = " ".join(
        f"{scene.icons(seat, slot)}{-(-100 * each.hp // each.max_hp)}%" if each.hp else "✖"
        for slot, each in enumerate(corner.team)
        if slot != corner.active
    )
    level = scene.t("creature.level", level=fighter.level)
    return "\n".join(
        [
            f"{SEAT_ICONS[seat]} **{scene.trainer(seat)}** {bench}",
            f"{scene.icons(seat, corner.active)} **{scene.name(seat, corner.active)}** {level}",
            f"{bar(creature.hp, creature.max_hp)} {creature.hp}/{creature.max_hp}",
            _cooldowns(corner, steered=seat in scene.steered),
            " · ".join(_conditions(scene, seat, corner)) or BLANK,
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


def _conditions(scene: Scene, seat: int, corner: CornerView) -> list[str]:
    t, creature, parts = scene.t, corner.team[corner.active], []
    if corner.winding:
        move = f"{ELEMENT_ICONS[corner.winding.element]}{plain(t.move(corner.winding.id))}"
        parts.append(t("tempo.winding", move=move, wait=seconds(corner.lands_in)))
    if creature.status:
        parts.append(f"{t(f'status.{creature.status}')} {seconds(creature.status_left)}")
    if corner.guard_left:
        parts.append(t("tempo.guarding", wait=seconds(corner.guard_left)))
    if corner.shield:
        parts.append(t("tempo.shield", amount=corner.shield))
    parts += [f"{t(f'stat_short.{stat}')}{stage:+}" for stat, stage in corner.stages.items()]
    if corner.queued:
        parts.append(t("tempo.queued", action=_queued(scene, seat, corner)))
    return parts


def _queued(scene: Scene, seat: int, corner: CornerView) -> str:
    if corner.queued == GUARD:
        return scene.t("tempo.guard")
    index = int(corner.queued[1:])
    return scene.name(seat, index) if corner.queued[0] == SWITCH else plain(scene.t.move(corner.moves[index].move.id))


def _controls(scene: Scene, seat: int, corner: CornerView) -> list[Row]:
    """A move on cooldown stays enabled, because a press queues it."""
    moves = [
        scene.control(
            seat,
            f"{USE}{index}",
            f"{scene.t.move(move.id)} {edge_mark(edge) if move.power else ''}".rstrip(),
            ELEMENT_ICONS[move.element],
        )
        for index, (move, _, edge) in enumerate(corner.moves)
    ]
    switches = [
        scene.control(seat, f"{SWITCH}{slot}", scene.label(seat, slot), "🔁", disabled=not each.hp)
        for slot, each in enumerate(corner.team)
        if slot != corner.active
    ]
    return [moves, [scene.control(seat, GUARD, scene.t("tempo.guard"), "🛡️"), *switches]]
