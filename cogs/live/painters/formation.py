"""formation's panel. Foes go by letters and one's own creatures by numbers, in the text and on the buttons."""

from cogs.live.answers import about, last_action, result_line
from cogs.live.panel import Panel, control, half, owner, owner_line, small, timed_control
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import clip, edge_mark, plain, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.formation_team import SKILL_ICONS
from cogs.ui.widths import fitted, padded
from engine.combat.formation.bonds import Bond
from engine.combat.formation.skills import SkillKind, skill_of
from engine.combat.formation.view import FOCUS, SKILL, CreatureView, FormationView
from engine.combat.kernel import Battle

BOND_ICONS = dict(zip(Bond, ("☯️", "🔱", "🌈"), strict=True))
LETTERS = "ABCDE"
BAR_CELLS = 3
WARNING_MS = 4000
FOR_ALLIES = (SkillKind.HEAL, SkillKind.SHIELD)


def paint(view: FormationView, scene: Scene, battle: Battle) -> Panel:
    threat = _threat(scene, view)
    shown = [*_team(scene, scene.foe, view), threat or scene.t("formation.no_threat"), *_team(scene, scene.side, view)]
    return Panel(
        shown, _answer(scene, view, last_action(scene, battle)), [], _controls(scene, view), danger=bool(threat)
    )


def spectate(view: FormationView, scene: Scene, battle: Battle) -> list[str]:
    shown = []
    for side, team in enumerate(view.teams):
        bonds = "".join(icon for bond, icon in BOND_ICONS.items() if bond in team.bonds)
        shown += [owner_line(scene, side, f"**{{}}** {bonds}"), *_team(scene, side, view)]
    return shown


def explain(view: FormationView, scene: Scene) -> list[str]:
    t, team = scene.t, view.teams[scene.side]
    skills = [
        f"{SKILL_ICONS[each.skill]} **{slot + 1} {t(f'formation.name.{each.skill}')}** · "
        f"{plain(clip(t.move(skill_of(fighter).move), 14))}\n"
        + small(t(f"formation.help.{each.skill}", heals=team.heals_left))
        for slot, (each, fighter) in enumerate(
            zip(team.creatures, scene.record.setup.sides[scene.side].fighters, strict=True)
        )
    ]
    bonds = [
        small(f"{owner(scene, side, 10)}: {t(f'team.bond.{bond}')}")
        for side, each in enumerate(view.teams)
        for bond in Bond
        if bond in each.bonds
    ]
    return [t("formation.help.screen"), lines(*skills), t("formation.help.signs"), *([lines(*bonds)] if bonds else [])]


def _team(scene: Scene, side: int, view: FormationView) -> list[str]:
    focus = view.teams[1 - side].focus
    return [_creature(scene, side, slot, each, slot == focus) for slot, each in enumerate(view.teams[side].creatures)]


def _creature(scene: Scene, side: int, slot: int, creature: CreatureView, focused: bool) -> str:
    mine = scene.seat is not None and side == scene.side
    tag = "" if scene.seat is None else f"**{slot + 1 if mine else LETTERS[slot]}** "
    start = (
        f"{'-# ' * mine}{scene.portrait(side, slot)}{scene.t.emojis.bar(creature.hp, creature.max_hp, BAR_CELLS)} {tag}"
    )
    if not creature.hp:
        return fitted(lambda limit: f"{start}~~{scene.name(side, slot, limit)}~~ ✕")
    condition = "💫" if creature.stunned else "🔻" if creature.weakened else "🔰" if creature.shielded else ""
    marks = "🎯" * focused + "🧱" * (creature.covered and not mine) + condition
    if mine:
        end = f"{marks} {seconds(creature.ready_in) if creature.ready_in else '✓'}"
    else:
        end = f"{edge_mark(creature.edge)}{marks}"
    return fitted(lambda limit: f"{start}{scene.name(side, slot, limit)} {end}")


def _threat(scene: Scene, view: FormationView) -> str:
    """The foe's skill that will be ready first."""
    foes = [
        (each.ready_in, slot)
        for slot, each in enumerate(view.teams[scene.foe].creatures)
        if each.hp and each.skill not in FOR_ALLIES
    ]
    wait, slot = min(foes, default=(WARNING_MS, 0))
    if wait >= WARNING_MS:
        return ""
    skill = scene.t(f"formation.name.{view.teams[scene.foe].creatures[slot].skill}")
    return scene.t(
        "formation.threat" if wait else "formation.threat_now", foe=LETTERS[slot], skill=skill, wait=seconds(wait)
    )


def _answer(scene: Scene, view: FormationView, action: str) -> str:
    team = view.teams[scene.side]
    if not action:
        return scene.t("formation.unpressed")
    if action == FOCUS:
        return scene.t("formation.unfocused")
    slot = int(action[1:])
    if action[0] == FOCUS:
        fallen = not view.teams[scene.foe].creatures[slot].hp
        return about(scene, "focus_out" if fallen else "focused", f"{LETTERS[slot]} {scene.label(scene.foe, slot)}")
    creature = team.creatures[slot]
    name = f"{slot + 1} {scene.t(f'formation.name.{creature.skill}')}"
    if creature.answer:
        healed = (
            skill_of(scene.record.setup.sides[scene.side].fighters[slot]).kind is SkillKind.HEAL
            and creature.answer[0].side == scene.side
        )
        return result_line(scene, f"{slot + 1} {scene.t('formation.name.heal')}" if healed else name, creature.answer)
    if not creature.hp:
        return about(scene, "dropped", name)
    if not creature.ready_in:  # only a heal waits once it is ready
        return about(scene, "unneeded", name)
    return about(scene, "held" if creature.stunned else "queued", name, wait=seconds(creature.ready_in))


def _controls(scene: Scene, view: FormationView) -> list[list[Button]]:
    team, foes = view.teams[scene.side], view.teams[scene.foe]
    targets = [
        control(scene, FOCUS, padded("🎯", 24), style=Style.GREEN)
        if slot == team.focus
        else control(
            scene,
            f"{FOCUS}{slot}",
            padded(LETTERS[slot], 24, edge_mark(foe.edge) if foe.hp else ""),
            disabled=not foe.hp,
        )
        for slot, foe in enumerate(foes.creatures if len(foes.creatures) > 1 else ())
    ]
    if len(foes.creatures) == 1:  # a focus still hits harder
        focused = team.focus is not None
        style = Style.GREEN if focused else Style.GREY
        targets = [
            control(
                scene,
                FOCUS if focused else f"{FOCUS}0",
                half(f"{scene.t('formation.focus')} {LETTERS[0]}"),
                "🎯" if focused else "▫️",
                style,
            )
        ]
    slots = scene.record.setup.seats[scene.seat or 0].slots or range(len(team.creatures))
    skills = [_skill_button(scene, slot, team.creatures[slot]) for slot in slots]
    return [targets, *(skills[at : at + 2] for at in range(0, len(skills) + 1, 2))]


def _skill_button(scene: Scene, slot: int, creature: CreatureView) -> Button:
    t, target = scene.t, creature.target
    if not creature.hp:
        aim = ""
    elif target is None:
        aim = f" ›{t('formation.everyone')}"
    else:
        aim = f" ›{target + 1 if creature.skill in FOR_ALLIES else LETTERS[target]}"
    label = half(f"{slot + 1} {t(f'formation.name.{creature.skill}')}", aim)
    ready, icon = not creature.ready_in, SKILL_ICONS[creature.skill]
    return timed_control(
        scene, f"{SKILL}{slot}", label, icon, ready=ready, chosen=creature.called, disabled=not creature.hp
    )
