"""Element bonds: what a team's make-up earns it."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.combat.elements import Element
from engine.combat.formation.parameters import FormationParameters

FULL_TEAM = 5


class Bond(StrEnum):
    DUAL_NATURE = "dual_nature"
    TRIAD = "triad"
    RAINBOW = "rainbow"


class Lack(NamedTuple):
    bond: Bond
    count: int  # type: ignore[assignment]  # hides tuple.count, which nothing needs
    """How many creatures must join the team, or replace one in it."""
    element: Element | None
    """For Triad, the primary element they need."""


def active_bonds(team: Sequence[tuple[Element, ...]], rules: FormationParameters) -> set[Bond]:
    return {lack.bond for lack in _lacks(team, rules) if lack.count <= 0}


def nearest_bond(team: Sequence[tuple[Element, ...]], rules: FormationParameters) -> Lack | None:
    """The inactive bond that needs the fewest creatures, among those that the team size allows."""
    within_reach = [
        lack
        for lack in _lacks(team, rules)
        if lack.count > 0 and rules.team_size >= (rules.triad_size if lack.bond is Bond.TRIAD else FULL_TEAM)
    ]
    return min(within_reach, key=lambda lack: lack.count, default=None)


def _lacks(team: Sequence[tuple[Element, ...]], rules: FormationParameters) -> list[Lack]:
    primaries = Counter(elements[0] for elements in team)
    commonest = max(primaries, key=primaries.__getitem__, default=None)
    return [
        Lack(Bond.DUAL_NATURE, FULL_TEAM - sum(len(elements) > 1 for elements in team), None),
        Lack(Bond.TRIAD, rules.triad_size - max(primaries.values(), default=0), commonest),
        Lack(Bond.RAINBOW, FULL_TEAM - len(primaries), None),
    ]
