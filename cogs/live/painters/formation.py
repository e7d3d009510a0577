"""formation's panel. Foes go by letters and one's own creatures by numbers, in the text and on the buttons."""

from cogs.live.answers import about, last_action, result_line, trait_log
from cogs.live.panel import Panel, control, half, owner, owner_line, small, timed_control
from cogs.ui.battle.scene import Scene
from cogs.ui.markup import edge_mark, inert, seconds
from cogs.ui.screen import Button, Style, lines
from cogs.ui.screens.formation_team import SKILL_ICONS
from cogs.ui.widths import SHORTEST_NAME, fitted, padded
from engine.combat.events import Kind
from engine.combat.formation.bonds import Bond
from engine.combat.formation.skills import FOR_ALLIES, SkillKind, skill_of
from engine.combat.formation.view import FOCUS, HOLD, SKILL, CreatureView, FormationView
from engine.combat.kernel import Battle

BOND_ICONS = dict(zip(Bond, ("☯️", "🔱", "🌈"), strict=True))
LETTERS = "ABCDE"
BAR_CELLS = 3
GUARD, IMMUNE, WARNING = "✋", "🪨", "⚠️"


def paint(view: FormationView, scene: Scene, battle: Battle) -> Panel:
    threat = _threat(scene, view)
    shown = [*_team(scene, scene.foe, view), threat or scene.t("formation.no_threat"), *_team(scene, scene.side, view)]
    answer = _answer(scene, view, last_action(scene, battle))
    called = tuple(
        f"{SKILL}{slot}" for slot, each in enumerate(view.teams[scene.side].creatures) if each.called and each.hp
    )
    return Panel(shown, answer, trait_log(scene, battle), _controls(scene, view), danger=bool(threat), in_force=called)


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
        f"{inert(t.move(skill_of(fighter).move), 14)}\n"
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
    return [
        t("formation.help.screen"),
        lines(*skills),
        t("formation.help.timing"),
        t("formation.help.signs"),
        *([lines(*bonds)] if bonds else []),
    ]


def _team(scene: Scene, side: int, view: FormationView) -> list[str]:
    rivals = view.teams[1 - side]
    aimed_at = {each.target for each in rivals.creatures if each.lands_in}
    return [
        _creature(scene, side, slot, each, focused=slot == rivals.focus, threatened=bool(aimed_at & {slot, None}))
        for slot, each in enumerate(view.teams[side].creatures)
    ]


def _creature(scene: Scene, side: int, slot: int, creature: CreatureView, *, focused: bool, threatened: bool) -> str:
    playing = scene.seat is not None
    mine = playing and side == scene.side
    tag = f"**{slot + 1 if mine else LETTERS[slot]}** " if playing else ""
    bar = scene.t.emojis.bar(creature.hp, creature.max_hp, BAR_CELLS)
    start = f"{'-# ' * playing}{scene.portrait(side, slot)}{bar} {tag}"
    if not creature.hp:
        return fitted(lambda limit: f"{start}~~{scene.name(side, slot, limit)}~~ ✕")
    condition = "💫" if creature.stunned else "🔻" if creature.weakened else "🔰" if creature.shielded else ""
    if mine:
        end = tight = f"{'🎯' * focused}{WARNING * threatened}{condition} {_own_skill(scene, creature)}"
    else:
        marks = "🎯" * focused + "🧱" * creature.covered + condition
        skill = _foe_skill(scene, creature) if playing else GUARD * bool(creature.guarding) or WARNING * threatened
        end = f"{edge_mark(creature.edge)}{marks}{skill}"
        tight = f"{marks.removeprefix('🎯')}{skill}" if playing else end  # the buttons show edge and focus too
    return fitted(lambda limit: f"{start}{scene.name(side, slot, limit)} {end if limit > SHORTEST_NAME else tight}")


def _own_skill(scene: Scene, creature: CreatureView) -> str:
    if creature.lands_in:
        return f"**{_aim(scene, creature, at_allies=False)} {seconds(creature.lands_in)}**"
    if creature.ready_in:
        wait = seconds(creature.ready_in)
        return wait if creature.steered else scene.t("formation.auto", wait=wait)
    extra = round(100 * (creature.overcharge - 1))
    return (GUARD + seconds(creature.guarding) if creature.guarding else "✓") + (f" +{extra}%" if extra else "")


def _foe_skill(scene: Scene, creature: CreatureView) -> str:
    if creature.guarding:
        return GUARD + seconds(creature.guarding)
    icon = IMMUNE if creature.immune else SKILL_ICONS[creature.skill]
    if creature.lands_in:
        return f"{icon} **{_aim(scene, creature, at_allies=True)} {seconds(creature.lands_in)}**"
    return icon + (seconds(creature.ready_in) if creature.ready_in else "✓")


def _aim(scene: Scene, creature: CreatureView, *, at_allies: bool) -> str:
    """`at_allies`: whether its target is on the viewer's side."""
    if creature.target is None:
        return f"›{scene.t('formation.everyone')}"
    return f"›{creature.target + 1 if at_allies else LETTERS[creature.target]}"


def _threat(scene: Scene, view: FormationView) -> str:
    """The foe's wind-up that will land first."""
    foes = view.teams[scene.foe].creatures
    if not (windups := [(each.lands_in, slot) for slot, each in enumerate(foes) if each.lands_in]):
        return ""
    wait, slot = min(windups)
    skill, aim = scene.t(f"formation.name.{foes[slot].skill}"), _aim(scene, foes[slot], at_allies=True)
    return scene.t("formation.threat", foe=LETTERS[slot], skill=skill, aim=aim, wait=seconds(wait))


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
    if action[0] == HOLD:
        return scene.t("formation.taken_back", name=name)
    if any(each.kind is Kind.INTERRUPT and each.side == scene.side for each in creature.answer):
        return about(scene, "cut", name)
    if any(each.kind is Kind.HURT for each in creature.answer):
        dealt = sum(each.amount for each in creature.answer if each.terms)
        return scene.t("formation.met_guard", name=name, amount=scene.t.whole(dealt))
    if creature.answer:
        healed = (
            skill_of(scene.record.setup.sides[scene.side].fighters[slot]).kind is SkillKind.HEAL
            and creature.answer[0].side == scene.side
        )
        return result_line(scene, f"{slot + 1} {scene.t('formation.name.heal')}" if healed else name, creature.answer)
    if not creature.hp:
        return about(scene, "dropped", name)
    if creature.lands_in:
        return about(scene, "winding", name, wait=seconds(creature.lands_in))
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
    aim = f" {_aim(scene, creature, at_allies=creature.skill in FOR_ALLIES)}" if creature.hp else ""
    label = half(f"{slot + 1} {scene.t(f'formation.name.{creature.skill}')}", aim)
    ready, icon = not creature.ready_in, SKILL_ICONS[creature.skill]
    if creature.lands_in:
        return control(scene, f"{SKILL}{slot}", label, icon, Style.GREEN, disabled=True)
    action = f"{HOLD if creature.called and creature.hp else SKILL}{slot}"
    return timed_control(scene, action, label, icon, ready=ready, chosen=creature.called, disabled=not creature.hp)
