"""formation's frame."""

from cogs.ui.battle.log import recent_lines
from cogs.ui.battle.scene import SIDE_ICONS, SIDE_MARKS, Scene
from cogs.ui.markup import bar, edge_mark, seconds
from cogs.ui.screen import Button, Row, Screen
from cogs.ui.screens.formation_team import SKILL_ICONS
from engine.combat.events import Kind
from engine.combat.formation.bonds import Bond
from engine.combat.formation.skills import SkillKind
from engine.combat.formation.view import BAR_CELLS, FOCUS, SKILL, CreatureView, FormationView
from engine.combat.kernel import Battle

BOND_ICONS = dict(zip(Bond, ("☯️", "🔱", "🌈"), strict=True))
NAME_LIMIT = 10
TAGS = ("12345", "ABCDE")
"""What each side's creatures go by on the buttons."""


def paint(view: FormationView, scene: Scene, battle: Battle) -> Screen:
    news = [each for each in battle.events if each.kind is not Kind.ENTER]
    log = f"{recent_lines(scene, news, battle.now, 3)}\n{scene.t('formation.hint')}"
    rows = [row for side in scene.steered for row in _controls(scene, side, view)]
    return Screen(body="\n\n".join([_team(scene, 0, view), _team(scene, 1, view), log]), rows=rows)


def _team(scene: Scene, side: int, view: FormationView) -> str:
    team = view.teams[side]
    badges = [icon for bond, icon in BOND_ICONS.items() if bond in team.bonds]
    if any(each.hp and each.skill is SkillKind.HEAL for each in team.creatures):
        badges.append(f"💚×{team.heals_left}")
    shown = [" ".join([f"{SIDE_ICONS[side]} **{scene.trainer(side)}**", *badges])]
    for slot, creature in enumerate(team.creatures):
        if slot == view.rules.front_row:
            shown.append(scene.t("formation.covered" if creature.covered else "formation.exposed"))
        shown.append(_creature(scene, side, slot, creature, focused=slot == view.teams[1 - side].focus))
    return "\n".join(shown)


def _creature(scene: Scene, side: int, slot: int, creature: CreatureView, *, focused: bool) -> str:
    tag = "🎯" if focused else f"`{TAGS[side][slot]}`"
    start = f"{tag} {bar(creature.hp, creature.max_hp, BAR_CELLS)}"
    name = scene.name(side, slot, NAME_LIMIT)
    if not creature.hp:
        return f"{start} ✖ ~~{name}~~"
    # One condition at most, the most pressing, so that the line never wraps.
    condition = "💫" if creature.stunned else "🔻" if creature.weakened else "🔰" if creature.shielded else ""
    skill = SKILL_ICONS[creature.skill] + _charge(creature)
    return f"{start} {scene.icons(side, slot)}{name} {skill}{condition}"


def _charge(creature: CreatureView) -> str:
    return "»" * creature.called + (seconds(creature.charged_in) if creature.charged_in else "✓")


def _controls(scene: Scene, side: int, view: FormationView) -> list[Row]:
    """Labels are two characters, so that five fit across a phone. A charging skill can be pressed, to queue it."""
    team, foes = view.teams[side], view.teams[1 - side]

    def button(action: str, label: str, disabled: bool) -> Button:
        return scene.control(side, action, "", disabled=disabled)._replace(label=label)

    targets = [
        button(FOCUS, f"🎯{tag}", False)
        if slot == team.focus
        else button(f"{FOCUS}{slot}", tag + (edge_mark(foe.edge) if foe.hp else ""), not foe.hp)
        for slot, (tag, foe) in enumerate(zip(TAGS[1 - side], foes.creatures, strict=False))
    ]
    if len(scene.steered) > 1:
        targets[0] = targets[0]._replace(label=SIDE_MARKS[side] + targets[0].label)
    skills = [
        button(f"{SKILL}{slot}", SKILL_ICONS[each.skill] + TAGS[side][slot], each.called or not each.hp)
        for slot, each in enumerate(team.creatures)
    ]
    return [targets, skills]
