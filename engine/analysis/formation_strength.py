"""What formation adds to the estimate of a team's strength: its own use of stats, rows, bonds and crowded skills."""

import functools
from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from engine.combat.elements import Element
from engine.combat.formation import FORMATION
from engine.combat.formation.bonds import Bond, active_bonds
from engine.combat.formation.formula import type_multiplier
from engine.combat.formation.parameters import FormationParameters
from engine.combat.formation.skills import SkillKind, crowding, skill_of
from engine.combat.setup import Fighter
from engine.content.rules.model import Rules

SKILL_SHARE = 0.6
"""How much of what a creature does is its skill."""
Elements = tuple[Element, ...]


def applies(rules: Rules) -> bool:
    return rules.ruleset == FORMATION.name


def might(fighter: Fighter) -> float:
    return float(_bulk(fighter) * _attack(fighter) ** 1.5 * fighter.stats.speed**0.25)


def fitness_for_front(fighter: Fighter) -> float:
    """The front row falls first, so it should last long and be little missed."""
    return float(_bulk(fighter) / _attack(fighter) ** 1.5)


def front_row(rules: Rules) -> int:
    return _parameters(rules).front_row


def role(fighter: Fighter, rules: Rules) -> SkillKind | None:
    return skill_of(fighter).kind if applies(rules) else None


def bonds(team: Sequence[Fighter], rules: Rules) -> list[Bond]:
    return sorted(active_bonds([each.elements for each in team], _parameters(rules))) if applies(rules) else []


def misfit(team: Sequence[Fighter], joining: Fighter) -> tuple[int, bool]:
    """How many in the team have its skill, and whether it would put Dual Nature out of reach."""
    kind = skill_of(joining).kind
    spoils = len(joining.elements) == 1 and all(len(each.elements) > 1 for each in team)
    return sum(skill_of(each).kind is kind for each in team), spoils


def teamwork(team: Sequence[Fighter], foes: Sequence[Fighter], rules: Rules) -> float:
    """What the team's make-up multiplies its members' odds by. 1 under any other ruleset."""
    if not applies(rules):
        return 1.0
    parameters, skills = _parameters(rules), Counter(skill_of(each).kind for each in team)
    pace = sum(count / crowding(count, parameters) for count in skills.values()) / len(team)
    factor = 1 - SKILL_SHARE * (1 - pace)
    if active := tuple(bonds(team, rules)):
        field = tuple(each.elements for each in foes)
        factor *= fmean(_bond_gain(each.elements, active, field, parameters) for each in team)
    return factor


@functools.lru_cache(maxsize=2048)
def _bond_gain(own: Elements, active: tuple[Bond, ...], foes: Sequence[Elements], rules: FormationParameters) -> float:
    def odds(with_bonds: Sequence[Bond]) -> float:
        dealt = sum(type_multiplier(own, foe, rules, with_bonds) for foe in foes)
        return dealt / sum(type_multiplier(foe, own, rules, (), with_bonds) for foe in foes)

    return odds(active) / odds(())


def _parameters(rules: Rules) -> FormationParameters:
    parameters = rules.of(FORMATION.name)
    assert isinstance(parameters, FormationParameters)
    return parameters


def _attack(fighter: Fighter) -> int:
    return max(fighter.stats.attack, fighter.stats.sp_attack)


def _bulk(fighter: Fighter) -> float:
    return float(fighter.stats.hp * (fighter.stats.defense + fighter.stats.sp_defense) ** 0.5)
