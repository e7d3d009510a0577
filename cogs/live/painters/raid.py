"""A raid's panel: the boss, its move and the answer to it, every raider's state, and one creature's buttons."""

import functools
import math

from cogs.live.answers import about, last_action, result_line
from cogs.live.painters.formation import BAR_CELLS
from cogs.live.painters.formation_controls import short_name, skill_button, widest_label
from cogs.live.painters.formation_words import first_fit, is_stale, knockout, name_of
from cogs.live.panel import Panel, control, percent, small
from cogs.ui.battle.move_names import move_name, skill_title
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import BLANK, plain, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.formation_team import raid_skill_line
from cogs.ui.text import Text
from cogs.ui.widths import label_width, padded
from engine.combat.formation.raid.boss import BREAKERS, points
from engine.combat.formation.raid.cues import Cue, cue
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.skills import FOR_ALLIES, SkillKind, skill_of
from engine.combat.formation.view import HOLD, SKILL, CreatureView
from engine.combat.kernel import Battle

BOSS_CELLS = 7
_HOLD_STATES = ("auto", "cancel", "next", "on", "on_next", "out")


def paint(view: RaidView, scene: Scene, battle: Battle) -> Panel:
    t, slot = scene.t, _own_slot(scene)
    own, gone = view.teams[0].creatures[slot], scene.seat in battle.left
    hint = t(f"boss.cue.{'left' if gone and own.hp else _cue_key(view, slot)}", skill=skill_title(t, own.skill))
    return Panel(
        [*_boss(scene, view), first_fit(hint), *_raiders(scene, view, battle)],
        _answer(scene, slot, own, last_action(scene, battle), battle.now),
        [],
        _controls(scene, slot, own, gone=gone),
        danger=bool(view.lands_in),
        in_force=(f"{SKILL}{slot}",) if own.called and own.hp else (),
    )


def spectate(view: RaidView, scene: Scene, battle: Battle) -> list[str]:
    return [*_boss(scene, view), *_raiders(scene, view, battle)]


def explain(view: RaidView, scene: Scene) -> list[str]:
    t, kind = scene.t, view.teams[0].creatures[_own_slot(scene)].skill
    return [
        lines(t("boss.help.playing"), small(raid_skill_line(t, kind))),
        t("boss.help.guards"),
        t("boss.help.breaks"),
    ]


def _cue_key(view: RaidView, slot: int) -> str:
    """Only a skill that is ready can be kept."""
    own, told = view.teams[0].creatures[slot], cue(view, slot)
    if told is not Cue.WAIT:
        return told
    return "under_way" if own.lands_in else "charging" if own.ready_in else told


def _own_slot(scene: Scene) -> int:
    return (scene.record.setup.seats[scene.seat or 0].slots or (0,))[0]


def _is_own(scene: Scene, slot: int) -> bool:
    return scene.seat is not None and slot == _own_slot(scene)


def _who(scene: Scene, slot: int) -> list[str]:
    """A member goes by their own name, whole if there is room, and a loan by its species."""
    name = scene.record.participants[slot].name
    return [plain(name), plain(short_name(name))] if name else [name_of(scene, 0, slot)]


def _boss(scene: Scene, view: RaidView) -> list[str]:
    t, boss = scene.t, view.teams[1].creatures[0]
    facts = [
        t(f"formation.state.{key}") for key, holds in (("stunned", boss.stunned), ("weakened", boss.weakened)) if holds
    ]
    title = t("boss.title", name=name_of(scene, 1, 0))
    typed = t("boss.typed", title=title, elements="/".join(t(f"element.{each}") for each in boss.elements))
    return [
        first_fit(*(" · ".join((each, *facts[:1])) for each in (typed, title)), title),
        f"{t.emojis.bar(boss.hp, boss.max_hp, BOSS_CELLS)} {percent(boss.hp, boss.max_hp)}",
        _coming(scene, view),
        first_fit(small(_counter(scene, view))),
    ]


def _coming(scene: Scene, view: RaidView) -> str:
    t = scene.t
    move = move_name(t, scene.record.setup, view.move.ref)
    if not view.lands_in:
        broke = move_name(t, scene.record.setup, view.broke.ref) if view.broke else ""
        key = "boss.broken" if broke else "boss.next"
        return first_fit(t(key, broke=broke, move=move, wait=seconds(view.announced_in)))
    aim = view.target
    names = [""] if aim is None else [t("boss.you")] if _is_own(scene, aim) else _who(scene, aim)
    return first_fit(
        *(t(f"boss.coming.{view.move}", move=move, whom=each, wait=seconds(view.lands_in)) for each in names)
    )


def _counter(scene: Scene, view: RaidView) -> str:
    if view.move not in BREAKERS:
        return scene.t("boss.answer.guard")
    if not view.lands_in:
        return scene.t(f"boss.unless_broken.{view.move}")
    own = view.teams[0].creatures[slot := _own_slot(scene)]
    double = _is_own(scene, slot) and own.hp and slot not in view.given and points(own.skill, view.move) > 1
    key = "boss.answer.break_double" if double else "boss.answer.break"
    return scene.t(key, given=sum(view.given.values()), needed=view.needed)


def _raiders(scene: Scene, view: RaidView, battle: Battle) -> list[str]:
    return [_raider(scene, view, slot, gone=slot in battle.left) for slot in range(len(view.teams[0].creatures))]


def _raider(scene: Scene, view: RaidView, slot: int, *, gone: bool) -> str:
    t, each, portrait = scene.t, view.teams[0].creatures[slot], scene.portrait(0, slot)
    names = [t("panel.you")] if _is_own(scene, slot) else _who(scene, slot)
    if not each.hp:
        return knockout(scene, each.felled_by, names, [name_of(scene, 1, 0), t("boss.the_boss")], portrait=portrait)
    if gone or slot in view.given:
        key = "boss.state.left" if gone else "boss.state.counted"
    elif each.lands_in:
        key = "formation.state.winding"
    elif each.guarding:
        key = "formation.state.guarding"
    elif each.called or not each.steered:
        key = "boss.state.queued" if each.called else "boss.state.auto"
    else:
        key = "boss.state.charging" if each.ready_in else "boss.state.ready"
    state = t(key, skill=skill_title(t, each.skill), wait=seconds(each.lands_in or each.ready_in))
    start, bold = f"{portrait}{t.emojis.bar(each.hp, each.max_hp, BAR_CELLS)}", "**" * _is_own(scene, slot)
    forms = [f"{start} {bold}{name}{bold}{end}" for name in names for end in (f" · {state}", f" {state}")]
    return first_fit(*map(small, (*forms, f"{start} {bold}{names[-1]}{bold}")))


def _answer(scene: Scene, slot: int, own: CreatureView, action: str, now: int) -> str:
    if not own.hp or action not in ("", f"{SKILL}{slot}", f"{HOLD}{slot}"):
        return BLANK
    if not own.steered:
        return scene.t("boss.on_auto")
    name = skill_title(scene.t, own.skill)
    if own.lands_in:
        return about(scene, "winding", name, wait=seconds(own.lands_in))
    if own.called:
        return about(scene, "queued", name, wait=seconds(own.ready_in))
    if not own.answer or is_stale(own, now):
        return scene.t("boss.holding")
    first = own.answer[0]
    return result_line(scene, move_name(scene.t, scene.record.setup, first.ref, first.kind), own.answer)


def _whom(t: Text, kind: SkillKind) -> str:
    return t(f"boss.whom.{kind if kind in FOR_ALLIES else 'boss'}")


def _hold_state(own: CreatureView, *, gone: bool) -> str:
    """A hold never stops a wind-up: it is then about the skill's next use."""
    if gone or not own.hp:
        return "out"
    if own.lands_in:
        return "on_next" if own.steered else "next"
    return "cancel" if own.called else "on" if own.steered else "auto"


@functools.lru_cache(maxsize=64)
def _widest_hold(t: Text, kind: SkillKind) -> int:
    skills = [skill_title(t, each) for each in (kind, SkillKind.STRIKE)]
    return math.ceil(max(label_width(t(f"boss.hold.{key}", skill=each)) for key in _HOLD_STATES for each in skills))


def _controls(scene: Scene, slot: int, own: CreatureView, *, gone: bool) -> list[list[Button]]:
    """Neither button ever does the other's job, so a press on an old frame still means what it said."""
    t, name = scene.t, short_name(scene.label(0, slot))
    kind = skill_of(scene.record.setup.sides[0].fighters[slot]).kind
    pixels = max(widest_label(t, name, kind, _whom(t, kind)), _widest_hold(t, kind))
    skill = skill_button(scene, slot, own, name, _whom(t, own.skill), pixels)
    values = {"name": name, "skill": skill_title(t, own.skill)}
    if own.called and own.hp and not own.lands_in:
        skill = control(scene, f"{SKILL}{slot}", padded(t("boss.queued", **values), pixels), style=Style.GREEN)
    elif own.ready_in and own.hp and not own.lands_in:
        aimed = t("boss.queue", whom=_whom(t, own.skill), wait=seconds(own.ready_in), **values)
        skill = skill._replace(label=padded(aimed, pixels)) if label_width(aimed) <= pixels else skill
    state = _hold_state(own, gone=gone)
    label = padded(t(f"boss.hold.{state}", **values), pixels)
    style = Style.GREEN if state in ("on", "on_next") else Style.GREY
    hold = control(scene, f"{HOLD}{slot}", label, style=style, disabled=state == "out")
    return [[skill._replace(disabled=skill.disabled or gone)], [hold], []]
