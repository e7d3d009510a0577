"""A team's element bonds, in words."""

from cogs.ui.screen import lines
from cogs.ui.text import Text
from engine.combat.formation.bonds import Bond, active_bonds, nearest_bond
from engine.game.creatures.teams import Team


def bonds_field(t: Text, team: Team) -> tuple[str, str]:
    rules = team.rules.formation
    elements = [each.species.elements for each in team.members[: rules.team_size]]
    active = active_bonds(elements, rules)
    told = [f"✅ {t(f'team.bond.{bond}')}" for bond in Bond if bond in active]
    if lack := nearest_bond(elements, rules):
        element = t.element(lack.element) if lack.element else ""
        told.append(f"▫️ {t(f'team.lack.{lack.bond}', count=lack.count, element=element)}")
    return t("team.bonds"), lines(*told) or t("team.no_bonds")
