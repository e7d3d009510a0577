"""A team as formation sees it: its bonds, and each member's skill."""

from collections import Counter

from cogs.ui.battle.move_names import skill_title
from cogs.ui.screen import lines
from cogs.ui.text import Text
from engine.combat.formation import FORMATION
from engine.combat.formation.bonds import Bond, active_bonds, nearest_bond
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind, crowding, kind_of, skill_of
from engine.combat.moves import Move
from engine.combat.setup import Fighter
from engine.content.rules.model import Rules
from engine.game.creatures.ownership import Creature
from engine.game.creatures.teams import Team

SKILL_ICONS = dict(zip(SkillKind, ("🗡️", "🌪️", "💚", "🛡️", "🔔", "🥀"), strict=True))


def raid_skill_line(t: Text, kind: SkillKind) -> str:
    return f"{SKILL_ICONS[kind]} **{skill_title(t, kind)}**: {t(f'boss.skill.{kind}')}"


def uses_skills(ruleset: str) -> bool:
    return ruleset == FORMATION.name


def knows_formation(team: Team) -> bool:
    return FORMATION.name in team.rulesets


def _skill_move(fighter: Fighter) -> Move:
    return fighter.moves[fighter.orders[0] if fighter.orders else 0]


def skill_line(t: Text, creature: Creature, rules: Rules) -> str:
    """In a duel, and as it stands if that differs."""
    grown, own = _skill_move(creature.duellist(t.pack, rules)), _skill_move(creature.fighter(t.pack))

    def told(move: Move) -> str:
        kind = kind_of(move)
        return f"{SKILL_ICONS[kind]} **{skill_title(t, kind)}**: {t(f'formation.skill.{kind}')}"

    return lines(told(own), t("duel.form.skill", skill=told(grown)) if kind_of(grown) != kind_of(own) else None)


def skill_name(t: Text, fighter: Fighter) -> str:
    kind = skill_of(fighter).kind
    return f"{SKILL_ICONS[kind]} {skill_title(t, kind)}"


def bonds_field(t: Text, team: Team) -> tuple[str, str]:
    rules = team.rules.of(FORMATION.name)
    assert isinstance(rules, FormationParameters)
    fighters = [each.duellist(t.pack, team.rules) for each in team.fielded(FORMATION.name)]
    elements = [each.elements for each in fighters]
    active = active_bonds(elements, rules)
    told = [f"✅ {t(f'team.bond.{bond}')}" for bond in Bond if bond in active]
    if lack := nearest_bond(elements, rules):
        element = t.element(lack.element) if lack.element else ""
        needed = t(f"team.lack.{lack.bond}", count=lack.count, element=element)
        told.append(f"▫️ {needed} {t(f'team.bond.{lack.bond}')}")
    kinds = Counter(skill_of(each).kind for each in fighters)
    crowded = [
        t("formation.skill.crowded", count=count, skill=skill_title(t, kind), percent=percent)
        for kind, count in kinds.items()
        if (percent := round(100 * (crowding(count, rules) - 1)))
    ]
    return t("team.bonds"), lines(*(told or [t("team.no_bonds")]), *crowded)
