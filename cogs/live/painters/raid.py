"""A raid's panel: the boss, its move and the answer to it, every raider's state, and one creature's buttons."""

from cogs.live.answers import about, last_action, log_lines, result_line
from cogs.live.painters.formation import BAR_CELLS, GUARD, WARNING
from cogs.live.panel import CHOSEN, WAITING, Panel, control, half, percent, small, timed_control
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import inert, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.formation_team import SKILL_ICONS, raid_skill_line
from cogs.ui.widths import fitted
from engine.combat.formation.raid.boss import BREAKERS
from engine.combat.formation.raid.cues import cue
from engine.combat.formation.raid.view import RaidView
from engine.combat.formation.view import HOLD, SKILL, CreatureView
from engine.combat.kernel import Battle

BOSS_CELLS = 7
COUNTED, LEFT = "✅", "🏳️"


def paint(view: RaidView, scene: Scene, battle: Battle) -> Panel:
    slot = _own_slot(scene)
    own, gone = view.teams[0].creatures[slot], scene.seat in battle.left
    hint = scene.t(f"boss.cue.{'left' if gone and own.hp else cue(view, slot)}")
    return Panel(
        [*_boss(scene, view), hint, *_raiders(scene, view, battle)],
        _answer(scene, slot, own, last_action(scene, battle)),
        log_lines(scene, battle, 1),
        [_controls(scene, slot, own, gone=gone), []],
        danger=bool(view.lands_in),
        in_force=(f"{SKILL}{slot}",) if own.called and own.hp else (),
    )


def spectate(view: RaidView, scene: Scene, battle: Battle) -> list[str]:
    return [*_boss(scene, view), *_raiders(scene, view, battle)]


def explain(view: RaidView, scene: Scene) -> list[str]:
    t, kind = scene.t, view.teams[0].creatures[_own_slot(scene)].skill
    return [lines(t("boss.help.playing"), small(raid_skill_line(t, kind))), t("boss.help.moves"), t("boss.help.signs")]


def _own_slot(scene: Scene) -> int:
    return (scene.record.setup.seats[scene.seat or 0].slots or (0,))[0]


def _who(scene: Scene, slot: int, limit: int) -> str:
    """A member goes by their own name, and a loan by its species."""
    return inert(scene.record.participants[slot].name, limit) or scene.name(0, slot, limit)


def _boss(scene: Scene, view: RaidView) -> list[str]:
    t, boss = scene.t, view.teams[1].creatures[0]
    marks = "💫" * boss.stunned + "🔻" * boss.weakened
    move, portrait = t.move(view.move.ref), t.emojis.portrait(scene.record.setup.sides[1].fighters[0].species)

    def announcement(limit: int) -> str:
        if not view.lands_in:
            key = "boss.broken" if view.broke else "boss.next"
            return t(key, move=move, wait=seconds(view.announced_in))
        aim = "" if view.target is None else f" ›{_who(scene, view.target, limit)}"
        return t("boss.announced", move=move, aim=aim, wait=seconds(view.lands_in))

    if view.move in BREAKERS and not view.lands_in:
        answer = t("boss.answer.break_soon")
    elif view.move in BREAKERS:
        double = "".join(SKILL_ICONS[each] for each in BREAKERS[view.move])
        answer = t("boss.answer.break", given=sum(view.given.values()), needed=view.needed, double=double)
    else:
        answer = t(f"boss.answer.{view.move}")
    return [
        fitted(lambda limit: f"{portrait} **{scene.name(1, 0, limit)}** {scene.icons(1, 0)} {marks}".strip()),
        f"{t.emojis.bar(boss.hp, boss.max_hp, BOSS_CELLS)} {percent(boss.hp, boss.max_hp)}",
        fitted(announcement),
        small(answer),
    ]


def _raiders(scene: Scene, view: RaidView, battle: Battle) -> list[str]:
    return [_raider(scene, view, slot, gone=slot in battle.left) for slot in range(len(view.teams[0].creatures))]


def _raider(scene: Scene, view: RaidView, slot: int, *, gone: bool) -> str:
    each = view.teams[0].creatures[slot]
    start = f"-# {scene.portrait(0, slot)}{scene.t.emojis.bar(each.hp, each.max_hp, BAR_CELLS)} "
    mine = scene.seat is not None and slot == _own_slot(scene)

    def name(limit: int) -> str:
        return f"**{scene.t('panel.you')}**" if mine else _who(scene, slot, limit)

    if not each.hp:
        return fitted(lambda limit: f"{start}~~{name(limit)}~~ ✕")
    mark = WARNING if slot == view.target else "🔻" if each.weakened else "🔰" * each.shielded
    if slot in view.given:
        state = COUNTED
    elif each.lands_in:
        state = f"›{seconds(each.lands_in)}"
    elif gone or not each.steered:
        state = LEFT if gone else scene.t("boss.auto")
    elif each.ready_in:
        state = (CHOSEN if each.called else WAITING) + seconds(each.ready_in)
    else:
        state = GUARD if each.guarding else "✓"
    return fitted(lambda limit: f"{start}{name(limit)} {mark}{SKILL_ICONS[each.skill]}{state}")


def _answer(scene: Scene, slot: int, own: CreatureView, action: str) -> str:
    if not own.hp or action not in ("", f"{SKILL}{slot}", f"{HOLD}{slot}"):
        return small("")
    if not own.steered:
        return scene.t("boss.on_auto")
    name = scene.t(f"formation.name.{own.skill}")
    if own.lands_in:
        return about(scene, "winding", name, wait=seconds(own.lands_in))
    if own.called:
        return about(scene, "queued", name, wait=seconds(own.ready_in))
    return result_line(scene, name, own.answer) if own.answer else scene.t("boss.holding")


def _controls(scene: Scene, slot: int, own: CreatureView, *, gone: bool) -> list[Button]:
    """Neither button ever does the other's job, so a press on an old frame still means what it said."""
    disabled = gone or not own.hp
    label, icon = half(scene.t(f"formation.name.{own.skill}")), SKILL_ICONS[own.skill]
    if own.lands_in and not disabled:
        skill = control(scene, f"{SKILL}{slot}", label, icon, Style.GREEN, disabled=True)
    else:
        ready = not own.ready_in
        skill = timed_control(scene, f"{SKILL}{slot}", label, icon, ready=ready, chosen=own.called, disabled=disabled)
    style = Style.GREEN if own.steered and not (own.called or disabled) else Style.GREY
    # Hold stays enabled for a creature that is out: a panel with no action reads as a finished battle.
    return [skill, control(scene, f"{HOLD}{slot}", half(scene.t("boss.hold")), GUARD, style, disabled=gone)]
